//! When versions came out and how long they are supported: the website's schedule, the tags
//! that release-data tracks, and endoflife.date's products.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::Deserialize;
use serde_json::Value;

use super::folder::{Folder, day, page};
use crate::model::{CalendarEntry, Occasion, Patch, PatchRelease, Provider, Support, Version};
use crate::text;

const TAGS: &str = "release-data/releases/kubernetes.json";
const SCHEDULE: &str = "website/data/releases/schedule.yaml";
const ENDED: &str = "website/data/releases/eol.yaml";

#[derive(Deserialize)]
struct TagFile {
    versions: BTreeMap<String, Dated>,
}

#[derive(Deserialize)]
struct Dated {
    date: Date,
}

/// schedule.yaml and eol.yaml have one shape under two names.
#[derive(Default, Deserialize)]
struct ScheduleFile {
    #[serde(alias = "branches")]
    schedules: Vec<Branch>,
    #[serde(default)]
    upcoming_releases: Vec<PatchDay>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Branch {
    release: Version,
    release_date: Option<Date>,
    maintenance_mode_start_date: Option<Date>,
    end_of_life_date: Option<Date>,
    final_patch_release: Option<Patch>,
    #[serde(default)]
    previous_patches: Vec<PatchDay>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct PatchDay {
    release: Option<Patch>,
    cherry_pick_deadline: Option<String>,
    target_date: Option<String>,
}

#[derive(Deserialize)]
struct Product {
    releases: Vec<Cycle>,
}

/// Each end is a date, or a boolean where the date is unknown.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Cycle {
    release_cycle: String,
    release_date: Value,
    eoas: Value,
    eol: Value,
    eoes: Value,
    latest: Option<String>,
}

pub(super) fn read_tags(folder: &mut Folder) -> Vec<PatchRelease> {
    let parse = |json: &str| serde_json::from_str::<TagFile>(json).map_err(|e| e.to_string());
    let versions = folder.parse(TAGS, parse).map(|file| file.versions).unwrap_or_default();
    let tag = |(name, Dated { date }): (String, Dated)| {
        Some(PatchRelease { patch: name.parse().ok()?, date: Some(date) })
    };
    let mut tags: Vec<PatchRelease> = versions.into_iter().filter_map(tag).collect();
    tags.sort();
    tags
}

pub(super) fn read_schedule(folder: &mut Folder) -> (Vec<Support>, Vec<CalendarEntry>) {
    let current: ScheduleFile = folder.parse(SCHEDULE, text::parse_yaml).unwrap_or_default();
    let ended: ScheduleFile = folder.parse(ENDED, text::parse_yaml).unwrap_or_default();
    let mut branches: Vec<Support> =
        current.schedules.into_iter().chain(ended.schedules).map(support).collect();
    branches.sort_by_key(|branch| branch.version);

    let patch_days = current.upcoming_releases.into_iter().flat_map(|planned| {
        [
            (Occasion::CherryPickDeadline, planned.cherry_pick_deadline),
            (Occasion::PatchReleases, planned.target_date),
        ]
    });
    let entry = |(occasion, date): (Occasion, Option<String>)| {
        Some(CalendarEntry { day: day(&date?)?, occasion, version: None, at: None })
    };
    (branches, patch_days.filter_map(entry).collect())
}

fn support(branch: Branch) -> Support {
    let done = branch.previous_patches.into_iter().filter_map(|done| {
        Some(PatchRelease { patch: done.release?, date: done.target_date.as_deref().and_then(day) })
    });
    let last = branch.final_patch_release.map(|patch| PatchRelease { patch, date: None });
    let mut patches: Vec<PatchRelease> = done.chain(last).collect();
    patches.sort();
    Support {
        provider: Provider::Upstream,
        version: branch.release,
        released: branch.release_date,
        maintenance_from: branch.maintenance_mode_start_date,
        end_of_life: branch.end_of_life_date,
        extended_until: None,
        latest_build: None,
        patches,
    }
}

pub(super) fn read_products(folder: &mut Folder) -> Vec<Support> {
    let mut periods = Vec::new();
    for provider in Provider::ALL {
        let path = format!("endoflife.date/products/{}.md", provider.product());
        let product = folder.parse(&path, |text| page::<Product>(text).map(|(front, _)| front));
        let date = |value: &Value| value.as_str().and_then(day);
        for cycle in product.into_iter().flat_map(|product| product.releases) {
            periods.extend(cycle.release_cycle.parse().ok().map(|version| Support {
                provider,
                version,
                released: date(&cycle.release_date),
                maintenance_from: date(&cycle.eoas),
                end_of_life: date(&cycle.eol),
                extended_until: date(&cycle.eoes),
                latest_build: cycle.latest,
                patches: Vec::new(),
            }));
        }
    }
    periods.sort_by_key(|period| (period.provider, period.version));
    periods
}
