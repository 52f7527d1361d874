//! The checklist between two releases: what can break, what changes, what is new.

mod gates;

pub(super) use gates::may_be_gone;
use gates::{GateChanges, lines_by_release, name_lines};
use kepbot_data::{Kep, Note, NoteKind, Provider, RetiredApi, Stage, Standing, Step, Version};
use serde_json::{Value, json};

use super::kep::linked_name;
use super::release::steps_in;
use super::{apis, notes, support};
use crate::desk::Desk;
use crate::memory::Subject;
use crate::parse::{Command, UpgradePart};
use crate::{Block, Lang, Line, Reply, Result, Span};

struct Checklist {
    from: Version,
    to: Version,
    all_apis: Vec<RetiredApi>,
    removed_apis: Vec<RetiredApi>,
    deprecated_apis: Vec<RetiredApi>,
    gates: GateChanges,
    notes: Vec<Note>,
    /// Each KEP's furthest step on the way.
    steps: Vec<(Kep, Step)>,
}

pub(super) async fn answer(
    desk: &mut Desk,
    from: Version,
    to: Version,
    part: Option<UpgradePart>,
) -> Result<Reply> {
    let lang = desk.lang;
    if let Some(refusal) = desk.refuse_unknown(from).or_else(|| desk.refuse_unknown(to)) {
        return Ok(refusal);
    }
    if from > to {
        let mut reply = Reply::unknown(lang, lang.downgrade(from, to));
        reply.offer(lang.see_the_upgrade(), lang.command(Command::Upgrade, format!("{to} {from}")));
        return Ok(reply);
    }
    let checklist = Checklist::gather(desk, from, to).await?;
    let tally = [
        checklist.removed_apis.len(),
        checklist.gates.removed.len(),
        checklist.gates.changed_defaults(),
    ];
    let mut reply = desk.reply(
        "upgrade",
        if from == to { lang.same_minor(to) } else { lang.upgrade_summary(from, to, tally) },
    );
    let command = |part: Option<UpgradePart>| {
        lang.command(
            Command::Upgrade,
            format!("{from} {to} {}", part.map_or("", |part| part.name(lang))),
        )
    };

    if part.is_none() {
        reply.say((to > from.next()).then(|| lang.hops(Line::join(from.through(to), " → "))));
        let periods = desk.catalog.support(Provider::Upstream).await?;
        reply.say(
            periods
                .iter()
                .find(|it| it.version == to)
                .map(|it| support::status(desk, it, &periods)),
        );
    }
    reply.say(desk.caveat(to));
    let is_summary = desk.is_chat && part.is_none();
    for each in
        UpgradePart::ALL.into_iter().filter(|it| from < to && part.is_none_or(|part| part == *it))
    {
        let lines = checklist.lines(desk, each);
        reply.blocks.push(Block::Heading(
            lang.aside(lang.part_heading(each).into(), checklist.tally(lang, each, &lines)),
        ));
        let gap = checklist.gap(desk, each);
        reply.say((lines.is_empty() && gap.is_none()).then(|| lang.none_recorded()));
        // A summary shows how each part begins, and a way into the rest.
        let shown = if is_summary { 1 } else { lines.len() };
        let is_cut = lines.len() > shown;
        if is_cut {
            reply.offer(crate::wording::capitalized(each.name(lang)), command(Some(each)));
        }
        reply.list(lines.into_iter().take(shown).map(|line| spans![line, is_cut.then_some(" …")]));
        reply.say(gap);
    }
    reply.set_command(command(part));
    reply.set_field("upgrade", checklist.to_json(lang));
    reply.subject = Some(Subject::Upgrade { from });
    Ok(reply)
}

impl Checklist {
    async fn gather(desk: &mut Desk, from: Version, to: Version) -> Result<Self> {
        let is_on_the_way =
            |release: Option<Version>| release.is_some_and(|it| from < it && it <= to);
        let all_apis = desk.catalog.apis().await?;
        let (removed_apis, kept): (Vec<_>, Vec<_>) =
            all_apis.iter().cloned().partition(|api| is_on_the_way(api.removed_in));
        let mut steps: Vec<(Kep, Step)> = Vec::new();
        for release in from.next().through(to).rev() {
            let keps = desk.catalog.keps_in(release).await?;
            for (kep, step) in steps_in(desk, &keps, release).into_iter().rev() {
                // In a release that is not confirmed, only what the code showed is worth listing.
                let is_likely = !desk.is_confirmed(release) && !step.gates.is_empty();
                let is_first = steps.iter().all(|(other, _)| other.number != kep.number);
                steps.extend(
                    ((step.standing == Standing::Shipped || is_likely) && is_first)
                        .then(|| (kep.clone(), step)),
                );
            }
        }
        steps.sort_by_key(|(kep, step)| (std::cmp::Reverse(step.stage), step.release, kep.number));
        Ok(Self {
            from,
            to,
            removed_apis,
            deprecated_apis: kept
                .into_iter()
                .filter(|api| is_on_the_way(api.deprecated_in))
                .collect(),
            all_apis,
            gates: GateChanges::between(&desk.catalog.gates().await?, from, to),
            notes: desk.catalog.notes(from.next(), to).await?,
            steps,
        })
    }

