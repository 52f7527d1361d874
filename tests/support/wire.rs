//! What the test servers share: a loopback port, and ways for a send to go wrong.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::extract::ws::{Message, WebSocket};
use axum::serve::ListenerExt;
use hmac::{Hmac, Mac};
use serde_json::Value;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender};

pub(crate) fn client() -> reqwest::Client {
    reqwest::Client::builder().no_proxy().tls_certs_only([]).build().unwrap()
}

/// Gives the address.
pub(crate) async fn serve(router: Router) -> String {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap().to_string();
    let listener = listener.tap_io(|stream| stream.set_nodelay(true).unwrap());
    tokio::spawn(async { axum::serve(listener, router).await });
    address
}

/// What the server does with the next send.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Fault {
    /// 429, asking for a pause of a second.
    RateLimit,
    /// Takes the request, posts nothing and never answers.
    HangBeforePosting,
    /// Posts, and never answers.
    HangAfterPosting,
    /// Answers with this error code.
    Refuse(&'static str),
}

#[derive(Clone, Default)]
pub(crate) struct Faults(Arc<Mutex<VecDeque<Fault>>>);

impl Faults {
    pub(crate) fn push(&self, fault: Fault) {
        self.0.lock().unwrap().push_back(fault);
    }

    pub(crate) fn take(&self) -> Option<Fault> {
        self.0.lock().unwrap().pop_front()
    }

    pub(crate) async fn all_met(&self) {
        super::eventually("a send", async || self.0.lock().unwrap().is_empty().then_some(())).await;
    }
}

/// `None` closes the socket.
pub(crate) type Frames = UnboundedSender<Option<Value>>;

/// Runs a socket that speaks JSON until either side closes it.
pub(crate) async fn pump(
    mut socket: WebSocket,
    mut outgoing: UnboundedReceiver<Option<Value>>,
    mut receive: impl FnMut(Value),
) {
    loop {
        tokio::select! {
            frame = outgoing.recv() => match frame.flatten() {
                Some(frame) => drop(socket.send(frame.to_string().into()).await),
                None => return,
            },
            frame = socket.recv() => match frame {
                Some(Ok(Message::Text(text))) => receive(serde_json::from_str(&text).unwrap()),
                Some(Ok(_)) => {}
                _ => return,
            },
        }
    }
}

/// The first post that has not been read. A stray post thus fails the next assertion.
pub(crate) fn next_unread(posts: &[Value], read: &mut usize) -> Option<Value> {
    posts.get(*read).cloned().inspect(|_| *read += 1)
}

/// A string's length as the platforms count it.
pub(crate) fn length(value: &Value) -> usize {
    value.as_str().map_or(0, |text| text.chars().count())
}

pub(crate) fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub(crate) fn hmac_sha256(key: &str, message: &str) -> Vec<u8> {
    let mac = Hmac::<sha2::Sha256>::new_from_slice(key.as_bytes()).unwrap();
    mac.chain_update(message).finalize().into_bytes().to_vec()
}
