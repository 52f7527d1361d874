//! Each source's claims, as facts only, and the files that hold them: one JSON record per
//! line, so that a change upstream is a readable diff.

use std::collections::BTreeSet;

use jiff::civil::Date;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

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

/// A KEP's folder: its kep.yaml, and a few facts from its README.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct KepFile {
    pub number: KepNumber,
    pub path: String,
    pub title: String,
    pub status: KepStatus,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sig: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stage: Option<Stage>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub created: Option<Date>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub other_number: Option<KepNumber>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub milestones: Vec<(Stage, Version)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub gates: Vec<String>,
    /// Known gates that the README names and kep.yaml does not.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub readme_gates: BTreeSet<String>,
    /// Folder or file names of the KEPs that this one replaces.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replaces: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replaced_by: Option<KepNumber>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct GatePage {
    pub name: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub former_names: Vec<String>,
    pub rows: Vec<GateRow>,
    /// The last release with the gate, where the page says that it was removed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub last_release: Option<Version>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct ListedGate {
    pub name: String,
    pub rows: Vec<GateRow>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GateRow {
    pub from: Version,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub patch: Option<u16>,
    pub stage: Stage,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub default: Option<bool>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub locked: Option<bool>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct AnnouncementPost {
    pub version: Version,
    pub date: Date,
    #[serde(flatten)]
    pub announcement: Announcement,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct AnnouncedKep {
    pub version: Version,
    pub stage: Stage,
    pub number: KepNumber,
    /// What the post calls the feature, for a number that has no folder.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub title: String,
}

/// A release note which says that a gate was removed.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct GateRemoval {
    pub version: Version,
    pub name: String,
}

/// A release note that is marked as needing action.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct ActionNote {
    pub version: Version,
    pub pr: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}
