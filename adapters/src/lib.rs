//! kepbot's connections to chat platforms.
//!
//! Each platform is one folder with a connection and a pure renderer, and implements
//! [`Platform`]. What they share is in [`Bot`]: queues, limits, de-duplication and health.

// matrix-sdk's futures are nested deeply.
#![recursion_limit = "256"]

mod bot;
pub mod discord;
pub mod matrix;
mod platform;
mod secret;
pub mod slack;
pub mod webhook;

pub use bot::{Bot, Clock, Limits, Metrics, State};
pub use platform::{Diagnosis, Failure, Platform, Post, Stop};
pub use secret::Secret;

/// An error with its causes, on one line.
fn describe(error: impl Into<anyhow::Error>) -> String {
    let mut causes: Vec<String> = Vec::new();
    // Some libraries repeat the cause in their own message.
    for cause in error.into().chain().map(ToString::to_string) {
        if !causes.iter().any(|earlier| earlier.contains(&cause)) {
            causes.push(cause);
        }
    }
    causes.join(": ")
}

/// Several of the SDKs panic unless rustls has been told which provider to use.
fn choose_tls_provider() {
    // An error only means that it has been chosen already.
    let _ = rustls::crypto::aws_lc_rs::default_provider().install_default();
}

fn http_client() -> Result<reqwest::Client, Stop> {
    choose_tls_provider();
    let builder = reqwest::Client::builder()
        .timeout(platform::REQUEST_TIMEOUT)
        // A redirect could carry a token or a post to another host.
        .redirect(reqwest::redirect::Policy::none())
        .user_agent(concat!("DiscordBot (kepbot, ", env!("CARGO_PKG_VERSION"), ")"));
    builder.build().map_err(|error| Stop::Fatal(describe(error)))
}
