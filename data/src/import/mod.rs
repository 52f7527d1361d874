//! Upstream's files in, each source's claims out. No importer weighs anything.

mod announcements;
mod api_guide;
mod folder;
mod gates;
mod kep_files;
mod patch_schedule;
mod pluto;
mod products;
mod release_notes;
mod repository;
mod tags;
mod timelines;

use std::collections::BTreeSet;
use std::path::Path;

use folder::Folder;
pub use folder::Problem;
pub use repository::Repository;

use crate::Records;

#[derive(Debug)]
#[non_exhaustive]
pub struct Import {
    pub records: Records,
    /// The files that were left out, and why.
    pub problems: Vec<Problem>,
}

impl Import {
    /// Why a repository's new records should not replace the `known` ones, if they should not.
    pub fn refusal(&self, repository: Repository, known: &Records) -> Option<String> {
        let counts = self.records.counts(repository);
        let first_problem =
            self.problems.first().map(|problem| format!(" ({problem})")).unwrap_or_default();
        // Upstream's history only grows. Its list of coming patch days may well run out.
        let mut lasting = counts
            .iter()
            .zip(known.counts(repository))
            .filter(|(_, (kind, _))| *kind != "patch-days");
        if let Some(((kind, count), (_, before))) =
            lasting.find(|((_, count), (_, before))| 3 * count < 2 * before)
        {
            return Some(format!(
                "it gives {count} {kind} where there were {before}{first_problem}"
            ));
        }
        // A bad file's old record is kept, so a source can be unreadable without shrinking.
        let total: usize = counts.iter().map(|(_, count)| count).sum();
        (3 * self.problems.len() > total)
            .then(|| format!("{} of its files cannot be read{first_problem}", self.problems.len()))
    }
}

/// Reads a folder that holds a checkout of each upstream repository under its own name.
pub fn import(upstream: &Path) -> Import {
    let mut all = Import { records: Records::default(), problems: Vec::new() };
    for repository in Repository::all() {
        let Import { records, problems } = import_repository(upstream, repository, &all.records);
        all.records = records;
        all.problems.extend(problems);
    }
    all
}

/// Gives `known` with one repository's records read afresh from its checkout in `upstream`.
pub fn import_repository(upstream: &Path, repository: Repository, known: &Records) -> Import {
    let folder = &mut Folder::new(upstream);
    let gate_names: BTreeSet<&str> = known.gate_names().collect();
    let mut records = known.clone();
    match repository {
        Repository::Website => {
            records.gate_pages = gates::read_pages(folder, &known.gate_pages);
            (records.announcements, records.announced_keps) = announcements::read(folder);
            records.guide_apis = api_guide::read(folder);
            (records.branches, records.patch_days) = patch_schedule::read(folder);
        }
        Repository::Kubernetes => records.gate_list = gates::read_list(folder),
        Repository::Enhancements => {
            records.keps = kep_files::read(folder, &gate_names, &known.keps)
        }
        Repository::SigRelease => {
            (records.action_notes, records.gate_removals) =
                release_notes::read(folder, &gate_names);
            records.cycle_dates = timelines::read(folder);
        }
        Repository::ReleaseData => records.tags = tags::read(folder),
        Repository::EndOfLife => records.products = products::read(folder),
        Repository::Pluto => records.pluto_apis = pluto::read(folder),
    }
    Import { records, problems: folder.take_problems() }
}
