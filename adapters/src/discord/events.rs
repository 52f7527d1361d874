//! What comes in from Discord's gateway.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use kepbot_engine::{Lang, Origin};
use reqwest::Method;
use serenity::all::*;

use super::{Discord, NAME, commands};
use crate::retry::patiently;
use crate::{Bot, State};

#[derive(Clone)]
pub(super) struct Handler {
    pub discord: Arc<Discord>,
    pub bot: Bot,
    pub own_id: Arc<OnceLock<UserId>>,
    /// The role that Discord made for the bot in each guild, if it has one.
    pub own_roles: Arc<Mutex<HashMap<GuildId, Option<RoleId>>>>,
}

pub(super) fn origin(
    channel: ChannelId,
    guild: Option<GuildId>,
    person: UserId,
    locale: Option<&str>,
) -> Origin {
    let mut origin = Origin::new(NAME, channel.to_string(), person.to_string());
    origin.is_direct = guild.is_none();
    origin.locale = locale.and_then(Lang::from_name);
    origin
}

pub(super) fn may_manage(permissions: Permissions) -> bool {
    permissions.manage_channels() || permissions.administrator()
}

#[serenity::async_trait]
impl EventHandler for Handler {
    async fn ready(&self, _: Context, ready: Ready) {
        let is_first = self.own_id.set(ready.user.id).is_ok();
        self.bot.set_state(NAME, State::Connected);
        // Overwriting the whole list does not count against the daily limit on new commands.
        let (path, definition) =
            (format!("applications/{}/commands", ready.application.id), commands::definition());
        if is_first
            && let Err(failure) =
                patiently(|| self.discord.rest.call(Method::PUT, &path, Some(&definition))).await
        {
            tracing::error!(platform = NAME, "could not register /k8s: {failure}");
        }
    }

    async fn guild_create(&self, _: Context, guild: Guild, _: Option<bool>) {
        if let Some(own_id) = self.own_id.get() {
            self.note_own_role(guild.id, guild.roles.values(), *own_id);
        }
    }

    async fn shard_stage_update(&self, _: Context, update: ShardStageUpdateEvent) {
        match update.new {
            ConnectionStage::Connected => self.bot.set_state(NAME, State::Connected),
            stage if self.own_id.get().is_some() => {
                self.bot.set_state(NAME, State::Reconnecting(stage.to_string()))
            }
            _ => {}
        }
    }

    async fn message(&self, _: Context, message: Message) {
        let is_plain = matches!(message.kind, MessageType::Regular | MessageType::InlineReply);
        if !message.author.bot && message.webhook_id.is_none() && is_plain {
            let (handler, lane) = (self.clone(), message.channel_id.to_string());
            self.bot.enqueue(NAME, &lane, async move { handler.answer_message(&message).await });
        }
    }

    async fn interaction_create(&self, _: Context, interaction: Interaction) {
        // Each has a lane of its own, because none can wait behind another.
        let (handler, lane) = (self.clone(), interaction.id().to_string());
        self.bot.enqueue(
            NAME,
            &lane,
            async move { handler.answer_interaction(&interaction).await },
        );
    }
}

impl Handler {
    pub(super) fn new(discord: Arc<Discord>, bot: Bot) -> Self {
        Self { discord, bot, own_id: Arc::default(), own_roles: Arc::default() }
    }
}
