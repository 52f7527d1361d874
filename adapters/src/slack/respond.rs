//! Acting on a payload after it has been acknowledged, and posting unasked.

use std::sync::Arc;

use jiff::Timestamp;
use kepbot_engine::{Audience, Channel, Reply};
use serde_json::{Value, json};

use super::event::{self, Event, Route};
use super::{NAME, Slack, render};
use crate::platform::patiently;
use crate::{Bot, Failure, Post};

/// Slack ignores metadata whose type has dots.
const POST_METADATA: &str = "kepbot_post";

impl Slack {
    /// Queues a payload and returns at once, since Slack allows three seconds for an acknowledgement.
    pub(super) fn accept(self: &Arc<Self>, bot: &Bot, payload: Value) -> bool {
        let (slack, for_job, lane) =
            (self.clone(), bot.clone(), event::channel_of(&payload).to_owned());
        bot.enqueue(NAME, &lane.clone(), async move {
            let outcome = slack.act_on(&for_job, &payload).await;
            for_job.note_outcome(NAME, &lane, outcome);
        })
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
                bot.move_channel(&Channel { platform: NAME.to_owned(), id: from }, &to).await;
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
    async fn send(&self, response_url: Option<&str>, mut message: Value) -> Result<(), Failure> {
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

    /// Slack has no idempotency key, so a post carries its id and can be looked for.
    pub(super) async fn post_once(&self, post: &Post) -> Result<(), Failure> {
        if let Some(since) = post.in_doubt_since
            && self.was_posted(post, since).await?
        {
            return Ok(());
        }
        let mut message = render(&post.reply);
        message["channel"] = post.channel.clone().into();
        message["metadata"] =
            json!({"event_type": POST_METADATA, "event_payload": {"id": post.id}});
        self.send(None, message).await
    }

    async fn was_posted(&self, post: &Post, since: Timestamp) -> Result<bool, Failure> {
        // Slack's clock may differ from ours, so the search starts an hour early.
        let oldest = (since.as_second() - 3600).to_string();
        let mut cursor = String::new();
        loop {
            let mut parameters = vec![
                ("channel", &*post.channel),
                ("oldest", &oldest),
                ("include_all_metadata", "true"),
                ("limit", "200"),
            ];
            parameters.extend((!cursor.is_empty()).then_some(("cursor", &*cursor)));
            let page =
                self.api.get("conversations.history", &parameters).await.map_err(|failure| {
                    match failure {
                        Failure::Unauthorized(cause) | Failure::Refused(cause) => {
                            Failure::Unknowable(format!(
                                "the channel's history cannot be read: {cause}"
                            ))
                        }
                        Failure::InDoubt(cause) => Failure::Unavailable(cause),
                        other => other,
                    }
                })?;
            let mut messages = page["messages"]
                .as_array()
                .into_iter()
                .flatten()
                .map(|message| &message["metadata"]);
            if messages.any(|it| {
                it["event_type"] == POST_METADATA && it["event_payload"]["id"] == *post.id
            }) {
                return Ok(true);
            }
            match page["response_metadata"]["next_cursor"].as_str() {
                Some(next) if !next.is_empty() && next != cursor => cursor = next.to_owned(),
                _ => return Ok(false),
            }
        }
    }
}
