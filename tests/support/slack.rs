//! A Slack on loopback, which refuses what the real one is documented to refuse.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Instant;

use axum::extract::{Path, Query, State, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::{any, get, post};
use axum::{Json, Router};
use serde_json::{Value, json};

use super::eventually;
use super::installation::Installation;
use super::wire::{self, Fault, Faults, Frames, length, list};

pub(crate) const BOT_TOKEN: &str = "xoxb-test-token";
const APP_TOKEN: &str = "xapp-test-token";
pub(crate) const ADMIN: &str = "UADMIN";
pub(crate) const MEMBER: &str = "UMEMBER";
/// A channel that refuses every post.
pub(crate) const ARCHIVED: &str = "CARCHIVED";

#[derive(Default)]
pub(crate) struct Workspace {
    address: String,
    socket: Option<Frames>,
    counter: u64,
    read: usize,
    /// What was posted, by the Web API or to a response URL.
    pub posts: Vec<Value>,
    /// Each call's method, arguments and time.
    pub calls: Vec<(String, Value, Instant)>,
    pub acknowledged: HashMap<String, Instant>,
    pub connections: usize,
    pub failing_opens: usize,
    pub hides_history: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Slack {
    workspace: Arc<Mutex<Workspace>>,
    pub faults: Faults,
}

impl Slack {
    pub(crate) async fn start() -> Self {
        let slack = Self::default();
        let routes = Router::new()
            .route("/api/{method}", any(call))
            .route("/respond", post(respond))
            .route("/link", get(link));
        let address = wire::serve(routes.with_state(slack.clone())).await;
        slack.workspace().address = address;
        slack
    }

    pub(crate) fn workspace(&self) -> MutexGuard<'_, Workspace> {
        self.workspace.lock().unwrap()
    }

    /// An installation that is set up for one, and for nothing else.
    pub(crate) async fn with_installation() -> (Installation, Self) {
        let (mut installation, slack) = (Installation::new(), Self::start().await);
        slack.configure(&mut installation);
        (installation, slack)
    }

    pub(crate) fn configure(&self, installation: &mut Installation) {
        installation
            .set("KEPBOT_SLACK_API_URL", format!("http://{}/api", self.workspace().address));
        installation
            .set("KEPBOT_SLACK_BOT_TOKEN", BOT_TOKEN)
            .set("KEPBOT_SLACK_APP_TOKEN", APP_TOKEN);
    }

    fn fresh(&self) -> u64 {
        let mut workspace = self.workspace();
        workspace.counter += 1;
        workspace.counter
    }

    /// Sends a payload over the socket, and gives its envelope's id.
    pub(crate) fn deliver(&self, payload: &Value) -> String {
        let kind = match payload["type"].as_str() {
            Some("event_callback") => "events_api",
            Some(_) => "interactive",
            None => "slash_commands",
        };
        let id = format!("envelope-{}", self.fresh());
        self.send_frame(Some(json!({"envelope_id": id, "type": kind, "payload": payload})));
        id
    }

    pub(crate) fn send_frame(&self, frame: Option<Value>) {
        self.workspace().socket.as_ref().unwrap().send(frame).unwrap();
    }

    pub(crate) fn event(&self, event: &Value) -> Value {
        json!({"type": "event_callback", "event_id": format!("Ev{}", self.fresh()), "event": event})
    }

    pub(crate) fn mention(&self, channel: &str, user: &str, text: &str) -> Value {
        let ts = format!("1700000000.{:06}", self.fresh());
        self.event(&json!({"type": "app_mention", "channel": channel, "user": user, "text": format!("<@UBOT> {text}"), "ts": ts}))
    }

    pub(crate) fn message(&self, channel: &str, text: &str) -> Value {
        let (kind, ts) = (
            if channel.starts_with('D') { "im" } else { "channel" },
            format!("1700000000.{:06}", self.fresh()),
        );
        self.event(&json!({"type": "message", "channel_type": kind, "channel": channel, "user": MEMBER, "text": text, "ts": ts}))
    }

    fn interaction(&self, mut payload: Value) -> Value {
        payload["trigger_id"] = format!("trigger-{}", self.fresh()).into();
        payload["response_url"] = format!("http://{}/respond", self.workspace().address).into();
        payload
    }

    pub(crate) fn command(&self, user: &str, text: &str) -> Value {
        self.interaction(
            json!({"command": "/k8s", "channel_id": "C1", "user_id": user, "text": text}),
        )
    }

    pub(crate) fn click(&self, button: &Value) -> Value {
        self.interaction(json!({"type": "block_actions", "channel": {"id": "C1"}, "user": {"id": MEMBER}, "actions": [button]}))
    }

    pub(crate) async fn next_post(&self) -> Value {
        eventually("a post on Slack", async || {
            let workspace = &mut *self.workspace();
            wire::next_unread(&workspace.posts, &mut workspace.read)
        })
        .await
    }

    pub(crate) async fn exchange(&self, payload: &Value) -> Value {
        self.deliver(payload);
        self.next_post().await
    }

    /// The text of the reply to a mention in C1.
    pub(crate) async fn ask(&self, user: &str, text: &str) -> String {
        self.exchange(&self.mention("C1", user, text)).await["text"].as_str().unwrap().to_owned()
    }

    async fn post(&self, message: Value) -> Response {
        let fault = self.faults.take();
        match (fault, refusal(&message)) {
            (Some(Fault::RateLimit), _) => {
                return (
                    StatusCode::TOO_MANY_REQUESTS,
                    [("retry-after", "1")],
                    error("ratelimited"),
                )
                    .into_response();
            }
            (Some(Fault::Refuse(code)), _) | (_, Some(code)) => return error(code),
            (Some(Fault::HangBeforePosting), _) => {}
            _ => self.workspace().posts.push(message),
        }
        if fault.is_some() {
            std::future::pending().await
        } else {
            Json(json!({"ok": true})).into_response()
        }
    }
}

fn error(code: &str) -> Response {
    Json(json!({"ok": false, "error": code})).into_response()
}

pub(crate) fn refusal(message: &Value) -> Option<&'static str> {
    let blocks = list(&message["blocks"]);
    let is_bad_text = |span: &Value| span["type"] == "text" && length(&span["text"]) == 0;
    let is_bad_section = |it: &Value| {
        list(&it["elements"]).is_empty() || list(&it["elements"]).iter().any(is_bad_text)
    };
    let is_bad_button = |it: &Value| {
        !(1..=75).contains(&length(&it["text"]["text"])) || length(&it["value"]) > 2000
    };
    let is_bad = |block: &Value| {
        let elements = list(&block["elements"]);
        match block["type"].as_str() {
            Some("rich_text") => elements.iter().any(is_bad_section),
            Some("actions") => {
                !(1..=25).contains(&elements.len()) || elements.iter().any(is_bad_button)
            }
            Some("context") => !(1..=10).contains(&elements.len()),
            _ => true,
        }
    };
    if message["channel"] == ARCHIVED {
        Some("is_archived")
    } else if !(1..=4000).contains(&length(&message["text"])) {
        Some("msg_too_long")
    } else if blocks.len() > 50 || blocks.iter().any(is_bad) {
        Some("invalid_blocks")
    } else {
        (message["blocks"].to_string().chars().count() > 13_000).then_some("msg_blocks_too_long")
    }
}

