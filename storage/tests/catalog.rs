//! The derived tables: how they are loaded, and what is looked up in them.

#![allow(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

use kepbot_data::internal::{Item, ItemType, ReleaseNote};
use kepbot_data::{Catalog, Corrections, Provider, Version, Words, bundled, reconcile};
use kepbot_storage::internal::{
    gates_changing, items_named, notes_in_patches, notes_numbered, settable_items,
};
use kepbot_storage::{NewCatalog, SearchIndex, Store};
use sqlx::ConnectOptions;
use sqlx::sqlite::SqliteConnectOptions;

struct Loaded {
    folder: tempfile::TempDir,
    store: Store,
    catalog: Catalog,
}

impl Loaded {
    async fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let records = bundled::records().unwrap();
        let catalog = reconcile(&records, &Corrections::default(), &Words::default()).catalog;
        let loaded = Self { store: Store::open(folder.path()).await.unwrap(), folder, catalog };
        loaded.load().await;
        loaded
    }

    async fn load(&self) {
        let new =
            NewCatalog { catalog: &self.catalog, index: &SearchIndex::default(), fingerprint: "" };
        self.store.replace_catalog(&new).await.unwrap();
    }

    async fn execute(&self, sql: &'static str) {
        let options = SqliteConnectOptions::new().filename(self.folder.path().join("kepbot.db"));
        sqlx::raw_sql(sql).execute(&mut options.connect().await.unwrap()).await.unwrap();
    }
}

#[tokio::test]
async fn only_a_table_whose_rows_changed_is_written() {
    let mut loaded = Loaded::new().await;
    // Rows that are deleted behind its back come back only in a table that is written.
    loaded.execute("DELETE FROM catalog_keps; DELETE FROM catalog_support").await;
    loaded.catalog.support.retain(|period| period.provider != Provider::Ack);
    loaded.load().await;
    let mut catalog = loaded.store.catalog().await.unwrap();
    assert!(catalog.keps().await.unwrap().is_empty());
    assert!(!catalog.support(Provider::Eks).await.unwrap().is_empty());
}

#[tokio::test]
async fn everything_is_written_after_the_first_release_has_loaded_its_own() {
    let loaded = Loaded::new().await;
    loaded.execute("DELETE FROM catalog_keps; UPDATE catalog_edition SET revision = 2").await;
    loaded.load().await;
    let keps = loaded.store.catalog().await.unwrap().keps().await.unwrap();
    assert_eq!(keps.len(), loaded.catalog.keps.len());
}

#[tokio::test]
async fn gates_are_found_by_the_releases_that_change_them() {
    let loaded = Loaded::new().await;
    let (mut catalog, release) = (loaded.store.catalog().await.unwrap(), Version::from_minor(33));
    let gates = gates_changing(&mut catalog, release, release).await.unwrap();
    let has = |name: &str| gates.iter().any(|gate| gate.name == name);
    assert_eq!(["SidecarContainers", "AppArmor", "PodHostIPs"].map(has), [true, true, false]);
}

#[tokio::test]
async fn items_and_release_notes_are_found_by_name_and_patch() {
    let mut loaded = Loaded::new().await;
    let item = |number| Item {
        item_type: ItemType::Flag,
        name: format!("--flag-{number}"),
        component: Some("kubelet".to_owned()),
        ..Item::default()
    };
    let patch = |number: u32| format!("1.31.{number}").parse().unwrap();
    let note = |pr| ReleaseNote {
        pr,
        releases: vec![patch(pr)],
        identifiers: vec![item(pr).name],
        ..ReleaseNote::default()
    };
    loaded.catalog.items = (0..2500).map(item).collect();
    loaded.catalog.release_notes = (0..2500).map(note).collect();
    loaded.load().await;
    let catalog = &mut loaded.store.catalog().await.unwrap();
    assert_eq!(items_named(catalog, "--FLAG-2499").await.unwrap(), [item(2499)]);
    assert_eq!(notes_numbered(catalog, &[1000, 2]).await.unwrap(), [note(1000), note(2)]);
    assert_eq!(notes_in_patches(catalog, patch(7), patch(8)).await.unwrap(), [note(7), note(8)]);
}

#[tokio::test]
async fn every_settable_item_is_read_once_whatever_lies_between() {
    let mut loaded = Loaded::new().await;
    let item = |number: usize| Item {
        item_type: if (150..650).contains(&number) { ItemType::Metric } else { ItemType::Flag },
        name: format!("--flag-{number}"),
        ..Item::default()
    };
    for count in [1001, 1000, 1, 0] {
        loaded.catalog.items = (0..count).map(item).collect();
        loaded.load().await;
        let flags = (0..count).map(item).filter(|it| it.item_type == ItemType::Flag);
        let read = settable_items(&mut loaded.store.catalog().await.unwrap()).await.unwrap();
        assert_eq!(read, flags.collect::<Vec<_>>(), "of {count}");
    }
}

#[tokio::test]
async fn a_load_leaves_no_log_for_later_commands_to_read() {
    let loaded = Loaded::new().await;
    assert_eq!(loaded.folder.path().join("kepbot.db-wal").metadata().unwrap().len(), 0);
}
