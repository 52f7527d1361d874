//! Takes in what `sync` has fetched. A source that is not good keeps its last good records.

use std::path::PathBuf;

use kepbot_data::{Change, Import, Problem, Records, Repository, changes, import_repository};
use kepbot_storage::{GoodSync, KepNames, NewCatalog, Refresh, SourceState};

use crate::catalog::{self, Current};
use crate::{Engine, Reply, Request, Result, digest};

/// What came of fetching one repository.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Fetched {
    /// A folder that holds its checkout, and the commit if it came from upstream.
    Checkout {
        upstream: PathBuf,
        commit: Option<String>,
    },
    Unmoved,
    Failed(String),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum SourceOutcome {
    /// Its first sync, which is not news.
    Loaded,
    Updated,
    Unchanged,
    Refused(String),
}

#[derive(Debug)]
#[non_exhaustive]
pub struct RefreshReport {
    pub sources: Vec<(Repository, SourceOutcome)>,
    /// Bad files in sources that were taken all the same.
    pub problems: Vec<Problem>,
    pub changes: Reply,
}

/// The same commit must be read again by a build that reads it differently.
fn revision(commit: &str) -> String {
    format!("{commit} {}", kepbot_data::bundled::FINGERPRINT)
}

impl Engine {
    /// Whether this commit of a repository has been read already.
    pub async fn has_read(&self, repository: Repository, commit: &str) -> Result<bool> {
        let states = self.store.catalog().await?.source_states().await?;
        let good = states
            .into_iter()
            .find(|state| state.repository == repository)
            .and_then(|it| it.last_good);
        Ok(good.is_some_and(|good| good.revision == Some(revision(commit))))
    }

    /// Replaces the catalog and records what changed, in one transaction.
    pub async fn refresh(
        &self,
        mut fetched: Vec<(Repository, Fetched)>,
        request: &Request,
    ) -> Result<RefreshReport> {
        fetched.sort_by_key(|(repository, _)| *repository);
        let now = request.now;
        let current = Current::read(&self.store).await?;
        let (intake, found) = tokio::task::spawn_blocking(move || -> Result<_> {
            let intake = Intake::of(current, fetched, now)?;
            let found = intake.derive()?;
            Ok((intake, found))
        })
        .await??;

        let fingerprint = catalog::fingerprint();
        let changes = found.as_ref().map_or(&[][..], |(_, _, changes)| changes);
        let refresh = Refresh {
            at: now,
            states: &intake.states,
            files: &intake.files,
            changes,
            catalog: found.as_ref().map(|(catalog, index, _)| NewCatalog {
                catalog,
                index,
                fingerprint: &fingerprint,
            }),
            verified_on: catalog::verified_on(&intake.states),
        };
        self.store.record_refresh(refresh).await?;
        let changes =
            digest::after_a_sync(&mut self.desk_for(request).await?, changes.to_vec()).await?;
        Ok(RefreshReport { sources: intake.outcomes, problems: intake.problems, changes })
    }
}

struct Intake {
    before: Records,
    /// `before`, but with the records of each source's first sync, so that those are no news.
    baseline: Records,
    after: Records,
    states: Vec<SourceState>,
    files: Vec<(Repository, &'static str, String)>,
    outcomes: Vec<(Repository, SourceOutcome)>,
    problems: Vec<Problem>,
    imported: KepNames,
}

impl Intake {
    fn of(
        current: Current,
        fetched: Vec<(Repository, Fetched)>,
        now: jiff::Timestamp,
    ) -> Result<Self> {
        let Current { records, states, bundled_as_of, imported } = current;
        let mut intake = Self {
            baseline: records.clone(),
            after: records.clone(),
            before: records,
            states,
            files: Vec::new(),
            outcomes: Vec::new(),
            problems: Vec::new(),
            imported,
        };
        for (repository, fetched) in fetched {
            let known = intake.states.extract_if(.., |state| state.repository == repository).next();
            let mut last_good = known.and_then(|state| state.last_good);
            let (outcome, revision) = match fetched {
                Fetched::Failed(cause) => (SourceOutcome::Refused(cause), None),
                Fetched::Unmoved => (
                    SourceOutcome::Unchanged,
                    last_good.as_ref().and_then(|it| it.revision.clone()),
                ),
                Fetched::Checkout { upstream, commit } => {
                    let import = import_repository(&upstream, repository, &intake.after);
                    (
                        intake.take(repository, import, last_good.is_none())?,
                        commit.as_deref().map(revision),
                    )
                }
            };
            let failure = match &outcome {
                SourceOutcome::Refused(cause) => Some(cause.clone()),
                _ => {
                    last_good = Some(GoodSync { at: now, revision, bundled_as_of });
                    None
                }
            };
            intake.states.push(SourceState { repository, attempted_at: now, failure, last_good });
            intake.outcomes.push((repository, outcome));
        }
        Ok(intake)
    }

    fn take(
        &mut self,
        repository: Repository,
        import: Import,
        is_first: bool,
    ) -> Result<SourceOutcome> {
        if let Some(cause) = import.refusal(repository, &self.after) {
            return Ok(SourceOutcome::Refused(cause));
        }
        self.problems.extend(import.problems);
        if !is_first && import.records == self.after {
            return Ok(SourceOutcome::Unchanged);
        }
        self.after = import.records;
        self.files.extend(
            self.after
                .to_files(repository)?
                .into_iter()
                .map(|(name, text)| (repository, name, text)),
        );
        if is_first {
            self.baseline.adopt(repository, &self.after);
        }
        Ok(if is_first { SourceOutcome::Loaded } else { SourceOutcome::Updated })
    }

    /// The new catalog with its index and its news, unless no record changed.
    fn derive(
        &self,
    ) -> Result<Option<(kepbot_data::Catalog, kepbot_storage::SearchIndex, Vec<Change>)>> {
        if self.after == self.before {
            return Ok(None);
        }
        let (catalog, index) = catalog::with_index(catalog::derive(&self.after)?, &self.imported)?;
        let news = if self.baseline == self.after {
            Vec::new()
        } else {
            changes(&catalog::derive(&self.baseline)?, &catalog)
        };
        Ok(Some((catalog, index, news)))
    }
}
