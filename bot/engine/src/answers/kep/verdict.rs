//! Where a KEP stood in one version, with a yes or no if one was asked for.

use kepbot_data::{Gate, GatePhase, Kep, Stage, Step};

use super::headline::{begins_by_deprecating, deciding_gate, standing};
use super::name;
use crate::Line;
use crate::answers::gate::{flag, phase_at};
use crate::desk::Desk;
use crate::parse::{AskedVersion, Asks, Probe};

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

fn stage_at(phase: Option<GatePhase>, step: Option<&Step>) -> Option<Stage> {
    match (phase, step) {
        // A GA gate that is deprecated is on its way out; its feature is not.
        (Some(phase), Some(step)) if phase.stage.is_retirement() => Some(step.stage),
        (Some(phase), _) => Some(phase.stage),
        (None, step) => step.map(|step| step.stage),
    }
}
