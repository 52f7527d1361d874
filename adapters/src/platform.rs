//! What a platform has to provide.

use std::convert::Infallible;
use std::sync::Arc;

use futures_util::future::BoxFuture;
use jiff::{SignedDuration, Timestamp};
use kepbot_engine::Reply;

use crate::{Bot, Failure, Stop};

pub trait Platform: Send + Sync {
    /// Stored with each channel's settings, so it can never change.
    fn name(&self) -> &str;

    /// Connects, and hands messages to the bot until the connection is lost.
    fn run(self: Arc<Self>, bot: Bot) -> BoxFuture<'static, Result<Infallible, Stop>>;

    /// Posts at most once, however often it is called with the same post.
    fn deliver<'a>(&'a self, post: &'a Post) -> BoxFuture<'a, Result<(), Failure>>;

    /// Checks the credentials without joining any conversation.
    fn diagnose(&self) -> BoxFuture<'_, Diagnosis>;

    /// For a platform that calls the bot over HTTP.
    fn routes(self: Arc<Self>, _bot: Bot) -> axum::Router {
        axum::Router::new()
    }
}

/// What is well, or else what is wrong and how to mend it.
pub type Diagnosis = Result<String, String>;

/// Something that the bot says unasked.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Post {
    /// Short, unique, and the same on every attempt.
    pub id: String,
    pub channel: String,
    pub reply: Reply,
    /// When an earlier attempt began whose outcome is unknown.
    pub in_doubt_since: Option<Timestamp>,
}

impl Post {
    /// How far back to look for an attempt that is in doubt. A platform's clock may differ from
    /// ours, so that is an hour before the attempt.
    pub(crate) fn search_from(&self) -> Option<Timestamp> {
        let since = self.in_doubt_since?;
        Some(since.checked_sub(SignedDuration::from_hours(1)).unwrap_or(since))
    }
}
