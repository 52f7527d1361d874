//! Acting on a payload after it has been acknowledged.

use std::sync::Arc;

use kepbot_engine::{Audience, Channel, Reply};
use serde_json::Value;

use super::event::{self, Event, Route};
use super::{NAME, Slack, render};
use crate::retry::patiently;
use crate::{Bot, Failure};

impl Slack {
    /// Queues a payload and returns at once, since Slack allows three seconds for an acknowledgement.
    pub(super) fn accept(self: &Arc<Self>, bot: &Bot, payload: Value) -> bool {
        let (slack, for_job, lane) =
            (self.clone(), bot.clone(), event::channel_of(&payload).to_owned());
        bot.enqueue(NAME, &lane, async move { slack.act_on(&for_job, &payload).await })
    }

    async fn act_on(&self, bot: &Bot, payload: &Value) -> Result<(), Failure> {
        match event::read(payload, self.own_id().await?) {
            Some(Event::Question(incoming, route)) => {
                let person = incoming.origin.person.clone();
                if let Some(reply) =
                    bot.reply_to(*incoming, self.is_manager(&route.channel, &person)).await
                {
                    return patiently(|| self.reply(&route, &reply)).await;
                }
            }
            Some(Event::ChannelMoved { from, to }) => {
                bot.move_channel(&Channel::new(NAME, from), &to).await;
            }
            Some(Event::TokensRevoked) => self.doubted.notify_one(),
            None => {}
        }
        Ok(())
    }

    /// A bot token cannot list a channel's managers, so its creator stands in for them.
    async fn is_manager(&self, channel: &str, person: &str) -> bool {
        let look_up = async |method, parameter| {
            let answer = patiently(async || self.api.get(method, &[parameter]).await).await;
            answer
                .map_err(|failure| tracing::warn!("could not call {method}: {failure}"))
                .unwrap_or_default()
        };
        let user = look_up("users.info", ("user", person)).await;
        user["user"]["is_admin"] == true
            || user["user"]["is_owner"] == true
            || look_up("conversations.info", ("channel", channel)).await["channel"]["creator"]
                == person
    }

    async fn reply(&self, route: &Route, reply: &Reply) -> Result<(), Failure> {
        let mut message = render(reply);
        if let Some(thread) = &route.thread {
            message["thread_ts"] = thread.clone().into();
        }
        if route.response_url.is_some() {
            let is_private = route.is_private || reply.audience == Audience::Asker;
            message["response_type"] = if is_private { "ephemeral" } else { "in_channel" }.into();
            message["replace_original"] = false.into();
        } else {
            message["channel"] = route.channel.clone().into();
        }
        self.send(route.response_url.as_deref(), message).await
    }

    /// Slack sometimes refuses valid blocks. The message's text then goes alone.
    pub(super) async fn send(
        &self,
        response_url: Option<&str>,
        mut message: Value,
    ) -> Result<(), Failure> {
        loop {
            let outcome = match response_url {
                Some(url) => self.api.respond(url, &message).await,
                None => self.api.post("chat.postMessage", &message).await.map(drop),
            };
            match &outcome {
                Err(Failure::Refused(code))
                    if code.contains("blocks") && message["blocks"].is_array() =>
                {
                    message.as_object_mut().and_then(|message| message.remove("blocks"));
                    continue;
                }
                Err(Failure::Unauthorized(_)) => self.doubted.notify_one(),
                _ => {}
            }
            return outcome;
        }
    }
}
