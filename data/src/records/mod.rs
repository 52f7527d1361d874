//! Each source's claims, as facts only, and the files that hold them: one JSON record per
//! line, so that a change upstream is a readable diff.

mod rows;

use jiff::civil::Date;
pub(crate) use rows::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Repository;
use crate::model::*;

#[derive(Debug, thiserror::Error)]
#[error("{file}, line {line}: {source}")]
pub struct RecordsError {
    file: &'static str,
    line: usize,
    source: serde_json::Error,
}

macro_rules! records {
    ($($repository:ident { $($field:ident: $record:ty = $file:literal,)* })*) => {
        /// What every source claims, before any weighing.
        #[derive(Debug, Clone, Default, PartialEq)]
        pub struct Records {
            $($(pub(crate) $field: Vec<$record>,)*)*
        }

        impl Records {
            /// The name and text of each file that holds a repository's records.
            pub fn to_files(
                &self,
                repository: Repository,
            ) -> Result<Vec<(&'static str, String)>, RecordsError> {
                Ok(match repository {
                    $(Repository::$repository => vec![$(($file, write_lines($file, &self.$field)?),)*],)*
                })
            }

            /// The reverse of [`Self::to_files`]. A file that `read` lacks holds no records.
            pub fn from_files<'a>(
                read: impl Fn(&str) -> Option<&'a str>,
            ) -> Result<Self, RecordsError> {
                Ok(Self { $($($field: read_lines($file, read($file).unwrap_or_default())?,)*)* })
            }

            /// Takes one repository's records from `other`.
            pub fn adopt(&mut self, repository: Repository, other: &Self) {
                match repository {
                    $(Repository::$repository => { $(self.$field.clone_from(&other.$field);)* })*
                }
            }

            /// How many records of each kind a repository gave.
            pub(crate) fn counts(&self, repository: Repository) -> Vec<(&'static str, usize)> {
                match repository {
                    $(Repository::$repository => {
                        vec![$(($file.trim_end_matches(".jsonl"), self.$field.len()),)*]
                    })*
                }
            }
        }
    };
}

records! {
    Website {
        gate_pages: GatePage = "gate-pages.jsonl",
        announcements: AnnouncementPost = "announcements.jsonl",
        announced_keps: AnnouncedKep = "announced-keps.jsonl",
        guide_apis: RetiredApi = "guide-apis.jsonl",
        branches: Support = "branches.jsonl",
        patch_days: CalendarEntry = "patch-days.jsonl",
    }
    Kubernetes {
        gate_list: ListedGate = "gate-list.jsonl",
    }
    Enhancements {
        keps: KepFile = "keps.jsonl",
    }
    SigRelease {
        action_notes: ActionNote = "action-notes.jsonl",
        gate_removals: GateRemoval = "gate-removals.jsonl",
        cycle_dates: CalendarEntry = "cycle-dates.jsonl",
    }
    ReleaseData {
        tags: PatchRelease = "tags.jsonl",
    }
    EndOfLife {
        products: Support = "products.jsonl",
    }
    Pluto {
        pluto_apis: RetiredApi = "pluto-apis.jsonl",
    }
}

impl Records {
    /// Drops upstream's prose, which may reach users by `sync` but is never bundled.
    pub fn facts_only(mut self) -> Self {
        for note in &mut self.action_notes {
            note.text = None;
        }
        for announced in &mut self.announced_keps {
            if self.keps.iter().any(|kep| kep.number == announced.number) {
                announced.title.clear();
            }
        }
        self
    }

    /// The day of the newest thing that is recorded as having happened.
    pub fn as_of(&self) -> Date {
        let tags = self.tags.iter().filter_map(|tag| tag.date);
        tags.chain(self.announcements.iter().map(|post| post.date)).max().unwrap_or_default()
    }

    pub(crate) fn gate_names(&self) -> impl Iterator<Item = &str> {
        let pages = self.gate_pages.iter().map(|page| page.name.as_str());
        pages.chain(self.gate_list.iter().map(|gate| gate.name.as_str()))
    }
}

fn write_lines<T: Serialize>(file: &'static str, records: &[T]) -> Result<String, RecordsError> {
    (1..)
        .zip(records)
        .map(|(line, record)| {
            let json = serde_json::to_string(record);
            json.map(|json| json + "\n").map_err(|source| RecordsError { file, line, source })
        })
        .collect()
}

fn read_lines<T: DeserializeOwned>(file: &'static str, text: &str) -> Result<Vec<T>, RecordsError> {
    (1..)
        .zip(text.lines())
        .map(|(line, json)| {
            serde_json::from_str(json).map_err(|source| RecordsError { file, line, source })
        })
        .collect()
}
