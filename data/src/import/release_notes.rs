//! kubernetes/sig-release: each release's notes, one per pull request.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use super::folder::Folder;
use crate::model::Version;
use crate::records::{ActionNote, GateRemoval};
use crate::regex;

pub(super) const RELEASES: &str = "sig-release/releases";

#[derive(Deserialize)]
struct Note {
    text: String,
    pr_number: u32,
    #[serde(default)]
    action_required: bool,
}

/// Removals of gates are read here because the website is slow to mark them, and the code's
/// list just drops them.
pub(super) fn read(
    folder: &mut Folder,
    gates: &BTreeSet<&str>,
) -> (Vec<ActionNote>, Vec<GateRemoval>) {
    let (mut actions, mut removals) = (BTreeSet::new(), BTreeSet::new());
    for path in folder.list(RELEASES, "/release-notes-draft.json") {
        let Some(version) = version_of(&path) else { continue };
        let parse = |json: &str| {
            serde_json::from_str::<BTreeMap<String, Note>>(json).map_err(|e| e.to_string())
        };
        for note in folder.parse(&path, parse).unwrap_or_default().into_values() {
            let names = removed_names(&note.text).filter(|name| gates.contains(name));
            removals.extend(names.map(|name| GateRemoval { version, name: name.to_owned() }));
            if note.action_required {
                actions.insert(ActionNote { version, pr: note.pr_number, text: Some(note.text) });
            }
        }
    }
    (actions.into_iter().collect(), removals.into_iter().collect())
}

pub(super) fn version_of(path: &str) -> Option<Version> {
    path.split('/').find_map(|part| part.strip_prefix("release-")?.parse().ok())
}

/// The words of each sentence that reports, rather than foretells, the removal of a gate.
fn removed_names(note: &str) -> impl Iterator<Item = &str> {
    regex!(r"\.\s|\n")
        .split(note)
        .filter(|sentence| sentence.to_lowercase().contains("gate"))
        .filter(|sentence| {
            regex!(r"(?i)^\W*(?:removed?|dropped)\b|\b(?:is|are|was|were|been) removed")
                .is_match(sentence)
        })
        .flat_map(|sentence| sentence.split(|c: char| !c.is_ascii_alphanumeric()))
}
