//! `kepbot sync`: fetches each source, and hands the lot to the engine in one go.

mod git;

use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context as _, Result, ensure};
use futures_util::future::try_join_all;
use git::Git;
use kepbot_data::Repository;
use kepbot_engine::{Engine, Fetched, Lang, SourceOutcome};

use crate::cli::Format;
use crate::context::Context;
use crate::output;

pub(crate) async fn run(
    context: &Context,
    from: Option<&Path>,
    lang: Option<Lang>,
) -> Result<ExitCode> {
    context.config.refuse_slips()?;
    let engine = context.engine().await?;
    let _only_sync = context
        .lock("sync.lock")?
        .context("another sync is already running on this data folder")?;
    let workspace = context.data_dir()?.join("checkouts");
    let fetched = match from {
        Some(folder) => from_folder(folder)?,
        None => from_upstream(context, &engine, &workspace).await?,
    };
    let report = engine.refresh(fetched, &context.request("", lang)).await;
    clear(&workspace)?;
    let report = report?;

    for problem in &report.problems {
        eprintln!("left out {problem}");
    }
    let mut refusals = Vec::new();
    for (repository, outcome) in &report.sources {
        progress(
            *repository,
            match outcome {
                SourceOutcome::Loaded => "loaded; a first sync is not news",
                SourceOutcome::Updated => "updated",
                SourceOutcome::Unchanged => "unchanged",
                SourceOutcome::Refused(cause) => {
                    refusals.push(format!("{repository}: {cause}"));
                    "failed"
                }
            },
        );
    }
    if refusals.len() < report.sources.len() {
        output::show(&report.changes, Format::Text)?;
    }
    ensure!(refusals.is_empty(), "kept the last good data of {}", refusals.join("; and of "));
    Ok(ExitCode::SUCCESS)
}

fn progress(repository: Repository, what: &str) {
    eprintln!("{repository:<15} {what}");
}

fn from_folder(folder: &Path) -> Result<Vec<(Repository, Fetched)>> {
    let (present, absent): (Vec<_>, Vec<_>) =
        Repository::all().partition(|it| folder.join(it.name()).is_dir());
    let names = Repository::all().map(Repository::name).collect::<Vec<_>>().join(", ");
    ensure!(!present.is_empty(), "{} holds none of the folders {names}", folder.display());
    absent.into_iter().for_each(|repository| progress(repository, "absent; keeping its data"));
    Ok(present
        .into_iter()
        .map(|it| (it, Fetched::Checkout { upstream: folder.to_owned(), commit: None }))
        .collect())
}

/// Every sync clones afresh, so that neither a force-push nor a kill can leave anything behind.
async fn from_upstream(
    context: &Context,
    engine: &Engine,
    workspace: &Path,
) -> Result<Vec<(Repository, Fetched)>> {
    let timeout = context.config.duration("sync.timeout", Duration::from_mins(10))?;
    clear(workspace)?;
    let fetch = async |repository: Repository| {
        let url =
            context.config.text(&format!("sync.{repository}_url"))?.unwrap_or(repository.url());
        if url == "off" {
            progress(repository, "off; keeping its data");
            return Ok(None);
        }
        let git = Git { url, timeout };
        let commit = match git.head().await {
            Ok(commit) => commit,
            Err(error) => {
                return anyhow::Ok(Some((repository, Fetched::Failed(format!("{error:#}")))));
            }
        };
        if engine.has_read(repository, &commit).await? {
            return Ok(Some((repository, Fetched::Unmoved)));
        }
        progress(repository, &format!("fetching {commit:.12}"));
        let fetched =
            match git.check_out(&workspace.join(repository.name()), repository.patterns()).await {
                Ok(commit) => {
                    Fetched::Checkout { upstream: workspace.to_owned(), commit: Some(commit) }
                }
                Err(error) => Fetched::Failed(format!("{error:#}")),
            };
        Ok(Some((repository, fetched)))
    };
    Ok(try_join_all(Repository::all().map(fetch)).await?.into_iter().flatten().collect())
}

fn clear(workspace: &Path) -> Result<()> {
    match std::fs::remove_dir_all(workspace) {
        Err(error) if error.kind() != std::io::ErrorKind::NotFound => {
            Err(error).context(format!("cannot clear {}", workspace.display()))
        }
        _ => Ok(()),
    }
}
