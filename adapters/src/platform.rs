//! What a platform has to provide, and the ways in which it can fail.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use jiff::Timestamp;
use kepbot_engine::Reply;

use crate::Bot;

/// No request to a platform waits longer, except a long poll.
pub(crate) const REQUEST_TIMEOUT: Duration = Duration::from_secs(10);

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

/// Why a connection ended.
#[derive(Debug, Clone, thiserror::Error)]
pub enum Stop {
    /// Worth another try.
    #[error("{0}")]
    Lost(String),
    /// Only the operator can mend it, so the message names the setting.
    #[error("{0}")]
    Fatal(String),
}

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

/// Why something was not, or may not have been, sent.
#[derive(Debug, Clone, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    #[error("rate limited for {0:?}")]
    RateLimited(Duration),
    /// Certainly not sent, and worth another try.
    #[error("{0}")]
    Unavailable(String),
    /// The request left, and no answer came back.
    #[error("{0}")]
    InDoubt(String),
    /// The platform will never take this message.
    #[error("{0}")]
    Refused(String),
    /// The channel is gone, or closed to the bot.
    #[error("{0}")]
    ChannelDead(String),
    /// The credentials are no good.
    #[error("{0}")]
    Unauthorized(String),
    /// An earlier attempt may have been posted, and there is no way to find out.
    #[error("{0}")]
    Unknowable(String),
}

impl From<reqwest::Error> for Failure {
    fn from(error: reqwest::Error) -> Self {
        let never_left = error.is_connect() || error.is_builder();
        // Addresses hold secrets: a webhook's key, an interaction's token.
        let cause = crate::describe(error.without_url());
        if never_left { Self::Unavailable(cause) } else { Self::InDoubt(cause) }
    }
}

impl Failure {
    /// For a send that the platform itself guards against a second try.
    pub(crate) fn repeatable(self) -> Self {
        match self {
            Self::InDoubt(cause) => Self::Unavailable(cause),
            other => other,
        }
    }

    /// For a failure while connecting. `advice` says which setting to mend.
    pub(crate) fn into_stop(self, advice: &str) -> Stop {
        match self {
            Self::Unauthorized(cause) => Stop::Fatal(format!("{cause}; {advice}")),
            other => Stop::Lost(other.to_string()),
        }
    }
}

/// Doubles from one second up to `longest`.
pub(crate) fn backoff(failures: u32, longest: Duration) -> Duration {
    Duration::from_secs(1 << failures.min(16)).min(longest)
}

/// Sends a reply, waiting out rate limits. A send that is in doubt is not repeated, because
/// a missing answer is better than two.
pub(crate) async fn patiently<T, F>(mut send: impl FnMut() -> F) -> Result<T, Failure>
where
    F: Future<Output = Result<T, Failure>>,
{
    const ATTEMPTS: u32 = 6;
    // An answer that comes later than this is no longer wanted.
    const LONGEST_WAIT: Duration = Duration::from_secs(120);
    let mut failures = 0;
    loop {
        let wait = match send().await {
            Err(Failure::RateLimited(wait)) if failures < ATTEMPTS && wait <= LONGEST_WAIT => wait,
            Err(Failure::Unavailable(_)) if failures < ATTEMPTS => backoff(failures, LONGEST_WAIT),
            outcome => return outcome,
        };
        failures += 1;
        tokio::time::sleep(wait).await;
    }
}
