//! Keeps each platform connected, and knows how each is doing.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Bot, lock};
use crate::retry::backoff;
use crate::{Platform, Stop};

#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase", tag = "state", content = "cause")]
#[non_exhaustive]
pub enum State {
    Connecting,
    Connected,
    Reconnecting(String),
    Failed(String),
}

impl Bot {
    pub fn states(&self) -> BTreeMap<String, State> {
        lock(&self.0.states).clone()
    }

    pub(crate) fn set_state(&self, platform: &str, state: State) {
        let is_connected = state == State::Connected;
        self.0.metrics.set_connected(platform, is_connected);
        let before = lock(&self.0.states).insert(platform.to_owned(), state);
        if is_connected && before != Some(State::Connected) {
            tracing::info!(platform, "connected");
        }
    }

    pub(super) fn is_connected(&self, platform: &str) -> bool {
        lock(&self.0.states).get(platform) == Some(&State::Connected)
    }

    /// Runs a platform, reconnecting for as long as that can help. It then gives the cause.
    pub async fn supervise(self, platform: Arc<dyn Platform>) -> String {
        // Discord resets a token after 1,000 logins a day, which is one every 87 seconds.
        const LONGEST_PAUSE: Duration = Duration::from_secs(90);
        let name = platform.name().to_owned();
        self.set_state(&name, State::Connecting);
        let mut failures = 0;
        loop {
            let started = Instant::now();
            let cause = match platform.clone().run(self.clone()).await {
                Err(Stop::Lost(cause)) => cause,
                Err(Stop::Fatal(cause)) => {
                    tracing::error!(platform = name, "stopped: {cause}");
                    self.set_state(&name, State::Failed(cause.clone()));
                    return cause;
                }
            };
            // A connection that falls straight away again has not recovered.
            if self.is_connected(&name) && started.elapsed() > LONGEST_PAUSE {
                failures = 0;
            }
            let pause = backoff(failures, LONGEST_PAUSE);
            failures += 1;
            tracing::warn!(platform = name, "connection lost, retrying in {pause:?}: {cause}");
            self.set_state(&name, State::Reconnecting(cause));
            tokio::time::sleep(pause).await;
        }
    }
}