async fn call(
    State(slack): State<Slack>,
    Path(method): Path<String>,
    Query(query): Query<HashMap<String, String>>,
    headers: HeaderMap,
    body: String,
) -> Response {
    let arguments: Value = serde_json::from_str(&body).unwrap_or(json!(query));
    slack.workspace().calls.push((method.clone(), arguments.clone(), Instant::now()));
    let token = if method == "apps.connections.open" { APP_TOKEN } else { BOT_TOKEN };
    if headers.get("authorization").is_none_or(|given| *given != format!("Bearer {token}")) {
        return error("invalid_auth");
    }
    if method == "chat.postMessage" {
        return slack.post(arguments).await;
    }
    let mut workspace = slack.workspace();
    let mut answer = match method.as_str() {
        "auth.test" => json!({"user_id": "UBOT"}),
        "apps.connections.open" if workspace.failing_opens > 0 => {
            workspace.failing_opens -= 1;
            return error("internal_error");
        }
        "apps.connections.open" => json!({"url": format!("ws://{}/link", workspace.address)}),
        "users.info" => json!({"user": {"is_admin": arguments["user"] == ADMIN}}),
        "conversations.info" => json!({"channel": {"creator": "UCREATOR"}}),
        "conversations.history" if workspace.hides_history => return error("missing_scope"),
        "conversations.history" => {
            let shows_metadata = arguments["include_all_metadata"] == "true";
            let ours = workspace.posts.iter().filter(|post| post["channel"] == arguments["channel"]).map(|post| {
                let is_kept = shows_metadata && post["metadata"]["event_type"].as_str().is_some_and(|it| !it.contains('.'));
                json!({"text": post["text"], "metadata": if is_kept { &post["metadata"] } else { &Value::Null }})
            });
            let another_apps =
                json!({"metadata": {"event_type": "other", "event_payload": {"id": 7}}});
            json!({"messages": ours.chain([another_apps]).collect::<Value>()})
        }
        _ => return error("unknown_method"),
    };
    answer["ok"] = true.into();
    let scopes = if workspace.hides_history { "chat:write" } else { &manifest_scopes() };
    ([("x-oauth-scopes", scopes.to_owned())], Json(answer)).into_response()
}

fn manifest_scopes() -> String {
    let manifest: Value =
        serde_json::from_str(include_str!("../../deploy/slack/manifest.json")).unwrap();
    serde_json::from_value::<Vec<String>>(manifest["oauth_config"]["scopes"]["bot"].clone())
        .unwrap()
        .join(",")
}

async fn respond(State(slack): State<Slack>, Json(message): Json<Value>) -> Response {
    slack.post(message).await
}

async fn link(State(slack): State<Slack>, upgrade: WebSocketUpgrade) -> Response {
    let (sender, outgoing) = tokio::sync::mpsc::unbounded_channel();
    sender.send(Some(json!({"type": "hello"}))).unwrap();
    slack.workspace().socket = Some(sender);
    slack.workspace().connections += 1;
    upgrade.on_upgrade(move |socket| {
        wire::pump(socket, outgoing, move |frame| {
            slack
                .workspace()
                .acknowledged
                .insert(frame["envelope_id"].as_str().unwrap().to_owned(), Instant::now());
        })
    })
}
