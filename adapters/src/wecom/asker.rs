//! Reads a callback, and is the way back to its sender.

use std::sync::Arc;

use kepbot_engine::{Origin, Reply};
use serde_json::{Value, json};

use super::link::{fresh_id, id_of};
use super::render::{buttons, render};
use super::{NAME, WeCom};
use crate::bot::{
    Address, Attachment, File, Incoming, Outlet, Part, Uploads, after_mentions_by_name,
};
use crate::{Bot, Failure};

struct Asker {
    wecom: Arc<WeCom>,
    chat: String,
    /// `None` for a click, whose id cannot carry a reply.
    callback: Option<String>,
    quoted: Vec<Attachment>,
}

impl WeCom {
    /// In a group, only what mentions the bot is delivered.
    pub(super) fn accept(self: &Arc<Self>, bot: &Bot, frame: &Value) -> Option<()> {
        let body = &frame["body"];
        let (person, is_direct) = (body["from"]["userid"].as_str()?, body["chattype"] == "single");
        let chat = if is_direct { person } else { body["chatid"].as_str()? };
        let mut origin = Origin::new(NAME, chat, person);
        origin.is_direct = is_direct;
        let files = self.attachments(body);
        let typed = match body["msgtype"].as_str()? {
            kind @ ("text" | "voice") => body[kind]["content"].as_str()?.to_owned(),
            "mixed" => {
                let items = body["mixed"]["msg_item"].as_array()?.iter();
                items.filter_map(|it| it["text"]["content"].as_str()).collect()
            }
            // The documentation and the vendor's SDK put the key in different places.
            "event" => {
                let click = body["event"].get("template_card_event").unwrap_or(&body["event"]);
                click["event_key"].as_str()?.to_owned()
            }
            _ => files.first().map(|_| String::new())?,
        };
        let asker = Asker {
            wecom: self.clone(),
            chat: chat.to_owned(),
            callback: (body["msgtype"] != "event").then(|| id_of(frame).to_owned()),
            quoted: self.attachments(&body["quote"]),
        };
        let id = body["msgid"].as_str()?.to_owned();
        let text = if body["msgtype"] == "event" { typed } else { after_mentions_by_name(&typed) };
        let (incoming, for_job) =
            (Incoming { id, text, origin, address: Address::Direct, files }, bot.clone());
        bot.enqueue(NAME, chat, async move { for_job.answer(incoming, asker).await });
        Some(())
    }
}

impl Asker {
    async fn send_to_the_chat(&self, mut message: Value) -> Result<(), Failure> {
        message["chatid"] = self.chat.clone().into();
        self.wecom.link.request("aibot_send_msg", None, message).await.map(drop)
    }
}

impl Outlet for Asker {
    const PLATFORM: &'static str = NAME;

    async fn send(&self, reply: &Reply) -> Result<(), Failure> {
        self.send_in_turn(reply).await
    }

    async fn say(&self, reply: &Reply, _: Part) -> Result<(), Failure> {
        let (markdown, card) = (render(reply), buttons(reply, &fresh_id("card")));
        if let Some(callback) = self.callback.as_deref() {
            let stream = json!({"id": fresh_id("stream"), "finish": true, "content": markdown});
            let with_buttons = card.as_ref().map(|card| {
                json!({"msgtype": "stream_with_template_card", "stream": stream, "template_card": card})
            });
            // The text names each command too, so it loses nothing where a card is refused.
            for message in
                with_buttons.into_iter().chain([json!({"msgtype": "stream", "stream": stream})])
            {
                match self.wecom.link.request("aibot_respond_msg", Some(callback), message).await {
                    Err(Failure::Refused(_)) => {}
                    outcome => return outcome.map(drop),
                }
            }
        }
        // A callback's id expires within minutes.
        self.wecom.say_unasked(&self.chat, &markdown).await?;
        if let Some(card) = card.filter(|_| self.callback.is_none()) {
            drop(
                self.send_to_the_chat(json!({"msgtype": "template_card", "template_card": card}))
                    .await,
            );
        }
        Ok(())
    }

    async fn quoted_files(&self) -> Vec<Attachment> {
        self.quoted.clone()
    }
}

impl Uploads for Asker {
    type Upload = Value;

    async fn upload(&self, file: &File) -> Result<Value, Failure> {
        self.wecom.upload(file).await
    }

    async fn share(&self, message: &Value) -> Result<(), Failure> {
        self.send_to_the_chat(message.clone()).await
    }
}
