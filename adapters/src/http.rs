//! What every HTTP request to a platform has in common.

use std::time::Duration;

use crate::{Stop, describe};

/// No request to a platform waits longer, except a long poll.
pub(crate) const REQUEST_TIMEOUT: Duration = Duration::from_secs(10);

/// Several of the SDKs panic unless rustls has been told which provider to use.
pub(crate) fn choose_tls_provider() {
    // An error only means that it has been chosen already.
    let _ = rustls::crypto::aws_lc_rs::default_provider().install_default();
}

pub(crate) fn http_client() -> Result<reqwest::Client, Stop> {
    choose_tls_provider();
    let builder = reqwest::Client::builder()
        .timeout(REQUEST_TIMEOUT)
        // A redirect could carry a token or a post to another host.
        .redirect(reqwest::redirect::Policy::none())
        .user_agent(concat!("DiscordBot (kepbot, ", env!("CARGO_PKG_VERSION"), ")"));
    builder.build().map_err(|error| Stop::Fatal(describe(error)))
}

/// The seconds for which a response asks to be left alone.
pub(crate) fn retry_after<T: std::str::FromStr>(response: &reqwest::Response) -> Option<T> {
    response.headers().get("retry-after")?.to_str().ok()?.parse().ok()
}
