//! Matrix, on matrix-sdk, with end-to-end encryption.

mod login;
mod message;
mod render;
mod rooms;
mod send;
mod timeline;

use std::collections::HashSet;
use std::convert::Infallible;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::future::BoxFuture;
use jiff::Timestamp;
use matrix_sdk::Client;
use matrix_sdk::config::SyncSettings;
use matrix_sdk::ruma::OwnedRoomId;
use matrix_sdk::ruma::api::client::filter::{Filter, FilterDefinition};
use matrix_sdk::ruma::api::error::ErrorKind;
pub use render::render;

use crate::bot::lock;
use crate::{Bot, Diagnosis, Failure, Platform, Post, Secret, State, Stop, describe};

const NAME: &str = "matrix";

#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Config {
    pub homeserver: url::Url,
    pub credentials: Credentials,
    /// Holds the login and the encryption keys.
    pub folder: PathBuf,
    /// User ids and server names. If there are none, anyone may invite the bot.
    pub inviters: Vec<String>,
}

#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Credentials {
    Password { user: String, password: Secret },
    Token(Secret),
}

impl Config {
    pub fn new(homeserver: url::Url, credentials: Credentials, folder: PathBuf) -> Self {
        Self { homeserver, credentials, folder, inviters: Vec::new() }
    }
}

pub struct Matrix {
    config: Config,
    /// Kept across reconnections, because its store must not be opened twice.
    client: Mutex<Option<Client>>,
    /// Rooms that are being joined, and rooms whose invitation said that they are direct.
    joining: Mutex<HashSet<OwnedRoomId>>,
    direct: Mutex<HashSet<OwnedRoomId>>,
    /// Rooms whose settings have been moved to their successors.
    moved: Mutex<HashSet<OwnedRoomId>>,
}

impl Matrix {
    pub fn new(config: Config) -> Self {
        crate::http::choose_tls_provider();
        Self {
            config,
            client: Mutex::default(),
            joining: Mutex::default(),
            direct: Mutex::default(),
            moved: Mutex::default(),
        }
    }

    async fn listen(self: &Arc<Self>, bot: &Bot) -> Result<Infallible, Stop> {
        let started = Timestamp::now();
        let kept = lock(&self.client).clone();
        let client = match kept {
            Some(client) => client,
            None => login::log_in(&self.config).await?,
        };
        *lock(&self.client) = Some(client.clone());
        let mut oldest_answerable = timeline::oldest_answerable(&client, started);

        // `Client::sync` sleeps between quick syncs, which adds a second to every reply.
        let mut poll = Duration::ZERO;
        loop {
            let response = match client.sync_once(sync_settings(poll)).await {
                Ok(response) => response,
                Err(error) => return Err(self.explain(error)),
            };
            bot.set_state(NAME, State::Connected);
            self.answer_invitations(bot, &client);
            for (room, update) in response.rooms.joined {
                if let Some(room) = client.get_room(&room) {
                    self.follow_upgrade(bot, &room).await;
                    self.read_timeline(bot, &room, update.timeline.events, oldest_answerable);
                }
            }
            // A homeserver that is busy with our next sync makes the reply wait.
            bot.give_way_to_replies(NAME, Duration::from_millis(25)).await;
            // From here on the server's order is enough, whatever its clock says.
            (poll, oldest_answerable) = (Duration::from_secs(30), Timestamp::UNIX_EPOCH);
        }
    }

    fn explain(&self, error: matrix_sdk::Error) -> Stop {
        match (error.client_api_error_kind(), &self.config.credentials) {
            (Some(ErrorKind::UserDeactivated), _) => {
                Stop::Fatal("the account is deactivated; check KEPBOT_MATRIX_USER".to_owned())
            }
            (Some(ErrorKind::UnknownToken(_)), Credentials::Token(_)) => {
                Stop::Fatal(login::BAD_TOKEN.to_owned())
            }
            (Some(ErrorKind::UnknownToken(data)), Credentials::Password { .. }) => {
                *lock(&self.client) = None;
                login::forget(&self.config, data.soft_logout)
            }
            _ => Stop::Lost(describe(error)),
        }
    }
}

fn sync_settings(poll: Duration) -> SyncSettings {
    let mut filter = FilterDefinition::with_lazy_loading();
    filter.presence = Filter::ignore_all();
    // The SDK would parse them again on each sync, and a bot has nobody to notify.
    filter.account_data.not_types = vec!["m.push_rules".to_owned()];
    filter.room.ephemeral.not_types = vec!["*".to_owned()];
    // The default of ten would lose questions that are asked in a burst.
    filter.room.timeline.limit = Some(100_u32.into());
    SyncSettings::new().timeout(poll).filter(filter.into())
}

impl Platform for Matrix {
    fn name(&self) -> &str {
        NAME
    }

    fn run(self: Arc<Self>, bot: Bot) -> BoxFuture<'static, Result<Infallible, Stop>> {
        Box::pin(async move { self.listen(&bot).await })
    }

    fn deliver<'a>(&'a self, post: &'a Post) -> BoxFuture<'a, Result<(), Failure>> {
        Box::pin(async move {
            let client = lock(&self.client).clone();
            send::deliver(&client.ok_or(Failure::Unavailable("not logged in".to_owned()))?, post)
                .await
        })
    }

    fn diagnose(&self) -> BoxFuture<'_, Diagnosis> {
        Box::pin(
            async move { login::diagnose(&self.config).await.map_err(|stop| stop.to_string()) },
        )
    }
}
