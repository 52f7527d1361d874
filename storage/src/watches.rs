//! Which channels want to hear when a KEP changes.

use kepbot_data::KepNumber;

use crate::error::During;
use crate::{Channel, Result, Store};

#[derive(Debug, Clone, PartialEq)]
pub struct Watch {
    pub channel: Channel,
    pub kep: KepNumber,
    pub lang: String,
}

impl Store {
    pub async fn watch(&self, watch: &Watch) -> Result<()> {
        let query = sqlx::query("INSERT OR REPLACE INTO watches VALUES (?, ?, ?, ?)");
        let query = query
            .bind(&watch.channel.platform)
            .bind(&watch.channel.id)
            .bind(watch.kep.0)
            .bind(&watch.lang);
        query.execute(&self.pool).await.during("adding a watch", &self.path)?;
        Ok(())
    }

    /// Whether there was such a watch.
    pub async fn unwatch(&self, channel: &Channel, kep: KepNumber) -> Result<bool> {
        let query =
            sqlx::query("DELETE FROM watches WHERE platform = ? AND channel = ? AND kep = ?");
        let outcome =
            query.bind(&channel.platform).bind(&channel.id).bind(kep.0).execute(&self.pool).await;
        Ok(outcome.during("removing a watch", &self.path)?.rows_affected() > 0)
    }

    pub async fn watched_in(&self, channel: &Channel) -> Result<Vec<KepNumber>> {
        let query = sqlx::query_scalar(
            "SELECT kep FROM watches WHERE platform = ? AND channel = ? ORDER BY kep",
        );
        let numbers = query.bind(&channel.platform).bind(&channel.id).fetch_all(&self.pool).await;
        Ok(numbers.during("reading watches", &self.path)?.into_iter().map(KepNumber).collect())
    }

    /// Leaves out suspended channels.
    pub async fn watchers_of(&self, kep: KepNumber) -> Result<Vec<Watch>> {
        let sql = "SELECT platform, channel, lang FROM watches LEFT JOIN suspensions USING (platform, channel)
                   WHERE kep = ? AND cause IS NULL";
        let rows = sqlx::query_as(sql)
            .bind(kep.0)
            .fetch_all(&self.pool)
            .await
            .during("reading watches", &self.path)?;
        Ok(rows
            .into_iter()
            .map(|(platform, id, lang)| Watch { channel: Channel { platform, id }, kep, lang })
            .collect())
    }
}
