//! The inventory: APIs, and fields, flags, plugins, metrics and labels.

use kepbot_data::Version;
use kepbot_data::internal::{Api, Item, ItemType};
use serde_json::json;

use super::table::{Rows, Table};
use super::{CatalogReader, READING};
use crate::Result;
use crate::error::During;

pub(super) const ITEMS: Table = Table {
    name: "catalog_items",
    schema: "CREATE TABLE catalog_items (
            key TEXT NOT NULL COLLATE NOCASE, type TEXT NOT NULL, definition TEXT, ended_by INTEGER, body TEXT NOT NULL
        ) STRICT;
        CREATE INDEX catalog_items_by_key ON catalog_items (key, type);
        CREATE INDEX catalog_items_by_definition ON catalog_items (definition, key);
        CREATE INDEX catalog_items_by_end ON catalog_items (ended_by) WHERE ended_by IS NOT NULL;",
    rows: |new| {
        Rows::of(new.catalog.items.iter().map(|item| {
            let ended_by = item.ended_by().filter(|_| !item.went_with_its_type).map(Version::minor);
            (item.key(), item.item_type, item.definition(), ended_by, item)
        }))
    },
};

pub(super) const SERVED_APIS: Table = Table {
    name: "catalog_served_apis",
    schema: "CREATE TABLE catalog_served_apis (body TEXT NOT NULL) STRICT;",
    rows: |new| Rows::of(new.catalog.served_apis.iter().map(|api| [api])),
};

/// By [`Item::key`], in any letter case. Several components and types may share one.
pub async fn items_named(catalog: &mut CatalogReader, key: &str) -> Result<Vec<Item>> {
    let sql = "SELECT body FROM catalog_items WHERE key = ? ORDER BY rowid";
    catalog.bodies(sqlx::query_scalar(sql).bind(key)).await
}

/// The fields of these types, or only those with one name.
pub async fn fields_of(
    catalog: &mut CatalogReader,
    definitions: &[&str],
    name: Option<&str>,
) -> Result<Vec<Item>> {
    let sql = "SELECT body FROM catalog_items
        WHERE definition IN (SELECT value FROM json_each(?1)) AND (?2 IS NULL OR key = ?2) ORDER BY rowid";
    catalog.bodies(sqlx::query_scalar(sql).bind(json!(definitions).to_string()).bind(name)).await
}

/// Every field, flag and plugin.
pub async fn settable_items(catalog: &mut CatalogReader) -> Result<Vec<Item>> {
    // A few rows rather than thousands, each of which would cross from SQLite's thread. They are
    // ranges, since GROUP BY would first copy every body into a sorter.
    let sql = "WITH RECURSIVE batches (start) AS (
            SELECT min(rowid) FROM catalog_items
            UNION ALL SELECT start + 200 FROM batches WHERE start + 200 <= (SELECT max(rowid) FROM catalog_items)
        )
        SELECT (
            SELECT '[' || coalesce(group_concat(body), '') || ']' FROM catalog_items
            WHERE rowid >= start AND rowid < start + 200 AND type IN ('field', 'flag', 'plugin')
        ) FROM batches";
    let batches: Vec<Vec<Item>> = catalog.bodies(sqlx::query_scalar(sql)).await?;
    Ok(batches.into_iter().flatten().collect())
}

/// Every key of one type.
pub async fn item_keys(catalog: &mut CatalogReader, item_type: ItemType) -> Result<Vec<String>> {
    // One row rather than thousands, each of which would cross from SQLite's thread.
    let sql =
        "SELECT coalesce(group_concat(DISTINCT key), '') FROM catalog_items WHERE type = ? ->> '$'";
    let query = sqlx::query_scalar(sql).bind(json!(item_type).to_string());
    let keys: String =
        query.fetch_one(&mut *catalog.snapshot).await.during(READING, &catalog.path)?;
    Ok(keys.split_terminator(',').map(str::to_owned).collect())
}

/// What is first known to be gone in the releases from `first` through `last`.
pub async fn items_ending(
    catalog: &mut CatalogReader,
    first: Version,
    last: Version,
) -> Result<Vec<Item>> {
    let sql =
        "SELECT body FROM catalog_items WHERE ended_by BETWEEN ? AND ? ORDER BY ended_by, rowid";
    catalog.bodies(sqlx::query_scalar(sql).bind(first.minor()).bind(last.minor())).await
}

/// Those that stay, and then the others by their removal.
pub async fn served_apis(catalog: &mut CatalogReader) -> Result<Vec<Api>> {
    catalog.bodies(sqlx::query_scalar("SELECT body FROM catalog_served_apis ORDER BY rowid")).await
}
