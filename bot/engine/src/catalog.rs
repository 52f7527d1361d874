//! Fills the store's catalog from the best records at hand: synced where they are newer than
//! the bundled ones, and bundled otherwise.

use jiff::civil::Date;
use jiff::tz::TimeZone;
use kepbot_data::{Catalog, Records, Repository, bundled, reconcile};
use kepbot_storage::{GoodSync, KepNames, NewCatalog, SearchIndex, SourceState, Store};

use crate::{Result, search};

/// Identifies everything that this build would put into a store.
pub(crate) fn fingerprint() -> String {
    format!("{}-{:016x}", bundled::FINGERPRINT, search::fingerprint())
}

/// Loads the catalog unless this very build has loaded it before.
pub(crate) async fn ensure_loaded(store: &Store) -> Result<()> {
    let edition = store.catalog().await?.edition().await?;
    if edition.is_some_and(|edition| edition.fingerprint == fingerprint()) {
        return Ok(());
    }
    tracing::debug!("loading the catalog");
    let Current { records, states, imported, .. } = Current::read(store).await?;
    let (mut catalog, index) =
        tokio::task::spawn_blocking(move || with_index(derive(&records)?, &imported)).await??;
    catalog.as_of = catalog.as_of.max(verified_on(&states).unwrap_or(Date::MIN));
    Ok(store
        .replace_catalog(&NewCatalog {
            catalog: &catalog,
            index: &index,
            fingerprint: &fingerprint(),
        })
        .await?)
}

/// The records in force.
pub(crate) struct Current {
    pub records: Records,
    /// A sync that the bundled records have overtaken counts as none.
    pub states: Vec<SourceState>,
    pub bundled_as_of: Date,
    /// The names from imported articles, which belong in the search index.
    pub imported: KepNames,
}

impl Current {
    pub(crate) async fn read(store: &Store) -> Result<Self> {
        let bundled = bundled::records()?;
        let bundled_as_of = bundled.as_of();
        let mut states = store.catalog().await?.source_states().await?;
        for state in &mut states {
            // Whoever syncs older data on purpose keeps it until a build brings a newer bundle.
            state
                .last_good
                .take_if(|good| bundled_as_of > day_of(good) && bundled_as_of > good.bundled_as_of);
        }
        let synced: Vec<Repository> =
            states.iter().filter(|it| it.last_good.is_some()).map(|it| it.repository).collect();
        let files = store.source_files(&synced).await?;
        let records = match files.is_empty() {
            true => bundled,
            false => Records::from_files(|name| {
                files.get(name).map(String::as_str).or(bundled::file(name))
            })?,
        };
        Ok(Self {
            records,
            states,
            bundled_as_of,
            imported: store.catalog().await?.article_names(None).await?,
        })
    }
}

fn day_of(sync: &GoodSync) -> Date {
    TimeZone::UTC.to_datetime(sync.at).date()
}

/// The day on which every repository was last seen upstream. A folder's age is unknown.
pub(crate) fn verified_on(states: &[SourceState]) -> Option<Date> {
    let verified = |repository| {
        let good =
            states.iter().find(|state| state.repository == repository)?.last_good.as_ref()?;
        good.revision.as_ref().map(|_| day_of(good))
    };
    Repository::all().map(verified).min().flatten()
}

pub(crate) fn derive(records: &Records) -> Result<Catalog> {
    Ok(reconcile(records, &bundled::corrections()?, &bundled::words()?).catalog)
}

pub(crate) fn with_index(catalog: Catalog, imported: &KepNames) -> Result<(Catalog, SearchIndex)> {
    let index = search::build_index(&catalog, &bundled::glossary()?, imported);
    Ok((catalog, index))
}
