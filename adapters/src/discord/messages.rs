//! Mentions and direct messages.

use serde_json::json;
use serenity::all::*;

use super::events::{Handler, may_manage, origin};
use super::render;
use crate::Failure;
use crate::bot::{Address, Incoming, after_a_mention, is_mentioned_in, lock};
use crate::retry::patiently;

impl Handler {
    pub(super) async fn answer_message(&self, message: &Message) -> Result<(), Failure> {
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
        let is_mentioned = is_mentioned_in(&said, &mentions);
        let text = mentions.iter().fold(said.clone(), |text, mention| text.replace(mention, ""));
        if is_mentioned || message.guild_id.is_none() && !said.trim().is_empty() {
            return Some((Address::Direct, after_a_mention(&text).to_owned()));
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

    pub(super) fn note_own_role<'a>(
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
