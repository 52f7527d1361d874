//! Everything that happens between two releases, part by part.

use kepbot_data::{Kep, Note, NoteKind, RetiredApi, Stage, Standing, Step, Version};
use serde_json::{Value, json};

use super::gates::{GateChanges, lines_by_release, name_lines};
use crate::answers::{apis, linked_name, notes, steps_in};
use crate::desk::Desk;
use crate::overview::Overview;
use crate::parse::UpgradePart;
use crate::{Lang, Line, Result, Span};

pub(super) struct Checklist<'a> {
    from: Version,
    to: Version,
    all_apis: Vec<RetiredApi>,
    pub removed_apis: Vec<RetiredApi>,
    deprecated_apis: Vec<RetiredApi>,
    pub gates: GateChanges,
    notes: Vec<Note>,
    /// Each KEP's furthest step on the way.
    steps: Vec<(&'a Kep, Step)>,
}

impl<'a> Checklist<'a> {
    pub(super) async fn gather(
        desk: &mut Desk,
        overview: &'a Overview,
        from: Version,
        to: Version,
    ) -> Result<Self> {
        let is_on_the_way =
            |release: Option<Version>| release.is_some_and(|it| from < it && it <= to);
        let all_apis = desk.catalog.apis().await?;
        let (removed_apis, kept): (Vec<_>, Vec<_>) =
            all_apis.iter().cloned().partition(|api| is_on_the_way(api.removed_in));
        let mut steps: Vec<(&'a Kep, Step)> = Vec::new();
        for release in from.next().through(to).rev() {
            let keps = overview.keps_in(&mut desk.catalog, release).await?;
            for (kep, step) in steps_in(desk, keps, release).into_iter().rev() {
                // In a release that is not confirmed, only what the code showed is worth listing.
                let is_likely = !desk.is_confirmed(release) && !step.gates.is_empty();
                let is_first = steps.iter().all(|(other, _)| other.number != kep.number);
                steps.extend(
                    ((step.standing == Standing::Shipped || is_likely) && is_first)
                        .then_some((kep, step)),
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
            gates: GateChanges::between(overview.gates(&mut desk.catalog).await?, from, to),
            notes: desk.catalog.notes(from.next(), to).await?,
            steps,
        })
    }

    pub(super) fn lines(&self, desk: &Desk, part: UpgradePart) -> Vec<Line> {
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
            let label = |step: &Step| Span::Strong(lang.step(step.stage, step.release));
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

    pub(super) fn tally(&self, lang: Lang, part: UpgradePart, lines: &[Line]) -> Line {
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
    pub(super) fn gap(&self, desk: &Desk, part: UpgradePart) -> Option<Line> {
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

    pub(super) fn to_json(&self, lang: Lang) -> Value {
        let gates = &self.gates;
        let named = |list: &[(Version, String)]| -> Value {
            list.iter().map(|(release, name)| json!({"name": name, "release": release})).collect()
        };
        let switched = |list: &[(Version, String)], default: bool| -> Vec<Value> {
            let change = |(release, name): &(Version, String)| json!({"name": name, "release": release, "default": default});
            list.iter().map(change).collect()
        };
        let defaults = [switched(&gates.switched_on, true), switched(&gates.switched_off, false)];
        let step = |(kep, step): &(&'a Kep, Step)| {
            json!({
                "number": kep.number,
                "stage": step.stage,
                "release": step.release,
                "standing": step.standing,
            })
        };
        json!({
            "from": self.from,
            "to": self.to,
            "hops": self.from.next().through(self.to).collect::<Vec<_>>(),
            "removed_apis": self.removed_apis.iter().map(apis::to_json).collect::<Value>(),
            "deprecated_apis": self.deprecated_apis.iter().map(apis::to_json).collect::<Value>(),
            "removed_gates": named(&gates.removed),
            "possibly_removed_gates": gates.maybe_gone,
            "locked_gates": named(&gates.locked),
            "default_changes": defaults.concat(),
            "new_gates_on": named(&gates.new_and_on),
            "notes": self.notes.iter().map(|note| notes::to_json(lang, note)).collect::<Value>(),
            "keps": self.steps.iter().map(step).collect::<Value>(),
        })
    }
}
