//! Empties one platform's outbox. Each attempt is recorded as in doubt before it is made, so
//! that after a crash the platform is asked before anything is sent again.
//!
//! These times are the real ones even under `--now`, since platforms compare them with their own.

use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use jiff::Timestamp;
use kepbot_engine::Channel;
use kepbot_storage::{QueuedPost, StoreError};
use tokio_util::sync::CancellationToken;

use super::Bot;
use crate::http::REQUEST_TIMEOUT;
use crate::retry::backoff;
use crate::{Failure, Platform, Post, describe};

const BATCH: u32 = 64;
/// So that a channel that hangs does not hold up the rest.
const AT_ONCE: usize = 4;
/// With pauses of up to an hour, about a week.
const MOST_ATTEMPTS: u32 = 180;

impl Bot {
    /// Queues and sends a platform's posts until told to stop, finishing those under way.
    pub async fn carry_posts(self, platform: Arc<dyn Platform>, stop: CancellationToken) {
        let mut failures = 0;
        while !stop.is_cancelled() {
            let pause = match self.one_round(&*platform, &stop).await {
                Ok(pause) => {
                    failures = 0;
                    pause
                }
                Err(error) => {
                    tracing::error!(
                        platform = platform.name(),
                        "posting is held up: {}",
                        describe(error)
                    );
                    failures += 1;
                    backoff(failures, Duration::from_secs(30))
                }
            };
            stop.run_until_cancelled(tokio::time::sleep(pause)).await;
        }
    }

    /// Gives the time to wait before the next round.
    async fn one_round(
        &self,
        platform: &dyn Platform,
        stop: &CancellationToken,
    ) -> anyhow::Result<Duration> {
        const IDLE: Duration = Duration::from_secs(1);
        // Summaries are not even written while a platform is away, so that it gets one catch-up.
        if !self.is_connected(platform.name()) {
            return Ok(IDLE);
        }
        self.engine().queue_summaries(platform.name(), self.now()).await?;
        let due = self.engine().store().posts_due(platform.name(), Timestamp::now(), BATCH).await?;
        if due.is_empty() {
            return Ok(IDLE);
        }
        // A rate limit usually covers the whole account, so the first one ends the round.
        let round = stop.child_token();
        let posts = futures_util::stream::iter(due).take_until(round.cancelled());
        let mut attempts = std::pin::pin!(
            posts.map(|post| self.attempt(platform, post)).buffer_unordered(AT_ONCE)
        );
        let mut pause = Ok(Duration::ZERO);
        while let Some(outcome) = attempts.next().await {
            if !matches!(outcome, Ok(Duration::ZERO)) {
                round.cancel();
                pause = outcome;
            }
        }
        Ok(pause?)
    }

    /// Gives the time for which the platform should be left alone.
    async fn attempt(
        &self,
        platform: &dyn Platform,
        queued: QueuedPost,
    ) -> Result<Duration, StoreError> {
        let (name, store) = (platform.name(), self.engine().store());
        self.give_way_to_replies(name, Duration::from_secs(10)).await;
        let after = |wait: Duration| {
            Timestamp::now().saturating_add(wait + Duration::from_secs(1)).unwrap_or(Timestamp::MAX)
        };
        let in_doubt_since = queued.in_doubt_since.or(Some(Timestamp::now()));
        let doubted =
            QueuedPost { in_doubt_since, attempts: queued.attempts + 1, ..queued.clone() };
        // A request that a crash cuts off may still be carried out, so it is given its time.
        store.reschedule_post(&doubted, after(REQUEST_TIMEOUT)).await?;

        let outcome = match serde_json::from_str(&queued.body) {
            Ok(reply) => {
                let (id, channel) = (queued.id.clone(), queued.channel.clone());
                platform
                    .deliver(&Post { id, channel, reply, in_doubt_since: queued.in_doubt_since })
                    .await
            }
            Err(error) => Err(Failure::Refused(describe(error))),
        };
        self.0.metrics.count_post(name, if outcome.is_ok() { "sent" } else { "failed" });
        let Err(failure) = outcome else {
            return store
                .settle_post(&queued.id, Timestamp::now(), None)
                .await
                .map(|()| Duration::ZERO);
        };
        let (channel, cause) = (queued.channel.as_str(), failure.to_string());
        let pause = backoff(queued.attempts, Duration::from_secs(3600));
        let may_retry = doubted.attempts < MOST_ATTEMPTS;
        match failure {
            Failure::RateLimited(wait) => {
                store.reschedule_post(&queued, after(wait)).await?;
                return Ok(wait.clamp(Duration::from_millis(100), Duration::from_secs(10)));
            }
            Failure::Unavailable(_) | Failure::Unauthorized(_) if may_retry => {
                tracing::warn!(platform = name, channel, "a post will be tried again: {cause}");
                store
                    .reschedule_post(
                        &QueuedPost { attempts: doubted.attempts, ..queued },
                        after(pause),
                    )
                    .await?;
            }
            Failure::InDoubt(_) if may_retry => {
                tracing::warn!(
                    platform = name,
                    channel,
                    "a post may not have arrived, and will be looked for: {cause}"
                );
                store.reschedule_post(&doubted, after(pause.max(REQUEST_TIMEOUT))).await?;
            }
            Failure::ChannelDead(_) => {
                tracing::warn!(platform = name, channel, "suspending the channel's posts: {cause}");
                store.suspend(&Channel::new(name, channel), &cause).await?;
                store.settle_post(&queued.id, Timestamp::now(), Some(&cause)).await?;
            }
            other => {
                let doubt = if matches!(other, Failure::Unknowable(_)) {
                    "may or may not have arrived"
                } else {
                    "failed"
                };
                tracing::error!(
                    platform = name,
                    channel,
                    "a post {doubt}, and will not be sent again: {cause}"
                );
                store
                    .settle_post(
                        &queued.id,
                        Timestamp::now(),
                        Some(&format!("it {doubt}: {cause}")),
                    )
                    .await?;
            }
        }
        Ok(Duration::ZERO)
    }
}