    fn lines(&self, desk: &Desk, part: UpgradePart) -> Vec<Line> {
        let lang = desk.lang;
        let gates = &self.gates;
        let notes = |is_deprecation: bool| {
            let notes = self
                .notes
                .iter()
                .filter(|note| (note.kind == NoteKind::Deprecation) == is_deprecation);
            notes.map(|note| notes::dated_line(lang, note)).collect::<Vec<_>>()
        };
        let keps = |stages: &[Stage]| {
            let steps = self.steps.iter().filter(|(_, step)| stages.contains(&step.stage));
            let label = |step: &Step| {
                Span::Strong(format!("{} {}", lang.stage_label(step.stage), step.release))
            };
            steps
                .map(|(kep, step)| lang.labelled(label(step).into(), linked_name(lang, kep)))
                .collect::<Vec<_>>()
        };
        match part {
            UpgradePart::Apis => apis::lines(desk, &self.all_apis, &self.removed_apis),
            UpgradePart::Gates => [
                lines_by_release(lang, &gates.removed, Lang::gates_removed_in),
                name_lines(lang, &gates.maybe_gone, |names| lang.gates_maybe_gone(names)).collect(),
                lines_by_release(lang, &gates.locked, Lang::gates_locked_in),
            ]
            .concat(),
            UpgradePart::Notes => [notes(false), keps(&[Stage::Removed])].concat(),
            UpgradePart::Defaults => [
                lines_by_release(lang, &gates.switched_on, Lang::defaults_on_in),
                lines_by_release(lang, &gates.switched_off, Lang::defaults_off_in),
                lines_by_release(lang, &gates.new_and_on, Lang::new_and_on_in),
            ]
            .concat(),
            UpgradePart::Deprecations => [
                apis::lines(desk, &self.all_apis, &self.deprecated_apis),
                notes(true),
                keps(&[Stage::Deprecated]),
            ]
            .concat(),
            UpgradePart::Features => keps(&[Stage::Stable, Stage::Beta]),
        }
    }

    fn tally(&self, lang: Lang, part: UpgradePart, lines: &[Line]) -> Line {
        let gates = &self.gates;
        match part {
            UpgradePart::Apis => self.removed_apis.len().into(),
            UpgradePart::Gates => lang.gate_tally(gates.removed.len(), gates.locked.len()),
            UpgradePart::Defaults => {
                lang.default_tally(gates.changed_defaults(), gates.new_and_on.len())
            }
            _ => lines.len().into(),
        }
    }

    /// Names the releases for which an empty list would mean "no data" rather than "nothing".
    fn gap(&self, desk: &Desk, part: UpgradePart) -> Option<Line> {
        let is_covered = |release: &Version| match part {
            UpgradePart::Apis => apis::are_recorded(desk, &self.all_apis, *release),
            UpgradePart::Notes | UpgradePart::Deprecations => {
                self.notes.iter().any(|note| note.release == *release)
            }
            _ => true,
        };
        let missing: Vec<Version> =
            self.from.next().through(self.to).filter(|it| !is_covered(it)).collect();
        let runs = missing.chunk_by(|a, b| a.next() == *b).filter_map(|run| match run {
            [first, .., last] => Some(spans![*first, "–", *last]),
            _ => run.first().copied().map(Line::from),
        });
        (!missing.is_empty()).then(|| desk.lang.no_data_for(desk.lang.enumerate(runs)))
    }

    fn to_json(&self, lang: Lang) -> Value {
        let gates = &self.gates;
        let named = |list: &[(Version, String)]| -> Value {
            list.iter().map(|(release, name)| json!({"name": name, "release": release})).collect()
        };
        let defaults = [(&gates.switched_on, true), (&gates.switched_off, false)].into_iter().flat_map(|(list, default)| {
            list.iter().map(move |(release, name)| json!({"name": name, "release": release, "default": default}))
        });
        let step = |(kep, step): &(Kep, Step)| json!({"number": kep.number, "stage": step.stage, "release": step.release, "standing": step.standing});
        json!({
            "from": self.from,
            "to": self.to,
            "hops": self.from.next().through(self.to).collect::<Vec<_>>(),
            "removed_apis": self.removed_apis.iter().map(apis::to_json).collect::<Value>(),
            "deprecated_apis": self.deprecated_apis.iter().map(apis::to_json).collect::<Value>(),
            "removed_gates": named(&gates.removed),
            "possibly_removed_gates": gates.maybe_gone,
            "locked_gates": named(&gates.locked),
            "default_changes": defaults.collect::<Value>(),
            "new_gates_on": named(&gates.new_and_on),
            "notes": self.notes.iter().map(|note| notes::to_json(lang, note)).collect::<Value>(),
            "keps": self.steps.iter().map(step).collect::<Value>(),
        })
    }
}
