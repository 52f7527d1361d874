//! Which channels get the weekly summary.

use jiff::Timestamp;

use crate::error::During;
use crate::{Channel, Result, Store, moment};

#[derive(Debug, Clone, PartialEq)]
pub struct Subscription {
    pub channel: Channel,
    /// The engine's own description of when and what.
    pub terms: String,
    pub due_at: Timestamp,
    pub covered_until: Timestamp,
    pub last_change: i64,
}

/// Which subscriptions to read.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Subscriptions<'a> {
    Of(&'a Channel),
    On(&'a str),
    /// Those that are not suspended.
    Active,
    /// Active, on this platform, and due by this time. They come a batch at a time.
    Due(&'a str, Timestamp),
}

macro_rules! select_subscriptions {
    ($condition:literal) => {
        sqlx::query_as(concat!(
            "SELECT platform, channel, terms, due_at, covered_until, last_change
             FROM subscriptions LEFT JOIN suspensions USING (platform, channel) WHERE ",
            $condition
        ))
    };
}

impl Store {
    pub async fn subscriptions(&self, which: Subscriptions<'_>) -> Result<Vec<Subscription>> {
        type Row = (String, String, String, i64, i64, i64);
        let query = match which {
            Subscriptions::Of(it) => select_subscriptions!("platform = ? AND channel = ?")
                .bind(&it.platform)
                .bind(&it.id),
            Subscriptions::On(platform) => select_subscriptions!("platform = ?").bind(platform),
            Subscriptions::Active => select_subscriptions!("cause IS NULL"),
            Subscriptions::Due(platform, now) => {
                select_subscriptions!("platform = ? AND due_at <= ? AND cause IS NULL LIMIT 200")
                    .bind(platform)
                    .bind(now.as_second())
            }
        };
        let rows: Vec<Row> =
            query.fetch_all(&self.pool).await.during("reading subscriptions", &self.path)?;
        let subscription =
            |(platform, id, terms, due_at, covered_until, last_change): Row| Subscription {
                channel: Channel { platform, id },
                terms,
                due_at: moment(due_at),
                covered_until: moment(covered_until),
                last_change,
            };
        Ok(rows.into_iter().map(subscription).collect())
    }

    /// A new subscription's first summary starts at `since`. A changed one goes on where it was.
    pub async fn subscribe(
        &self,
        channel: &Channel,
        terms: &str,
        due_at: Timestamp,
        since: Timestamp,
    ) -> Result<()> {
        sqlx::query(
            "INSERT INTO subscriptions
             VALUES (?1, ?2, ?3, ?4, ?5, (SELECT coalesce(max(id), 0) FROM changes WHERE at < ?5))
             ON CONFLICT DO UPDATE SET terms = ?3, due_at = ?4",
        )
        .bind(&channel.platform)
        .bind(&channel.id)
        .bind(terms)
        .bind(due_at.as_second())
        .bind(since.as_second())
        .execute(&self.pool)
        .await
        .during("subscribing", &self.path)?;
        Ok(())
    }

    /// Whether there was a subscription.
    pub async fn unsubscribe(&self, channel: &Channel) -> Result<bool> {
        let query = sqlx::query("DELETE FROM subscriptions WHERE platform = ? AND channel = ?");
        let outcome = query.bind(&channel.platform).bind(&channel.id).execute(&self.pool).await;
        Ok(outcome.during("unsubscribing", &self.path)?.rows_affected() > 0)
    }
}
