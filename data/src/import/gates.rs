//! The two records of feature gates: the website's pages and the list made from the code.

use serde::Deserialize;

use super::folder::{Folder, page};
use crate::model::{Patch, Stage, Version};
use crate::records::{GatePage, GateRow, ListedGate};
use crate::text;

/// English only: the translations lag behind.
const PAGES: &str = "website/content/en/docs/reference/command-line-tools-reference/feature-gates";
const LIST: &str = "kubernetes/test/compatibility_lifecycle/reference/versioned_feature_list.yaml";

#[derive(Deserialize)]
struct FrontMatter {
    title: String,
    stages: Vec<PageRow>,
    #[serde(default)]
    former_titles: Vec<String>,
    #[serde(default)]
    removed: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct PageRow {
    stage: String,
    default_value: Option<bool>,
    locked: Option<bool>,
    from_version: String,
    to_version: Option<Version>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ListEntry {
    name: String,
    versioned_specs: Vec<ListRow>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ListRow {
    default: bool,
    #[serde(default)]
    lock_to_default: bool,
    pre_release: String,
    version: String,
}

/// What `known` says of a gate stands in for a page that is bad.
pub(super) fn read_pages(folder: &mut Folder, known: &[GatePage]) -> Vec<GatePage> {
    let paths = folder.list(PAGES, ".md");
    let mut pages: Vec<GatePage> = (paths.iter().filter(|path| !path.ends_with("index.md")))
        .filter_map(|path| {
            let last_good =
                || known.iter().find(|it| path.ends_with(&format!("/{}.md", it.name))).cloned();
            folder.parse(path, parse_page).or_else(last_good)
        })
        .collect();
    pages.sort_by(|a, b| a.name.cmp(&b.name));
    pages
}

fn parse_page(text: &str) -> Result<GatePage, String> {
    let (front, _): (FrontMatter, _) = page(text)?;
    let rows = front.stages.iter().map(|declared| {
        Ok(GateRow {
            default: declared.default_value,
            locked: declared.locked,
            ..row(&declared.from_version, &declared.stage)?
        })
    });
    let mut rows = rows.collect::<Result<Vec<_>, String>>()?;
    rows.sort_by_key(|row| (row.from, row.patch));
    let last_start = rows.last().ok_or("it lists no stages")?.from;
    let last_end = front.stages.iter().filter_map(|row| row.to_version).max();
    Ok(GatePage {
        name: front.title.trim().to_owned(),
        former_names: front.former_titles,
        last_release: front.removed.then(|| last_end.unwrap_or(last_start).max(last_start)),
        rows,
    })
}

pub(super) fn read_list(folder: &mut Folder) -> Vec<ListedGate> {
    let entries: Vec<ListEntry> = folder.parse(LIST, text::parse_yaml).unwrap_or_default();
    let mut gates = Vec::new();
    for entry in entries {
        // "1.0" stands for "as it always behaved": the gate itself did not exist yet.
        let rows = entry.versioned_specs.iter().filter(|spec| spec.version != "1.0").map(|spec| {
            Ok(GateRow {
                default: Some(spec.default),
                locked: Some(spec.lock_to_default),
                ..row(&spec.version, &spec.pre_release)?
            })
        });
        match rows.collect::<Result<Vec<_>, String>>() {
            Ok(rows) => gates.push(ListedGate { name: entry.name, rows }),
            Err(cause) => folder.report(LIST, format!("{}: {cause}", entry.name)),
        }
    }
    gates
}

fn row(from: &str, stage: &str) -> Result<GateRow, String> {
    Ok(GateRow {
        from: from.parse::<Version>().map_err(|error| error.to_string())?,
        patch: from.parse::<Patch>().ok().map(|patch| patch.number).filter(|number| *number > 0),
        stage: Stage::from_name(stage).ok_or_else(|| format!("{stage:?} is not a stage"))?,
        default: None,
        locked: None,
    })
}
