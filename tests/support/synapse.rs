//! A real Synapse, shared by all tests, and people who talk on it.

use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use axum::Router;
use axum::body::Bytes;
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::response::IntoResponse;
use serde_json::{Value, json};
use tokio::sync::OnceCell;

use super::bot::Installation;
use super::eventually;
use super::wire::{self, Fault, Faults};

pub(crate) const PASSWORD: &str = "a-test-password";

pub(crate) struct Synapse {
    pub url: String,
    /// A shell that stops Synapse and deletes its files once this process is gone.
    _keeper: Child,
}

pub(crate) async fn synapse() -> &'static Synapse {
    static RUNNING: OnceCell<Synapse> = OnceCell::const_new();
    RUNNING.get_or_init(start).await
}

/// The Python that has Synapse, which is installed if need be.
pub(crate) fn python() -> String {
    let mut installer = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/install-synapse"));
    String::from_utf8(installer.stderr(Stdio::inherit()).output().unwrap().stdout)
        .unwrap()
        .trim()
        .to_owned()
}

async fn start() -> Synapse {
    let folder = tempfile::tempdir().unwrap().keep();
    let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let generous = json!({"per_second": 10000, "burst_count": 10000});
    let config = json!({
        "server_name": "localhost", "report_stats": false, "trusted_key_servers": [], "federation_domain_whitelist": [],
        "listeners": [{"port": port, "type": "http", "bind_addresses": ["127.0.0.1"], "resources": [{"names": ["client"]}]}],
        "database": {"name": "sqlite3", "args": {"database": ":memory:"}}, "signing_key_path": "signing.key",
        "macaroon_secret_key": "test", "bcrypt_rounds": 4, "presence": {"enabled": false},
        "enable_registration": true, "enable_registration_without_verification": true,
        "rc_message": generous, "rc_registration": generous, "rc_room_creation": generous, "rc_joins_per_room": generous,
        "rc_login": {"address": generous, "account": generous, "failed_attempts": generous}, "rc_joins": {"local": generous},
        "rc_invites": {"per_room": generous, "per_user": generous, "per_issuer": generous},
    });
    std::fs::write(folder.join("config.yaml"), config.to_string()).unwrap();
    let script = r#""$0" -m synapse.app.homeserver -c config.yaml --generate-keys
        "$0" -m synapse.app.homeserver -c config.yaml &
        read -r _; kill -KILL $!; rm -rf "$PWD""#;
    let mut keeper = Command::new("sh");
    keeper
        .args(["-c", script, &python()])
        .current_dir(&folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    let synapse =
        Synapse { url: format!("http://127.0.0.1:{port}"), _keeper: keeper.spawn().unwrap() };
    let client = wire::client();
    eventually("Synapse", async || {
        client.get(format!("{}/_matrix/client/versions", synapse.url)).send().await.ok()
    })
    .await;
    synapse
}

pub(crate) struct Person {
    pub id: String,
    pub token: String,
    pub url: String,
    client: reqwest::Client,
}

fn fresh() -> u32 {
    static COUNTER: AtomicU32 = AtomicU32::new(0);
    COUNTER.fetch_add(1, Ordering::Relaxed)
}

impl Person {
    pub(crate) async fn register(name: &str) -> Self {
        let mut person = Self {
            id: String::new(),
            token: String::new(),
            url: synapse().await.url.clone(),
            client: wire::client(),
        };
        let body = json!({"username": format!("{name}{}", fresh()), "password": PASSWORD, "auth": {"type": "m.login.dummy"}});
        let account = person.call(Method::POST, "register", body).await;
        (person.id, person.token) = (
            account["user_id"].as_str().unwrap().into(),
            account["access_token"].as_str().unwrap().into(),
        );
        person
    }

    /// Makes this the bot's account.
    pub(crate) fn configure(&self, installation: &mut Installation) {
        installation
            .set("KEPBOT_MATRIX_HOMESERVER", &self.url)
            .set("KEPBOT_MATRIX_USER", &self.id)
            .set("KEPBOT_MATRIX_PASSWORD", PASSWORD);
    }

    pub(crate) async fn call(&self, method: Method, path: &str, body: Value) -> Value {
        let mut request =
            self.client.request(method.clone(), format!("{}/_matrix/client/v3/{path}", self.url));
        if !self.token.is_empty() {
            request = request.bearer_auth(&self.token);
        }
        let response =
            if method == Method::GET { request } else { request.json(&body) }.send().await.unwrap();
        let (status, answer) = (response.status(), response.json().await.unwrap());
        assert!(status.is_success(), "{path}: {answer}");
        answer
    }

    pub(crate) async fn create_room(&self, options: Value) -> String {
        self.call(Method::POST, "createRoom", options).await["room_id"].as_str().unwrap().to_owned()
    }

    /// A room that the bot has been invited to and has joined.
    pub(crate) async fn room_with(&self, bot: &Person) -> String {
        let room = self.create_room(json!({"invite": [bot.id], "preset": "public_chat"})).await;
        self.sees_membership(&room, bot, "join").await;
        room
    }

    pub(crate) async fn sees_membership(&self, room: &str, of: &Person, membership: &str) {
        eventually(&format!("the membership {membership}"), async || {
            let members = self
                .call(
                    Method::GET,
                    &format!("rooms/{room}/members?membership={membership}"),
                    json!({}),
                )
                .await;
            members["chunk"]
                .as_array()?
                .iter()
                .any(|member| member["state_key"] == of.id)
                .then_some(())
        })
        .await;
    }

    pub(crate) async fn send(&self, room: &str, content: Value) -> String {
        let path = format!("rooms/{room}/send/m.room.message/{}", fresh());
        self.call(Method::PUT, &path, content).await["event_id"].as_str().unwrap().to_owned()
    }

    pub(crate) async fn say(&self, room: &str, text: &str) -> String {
        self.send(room, json!({"msgtype": "m.text", "body": text})).await
    }

    /// The bot's messages, oldest first.
    pub(crate) async fn messages_from(&self, room: &str, bot: &Person) -> Vec<Value> {
        let page = self
            .call(Method::GET, &format!("rooms/{room}/messages?dir=b&limit=500"), json!({}))
            .await;
        let events = page["chunk"].as_array().unwrap().iter().rev();
        events
            .filter(|event| event["sender"] == bot.id && event["state_key"].is_null())
            .cloned()
            .collect()
    }

    /// The event with which the bot answers another.
    pub(crate) async fn reply_to(&self, room: &str, bot: &Person, question: &str) -> Value {
        eventually("the bot's reply", async || {
            let mut messages = self.messages_from(room, bot).await.into_iter();
            messages.find(|event| {
                event["content"]["m.relates_to"]["m.in_reply_to"]["event_id"] == question
            })
        })
        .await
    }

    /// The plain body of the bot's reply.
    pub(crate) async fn ask(&self, room: &str, bot: &Person, text: &str) -> String {
        self.reply_to(room, bot, &self.say(room, text).await).await["content"]["body"]
            .as_str()
            .unwrap()
            .to_owned()
    }
}

/// Stands between the bot and Synapse, to cut the line or lose a send's answer.
#[derive(Clone, Default)]
pub(crate) struct Line {
    pub faults: Faults,
    is_cut: Arc<AtomicBool>,
}

impl Line {
    pub(crate) async fn lay(installation: &mut Installation) -> Self {
        let (line, upstream, client) =
            (Self::default(), synapse().await.url.clone(), wire::client());
        let state = line.clone();
        let relay = async move |method: Method, uri: Uri, headers: HeaderMap, body: Bytes| {
            let fault = uri.path().contains("/send/").then(|| state.faults.take()).flatten();
            let is_cut = || state.is_cut.load(Ordering::SeqCst);
            if fault == Some(Fault::RateLimit) {
                return (
                    StatusCode::TOO_MANY_REQUESTS,
                    json!({"errcode": "M_LIMIT_EXCEEDED", "retry_after_ms": 1000}).to_string(),
                )
                    .into_response();
            } else if fault == Some(Fault::HangBeforePosting) {
                std::future::pending::<()>().await;
            } else if is_cut() {
                return StatusCode::BAD_GATEWAY.into_response();
            }
            let response = client
                .request(method, format!("{upstream}{uri}"))
                .headers(headers)
                .body(body)
                .send()
                .await
                .unwrap();
            match fault {
                Some(_) => std::future::pending().await,
                None if is_cut() => StatusCode::BAD_GATEWAY.into_response(),
                None => (response.status(), response.bytes().await.unwrap()).into_response(),
            }
        };
        let address = wire::serve(|_| {
            Router::new().fallback(move |a, b, c, d| {
                let relay = relay.clone();
                async move { relay(a, b, c, d).await }
            })
        })
        .await;
        installation.set("KEPBOT_MATRIX_HOMESERVER", format!("http://{address}"));
        line
    }

    pub(crate) fn cut(&self, is_cut: bool) {
        self.is_cut.store(is_cut, Ordering::SeqCst);
    }
}
