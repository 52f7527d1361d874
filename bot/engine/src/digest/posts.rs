//! Fills the outbox: summaries that are due, and alerts about what a sync found.

use std::collections::hash_map::{Entry, HashMap};

use jiff::Timestamp;
use jiff::tz::TimeZone;
use kepbot_data::{Change, KepNumber};
use kepbot_storage::{Changes, NewPost, Subscription, Subscriptions};

use super::news::News;
use super::terms::Terms;
use super::{Scope, summary};
use crate::answers::{release_headline, with_standing};
use crate::parse::Command;
use crate::{Channel, Engine, Lang, Reply, Result};

fn body(reply: Reply) -> Result<String> {
    Ok(serde_json::to_string(&reply.page(1))?)
}

impl Engine {
    /// Queues a batch of the summaries that are due on a platform, and says how many. A channel
    /// that missed several weeks gets one summary for all of them.
    pub async fn queue_summaries(&self, platform: &str, now: Timestamp) -> Result<usize> {
        let due = self.store.subscriptions(Subscriptions::Due(platform, now)).await?;
        if due.is_empty() {
            return Ok(0);
        }
        // Channels with the same terms and the same week get the same text.
        let mut written: HashMap<_, (String, i64)> = HashMap::new();
        let mut summaries = Vec::new();
        for subscription in due {
            let terms = Terms::read(&subscription.terms)?;
            let first_day = terms.zone().to_datetime(subscription.covered_until).date();
            let (body, last_change) = match written.entry((
                subscription.terms.clone(),
                subscription.last_change,
                first_day,
            )) {
                Entry::Occupied(known) => known.get().clone(),
                Entry::Vacant(vacant) => {
                    let mut desk =
                        self.desk(terms.lang, now.to_zoned_datetime(terms.zone()), true).await?;
                    let recorded =
                        desk.catalog.changes(Changes::After(subscription.last_change)).await?;
                    let last_change = recorded.last().map_or(subscription.last_change, |it| it.id);
                    let scope = Scope {
                        since: subscription.covered_until,
                        sigs: &terms.sigs,
                        is_whole: false,
                    };
                    let reply = summary(&mut desk, recorded, &scope).await?;
                    vacant.insert((body(reply)?, last_change)).clone()
                }
            };
            let occasion = format!("summary {}", subscription.due_at);
            let post = NewPost { channel: subscription.channel.clone(), occasion, body };
            summaries.push((
                post,
                Subscription {
                    due_at: terms.next_after(now),
                    covered_until: now,
                    last_change,
                    ..subscription
                },
            ));
        }
        self.store.queue_summaries(&summaries).await?;
        Ok(summaries.len())
    }

    /// Queues a post for each watcher of a KEP that changed, and tells subscribers of a new release.
    pub async fn queue_alerts(&self, now: Timestamp) -> Result<()> {
        let recorded = self.store.catalog().await?.changes(Changes::Unannounced).await?;
        let Some(last_change) = recorded.last().map(|it| it.id) else { return Ok(()) };
        let mut posts = Vec::new();
        let mut by_kep: HashMap<KepNumber, Vec<Change>> = HashMap::new();
        for change in recorded.into_iter().map(|it| it.change) {
            match &change {
                Change::Kep(it) => by_kep.entry(it.number).or_default().push(change),
                Change::GateDefault { keps, .. } => {
                    keps.iter().for_each(|kep| by_kep.entry(*kep).or_default().push(change.clone()))
                }
                Change::MinorRelease(version) => {
                    let mut readers = Vec::new();
                    for subscription in self.store.subscriptions(Subscriptions::Active).await? {
                        readers
                            .push((subscription.channel, Terms::read(&subscription.terms)?.lang));
                    }
                    posts.extend(
                        self.alerts(
                            readers,
                            &format!("release {version}"),
                            std::slice::from_ref(&change),
                            now,
                        )
                        .await?,
                    );
                }
                Change::PatchRelease(_) => {}
            }
        }
        for (kep, changes) in by_kep {
            let watchers = self.store.watchers_of(kep).await?.into_iter();
            let readers = watchers
                .map(|it| (it.channel, Lang::from_name(&it.lang).unwrap_or(Lang::En)))
                .collect();
            posts.extend(
                self.alerts(readers, &format!("kep {kep} {last_change}"), &changes, now).await?,
            );
        }
        Ok(self.store.queue_alerts(&posts, last_change).await?)
    }

    async fn alerts(
        &self,
        readers: Vec<(Channel, Lang)>,
        occasion: &str,
        changes: &[Change],
        now: Timestamp,
    ) -> Result<Vec<NewPost>> {
        let mut posts = Vec::new();
        for lang in [Lang::En, Lang::Zh] {
            if readers.iter().any(|(_, it)| *it == lang)
                && let Some(reply) = self.alert(changes, lang, now).await?
            {
                let body = body(reply)?;
                let post = |(channel, _): &(Channel, Lang)| NewPost {
                    channel: channel.clone(),
                    occasion: occasion.to_owned(),
                    body: body.clone(),
                };
                posts.extend(readers.iter().filter(|(_, it)| *it == lang).map(post));
            }
        }
        Ok(posts)
    }

    /// `changes` are one release, or those of one KEP.
    async fn alert(&self, changes: &[Change], lang: Lang, now: Timestamp) -> Result<Option<Reply>> {
        let mut desk = self.desk(lang, now.to_zoned_datetime(TimeZone::UTC), true).await?;
        let number = match changes.first() {
            Some(Change::MinorRelease(version)) => {
                let release = desk.release(*version);
                let mut reply = desk.reply("alert", release_headline(&desk, *version, release));
                reply.say(release.map(|release| desk.release_link(release)));
                reply.offer(lang.whats_in_it(), lang.command(Command::Release, version));
                reply.offer(
                    lang.whole_checklist(),
                    lang.command(Command::Upgrade, format!("{} {version}", version.previous())),
                );
                return Ok(Some(reply));
            }
            Some(Change::Kep(change)) => Some(change.number),
            Some(Change::GateDefault { keps, .. }) => keps.first().copied(),
            Some(Change::PatchRelease(_)) | None => None,
        };
        let news = News::sort(&mut desk, changes.to_vec(), &[]).await?;
        let Some(number) = number.filter(|_| news.tally(lang).is_some()) else { return Ok(None) };
        let mut reply = desk.reply("alert", lang.watched_kep_changed(number));
        for kep in desk.catalog.keps_numbered(number).await? {
            reply.say(with_standing(&desk, &kep));
        }
        news.write(&desk, &mut reply, true);
        reply.offer(format!("KEP-{number}"), lang.command(Command::Kep, number));
        Ok(Some(reply))
    }
}
