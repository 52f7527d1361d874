//! Getting into rooms: invitations and room upgrades.

use std::sync::Arc;
use std::time::Duration;

use kepbot_engine::Channel;
use matrix_sdk::ruma::{OwnedServerName, RoomId, UserId};
use matrix_sdk::{Client, Room, RoomState};

use super::{Matrix, NAME};
use crate::bot::lock;
use crate::retry::backoff;
use crate::{Bot, describe};

impl Matrix {
    pub(super) fn answer_invitations(self: &Arc<Self>, bot: &Bot, client: &Client) {
        for room in client.invited_rooms() {
            if lock(&self.joining).insert(room.room_id().to_owned()) {
                let (matrix, bot) = (self.clone(), bot.clone());
                tokio::spawn(async move {
                    matrix.answer_invitation(&bot, &room).await;
                    lock(&matrix.joining).remove(room.room_id());
                });
            }
        }
    }

    async fn answer_invitation(&self, bot: &Bot, room: &Room) {
        let Ok(invitation) = room.invite_details().await else { return };
        let (client, id) = (room.client(), room.room_id());
        let succeeds_ours = client.joined_rooms().iter().any(|old| was_upgraded_to(old, id));
        let is_welcome = self.may_invite(&invitation.inviter_id) || succeeds_ours;
        if is_welcome && room.is_direct().await.unwrap_or_default() {
            // The account data that records this may only come after the first question.
            lock(&self.direct).insert(id.to_owned());
        }
        if !is_welcome {
            tracing::info!(room = %id, inviter = %invitation.inviter_id, "declining: not in KEPBOT_MATRIX_INVITERS");
        } else if join(&client, id, invitation.inviter_id.server_name().to_owned()).await {
            // Being invited again is how a channel that was given up on comes back.
            return bot.revive(&Channel::new(NAME, id.as_str())).await;
        }
        if let Err(error) = room.leave().await {
            tracing::warn!(room = %id, "could not decline an invitation: {}", describe(error));
        }
    }

    fn may_invite(&self, inviter: &UserId) -> bool {
        let names = |entry: &String| {
            entry == inviter.as_str() || entry.trim_start_matches("*:") == inviter.server_name()
        };
        self.config.inviters.is_empty() || self.config.inviters.iter().any(names)
    }

    /// Moves a room's settings and subscriptions to its successor, once both name each other.
    pub(super) async fn follow_upgrade(&self, bot: &Bot, room: &Room) {
        let old = room.predecessor_room().and_then(|old| room.client().get_room(&old.room_id));
        let names_this = |old: &Room| was_upgraded_to(old, room.room_id());
        let Some(old) = old.filter(names_this).map(|old| old.room_id().to_owned()) else { return };
        let is_due = !lock(&self.moved).contains(&old);
        if is_due
            && bot.move_channel(&Channel::new(NAME, old.as_str()), room.room_id().as_str()).await
        {
            lock(&self.moved).insert(old);
        }
    }
}

fn was_upgraded_to(old: &Room, new: &RoomId) -> bool {
    old.successor_room().is_some_and(|it| it.room_id == new)
}

/// Follows a tombstone. Membership does not carry over, and the upgrader's server knows the room.
pub(super) fn join_successor(room: &Room, upgrader: &UserId) {
    let Some(successor) = room.successor_room() else { return };
    let (client, server) = (room.client(), upgrader.server_name().to_owned());
    if client.get_room(&successor.room_id).is_none() {
        tokio::spawn(async move { join(&client, &successor.room_id, server).await });
    }
}

/// A join straight after an invitation can fail while the servers catch up, so it is retried.
async fn join(client: &Client, room: &RoomId, via: OwnedServerName) -> bool {
    const ATTEMPTS: u32 = 8;
    for failures in 0..ATTEMPTS {
        if client.get_room(room).is_some_and(|room| room.state() == RoomState::Joined) {
            return true;
        }
        match client.join_room_by_id_or_alias(room.into(), std::slice::from_ref(&via)).await {
            Ok(_) => {
                tracing::info!(%room, "joined");
                return true;
            }
            Err(error) if failures + 1 == ATTEMPTS => {
                tracing::warn!(%room, "could not join: {}", describe(error))
            }
            Err(_) => tokio::time::sleep(backoff(failures, Duration::from_secs(60))).await,
        }
    }
    false
}
