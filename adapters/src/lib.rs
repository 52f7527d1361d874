//! kepbot's connections to chat platforms.
//!
//! Each platform is one folder with a connection and a pure renderer, and implements
//! [`Platform`]. What they share is in [`Bot`]: queues, limits, de-duplication and health.

// matrix-sdk's futures are nested deeply.
#![recursion_limit = "256"]

mod bot;
pub mod discord;
mod failure;
mod http;
mod layout;
pub mod matrix;
mod platform;
mod retry;
mod secret;
pub mod slack;
pub mod webhook;

pub use bot::{Bot, Clock, Limits, Metrics, State};
use failure::describe;
pub use failure::{Failure, Stop};
pub use platform::{Diagnosis, Platform, Post};
pub use secret::Secret;
