//! Commands, button clicks and autocompletion, each of which Discord wants answered in time.

use std::time::Duration;

use kepbot_engine::{Audience, Origin, Reply, Request, clip};
use reqwest::Method;
use serde_json::{Value, json};
use serenity::all::{
    ApplicationId, CommandInteraction, Interaction, InteractionId, Member, MessageFlags,
};

use super::events::{Handler, may_manage, origin};
use super::{commands, render};
use crate::Failure;
use crate::bot::{Address, Incoming};
use crate::retry::patiently;

/// What commands and clicks have in common.
struct Use<'a> {
    id: InteractionId,
    token: &'a str,
    application: ApplicationId,
    origin: Origin,
    member: Option<&'a Member>,
    text: String,
    is_private: bool,
}

impl Handler {
    pub(super) async fn answer_interaction(
        &self,
        interaction: &Interaction,
    ) -> Result<(), Failure> {
        match interaction {
            Interaction::Command(it) => {
                self.answer_use(Use {
                    id: it.id,
                    token: &it.token,
                    application: it.application_id,
                    origin: origin(it.channel_id, it.guild_id, it.user.id, Some(&it.locale)),
                    member: it.member.as_deref(),
                    text: commands::to_text(&it.data.options),
                    is_private: false,
                })
                .await
            }
            Interaction::Component(it) => {
                self.answer_use(Use {
                    id: it.id,
                    token: &it.token,
                    application: it.application_id,
                    // The button's command is in the language of the message that it is on.
                    origin: origin(it.channel_id, it.guild_id, it.user.id, None),
                    member: it.member.as_ref(),
                    text: it.data.custom_id.clone(),
                    is_private: it
                        .message
                        .flags
                        .is_some_and(|flags| flags.contains(MessageFlags::EPHEMERAL)),
                })
                .await
            }
            Interaction::Autocomplete(it) => self.suggest(it).await,
            _ => Ok(()),
        }
    }

    async fn answer_use(&self, used: Use<'_>) -> Result<(), Failure> {
        // https://discord.com/developers/docs/interactions/receiving-and-responding
        const MESSAGE: u8 = 4;
        const DEFERRED: u8 = 5;
        // Discord waits three seconds. An answer takes longer only while the store is locked.
        const PATIENCE: Duration = Duration::from_millis(1500);
        let is_manager = used.member.and_then(|member| member.permissions).is_some_and(may_manage);
        let incoming = Incoming {
            id: used.id.to_string(),
            text: used.text,
            origin: used.origin,
            address: Address::Direct,
        };
        let mut replying =
            std::pin::pin!(self.bot.reply_to(incoming, std::future::ready(is_manager)));
        let flags = |reply: Option<&Reply>| {
            let is_private =
                used.is_private || reply.is_some_and(|reply| reply.audience == Audience::Asker);
            if is_private { MessageFlags::EPHEMERAL.bits() } else { 0 }
        };
        if let Ok(reply) = tokio::time::timeout(PATIENCE, &mut replying).await {
            let Some(reply) = reply else { return Ok(()) };
            let mut message = render(&reply);
            message["flags"] = flags(Some(&reply)).into();
            return self
                .call_back(used.id, used.token, json!({"type": MESSAGE, "data": message}))
                .await;
        }
        self.call_back(
            used.id,
            used.token,
            json!({"type": DEFERRED, "data": {"flags": flags(None)}}),
        )
        .await?;
        let Some(message) = replying.await.as_ref().map(render) else { return Ok(()) };
        let path = format!("webhooks/{}/{}/messages/@original", used.application, used.token);
        patiently(|| self.discord.rest.call(Method::PATCH, &path, Some(&message))).await.map(drop)
    }

    async fn suggest(&self, typing: &CommandInteraction) -> Result<(), Failure> {
        const SUGGESTIONS: u8 = 8;
        const NAME_LIMIT: usize = 100;
        let mut suggestions = Vec::new();
        if let Some((what, typed)) = commands::being_typed(&typing.data.options) {
            let origin =
                origin(typing.channel_id, typing.guild_id, typing.user.id, Some(&typing.locale));
            let found = self
                .bot
                .engine()
                .complete(&Request::new(typed, self.bot.now()).at(origin), what)
                .await;
            suggestions = found.map_err(|error| Failure::Refused(crate::describe(error)))?;
        }
        let choices: Value = suggestions
            .iter()
            .map(|it| json!({"name": clip(&it.label, NAME_LIMIT), "value": it.command}))
            .collect();
        self.call_back(
            typing.id,
            &typing.token,
            json!({"type": SUGGESTIONS, "data": {"choices": choices}}),
        )
        .await
    }

    async fn call_back(
        &self,
        id: InteractionId,
        token: &str,
        response: Value,
    ) -> Result<(), Failure> {
        let path = format!("interactions/{id}/{token}/callback");
        patiently(|| self.discord.rest.call(Method::POST, &path, Some(&response))).await.map(drop)
    }
}
