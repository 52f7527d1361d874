//! What channels and people have chosen.

use std::collections::HashMap;

use crate::error::During;
use crate::{Channel, Result, Store};

/// Whose setting something is.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Owner<'a> {
    Channel(&'a Channel),
    Person { platform: &'a str, id: &'a str },
}

/// The settings that bear on one message, by name.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    pub channel: HashMap<String, String>,
    pub person: HashMap<String, String>,
}

impl Store {
    pub async fn settings(&self, channel: &Channel, person: &str) -> Result<Settings> {
        let rows: Vec<(bool, String, String)> = sqlx::query_as(
            "SELECT true, name, value FROM settings WHERE platform = ?1 AND scope = 'channel' AND id = ?2
             UNION ALL
             SELECT false, name, value FROM settings WHERE platform = ?1 AND scope = 'person' AND id = ?3",
        )
        .bind(&channel.platform)
        .bind(&channel.id)
        .bind(person)
        .fetch_all(&self.pool)
        .await
        .during("reading settings", &self.path)?;
        let mut settings = Settings::default();
        for (is_channels, name, value) in rows {
            let owners = if is_channels { &mut settings.channel } else { &mut settings.person };
            owners.insert(name, value);
        }
        Ok(settings)
    }

    /// Sets a setting, or with `None` returns it to its default.
    pub async fn change_setting(
        &self,
        owner: Owner<'_>,
        name: &str,
        value: Option<&str>,
    ) -> Result<()> {
        let (platform, scope, id) = match owner {
            Owner::Channel(channel) => (channel.platform.as_str(), "channel", channel.id.as_str()),
            Owner::Person { platform, id } => (platform, "person", id),
        };
        let sql = match value {
            Some(_) => "INSERT OR REPLACE INTO settings VALUES (?1, ?2, ?3, ?4, ?5)",
            None => {
                "DELETE FROM settings WHERE (platform, scope, id, name) = (?1, ?2, ?3, ?4) AND ?5 IS NULL"
            }
        };
        let query = sqlx::query(sql).bind(platform).bind(scope).bind(id).bind(name).bind(value);
        query.execute(&self.pool).await.during("changing a setting", &self.path)?;
        Ok(())
    }
}
