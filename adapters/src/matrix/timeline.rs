//! Picks the new questions out of a room's timeline, and answers them.

use std::sync::Arc;
use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use kepbot_engine::Origin;
use matrix_sdk::deserialized_responses::TimelineEvent;
use matrix_sdk::ruma::events::StateEventType;
use matrix_sdk::ruma::events::room::power_levels::UserPowerLevel;
use matrix_sdk::ruma::{EventId, UserId};
use matrix_sdk::{Client, Room};
use serde_json::{Value, json};

use super::message::{self, Names};
use super::{Matrix, NAME, rooms, send};
use crate::bot::{Incoming, lock};
use crate::retry::backoff;
use crate::{Bot, Failure};

/// A question asked during a restart is still answered. Anything older is backlog, and so is
/// everything that a new store finds in its first sync.
pub(super) fn oldest_answerable(client: &Client, started: Timestamp) -> Timestamp {
    let grace = SignedDuration::from_mins(if client.rooms().is_empty() { 0 } else { 10 });
    started.checked_sub(grace).unwrap_or(started)
}

fn to_json(event: &TimelineEvent) -> Value {
    event.raw().deserialize_as_unchecked().unwrap_or_default()
}

impl Matrix {
    pub(super) fn read_timeline(
        self: &Arc<Self>,
        bot: &Bot,
        room: &Room,
        events: Vec<TimelineEvent>,
        oldest: Timestamp,
    ) {
        let own_id = room.own_user_id().as_str();
        let mut events: Vec<Value> = events.iter().map(to_json).collect();
        // Each join replays the history before it. A change of name is a member event too.
        let is_own_join = |event: &Value| {
            event["type"] == "m.room.member"
                && event["state_key"] == own_id
                && event["content"]["membership"] == "join"
                && event["unsigned"]["prev_content"]["membership"] != "join"
        };
        events.drain(..events.iter().rposition(is_own_join).unwrap_or(0));

        for event in events {
            let Some(sender) = event["sender"].as_str().and_then(|id| UserId::parse(id).ok())
            else {
                continue;
            };
            if event["type"] == "m.room.tombstone" {
                rooms::join_successor(room, &sender);
            }
            let is_new = sender != own_id
                && event["origin_server_ts"].as_i64() >= Some(oldest.as_millisecond());
            let is_encrypted = event["type"] == "m.room.encrypted";
            if !is_new || !is_encrypted && !message::is_text(&event) {
                continue;
            }
            // Waiting for a key gets a lane of its own, so that the room is not held up.
            let lane = format!("{}{}", room.room_id(), if is_encrypted { " keys" } else { "" });
            let (matrix, for_job, room) = (self.clone(), bot.clone(), room.clone());
            bot.enqueue(NAME, &lane, async move {
                let event =
                    if is_encrypted { decrypt_later(&room, &event).await } else { Some(event) };
                match event.filter(message::is_text) {
                    Some(event) => matrix.answer(&for_job, &room, &sender, &event).await,
                    None => Ok(()),
                }
            });
        }
    }

    async fn answer(
        &self,
        bot: &Bot,
        room: &Room,
        sender: &UserId,
        event: &Value,
    ) -> Result<(), Failure> {
        let own_id = room.own_user_id();
        let names = Names {
            user_id: own_id.to_string(),
            localpart: own_id.localpart().to_owned(),
            display_name: own_display_name(room).await,
        };
        let is_direct = self.is_direct(room).await;
        let Some((address, text)) = message::read(&event["content"], &names, is_direct) else {
            return Ok(());
        };
        let Some(id) = event["event_id"].as_str() else { return Ok(()) };

        let mut origin = Origin::new(NAME, room.room_id().as_str(), sender.as_str());
        origin.is_direct = is_direct;
        origin.thread = message::thread_root(&event["content"]).map(str::to_owned);
        let thread = origin.thread.clone();
        let incoming = Incoming { id: id.to_owned(), text, origin, address };
        match bot.reply_to(incoming, is_manager(room, sender)).await {
            Some(reply) => send::reply(room, &reply, id, thread.as_deref()).await,
            None => Ok(()),
        }
    }

    /// A direct room stops being one when a third person comes in.
    async fn is_direct(&self, room: &Room) -> bool {
        let was_invited_as_one = lock(&self.direct).contains(room.room_id());
        if !was_invited_as_one && !room.is_direct().await.unwrap_or_default() {
            return false;
        }
        room.members(matrix_sdk::RoomMemberships::ACTIVE)
            .await
            .is_ok_and(|members| members.len() <= 2)
    }
}

/// One read of the store, where the SDK's own look-up of a member makes several.
async fn own_display_name(room: &Room) -> Option<String> {
    let member =
        room.get_state_event(StateEventType::RoomMember, room.own_user_id().as_str()).await;
    json!(member.ok()??)["content"]["displayname"].as_str().map(str::to_owned)
}

/// Whoever may change the room's state may change the bot's settings for it.
async fn is_manager(room: &Room, person: &UserId) -> bool {
    let levels = room.power_levels().await;
    levels.is_ok_and(|levels| levels.for_user(person) >= UserPowerLevel::Int(levels.state_default))
}

/// A message's key can arrive a moment after the message.
async fn decrypt_later(room: &Room, event: &Value) -> Option<Value> {
    let id = EventId::parse(event["event_id"].as_str()?).ok()?;
    for failures in 0..3 {
        tokio::time::sleep(backoff(failures, Duration::MAX)).await;
        let fetched = room.event(&id, None).await.ok().map(|event| to_json(&event));
        if let Some(event) = fetched.filter(|event| event["type"] != "m.room.encrypted") {
            return Some(event);
        }
    }
    tracing::warn!(room = %room.room_id(), event = %id, "no key came for an encrypted message");
    None
}
