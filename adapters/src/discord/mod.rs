//! Discord, on serenity's gateway, with no privileged intent.

mod commands;
mod events;
mod interactions;
mod messages;
mod post;
mod render;
mod rest;

use std::convert::Infallible;
use std::sync::Arc;

use futures_util::future::BoxFuture;
pub use render::render;
use rest::Rest;
use serenity::all::{ClientBuilder, GatewayError, GatewayIntents, HttpBuilder, ShardManager};

use crate::http::REQUEST_TIMEOUT;
use crate::{Bot, Diagnosis, Failure, Platform, Post, Secret, Stop, describe};

const NAME: &str = "discord";
const MEND_TOKEN: &str = "check KEPBOT_DISCORD_TOKEN";

#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Config {
    pub token: Secret,
    /// Replaces `https://discord.com`. Nothing then goes to Discord's own hosts.
    pub api_url: Option<url::Url>,
    /// Asks for the privileged intent that cards for passing mentions need.
    pub reads_all_messages: bool,
}

impl Config {
    pub fn new(token: Secret) -> Self {
        Self { token, api_url: None, reads_all_messages: false }
    }
}

pub struct Discord {
    config: Config,
    rest: Rest,
}

/// serenity's shards run on by themselves unless they are told to stop.
struct Shards(Arc<ShardManager>);

impl Drop for Shards {
    fn drop(&mut self) {
        let shards = self.0.clone();
        tokio::spawn(async move { shards.shutdown_all().await });
    }
}

impl Discord {
    pub fn new(config: Config) -> Result<Self, Stop> {
        Ok(Self { rest: Rest::new(&config)?, config })
    }

    async fn listen(self: Arc<Self>, bot: Bot) -> Result<(), Stop> {
        let mut http = HttpBuilder::new(self.config.token.expose());
        if let Some(url) = &self.config.api_url {
            // serenity ignores the proxy unless its rate limiter is off.
            http = http.proxy(url.as_str().trim_end_matches('/')).ratelimiter_disabled(true);
        }
        let mut intents = GatewayIntents::GUILDS
            | GatewayIntents::GUILD_MESSAGES
            | GatewayIntents::DIRECT_MESSAGES;
        intents.set(GatewayIntents::MESSAGE_CONTENT, self.config.reads_all_messages);
        let builder = ClientBuilder::new_with_http(http.build(), intents)
            .event_handler(events::Handler::new(self.clone(), bot));
        let client = tokio::time::timeout(REQUEST_TIMEOUT, builder.into_future()).await;
        let client = client.map_err(|_| Stop::Lost("Discord did not answer in time".to_owned()))?;
        let mut client = client.map_err(|error| Stop::Lost(describe(error)))?;
        let _shards = Shards(client.shard_manager.clone());

        // serenity falls back to the public gateway when it cannot ask for the address.
        if self.config.api_url.is_some()
            && client.ws_url.lock().await.contains("gateway.discord.gg")
        {
            self.rest.own_user().await.map_err(|failure| failure.into_stop(MEND_TOKEN))?;
            return Err(Stop::Lost("KEPBOT_DISCORD_API_URL named no gateway".to_owned()));
        }
        client.start().await.map_err(explain)
    }
}

fn explain(error: serenity::Error) -> Stop {
    use GatewayError::*;
    match error {
        serenity::Error::Gateway(InvalidAuthentication | NoAuthentication) => {
            Stop::Fatal(format!("Discord does not accept the token; {MEND_TOKEN}"))
        }
        serenity::Error::Gateway(DisallowedGatewayIntents) => Stop::Fatal(
            "Discord refuses the Message Content intent; enable it for the app, \
             or unset KEPBOT_DISCORD_MESSAGE_CONTENT"
                .to_owned(),
        ),
        serenity::Error::Gateway(
            cause @ (InvalidGatewayIntents | InvalidShardData | OverloadedShard),
        ) => Stop::Fatal(describe(cause)),
        other => Stop::Lost(describe(other)),
    }
}

impl Platform for Discord {
    fn name(&self) -> &str {
        NAME
    }

    fn run(self: Arc<Self>, bot: Bot) -> BoxFuture<'static, Result<Infallible, Stop>> {
        Box::pin(async move {
            self.listen(bot).await.and(Err(Stop::Lost("the gateway closed".to_owned())))
        })
    }

    fn deliver<'a>(&'a self, post: &'a Post) -> BoxFuture<'a, Result<(), Failure>> {
        Box::pin(self.rest.post_once(post))
    }

    fn diagnose(&self) -> BoxFuture<'_, Diagnosis> {
        Box::pin(async move {
            let user = self
                .rest
                .own_user()
                .await
                .map_err(|failure| failure.into_stop(MEND_TOKEN).to_string())?;
            Ok(format!("the token of {} works", user["username"].as_str().unwrap_or("the bot")))
        })
    }
}
