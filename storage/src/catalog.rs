//! Reads the catalog, from one snapshot.

use std::path::Path;
use std::sync::Arc;

use jiff::civil::Date;
use kepbot_data::{
    CalendarEntry, Gate, Kep, KepNumber, Note, Provider, Release, RetiredApi, Support, Version,
};
use serde::de::DeserializeOwned;
use serde_json::json;
use sqlx::query::QueryScalar;
use sqlx::sqlite::SqliteArguments;
use sqlx::{Sqlite, Transaction};

use crate::error::During;
use crate::{Result, Store};

const READING: &str = "reading the catalog";

/// Which catalog the store holds.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Edition {
    pub revision: i64,
    pub fingerprint: String,
    pub as_of: Date,
    /// How many documents the search index has.
    pub documents: u32,
}

/// One snapshot of the catalog, so that an answer never mixes two editions.
pub struct CatalogReader {
    pub(crate) snapshot: Transaction<'static, Sqlite>,
    pub(crate) path: Arc<Path>,
}

impl Store {
    pub async fn catalog(&self) -> Result<CatalogReader> {
        let snapshot = self.pool.begin().await.during(READING, &self.path)?;
        Ok(CatalogReader { snapshot, path: self.path.clone() })
    }
}

impl CatalogReader {
    /// `None` until a catalog has been loaded.
    pub async fn edition(&mut self) -> Result<Option<Edition>> {
        let row: Option<(i64, String, String, u32)> =
            sqlx::query_as("SELECT revision, fingerprint, as_of, documents FROM catalog_edition")
                .fetch_optional(&mut *self.snapshot)
                .await
                .during(READING, &self.path)?;
        Ok(row.and_then(|(revision, fingerprint, as_of, documents)| {
            Some(Edition { revision, fingerprint, as_of: as_of.parse().ok()?, documents })
        }))
    }

    /// Usually one KEP, but a few numbers are shared.
    pub async fn keps_numbered(&mut self, number: KepNumber) -> Result<Vec<Kep>> {
        let sql =
            "SELECT body FROM catalog_keps WHERE number = ?1 OR other_number = ?1 ORDER BY key";
        self.bodies(sqlx::query_scalar(sql).bind(number.0)).await
    }

    pub async fn kep(&mut self, key: &str) -> Result<Option<Kep>> {
        let sql = "SELECT body FROM catalog_keps WHERE key = lower(?)";
        Ok(self.bodies(sqlx::query_scalar(sql).bind(key)).await?.pop())
    }

    /// The KEPs that any source ties to a release, believed or not.
    pub async fn keps_in(&mut self, release: Version) -> Result<Vec<Kep>> {
        let sql = "SELECT body FROM catalog_kep_releases JOIN catalog_keps USING (key)
                   WHERE minor = ? ORDER BY number";
        self.bodies(sqlx::query_scalar(sql).bind(release.minor())).await
    }

    pub async fn keps(&mut self) -> Result<Vec<Kep>> {
        self.bodies(sqlx::query_scalar("SELECT body FROM catalog_keps ORDER BY number, key")).await
    }

    /// Every SIG that owns a KEP, in order.
    pub async fn sigs(&mut self) -> Result<Vec<String>> {
        let sql = "SELECT DISTINCT body ->> 'sig' AS sig FROM catalog_keps
                   WHERE sig IS NOT NULL ORDER BY sig";
        sqlx::query_scalar(sql).fetch_all(&mut *self.snapshot).await.during(READING, &self.path)
    }

    /// The KEPs whose numbers begin with these digits, an exact match and then the newest first.
    pub async fn keps_starting(&mut self, digits: &str, count: u32) -> Result<Vec<Kep>> {
        let sql = "SELECT body FROM catalog_keps WHERE instr(number, ?1) = 1
                   ORDER BY length(?1) > 0 AND number = CAST(?1 AS INTEGER) DESC, number DESC LIMIT ?2";
        self.bodies(sqlx::query_scalar(sql).bind(digits).bind(count)).await
    }

    /// The KEPs whose numbers are closest to `number`.
    pub async fn keps_near(&mut self, number: KepNumber, count: u32) -> Result<Vec<Kep>> {
        let sql = "SELECT body FROM catalog_keps ORDER BY abs(number - ?), number LIMIT ?";
        self.bodies(sqlx::query_scalar(sql).bind(number.0).bind(count)).await
    }

    /// The gates with these names, in any letter case, in the order given.
    pub async fn gates_named(&mut self, names: &[&str]) -> Result<Vec<Gate>> {
        let sql = "SELECT body FROM json_each(?) AS wanted
                   JOIN catalog_gates ON name = wanted.value ORDER BY wanted.key";
        self.bodies(sqlx::query_scalar(sql).bind(json!(names).to_string())).await
    }

    pub async fn gates(&mut self) -> Result<Vec<Gate>> {
        self.bodies(sqlx::query_scalar("SELECT body FROM catalog_gates ORDER BY name")).await
    }

    pub async fn gate_names(&mut self) -> Result<Vec<String>> {
        let query = sqlx::query_scalar("SELECT name FROM catalog_gates ORDER BY name");
        query.fetch_all(&mut *self.snapshot).await.during(READING, &self.path)
    }

    /// Oldest first.
    pub async fn releases(&mut self) -> Result<Vec<Release>> {
        self.bodies(sqlx::query_scalar("SELECT body FROM catalog_releases ORDER BY minor")).await
    }

    pub async fn apis(&mut self) -> Result<Vec<RetiredApi>> {
        self.bodies(sqlx::query_scalar("SELECT body FROM catalog_apis ORDER BY rowid")).await
    }

    /// The notes of the releases from `first` through `last`, oldest first.
    pub async fn notes(&mut self, first: Version, last: Version) -> Result<Vec<Note>> {
        let sql = "SELECT body FROM catalog_notes WHERE minor BETWEEN ? AND ? ORDER BY id";
        self.bodies(sqlx::query_scalar(sql).bind(first.minor()).bind(last.minor())).await
    }

    pub async fn note(&mut self, id: u32) -> Result<Option<Note>> {
        let sql = "SELECT body FROM catalog_notes WHERE id = ?";
        Ok(self.bodies(sqlx::query_scalar(sql).bind(id)).await?.pop())
    }

    /// Oldest release first.
    pub async fn support(&mut self, provider: Provider) -> Result<Vec<Support>> {
        let sql = "SELECT body FROM catalog_support WHERE provider = ? ORDER BY rowid";
        self.bodies(sqlx::query_scalar(sql).bind(provider.name())).await
    }

    /// Earliest first.
    pub async fn calendar(&mut self) -> Result<Vec<CalendarEntry>> {
        self.bodies(sqlx::query_scalar("SELECT body FROM catalog_calendar ORDER BY rowid")).await
    }

    async fn bodies<T: DeserializeOwned>(
        &mut self,
        query: QueryScalar<'_, Sqlite, String, SqliteArguments>,
    ) -> Result<Vec<T>> {
        let bodies = query.fetch_all(&mut *self.snapshot).await.during(READING, &self.path)?;
        bodies.iter().map(|body| serde_json::from_str(body).during(READING, &self.path)).collect()
    }
}
