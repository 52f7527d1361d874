//! What every platform shares between receiving a message and having its reply.

mod answering;
mod attachments;
mod attempt;
mod clock;
mod courier;
mod incoming;
mod lanes;
mod limiter;
mod metrics;
mod outlet;
mod supervisor;

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

pub(crate) use answering::NOT_A_MEMBER;
pub(crate) use attachments::Attachment;
pub use clock::Clock;
pub(crate) use incoming::{
    ADDRESS_MARKS, Address, Incoming, after_a_mention, after_mentions_by_name, is_mentioned_in,
};
use jiff::{SignedDuration, Timestamp};
use kepbot_engine::{Channel, Engine};
use lanes::Lanes;
use limiter::Limiter;
pub use metrics::Metrics;
pub(crate) use outlet::{File, Outlet, Part, Uploads, go_on_without_the_file};
pub use supervisor::State;
use tokio::sync::Semaphore;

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
    limiter: Limiter,
    recent_files: attachments::Recent,
    /// Bounds the memory that attached files take.
    downloads: Semaphore,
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
            limiter: Limiter::new(limits.questions_a_minute),
            recent_files: Default::default(),
            downloads: Semaphore::new(3),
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
        self.0.limiter.forget_the_quiet();
        let store = self.0.engine.store();
        log_failure(store.forget_expired_claims(self.now().min(Timestamp::now())).await);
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

    /// Lets the replies that are under way go first, but for no longer than `patience`. One that is
    /// older than that is stuck in its own channel, and is not waited for.
    pub(crate) async fn give_way_to_replies(&self, platform: &str, patience: Duration) {
        let started = Instant::now();
        let is_fresh = |since: Instant| since.elapsed() < patience;
        while self.0.lanes.newest(platform).is_some_and(is_fresh) && is_fresh(started) {
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
    }
}
