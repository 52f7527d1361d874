//! A feature gate: its state in one release, its history, and the flag that switches it.

mod spelling;

use kepbot_data::{Gate, GatePhase, Stage, Version};
use serde_json::{Value, json};
pub(super) use spelling::{misspelled, similar_names};

use super::kep::linked_name;
use crate::desk::Desk;
use crate::memory::Subject;
use crate::parse::{AskedVersion, Command};
use crate::reply::clip;
use crate::wording::capitalized;
use crate::{Lang, Line, Reply, Result, Span};

pub(super) async fn answer(
    desk: &mut Desk,
    name: &str,
    version: Option<AskedVersion>,
) -> Result<Reply> {
    if let Some(gate) = desk.gate(name).await? {
        return card(desk, &gate, version).await;
    }
    let lang = desk.lang;
    let typed = Span::code(clip(name, 80));
    if let Some(gate) = misspelled(desk, name).await? {
        let mut reply = card(desk, &gate, version).await?;
        reply.say(lang.taken_as(typed, Span::code(&gate.name)));
        return Ok(reply);
    }
    let mut reply = Reply::unknown(lang, lang.unknown_gate(typed));
    let similar: Vec<String> =
        similar_names(desk, name).await?.into_iter().take(4).map(|it| it.1).collect();
    if !similar.is_empty() {
        reply.say(lang.similar_gates(lang.enumerate(similar.iter().map(Span::code))));
    }
    reply.offer(
        capitalized(Command::Search.name(lang)),
        lang.command(Command::Search, clip(name, 60)),
    );
    reply.footer = Some(desk.data_date());
    Ok(reply)
}

pub(super) fn phase_at(gate: &Gate, version: AskedVersion) -> Option<GatePhase> {
    version.patch.map_or_else(|| gate.at(version.minor), |patch| gate.at_patch(patch))
}

pub(super) fn flag(gate: &Gate, value: bool) -> Span {
    Span::code(format!("--feature-gates={}={value}", gate.name))
}

pub(super) async fn card(
    desk: &mut Desk,
    gate: &Gate,
    asked: Option<AskedVersion>,
) -> Result<Reply> {
    if let Some(refusal) = asked.and_then(|version| desk.refuse_unknown(version.minor)) {
        return Ok(refusal);
    }
    let lang = desk.lang;
    let version = asked.unwrap_or(AskedVersion { minor: desk.latest(), patch: None });
    let phase = phase_at(gate, version);
    let name = Span::code(&gate.name);
    let removed = gate.removed_in.filter(|removed| *removed <= version.minor);
    let first = gate.phases.first().map_or(version.minor, |phase| phase.from);
    let mut reply = desk.reply(
        "gate",
        match (phase, removed) {
            (Some(phase), _) => lang.gate_in(name, version.into(), state(lang, phase)),
            (None, Some(removed)) => lang.gate_removed(name, removed),
            (None, None) => lang.gate_not_yet(name, version.minor, first),
        },
    );
    reply.say(gate.summary.as_ref().map(|summary| lang.of(summary)));
    reply.say(advice(lang, gate, phase, removed));
    reply.say(gate.unlisted.then(|| lang.gate_unlisted()));
    if removed.is_none_or(|removed| !desk.is_confirmed(removed)) {
        reply.say(desk.caveat(version.minor));
    }
    reply.list(history(lang, gate));
    for change in &gate.patch_defaults {
        reply.say(
            lang.default_state(Some(change.before)).map(|it| lang.patch_default(change.from, it)),
        );
    }
    reply.say(gate.renamed_to.as_ref().map(|name| lang.renamed_to(Span::code(name))));
    let former_names = gate.former_names.iter().map(Span::code);
    reply.say((!gate.former_names.is_empty()).then(|| lang.formerly(lang.enumerate(former_names))));
    for number in gate.keps.iter().take(4) {
        let keps = desk.catalog.keps_numbered(*number).await?;
        let users = keps.iter().filter(|kep| kep.gates.iter().any(|link| link.name == gate.name));
        users.for_each(|kep| reply.say(linked_name(lang, kep)));
    }
    reply
        .say(gate.has_page.then(|| Span::link(lang.gate_docs(), lang.docs_url(&gate.page_path()))));
    if let Some(number) = gate.keps.first() {
        reply.offer(format!("KEP-{number}"), lang.command(Command::Kep, number));
    }
    reply.set_field("gate", to_json(gate, version.minor, phase));
    reply.subject = Some(Subject::Gate(gate.name.clone()));
    Ok(reply)
}

fn state(lang: Lang, phase: GatePhase) -> Line {
    let lock = (phase.locked == Some(true)).then(|| lang.locked());
    lang.clauses([Some(lang.stage(phase.stage).into()), lang.default_state(phase.default), lock])
}

fn advice(
    lang: Lang,
    gate: &Gate,
    phase: Option<GatePhase>,
    removed: Option<Version>,
) -> Option<Line> {
    let Some(phase) = phase else {
        let graduated = gate
            .phases
            .last()
            .is_some_and(|last| last.stage == Stage::Stable && last.default == Some(true));
        let parts =
            [Some(lang.gate_removal_breaks()), graduated.then(|| lang.gate_feature_stays())];
        return removed.map(|_| lang.sentences(parts));
    };
    Some(match (phase.locked, phase.default) {
        (Some(true), _) => lang.cannot_switch(),
        (None, Some(true)) if phase.stage == Stage::Stable => lang.lock_unrecorded(),
        (_, Some(true)) => lang.switch_off(flag(gate, false)),
        _ => lang.switch_on(flag(gate, true)),
    })
}

fn history(lang: Lang, gate: &Gate) -> Vec<Line> {
    let phases = gate.phases.iter().map(|phase| (phase.from, state(lang, *phase)));
    let removal = gate.removed_in.map(|release| (release, lang.stage(Stage::Removed).into()));
    phases
        .chain(removal)
        .map(|(from, state)| lang.labelled(Span::Strong(from.to_string()).into(), state))
        .collect()
}

fn to_json(gate: &Gate, release: Version, phase: Option<GatePhase>) -> Value {
    let state = |release: Version, phase: GatePhase| {
        json!({
            "release": release,
            "stage": phase.stage,
            "default": phase.default,
            "locked": phase.locked,
        })
    };
    json!({
        "name": gate.name,
        "keps": gate.keps,
        "at": phase.map(|phase| state(release, phase)),
        "removed_in": gate.removed_in,
        "history": gate.phases.iter().map(|phase| state(phase.from, *phase)).collect::<Value>(),
    })
}
