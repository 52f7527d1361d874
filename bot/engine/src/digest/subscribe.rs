//! Subscribing to the summary.

use jiff::Timestamp;
use jiff::tz::TimeZone;
use kepbot_storage::{Store, Subscriptions};

use super::WEEK;
use super::terms::Terms;
use crate::answers::refuse_unknown_sig;
use crate::desk::Desk;
use crate::parse::{self, Command, SubscriptionWishes};
use crate::reply::clip;
use crate::{Channel, Engine, Lang, Line, Outcome, Reply, Request, Result, Span};

async fn current(store: &Store, channel: &Channel) -> Result<Option<(Terms, Timestamp)>> {
    let subscription = store.subscriptions(Subscriptions::Of(channel)).await?.pop();
    Ok(subscription.map(|it| Terms::read(&it.terms).map(|terms| (terms, it.due_at))).transpose()?)
}

/// `wishes` holds the word that was not understood, if one was not.
pub(crate) async fn subscribe(
    mut desk: Desk,
    store: &Store,
    channel: &Channel,
    wishes: std::result::Result<SubscriptionWishes, String>,
    channel_zone: Option<&TimeZone>,
) -> Result<Reply> {
    let (lang, now) = (desk.lang, desk.now.timestamp());
    let wishes = match wishes {
        Ok(wishes) => wishes,
        Err(word) => {
            return Ok(Reply::unknown(lang, lang.bad_subscription(Span::code(clip(&word, 40)))));
        }
    };
    for sig in wishes.sigs.iter().flatten() {
        if let Some(refusal) = refuse_unknown_sig(&mut desk, sig).await? {
            return Ok(refusal);
        }
    }
    // A snapshot holds a connection, which the writes below may be waiting for.
    drop(desk);
    let current = current(store, channel).await?;
    let terms = Terms::new(wishes, current.clone().map(|(terms, _)| terms), channel_zone, lang);
    // Saying the same again must not drop a summary that is already due.
    let due_at =
        current.filter(|(it, _)| *it == terms).map_or(terms.next_after(now), |(_, due_at)| due_at);
    store
        .subscribe(channel, &terms.stored(), due_at, due_at.saturating_sub(WEEK).unwrap_or(now))
        .await?;
    store.revive(channel).await?;
    let mut reply =
        Reply::new("subscription", lang, lang.subscribed(terms.describe(lang, due_at.max(now))));
    reply.offer(lang.preview_it(), lang.command(Command::Digest, ""));
    Ok(reply)
}

pub(crate) async fn unsubscribe(store: &Store, channel: &Channel, lang: Lang) -> Result<Reply> {
    let was_subscribed = store.unsubscribe(channel).await?;
    Ok(Reply::new(
        "subscription",
        lang,
        if was_subscribed { lang.unsubscribed() } else { lang.not_subscribed() },
    ))
}

/// The rows of `settings` about posts.
pub(crate) async fn describe_channel(
    store: &Store,
    channel: &Channel,
    lang: Lang,
) -> Result<Vec<Line>> {
    let subscription = current(store, channel).await?;
    let summary = subscription
        .as_ref()
        .map_or(lang.on_or_off(false).into(), |(terms, due)| terms.describe(lang, *due));
    let watched: Vec<Line> = store.watched_in(channel).await?.into_iter().map(Line::from).collect();
    let mut rows = vec![lang.labelled(lang.weekly_summary(), summary)];
    rows.extend(
        (!watched.is_empty()).then(|| lang.labelled(lang.watched_keps(), lang.enumerate(watched))),
    );
    Ok(rows)
}

impl Engine {
    /// Makes a platform's subscriptions those of the operator's configuration: each channel with
    /// the words that `subscribe` takes. The inner error names the channel and says what is wrong.
    pub async fn configure_subscriptions(
        &self,
        platform: &str,
        channels: &[(String, String)],
        now: Timestamp,
    ) -> Result<std::result::Result<(), (String, String)>> {
        for (id, words) in channels {
            let channel = Channel::new(platform, id);
            let desk = self.desk_for(&Request::new(words, now)).await?;
            // The configuration is the whole truth, so nothing is kept from earlier terms.
            let wishes = parse::subscription_wishes(&parse::normalize(words))
                .map(|it| Terms::new(it, None, None, desk.lang).into());
            let reply = subscribe(desk, &self.store, &channel, wishes, None).await?;
            if reply.outcome == Outcome::NoAnswer {
                return Ok(Err((id.clone(), reply.headline.to_string())));
            }
        }
        for subscription in self.store.subscriptions(Subscriptions::On(platform)).await? {
            if channels.iter().all(|(id, _)| *id != subscription.channel.id) {
                self.store.unsubscribe(&subscription.channel).await?;
            }
        }
        Ok(Ok(()))
    }
}
