//! A line to Synapse that can be cut.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use axum::Router;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use serde_json::json;

use super::installation::Installation;
use super::synapse::synapse;
use super::wire::{self, Fault, Faults};

/// Stands between the bot and Synapse, to cut the line or lose a send's answer.
#[derive(Clone)]
pub(crate) struct Line {
    pub faults: Faults,
    is_cut: Arc<AtomicBool>,
    upstream: String,
    client: reqwest::Client,
}

impl Line {
    pub(crate) async fn lay(installation: &mut Installation) -> Self {
        let (upstream, client) = (synapse().await.url.clone(), wire::client());
        let line = Self { faults: Faults::default(), is_cut: Arc::default(), upstream, client };
        let address = wire::serve(Router::new().fallback(relay).with_state(line.clone())).await;
        installation.set("KEPBOT_MATRIX_HOMESERVER", format!("http://{address}"));
        line
    }

    pub(crate) fn cut(&self, is_cut: bool) {
        self.is_cut.store(is_cut, Ordering::SeqCst);
    }
}

async fn relay(
    State(line): State<Line>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
    body: Bytes,
) -> Response {
    let fault = uri.path().contains("/send/").then(|| line.faults.take()).flatten();
    let is_cut = || line.is_cut.load(Ordering::SeqCst);
    if fault == Some(Fault::RateLimit) {
        let error = json!({"errcode": "M_LIMIT_EXCEEDED", "retry_after_ms": 1000});
        return (StatusCode::TOO_MANY_REQUESTS, error.to_string()).into_response();
    } else if fault == Some(Fault::HangBeforePosting) {
        std::future::pending::<()>().await;
    } else if is_cut() {
        return StatusCode::BAD_GATEWAY.into_response();
    }
    let request = line.client.request(method, format!("{}{uri}", line.upstream));
    let response = request.headers(headers).body(body).send().await.unwrap();
    match fault {
        Some(_) => std::future::pending().await,
        None if is_cut() => StatusCode::BAD_GATEWAY.into_response(),
        None => (response.status(), response.bytes().await.unwrap()).into_response(),
    }
}
