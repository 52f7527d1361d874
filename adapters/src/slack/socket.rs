//! Socket Mode. slack-morphism's own listener drops `bot_id` from mentions, hides the events
//! that it does not know, and reconnects at a fixed pace, so the envelopes are read here.

use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::Message;

use super::{NAME, Slack};
use crate::http::REQUEST_TIMEOUT;
use crate::{Bot, Secret, State, Stop, describe};

pub(super) const MEND_APP_TOKEN: &str =
    "check KEPBOT_SLACK_APP_TOKEN, which needs the scope connections:write";

/// After this long a silent connection is pinged, and after as long again given up.
const SILENCE: Duration = Duration::from_secs(20);

pub(super) async fn listen(slack: &Arc<Slack>, bot: &Bot, app_token: &Secret) -> Stop {
    loop {
        let opened = Instant::now();
        // Slack asks for a new connection every few hours. That is routine, and needs no pause.
        if let Err(stop) = one_connection(slack, bot, app_token).await {
            return stop;
        }
        tokio::time::sleep(Duration::from_secs(1).saturating_sub(opened.elapsed())).await;
    }
}

async fn one_connection(slack: &Arc<Slack>, bot: &Bot, app_token: &Secret) -> Result<(), Stop> {
    let lost = |error| Stop::Lost(describe(error));
    let url = slack
        .api
        .socket_url(app_token)
        .await
        .map_err(|failure| failure.into_stop(MEND_APP_TOKEN))?;
    let connecting =
        timeout(REQUEST_TIMEOUT, tokio_tungstenite::connect_async_with_config(url, None, true));
    let (mut socket, _) = connecting
        .await
        .map_err(|_| Stop::Lost("the socket did not open in time".to_owned()))?
        .map_err(lost)?;
    bot.set_state(NAME, State::Connected);
    let mut is_pinged = false;
    loop {
        let frame = match timeout(SILENCE, socket.next()).await {
            Ok(Some(frame)) => frame.map_err(lost)?,
            Ok(None) => return Err(Stop::Lost("Slack closed the socket".to_owned())),
            Err(_) if is_pinged => return Err(Stop::Lost("the socket fell silent".to_owned())),
            Err(_) => {
                is_pinged = true;
                socket.send(Message::Ping(Vec::new().into())).await.map_err(lost)?;
                continue;
            }
        };
        is_pinged = false;
        let Message::Text(frame) = frame else { continue };
        let Ok(Value::Object(mut envelope)) = serde_json::from_str(&frame) else { continue };
        if envelope.get("type").is_some_and(|kind| kind == "disconnect") {
            return Ok(());
        }
        // An envelope that found no room in the queue is not acknowledged, and so comes again.
        if let Some(id) = envelope.remove("envelope_id")
            && slack.accept(bot, envelope.remove("payload").unwrap_or_default())
        {
            socket.send(json!({"envelope_id": id}).to_string().into()).await.map_err(lost)?;
        }
    }
}
