//! From a message to its reply: once, within limits, and people before cards.

use std::time::{Duration, Instant};

use jiff::{SignedDuration, Timestamp};
use kepbot_engine::internal::Unread;
use kepbot_engine::{EngineError, Lang, Notice, Origin, Outcome, Reply, Request};
use kepbot_storage::internal::{is_claimed, is_suspended};

use super::attachments::{self, Attachment};
use super::incoming::{Address, Incoming};
use super::limiter::Verdict;
use super::outlet::{Outlet, Part};
use super::{Bot, log_failure};
use crate::{Failure, describe};

/// Cards wait in lanes of their own, under this name in the place of a platform's.
const CARDS: &str = "cards";

/// The cause of a suspension, in Slack's own words for it.
pub(crate) const NOT_A_MEMBER: &str = "not_in_channel";

fn event_key(platform: &str, id: &str) -> String {
    format!("event {platform} {id}")
}

impl Bot {
    /// Answers a message if it is due an answer.
    pub(crate) async fn answer<O: Outlet>(
        &self,
        incoming: Incoming,
        outlet: O,
    ) -> Result<(), Failure> {
        let channel = incoming.origin.channel.clone();
        self.keep_in_mind(&incoming.origin, &incoming.files);
        if incoming.address == Address::InPassing {
            self.offer_a_card(incoming, outlet).await;
            return Ok(());
        }
        let key = event_key(O::PLATFORM, &incoming.id);
        let is_new = match O::CAN_ANSWER_AGAIN {
            true => !self.has_answered(O::PLATFORM, &incoming.id).await,
            false => self.claim_event(&key).await,
        };
        if !is_new {
            return Ok(());
        }
        let reply = self.reply_to(incoming, &outlet).await;
        let sent = match &reply {
            Some(reply) => outlet.send(reply).await,
            None => Ok(()),
        };
        // What failed for the time being is answered when the bot next catches up.
        if O::CAN_ANSWER_AGAIN
            && !matches!(sent, Err(Failure::Unavailable(_) | Failure::Unauthorized(_)))
        {
            self.claim_event(&key).await;
        }
        sent?;
        // A channel that has just taken a reply would take a post too.
        let has_spoken = reply.is_some() && outlet.speaks_as_a_member();
        if has_spoken && is_suspended(self.engine().store(), &channel).await.unwrap_or(false) {
            self.revive(&channel).await;
        }
        Ok(())
    }

    pub(crate) async fn has_answered(&self, platform: &str, id: &str) -> bool {
        let key = event_key(platform, id);
        is_claimed(self.engine().store(), &key, Timestamp::now()).await.unwrap_or(false)
    }

    /// Says hello in a direct chat, unless it has done so there before.
    pub(crate) async fn greet<O: Outlet>(&self, channel: &str, outlet: O) -> Result<(), Failure> {
        const MEMORY: SignedDuration = SignedDuration::from_hours(365 * 24);
        let key = format!("greeting {} {channel}", O::PLATFORM);
        match self.engine().store().claim(&key, Timestamp::now(), MEMORY).await {
            Ok(true) => outlet.send(&Notice::Greeting.in_language(Lang::En)).await,
            _ => Ok(()),
        }
    }

    /// Files that `check` may be asked of in a later message.
    pub(crate) fn keep_in_mind(&self, sender: &Origin, files: &[Attachment]) {
        self.0.recent_files.note(sender, files);
    }

    /// Whether it was unclaimed. The time is the real one even under `--now`, as a platform's is.
    async fn claim_event(&self, key: &str) -> bool {
        // Slack's delayed events, the slowest redelivery there is, go on for 24 hours.
        const MEMORY: SignedDuration = SignedDuration::from_hours(48);
        let claim = self.engine().store().claim(key, Timestamp::now(), MEMORY).await;
        // Reading still works on a full disk or a locked store, and a rare double beats silence.
        claim.unwrap_or_else(|error| {
            tracing::error!("answering without a record of the event: {}", describe(error));
            true
        })
    }

