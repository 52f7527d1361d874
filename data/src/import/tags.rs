//! The tags that release-data tracks, with their dates.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::Deserialize;

use super::folder::Folder;
use crate::model::PatchRelease;

const TAGS: &str = "release-data/releases/kubernetes.json";

#[derive(Deserialize)]
struct TagFile {
    versions: BTreeMap<String, Dated>,
}

#[derive(Deserialize)]
struct Dated {
    date: Date,
}

pub(super) fn read(folder: &mut Folder) -> Vec<PatchRelease> {
    let parse = |json: &str| serde_json::from_str::<TagFile>(json).map_err(|e| e.to_string());
    let versions = folder.parse(TAGS, parse).map(|file| file.versions).unwrap_or_default();
    let tag = |(name, Dated { date }): (String, Dated)| {
        Some(PatchRelease { patch: name.parse().ok()?, date: Some(date) })
    };
    let mut tags: Vec<PatchRelease> = versions.into_iter().filter_map(tag).collect();
    tags.sort();
    tags
}
