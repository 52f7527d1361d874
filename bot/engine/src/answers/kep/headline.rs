//! The first line about a KEP: where it stands now.

use kepbot_data::{Gate, Kep, KepStatus, Source, Stage, Standing, Step, Version};

use super::name;
use crate::Line;
use crate::desk::Desk;

/// Where a KEP stands today, as a phrase.
pub(in crate::answers) fn standing(desk: &Desk, kep: &Kep) -> Line {
    let lang = desk.lang;
    let latest = desk.latest();
    let shipped = kep.shipped_by(latest).map(|step| since(desk, kep, step));
    if let Some(halted) = lang.halted(kep.status) {
        let left =
            shipped.filter(|_| kep.shipped_by(latest).is_some_and(|it| it.stage.is_retirement()));
        return lang.clauses([Some(halted.into()), left]);
    }
    let reached = kep.shipped_by(latest).map(|step| step.release);
    let ahead = || {
        kep.history.iter().map(|step| step.on(latest)).filter(|step| Some(step.release) > reached)
    };
    // A step in the newest release is likely, if the code showed it shortly before.
    let expected = ahead()
        .filter(|step| kep.reached(step.stage).is_none())
        .rfind(|step| {
            step.standing == Standing::Unconfirmed && step.sources.contains(&Source::GateList)
        })
        .map(|step| lang.expected_in(lang.stage(step.stage), step.release));
    if shipped.is_some() || expected.is_some() {
        return lang.statements([shipped, expected]);
    }
    match ahead().find(|step| step.standing != Standing::Missed) {
        Some(step) if step.standing == Standing::Planned => lang
            .clauses([lang.not_shipped(), lang.planned_in(lang.stage(step.stage), step.release)]),
        Some(_) => lang.no_release_confirmed(),
        None if !kep.history.is_empty() => lang.not_shipped(),
        None if kep.status == KepStatus::Implemented => lang.implemented_undated(),
        None if kep.status == KepStatus::Implementable => lang.accepted_undated(),
        None => lang.only_proposed(),
    }
}

fn since(desk: &Desk, kep: &Kep, step: &Step) -> Line {
    let lang = desk.lang;
    // Where gates took a stage one after another, it began with the first.
    let release = kep.reached(step.stage).unwrap_or(step).release;
    match step.stage {
        Stage::Removed => lang.removed_in(release),
        Stage::Deprecated if begins_by_deprecating(kep) => lang.old_way_deprecated(release),
        Stage::Deprecated => lang.deprecated_since(release),
        stage if release < step.release => lang.aside(
            lang.stage_since(lang.stage(stage), release),
            lang.rest_followed_in(step.release),
        ),
        stage => lang.stage_since(lang.stage(stage), release),
    }
}

/// A KEP that only brings a deprecated gate changed a behaviour, and left a way back.
pub(super) fn begins_by_deprecating(kep: &Kep) -> bool {
    let first = kep.shipped().next();
    !kep.is_a_removal
        && first.is_some_and(|step| step.stage == Stage::Deprecated && !step.gates.is_empty())
}

pub(super) fn deciding_gate<'a>(
    kep: &Kep,
    gates: &'a [Gate],
    asked: Option<&str>,
    version: Version,
) -> Option<&'a Gate> {
    let named = |name: &str| gates.iter().find(|gate| gate.name == name);
    let gate = named(asked.or(kep.leading_gate())?)?;
    // A gate that was renamed goes by the name that it had in that version.
    let other_names =
        gate.former_names.iter().chain(&gate.renamed_to).filter_map(|name| named(name));
    [gate].into_iter().chain(other_names).find(|gate| gate.at(version).is_some())
}

/// `None` for a feature that has no gate, or is on its way out.
pub(super) fn default_today(
    desk: &Desk,
    kep: &Kep,
    gates: &[Gate],
    asked: Option<&str>,
) -> Option<Line> {
    let lang = desk.lang;
    let step = kep
        .shipped_by(desk.latest())
        .filter(|it| !it.stage.is_retirement() && !kep.is_a_removal)?;
    let gate = deciding_gate(kep, gates, asked, step.release)?;
    let phases = gate.phases.iter().filter(|phase| desk.is_confirmed(phase.from));
    let since = phases.rev().take_while(|phase| phase.default == Some(true)).last();
    let state = since.map_or(lang.off_by_default(), |phase| lang.on_from(phase.from));
    Some(lang.labelled(name(lang, kep), lang.its_gate(state)))
}