    /// A card is shown once in hours, which covers a second delivery too. It waits for the answers
    /// that are under way, and is not worth a second attempt.
    async fn offer_a_card<O: Outlet>(&self, incoming: Incoming, outlet: O) {
        let channel = if O::HAS_ONE_RATE_LIMIT { "" } else { &incoming.origin.channel.id };
        let lane = format!("{} {channel}", O::PLATFORM);
        if !self.0.limiter.has_room_for_a_card(&lane) {
            return;
        }
        let request = Request::new(incoming.text, self.now()).at(incoming.origin);
        let card = self.engine().overhear(&request).await;
        let card = card.map_err(|error| tracing::error!("{}", describe(error))).ok().flatten();
        let Some(card) = card else { return };
        self.0.limiter.count_a_card(&lane);
        let bot = self.clone();
        let show = async move {
            bot.give_way_to_replies(O::PLATFORM, Duration::from_secs(10)).await;
            if let Err(failure) = outlet.say(&card, Part::Answer).await {
                tracing::warn!(platform = O::PLATFORM, "could not show a card: {failure}");
            }
        };
        self.0.lanes.push(CARDS, &lane, Box::pin(show));
    }

    async fn reply_to<O: Outlet>(&self, incoming: Incoming, outlet: &O) -> Option<Reply> {
        let Incoming { text, mut origin, address, files, .. } = incoming;
        let (engine, platform) = (self.engine(), O::PLATFORM);
        let mut request = Request::new(text, self.now()).at(origin.clone());
        let verdict = self.0.limiter.check(platform, &origin.person, outlet.is_from_a_backlog());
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
            let is_listed = self.0.managers.contains(&(platform.to_owned(), origin.person.clone()));
            origin.is_manager = is_listed || outlet.is_manager().await;
            if !origin.is_manager {
                // Some platforms show nobody the id that the setting takes.
                tracing::info!(
                    platform,
                    person = origin.person,
                    "refusing an order of someone who is no manager"
                );
            }
            request = request.at(origin.clone());
        }
        let (files, age) = match files.is_empty() {
            true => self.files_meant(&request, &origin, outlet).await,
            false => (files, None),
        };

        let started = Instant::now();
        let reply = match files.is_empty() {
            true => engine.answer(&request).await,
            false => Box::pin(self.answer_with_files(&request, &files, age)).await,
        };
        self.0.metrics.count_question(platform, reply.as_ref().ok(), started.elapsed());
        match reply {
            Ok(reply) if address == Address::Perhaps && reply.outcome == Outcome::NoAnswer => None,
            Ok(reply) if reply.promises_posts() && !outlet.may_be_a_member().await => {
                log_failure(engine.store().suspend(&origin.channel, NOT_A_MEMBER).await);
                Some(reply.once_invited())
            }
            Ok(reply) => Some(reply),
            Err(error) => {
                tracing::error!(platform, "could not answer a question: {}", describe(error));
                Some(Notice::Fault.in_language(engine.language_of(&request).await))
            }
        }
    }

    /// For a message without files: those that it quotes, or for a bare `check` its sender's
    /// latest, with their age.
    async fn files_meant(
        &self,
        request: &Request,
        sender: &Origin,
        outlet: &impl Outlet,
    ) -> (Vec<Attachment>, Option<Duration>) {
        let quoted = outlet.quoted_files().await;
        let is_meant = match quoted.iter().any(|it| it.is_worth_reading) {
            true => request.takes_quoted_files(),
            false => !quoted.is_empty() && Request::lacks_a_file(&request.text),
        };
        if is_meant {
            self.keep_in_mind(sender, &quoted);
            return (quoted, None);
        }
        let recent =
            self.0.recent_files.of(sender).filter(|_| Request::lacks_a_file(&request.text));
        recent.map(|(files, age)| (files, Some(age))).unwrap_or_default()
    }

    async fn answer_with_files(
        &self,
        request: &Request,
        files: &[Attachment],
        age: Option<Duration>,
    ) -> Result<Reply, EngineError> {
        if !request.takes_files() {
            let unread = files.iter().map(|it| it.unread(Unread::NotAskedFor));
            return self.engine().answer_with_files(request, unread.collect(), age).await;
        }
        let _in_memory = self.0.downloads.acquire().await;
        let fetched = attachments::fetch(files).await;
        self.engine().answer_with_files(request, fetched, age).await
    }
}
