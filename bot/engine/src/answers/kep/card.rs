//! The KEP card. History is a list of what shipped; plans and doubts stand apart from it.

use kepbot_data::{Gate, Kep, Source, Stage, Standing, Step, Verdict, Version};
use kepbot_storage::Articles;
use serde_json::{Value, json};

use super::headline::{deciding_gate, default_today, standing};
use super::verdict::verdict;
use super::{linked_name, name, reference, sig_name, title_zh};
use crate::article::further_reading;
use crate::desk::Desk;
use crate::memory::Subject;
use crate::parse::{Asks, Command, Focus};
use crate::{Line, Reply, Result, Span};

/// `asked_gate` is the one of the KEP's gates that the question named.
pub(in crate::answers) async fn card(
    desk: &mut Desk,
    kep: &Kep,
    focus: Focus,
    asked_gate: Option<&str>,
) -> Result<Reply> {
    if let Focus::Version(probe) = focus
        && let Some(refusal) = refuse_version(desk, kep, probe.version.minor)
    {
        return Ok(refusal);
    }
    let lang = desk.lang;
    let gates = desk.gates_of(kep).await?;
    let steps: Vec<Step> = kep.history.iter().map(|step| step.on(desk.latest())).collect();

    let mut reply = desk.reply("kep", lang.labelled(name(lang, kep), standing(desk, kep)));
    let (answer, asks) = match focus {
        Focus::Today => (None, Asks::Usable),
        Focus::Default => (default_today(desk, kep, &gates, asked_gate), Asks::OnByDefault),
        Focus::Version(probe) => {
            let gate = deciding_gate(kep, &gates, asked_gate, probe.version.minor);
            (Some(verdict(desk, kep, gate, probe)), probe.asks)
        }
    };
    if let Some(answer) = answer {
        reply.headline = answer;
        reply.say(lang.today_it_is(standing(desk, kep)));
    }
    reply.say(kep.words.as_ref().map(|words| lang.of(&words.summary)));
    reply.say(succession(desk, kep).await?);
    let shipped = steps.iter().filter(|step| step.standing == Standing::Shipped);
    reply.list(shipped.map(|step| history_line(desk, kep, &gates, step)));
    let with_standing = |standing| {
        let matching = steps.iter().filter(|step| step.standing == standing);
        let named: Vec<String> = matching.map(|it| lang.step(it.stage, it.release)).collect();
        (!named.is_empty()).then(|| lang.enumerate(named))
    };
    reply.say(with_standing(Standing::Unconfirmed).map(|steps| lang.unconfirmed_steps(steps)));
    if !kep.status.is_retired() {
        reply.say(with_standing(Standing::Planned).map(|steps| lang.plans(steps)));
    }
    reply.say(disagreement(desk, kep));
    reply.say(gate_names(desk, kep, &gates));
    reply.say(match (&kep.path, kep.filed_under) {
        (None, Some(home)) => Some(lang.filed_under(home)),
        (None, None) => Some(lang.no_folder()),
        (Some(_), _) => None,
    });
    let sig = kep.sig.as_deref().map(|sig| Line::from(sig_name(sig)));
    reply.say(Line::join([sig, Some(Span::link(lang.read_the_kep(), kep.url()).into())], " · "));
    reply.say(further_reading(desk, Articles::OnKep(kep.home_number())).await?);

    if !kep.claims.is_empty() {
        reply.offer(lang.sources(), lang.command(Command::Why, reference(desk, kep).await?));
    }
    reply.set_field("kep", to_json(desk, kep, &steps));
    reply.set_field("related", json!([]));
    reply.subject = Some(Subject::Kep { key: kep.key(), asks });
    Ok(reply)
}

/// KEPs plan a few releases further than the catalog's dates go.
fn refuse_version(desk: &Desk, kep: &Kep, version: Version) -> Option<Reply> {
    let is_within_plans = version.minor() <= desk.latest().minor().saturating_add(3)
        || kep.history.iter().any(|step| step.release == version);
    desk.refuse_unknown(version).filter(|_| !is_within_plans)
}

async fn succession(desk: &mut Desk, kep: &Kep) -> Result<Option<Line>> {
    let lang = desk.lang;
    let Some(number) = kep.successor else {
        return Ok((kep.status.is_retired() && lang.halted(kep.status).is_some())
            .then(|| lang.no_successor()));
    };
    let keps = desk.catalog.keps_numbered(number).await?;
    let successor = keps.iter().find(|other| other.key() != kep.key());
    Ok(Some(lang.successor(successor.map_or(spans!["KEP-", number], |it| linked_name(lang, it)))))
}

