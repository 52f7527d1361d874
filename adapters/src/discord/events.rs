//! What comes in from Discord's gateway, and the answers to messages.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use kepbot_engine::{Lang, Origin};
use reqwest::Method;
use serde_json::json;
use serenity::all::*;

use super::{Discord, NAME, commands, render};
use crate::bot::{Address, Incoming, lock};
use crate::platform::patiently;
use crate::{Bot, Failure, State};

#[derive(Clone)]
pub(super) struct Handler {
    pub discord: Arc<Discord>,
    pub bot: Bot,
    own_id: Arc<OnceLock<UserId>>,
    /// The role that Discord made for the bot in each guild, if it has one.
    own_roles: Arc<Mutex<HashMap<GuildId, Option<RoleId>>>>,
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
            self.bot.enqueue(NAME, &lane.clone(), async move {
                let outcome = handler.answer_message(&message).await;
                handler.bot.note_outcome(NAME, &lane, outcome);
            });
        }
    }

    async fn interaction_create(&self, _: Context, interaction: Interaction) {
        // Each has a lane of its own, because none can wait behind another.
        let (handler, lane) = (self.clone(), interaction.id().to_string());
        self.bot.enqueue(NAME, &lane.clone(), async move {
            let outcome = handler.answer_interaction(&interaction).await;
            handler.bot.note_outcome(NAME, &lane, outcome);
        });
    }
}

impl Handler {
    pub(super) fn new(discord: Arc<Discord>, bot: Bot) -> Self {
        Self { discord, bot, own_id: Arc::default(), own_roles: Arc::default() }
    }

    async fn answer_message(&self, message: &Message) -> Result<(), Failure> {
        let Some((address, text)) = self.read(message).await else { return Ok(()) };
        let (id, channel) = (message.id.to_string(), message.channel_id.to_string());
        let origin = origin(message.channel_id, message.guild_id, message.author.id, None);
        let incoming = Incoming { id: id.clone(), text, origin, address };
        let is_manager = async { self.permissions_of(message).await.is_some_and(may_manage) };
        let Some(reply) = self.bot.reply_to(incoming, is_manager).await else { return Ok(()) };
        let mut body = render(&reply);
        body["message_reference"] = json!({"message_id": id, "fail_if_not_exists": false});
        patiently(|| async {
            // The nonce makes a second try harmless.
            self.discord.rest.send(&channel, &id, body.clone()).await.map_err(Failure::repeatable)
        })
        .await
    }

    async fn read(&self, message: &Message) -> Option<(Address, String)> {
        let own_id = *self.own_id.get()?;
        let lines = message.content.lines().take_while(|line| !line.starts_with(">>> "));
        let said = lines.filter(|line| !line.starts_with("> ")).collect::<Vec<_>>().join("\n");
        let mut mentions = vec![format!("<@{own_id}>"), format!("<@!{own_id}>")];
        // The mention picker also offers the bot's role of the same name.
        if let Some(role) = self.own_role_among(message, own_id).await {
            if message.content.is_empty() {
                return Some((Address::Unreadable, String::new()));
            }
            mentions.push(format!("<@&{role}>"));
        }
        let is_mentioned =
            said.split('`').step_by(2).any(|prose| mentions.iter().any(|it| prose.contains(it)));
        let text = mentions.iter().fold(said.clone(), |text, mention| text.replace(mention, ""));
        if is_mentioned || message.guild_id.is_none() && !said.trim().is_empty() {
            return Some((
                Address::Direct,
                text.trim_start_matches([' ', ':', ',', '：', '，']).to_owned(),
            ));
        }
        let replies_to_us =
            message.referenced_message.as_ref().is_some_and(|it| it.author.id == own_id);
        Address::of_undirected(&text, replies_to_us && !text.trim().is_empty())
    }

    async fn own_role_among(&self, message: &Message, own_id: UserId) -> Option<RoleId> {
        let guild = message.guild_id.filter(|_| !message.mention_roles.is_empty())?;
        let known = lock(&self.own_roles).get(&guild).copied();
        let role = match known {
            Some(role) => role,
            None => {
                let roles: Vec<Role> = self.fetch(format!("guilds/{guild}/roles")).await?;
                self.note_own_role(guild, roles.iter(), own_id)
            }
        };
        role.filter(|role| message.mention_roles.contains(role))
    }

    fn note_own_role<'a>(
        &self,
        guild: GuildId,
        mut roles: impl Iterator<Item = &'a Role>,
        own_id: UserId,
    ) -> Option<RoleId> {
        let role = roles.find(|role| role.tags.bot_id == Some(own_id)).map(|role| role.id);
        lock(&self.own_roles).insert(guild, role);
        role
    }

    async fn fetch<T: serde::de::DeserializeOwned>(&self, path: String) -> Option<T> {
        let answer = patiently(|| self.discord.rest.get(&path)).await;
        serde_json::from_value(
            answer.map_err(|failure| tracing::warn!("could not read {path}: {failure}")).ok()?,
        )
        .ok()
    }

    /// A message carries its author's roles but not their permissions.
    async fn permissions_of(&self, message: &Message) -> Option<Permissions> {
        let guild: PartialGuild = self.fetch(format!("guilds/{}", message.guild_id?)).await?;
        let mut channel: GuildChannel =
            self.fetch(format!("channels/{}", message.channel_id)).await?;
        if let Some(parent) = channel.parent_id.filter(|_| channel.thread_metadata.is_some()) {
            channel = self.fetch(format!("channels/{parent}")).await?;
        }
        Some(guild.partial_member_permissions_in(
            &channel,
            message.author.id,
            message.member.as_ref()?,
        ))
    }
}
