//! One line of each of the catalog's files. Stores hold these too, so they may only grow.

use std::collections::BTreeSet;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::model::{Announcement, KepNumber, KepStatus, Stage, Version};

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