fn history_line(desk: &Desk, kep: &Kep, gates: &[Gate], step: &Step) -> Line {
    let lang = desk.lang;
    let release = desk.release(step.release);
    let label = Span::Strong(lang.step(step.stage, step.release));
    // Where a stage was reached in parts, each part says whose it was.
    let is_partial = kep.shipped().filter(|it| it.stage == step.stage).count() > 1;
    let is_a_side_gate =
        kep.leading_gate().is_some_and(|it| step.gates.iter().all(|name| name != it));
    let whose = step.gates.first().filter(|_| is_partial && is_a_side_gate).map(Span::code);
    let gate = step.gates.first().and_then(|name| gates.iter().find(|gate| gate.name == *name));
    let parts = [
        Some(label.into()),
        release.map(|release| release.date.into()),
        whose.map(Line::from),
        gate.map(|gate| defaults(desk, gate, step)),
        release.map(|release| desk.release_link(release).into()),
    ];
    Line::join(parts, " · ")
}

/// The gate's default when it took the step, and each change of it within that stage.
fn defaults(desk: &Desk, gate: &Gate, step: &Step) -> Line {
    let lang = desk.lang;
    let Some(first) = gate.at(step.release).filter(|_| step.stage != Stage::Removed) else {
        return Line::default();
    };
    let mut parts = vec![lang.default_state(first.default)];
    let mut default = first.default;
    let later = gate
        .phases
        .iter()
        .filter(|phase| phase.from > step.release && desk.is_confirmed(phase.from));
    for phase in later.take_while(|phase| phase.stage == step.stage) {
        if std::mem::replace(&mut default, phase.default) != phase.default {
            let change =
                |is_on| if is_on { lang.on_from(phase.from) } else { lang.off_from(phase.from) };
            parts.push(phase.default.map(change));
        }
    }
    lang.clauses(parts)
}

/// The disagreement that matters most. `why` has them all.
fn disagreement(desk: &Desk, kep: &Kep) -> Option<Line> {
    let lang = desk.lang;
    let statements =
        kep.claims.iter().filter(|it| it.gate.is_none() && it.release <= desk.latest());
    let lines = statements.filter_map(|claim| {
        let (source, stage) = (lang.source(claim.source), lang.stage(claim.stage));
        // An announcement may feature an alpha or beta again without claiming a step.
        let claims_a_step = claim.source == Source::KepYaml || claim.stage == Stage::Stable;
        let line = match claim.verdict {
            Verdict::Refuted => lang.claim_missed(source, stage, claim.release),
            Verdict::AlreadyThere(actual) if claims_a_step => {
                lang.claim_late(source, stage, claim.release, actual)
            }
            Verdict::TakenBack => lang.was_taken_back(stage, claim.release),
            _ => return None,
        };
        Some(((claim.stage, claim.verdict == Verdict::Refuted), line))
    });
    lines.max_by_key(|(importance, _)| *importance).map(|(_, line)| line)
}

fn gate_names(desk: &Desk, kep: &Kep, gates: &[Gate]) -> Option<Line> {
    let lang = desk.lang;
    let linked = kep.gates.iter().map(|link| {
        let gate = gates.iter().find(|gate| gate.name == link.name);
        let removed =
            gate.and_then(|gate| gate.removed_in).filter(|release| *release <= desk.latest());
        let remark = if link.own {
            removed.map(|it| lang.gate_gone_in(it))
        } else {
            Some(lang.shared_gate())
        };
        (&link.name, remark)
    });
    let unrecorded = kep.unrecorded_gates.iter().map(|name| (name, Some(lang.unrecorded_gate())));
    let names: Vec<Line> = (linked.chain(unrecorded).take(8))
        .map(|(name, remark)| match remark {
            Some(remark) => lang.aside(Span::code(name).into(), remark),
            None => Span::code(name).into(),
        })
        .collect();
    (!names.is_empty()).then(|| lang.gates(lang.enumerate(names)))
}

fn to_json(desk: &Desk, kep: &Kep, steps: &[Step]) -> Value {
    let step = |step: &Step| {
        json!({
            "stage": step.stage,
            "release": step.release,
            "standing": step.standing,
            "sources": step.sources,
            "date": desk.release(step.release).map(|release| release.date),
            "gates": step.gates,
        })
    };
    json!({
        "number": kep.number,
        "title": kep.title,
        "title_zh": title_zh(kep),
        "summary": kep.words.as_ref().map(|words| &words.summary.en),
        "summary_zh": kep.words.as_ref().map(|words| &words.summary.zh),
        "sig": kep.sig,
        "status": kep.status,
        "successor": kep.successor,
        "url": kep.url(),
        "history": steps.iter().map(step).collect::<Value>(),
        "gates": kep.gates.iter().map(|link| json!({"name": link.name, "own": link.own})).collect::<Value>(),
    })
}
