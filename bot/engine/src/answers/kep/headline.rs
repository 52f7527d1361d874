//! The first line about a KEP: where it stands now, or yes or no for one version.

use kepbot_data::{Gate, GatePhase, Kep, KepStatus, Source, Stage, Standing, Step, Version};

use super::name;
use crate::Line;
use crate::answers::gate::{flag, phase_at};
use crate::desk::Desk;
use crate::parse::{AskedVersion, Asks, Probe};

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
fn begins_by_deprecating(kep: &Kep) -> bool {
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

fn stage_at(phase: Option<GatePhase>, step: Option<&Step>) -> Option<Stage> {
    match (phase, step) {
        // A GA gate that is deprecated is on its way out; its feature is not.
        (Some(phase), Some(step)) if phase.stage.is_retirement() => Some(step.stage),
        (Some(phase), _) => Some(phase.stage),
        (None, step) => step.map(|step| step.stage),
    }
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

/// Where a KEP stood in one version, as a phrase.
pub(super) fn standing_in(desk: &Desk, kep: &Kep, gates: &[Gate], version: AskedVersion) -> Line {
    let lang = desk.lang;
    let phase = deciding_gate(kep, gates, None, version.minor).and_then(|it| phase_at(it, version));
    match (stage_at(phase, kep.shipped_by(version.minor)), kep.shipped().next()) {
        (Some(stage), _) if !stage.is_retirement() && !kep.is_a_removal => {
            let default = lang.default_state(phase.and_then(|phase| phase.default));
            lang.clauses([Some(lang.stage_in(lang.stage(stage), version.into())), default])
        }
        (None, Some(first)) => lang.not_until(first.release),
        _ => standing(desk, kep),
    }
}

/// Answers a question about one version. `gate` is the one that decides.
pub(super) fn verdict(desk: &Desk, kep: &Kep, gate: Option<&Gate>, probe: Probe) -> Line {
    let lang = desk.lang;
    let version = probe.version.minor;
    let name = name(lang, kep);
    if version > desk.latest() {
        let plan = kep.history.iter().rfind(|step| step.release == version);
        let plan = plan.map(|step| lang.planned_in(lang.stage(step.stage), version));
        return lang.not_out_yet(version, name, plan.unwrap_or(lang.no_plan_for_it()));
    }
    let phase = gate.and_then(|gate| phase_at(gate, probe.version));
    let step = kep.shipped_by(version);
    // "Yes" would mislead where the KEP's success is that something is gone.
    let is_plain = !kep.is_a_removal && !begins_by_deprecating(kep);
    let refusal = |answer| match probe.asks {
        Asks::Usable => lang.unusable(answer),
        Asks::State => answer,
        // "Is it removed?" is the one question that such a fact answers with a yes.
        Asks::AtStage(Stage::Removed) if step.is_some() => lang.yes(answer),
        Asks::AtStage(_) | Asks::OnByDefault => lang.no(answer),
    };

    if let Some(step) = step.filter(|step| step.stage == Stage::Removed && is_plain) {
        return refusal(lang.gone_by(version, name, step.release));
    }
    let Some(stage) = stage_at(phase, step) else {
        return match kep.shipped().next() {
            Some(first) if !is_plain => lang.not_yet_in(version, name, first.release),
            Some(first) => {
                refusal(lang.absent_in(version, name, lang.stage(first.stage), first.release))
            }
            None => lang.unconfirmed(lang.nothing_by(version, name)),
        };
    };
    let default = phase.and_then(|phase| phase.default);
    let is_off = default == Some(false);
    // It is the gate that is on: a mode or a field may still have to be chosen.
    let state = lang.clauses([
        Some(lang.stage(stage).into()),
        lang.default_state(default).map(|state| lang.its_gate_is(state)),
    ]);
    let can_switch = is_off && phase.is_some_and(|phase| phase.locked != Some(true));
    let switch = gate.filter(|_| can_switch).map(|gate| lang.switch_on_with(flag(gate, true)));
    let answer = spans![lang.state_in(probe.version.into(), name, state), switch];

    // Nothing follows GA, so it holds even in a release that the records cannot confirm.
    let is_certain = desk.is_confirmed(version) || step.is_some_and(|it| it.stage == Stage::Stable);
    // With no gate record, nothing says whether an alpha or beta needs switching on.
    let default_is_known = default.is_some() || stage == Stage::Stable;
    match probe.asks {
        _ if !is_certain => lang.unconfirmed(answer),
        _ if !is_plain => lang.sentence(answer),
        Asks::State => lang.sentence(answer),
        Asks::AtStage(asked) if asked == stage => lang.yes(answer),
        Asks::AtStage(_) => lang.no(answer),
        _ if is_off => lang.not_by_default(answer),
        Asks::OnByDefault if default_is_known => lang.yes(answer),
        Asks::OnByDefault => spans![lang.sentence(answer), lang.default_unrecorded()],
        Asks::Usable => {
            lang.usable(spans![answer, (!default_is_known).then(|| lang.default_unrecorded())])
        }
    }
}
