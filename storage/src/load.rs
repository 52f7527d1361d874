//! Replaces the catalog's tables, in one transaction.

use std::collections::BTreeSet;

use kepbot_data::Catalog;
use serde_json::{Value, json};
use sqlx::SqliteConnection;

use crate::error::During;
use crate::{Result, SearchIndex, Store};

const LOADING: &str = "loading the catalog";

pub struct NewCatalog<'a> {
    pub catalog: &'a Catalog,
    pub index: &'a SearchIndex,
    pub fingerprint: &'a str,
}

impl Store {
    pub async fn replace_catalog(&self, catalog: &NewCatalog<'_>) -> Result<()> {
        let load = async {
            let mut transaction = self.begin_writing().await?;
            catalog.write(&mut transaction).await?;
            transaction.commit().await
        };
        load.await.during(LOADING, &self.path)
    }
}

impl NewCatalog<'_> {
    pub(crate) async fn write(&self, connection: &mut SqliteConnection) -> sqlx::Result<()> {
        write_catalog(connection, self.catalog).await?;
        self.index.write(connection).await?;
        let query = sqlx::query(
            "INSERT INTO catalog_edition VALUES (1, 1, ?1, ?2, ?3) ON CONFLICT DO UPDATE
             SET revision = revision + 1, fingerprint = ?1, as_of = ?2, documents = ?3",
        );
        let query = query.bind(self.fingerprint).bind(self.catalog.as_of.to_string());
        query.bind(self.index.documents.len() as i64).execute(connection).await.map(drop)
    }
}

async fn write_catalog(connection: &mut SqliteConnection, catalog: &Catalog) -> sqlx::Result<()> {
    let keps = catalog.keps.iter().map(|kep| json!([kep.key(), kep.number, kep.other_number, kep]));
    refill(connection, "catalog_keps", 4, keps).await?;

    let ties: BTreeSet<(u16, String)> = (catalog.keps.iter())
        .filter(|kep| kep.filed_under.is_none())
        .flat_map(|kep| {
            let steps = kep.history.iter().map(|step| step.release);
            let releases = steps.chain(kep.claims.iter().map(|claim| claim.release));
            releases.map(|release| (release.minor(), kep.key()))
        })
        .collect();
    refill(connection, "catalog_kep_releases", 2, ties.iter().map(|tie| json!(tie))).await?;

    refill(connection, "catalog_apis", 1, catalog.apis.iter().map(|api| json!([api]))).await?;
    let notes = catalog.notes.iter().map(|note| json!([note.id, note.release.minor(), note]));
    refill(connection, "catalog_notes", 3, notes).await?;
    let support = catalog.support.iter().map(|period| json!([period.provider.name(), period]));
    refill(connection, "catalog_support", 2, support).await?;
    refill(connection, "catalog_calendar", 1, catalog.calendar.iter().map(|it| json!([it])))
        .await?;
    let gates = catalog.gates.iter().map(|gate| json!([gate.name, gate]));
    refill(connection, "catalog_gates", 2, gates).await?;
    let releases = catalog.releases.iter().map(|release| json!([release.version.minor(), release]));
    refill(connection, "catalog_releases", 2, releases).await
}

/// Replaces a table's rows. They travel as one JSON array, because a statement per row
/// spends most of its time crossing to SQLite's thread and back.
pub(crate) async fn refill(
    connection: &mut SqliteConnection,
    table: &'static str,
    columns: usize,
    rows: impl Iterator<Item = Value>,
) -> sqlx::Result<()> {
    let values: Vec<String> = (0..columns).map(|column| format!("value ->> {column}")).collect();
    let rows = format!("[{}]", rows.map(|row| row.to_string()).collect::<Vec<_>>().join(","));
    // Upstream may repeat a key, which must not cost the whole catalog.
    let insert =
        format!("INSERT OR REPLACE INTO {table} SELECT {} FROM json_each(?)", values.join(", "));
    sqlx::query(sqlx::AssertSqlSafe(format!("DELETE FROM {table}")))
        .execute(&mut *connection)
        .await?;
    sqlx::query(sqlx::AssertSqlSafe(insert)).bind(rows).execute(connection).await?;
    Ok(())
}
