//! What differs between two catalogs. Changes are stored, so these types may only grow.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::model::*;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    MinorRelease(Version),
    PatchRelease(Patch),
    GateDefault { name: String, release: Version, default: bool, keps: Vec<KepNumber> },
    Kep(Box<KepChange>),
}

/// A KEP before and after, so that a week of changes can be netted into one.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct KepChange {
    pub key: String,
    pub number: KepNumber,
    /// `None` for a new KEP.
    pub before: Option<KepState>,
    pub after: KepState,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct KepState {
    pub status: KepStatus,
    pub declared_stage: Option<Stage>,
    /// What its own file says.
    pub milestones: Vec<(Stage, Version)>,
    /// What a gate record or an announcement confirms.
    pub confirmed: Vec<(Stage, Version)>,
}

impl KepState {
    fn of(kep: &Kep) -> Self {
        let milestones = kep.claims.iter().filter(|claim| claim.source == Source::KepYaml);
        let confirmed = kep.shipped().filter(|step| step.sources != [Source::KepYaml]);
        Self {
            status: kep.status,
            declared_stage: kep.declared_stage,
            milestones: milestones.map(|claim| (claim.stage, claim.release)).collect(),
            confirmed: confirmed.map(|step| (step.stage, step.release)).collect(),
        }
    }
}

pub fn changes(old: &Catalog, new: &Catalog) -> Vec<Change> {
    let mut changes = releases(old, new);
    changes.extend(gate_defaults(old, new));
    changes.extend(keps(old, new));
    changes
}

fn releases(old: &Catalog, new: &Catalog) -> Vec<Change> {
    let patches = |catalog: &Catalog| -> Vec<Patch> {
        catalog.support.iter().flat_map(|period| &period.patches).map(|it| it.patch).collect()
    };
    let (known, current) = (patches(old), patches(new));
    // A date in a schedule is only a plan. A tag or an announcement shows that a release is out.
    let is_out = |catalog: &Catalog, patches: &[Patch], version| {
        patches.iter().any(|patch| patch.version == version)
            || catalog.releases.iter().any(|it| it.version == version && it.announcement.is_some())
    };
    let minors = (new.releases.iter().map(|release| release.version))
        .filter(|version| is_out(new, &current, *version) && !is_out(old, &known, *version));
    let patches = current.iter().filter(|patch| patch.number > 0 && !known.contains(patch));
    minors.map(Change::MinorRelease).chain(patches.copied().map(Change::PatchRelease)).collect()
}

fn gate_defaults(old: &Catalog, new: &Catalog) -> Vec<Change> {
    let known: HashMap<&str, &Gate> =
        old.gates.iter().map(|gate| (gate.name.as_str(), gate)).collect();
    let change = |gate: &Gate| {
        let before = known.get(gate.name.as_str())?;
        gate.phases.iter().find_map(|phase| {
            let default = phase.default.filter(|default| {
                before.at(phase.from).and_then(|it| it.default).is_some_and(|was| was != *default)
            })?;
            Some(Change::GateDefault {
                name: gate.name.clone(),
                release: phase.from,
                default,
                keps: gate.keps.clone(),
            })
        })
    };
    new.gates.iter().filter_map(change).collect()
}

fn keps(old: &Catalog, new: &Catalog) -> Vec<Change> {
    let by_key: HashMap<String, &Kep> = old.keps.iter().map(|kep| (kep.key(), kep)).collect();
    // A KEP whose folder was renamed is not a new one.
    let by_number: HashMap<KepNumber, &Kep> =
        old.keps.iter().map(|kep| (kep.number, kep)).collect();
    let change = |kep: &Kep| {
        let key = kep.key();
        let before =
            by_key.get(&key).or_else(|| by_number.get(&kep.number)).map(|old| KepState::of(old));
        let after = KepState::of(kep);
        (before.as_ref() != Some(&after))
            .then(|| Change::Kep(Box::new(KepChange { key, number: kep.number, before, after })))
    };
    new.keps.iter().filter(|kep| kep.filed_under.is_none()).filter_map(change).collect()
}
