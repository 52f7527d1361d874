//! kepbot's query engine: a [`Request`] goes in and a [`Reply`] comes out.
//!
//! The engine knows no chat platform. The time is part of each request.

#[macro_use]
mod reply;
#[macro_use]
mod wording;

mod answers;
mod article;
mod catalog;
mod desk;
mod digest;
mod engine;
mod error;
mod memory;
mod overview;
mod parse;
mod preferences;
mod refresh;
mod request;
mod search;
mod severity;

pub use answers::{Completion, Notice};
pub use article::Article;
pub use engine::Engine;
pub use error::EngineError;
pub use kepbot_storage::Channel;
pub use refresh::{Fetched, RefreshReport, SourceOutcome};
pub use reply::{Action, Audience, Block, Line, Outcome, Reply, Span, clip};
pub use request::{Lang, Origin, Request};

type Result<T> = std::result::Result<T, EngineError>;
