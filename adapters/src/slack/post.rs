//! Posting unasked, exactly once.

use jiff::Timestamp;
use serde_json::{Value, json};

use super::{Slack, render};
use crate::{Failure, Post};

/// Slack ignores metadata whose type has dots.
const POST_METADATA: &str = "kepbot_post";

impl Slack {
    /// Slack has no idempotency key, so a post carries its id and can be looked for.
    pub(super) async fn post_once(&self, post: &Post) -> Result<(), Failure> {
        if let Some(from) = post.search_from()
            && self.was_posted(post, from).await?
        {
            return Ok(());
        }
        let mut message = render(&post.reply);
        message["channel"] = post.channel.clone().into();
        message["metadata"] =
            json!({"event_type": POST_METADATA, "event_payload": {"id": post.id}});
        self.send(None, message).await
    }

    async fn was_posted(&self, post: &Post, from: Timestamp) -> Result<bool, Failure> {
        let oldest = from.as_second().to_string();
        let is_ours = |message: &Value| {
            let metadata = &message["metadata"];
            metadata["event_type"] == POST_METADATA && metadata["event_payload"]["id"] == *post.id
        };
        let mut cursor = String::new();
        loop {
            let mut parameters = vec![
                ("channel", &*post.channel),
                ("oldest", &oldest),
                ("include_all_metadata", "true"),
                ("limit", "200"),
            ];
            parameters.extend((!cursor.is_empty()).then_some(("cursor", &*cursor)));
            let page = self.api.get("conversations.history", &parameters).await.map_err(unread)?;
            if page["messages"].as_array().into_iter().flatten().any(is_ours) {
                return Ok(true);
            }
            match page["response_metadata"]["next_cursor"].as_str() {
                Some(next) if !next.is_empty() && next != cursor => cursor = next.to_owned(),
                _ => return Ok(false),
            }
        }
    }
}

/// What a failure to read the history means for the post that was looked for.
fn unread(failure: Failure) -> Failure {
    match failure {
        Failure::Unauthorized(cause) | Failure::Refused(cause) => {
            Failure::Unknowable(format!("the channel's history cannot be read: {cause}"))
        }
        other => other.repeatable(),
    }
}
