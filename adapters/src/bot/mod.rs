//! What every platform shares between receiving a message and having its reply.

mod clock;
mod courier;
mod incoming;
mod lanes;
mod limiter;
mod metrics;
mod supervisor;

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

pub use clock::Clock;
pub(crate) use incoming::{ADDRESS_MARKS, Address, Incoming, after_a_mention, is_mentioned_in};
use jiff::{SignedDuration, Timestamp};
use kepbot_engine::{Channel, Engine, Notice, Outcome, Reply, Request};
use lanes::Lanes;
use limiter::{Limiter, Verdict};
pub use metrics::Metrics;
pub use supervisor::State;

use crate::{Failure, describe};

#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Limits {
    /// Per person. `None` for no limit.
    pub questions_a_minute: Option<NonZeroU32>,
    /// Platforms and people who may manage any channel.
    pub managers: Vec<(String, String)>,
}

/// Clones share everything.
#[derive(Clone)]
pub struct Bot(Arc<Shared>);

struct Shared {
    engine: Engine,
    clock: Clock,
    managers: Vec<(String, String)>,
    limiter: Option<Limiter>,
    lanes: Lanes,
    metrics: Metrics,
    states: Mutex<BTreeMap<String, State>>,
}

/// Gives whether it succeeded.
fn log_failure(outcome: Result<(), kepbot_storage::StoreError>) -> bool {
    outcome.map_err(|error| tracing::error!("{}", describe(error))).is_ok()
}

/// A poisoned lock only means that another task failed; these values stay usable.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Bot {
    pub fn new(engine: Engine, clock: Clock, limits: Limits) -> Self {
        Self(Arc::new(Shared {
            engine,
            clock,
            managers: limits.managers,
            limiter: limits.questions_a_minute.map(Limiter::new),
            lanes: Lanes::default(),
            metrics: Metrics::default(),
            states: Mutex::default(),
        }))
    }

    pub fn engine(&self) -> &Engine {
        &self.0.engine
    }

    pub fn now(&self) -> Timestamp {
        self.0.clock.now()
    }

    pub fn metrics(&self) -> &Metrics {
        &self.0.metrics
    }

    /// Waits for the replies that are under way, but no longer than `patience`.
    pub async fn drain(&self, patience: Duration) {
        if tokio::time::timeout(patience, self.0.lanes.drained()).await.is_err() {
            tracing::warn!("stopping with replies still unsent");
        }
    }

    /// Drops what is only needed for a while. Call it now and then.
    pub async fn tidy(&self) {
        self.0.limiter.iter().for_each(Limiter::forget_the_quiet);
        let store = self.0.engine.store();
        log_failure(store.forget_expired_claims(self.now()).await);
        log_failure(
            store
                .forget_posts_settled_before(Timestamp::now() - SignedDuration::from_hours(60 * 24))
                .await,
        );
    }

    pub(crate) async fn revive(&self, channel: &Channel) {
        log_failure(self.0.engine.store().revive(channel).await);
    }

    /// False if the store failed.
    pub(crate) async fn move_channel(&self, from: &Channel, to: &str) -> bool {
        log_failure(self.0.engine.store().move_channel(from, to).await)
    }

    /// Runs `job` after the earlier jobs of its lane, and logs a reply that it could not send.
    /// False if too many are waiting.
    pub(crate) fn enqueue(
        &self,
        platform: &'static str,
        lane: &str,
        job: impl Future<Output = Result<(), Failure>> + Send + 'static,
    ) -> bool {
        let (bot, name) = (self.clone(), lane.to_owned());
        let watched = async move {
            if let Err(failure) = job.await {
                bot.0.metrics.count_dropped(platform);
                tracing::warn!(platform, lane = name, "could not send a reply: {failure}");
            }
        };
        let is_queued = self.0.lanes.push(platform, lane, Box::pin(watched));
        if !is_queued {
            self.0.metrics.count_dropped(platform);
            tracing::warn!(platform, lane, "too many messages are waiting; one was turned away");
        }
        is_queued
    }

    /// Lets the replies that are under way go first, but for no longer than `patience`.
    pub(crate) async fn give_way_to_replies(&self, platform: &str, patience: Duration) {
        let started = Instant::now();
        while self.0.lanes.depth(platform) > 0 && started.elapsed() < patience {
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
    }

    /// The reply to a message, if it is due one. `is_manager` is awaited only when it matters.
    pub(crate) async fn reply_to(
        &self,
        incoming: Incoming,
        is_manager: impl Future<Output = bool>,
    ) -> Option<Reply> {
        let Incoming { id, text, mut origin, address } = incoming;
        let engine = &self.0.engine;
        let (platform, person) = (origin.channel.platform.clone(), origin.person.clone());
        let mut request = Request::new(text, self.now()).at(origin.clone());
        if address == Address::InPassing {
            // A card is shown once in hours, which covers a second delivery too.
            return engine
                .overhear(&request)
                .await
                .map_err(|error| tracing::error!("{}", describe(error)))
                .ok()?;
        }
        if !self.is_first_delivery(&platform, &id).await {
            return None;
        }
        let verdict =
            self.0.limiter.as_ref().map_or(Verdict::Allowed, |it| it.check(&platform, &person));
        let notice = match (verdict, address) {
            (Verdict::Silenced, _) => return None,
            (Verdict::Warned, _) => Some(Notice::SlowDown),
            (_, Address::Unreadable) => Some(Notice::UnreadableMention),
            _ => None,
        };
        if let Some(notice) = notice {
            return Some(notice.in_language(engine.language_of(&request).await));
        }
        if request.needs_a_manager() {
            origin.is_manager =
                self.0.managers.contains(&(platform.clone(), person)) || is_manager.await;
            request = request.at(origin);
        }

        let started = Instant::now();
        let reply = engine.answer(&request).await;
        self.0.metrics.count_question(&platform, reply.as_ref().ok(), started.elapsed());
        match reply {
            Ok(reply) => Some(reply)
                .filter(|it| address != Address::Perhaps || it.outcome != Outcome::NoAnswer),
            Err(error) => {
                tracing::error!(platform, "could not answer a question: {}", describe(error));
                Some(Notice::Fault.in_language(engine.language_of(&request).await))
            }
        }
    }

    async fn is_first_delivery(&self, platform: &str, id: &str) -> bool {
        // Slack's delayed events, the slowest redelivery there is, go on for 24 hours.
        const MEMORY: SignedDuration = SignedDuration::from_hours(48);
        let key = format!("event {platform} {id}");
        let claim = self.engine().store().claim(&key, self.now(), MEMORY).await;
        // Reading still works on a full disk or a locked store, and a rare double beats silence.
        claim.unwrap_or_else(|error| {
            tracing::error!(
                platform,
                "answering without a record of the event: {}",
                describe(error)
            );
            true
        })
    }
}
