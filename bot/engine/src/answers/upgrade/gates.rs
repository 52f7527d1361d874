//! What happens to feature gates between two releases.

use std::collections::BTreeMap;

use kepbot_data::{Gate, Version};

use crate::{Lang, Line, Span};

/// Each list is ordered by release, then by name.
#[derive(Default)]
pub(super) struct GateChanges {
    pub removed: Vec<(Version, String)>,
    pub locked: Vec<(Version, String)>,
    /// Gone from the code, though no record says since when.
    pub maybe_gone: Vec<String>,
    pub switched_on: Vec<(Version, String)>,
    pub switched_off: Vec<(Version, String)>,
    pub new_and_on: Vec<(Version, String)>,
}

impl GateChanges {
    /// Only gates that exist at `from` can be in a cluster's flags, so only they can break it.
    pub(super) fn between(gates: &[Gate], from: Version, to: Version) -> Self {
        let mut changes = Self::default();
        for gate in gates {
            let entry = |release| (release, gate.name.clone());
            let on_the_way =
                || gate.phases.iter().filter(|phase| from < phase.from && phase.from <= to);
            let last = gate.at(to).or_else(|| on_the_way().next_back().copied());
            // The release from which the final default held without a break.
            let settled = || {
                on_the_way()
                    .rev()
                    .take_while(|it| it.default == last.and_then(|it| it.default))
                    .last()
            };
            let Some(before) = gate.at(from) else {
                let is_on = gate.at(to).is_some_and(|phase| phase.default == Some(true));
                changes
                    .new_and_on
                    .extend(settled().filter(|_| is_on).map(|phase| entry(phase.from)));
                continue;
            };
            if let (Some(was), Some(phase)) = (before.default, settled()) {
                match phase.default {
                    Some(true) if !was => changes.switched_on.push(entry(phase.from)),
                    Some(false) if was => changes.switched_off.push(entry(phase.from)),
                    _ => {}
                }
            }
            if let Some(removed) = gate.removed_in.filter(|removed| *removed <= to) {
                changes.removed.push(entry(removed));
                continue;
            }
            let lock = on_the_way().find(|phase| phase.locked == Some(true));
            changes.locked.extend(
                lock.filter(|_| before.locked != Some(true)).map(|phase| entry(phase.from)),
            );
            if may_be_gone(gate, to) {
                changes.maybe_gone.push(gate.name.clone());
            }
        }
        let Self { removed, locked, switched_on, switched_off, new_and_on, .. } = &mut changes;
        [removed, locked, switched_on, switched_off, new_and_on]
            .into_iter()
            .for_each(|list| list.sort());
        changes
    }

    pub(super) fn changed_defaults(&self) -> usize {
        self.switched_on.len() + self.switched_off.len()
    }
}

/// Kubernetes keeps a finished gate for three releases, so that older ones can be emulated.
pub(in crate::answers) fn may_be_gone(gate: &Gate, version: Version) -> bool {
    gate.unlisted
        && gate
            .phases
            .last()
            .is_some_and(|last| version.minor() >= last.from.minor().saturating_add(3))
}

/// Few enough for a line to fit any page.
const NAMES_PER_LINE: usize = 8;

pub(super) fn name_lines<'a>(
    lang: Lang,
    names: &'a [String],
    say: impl Fn(Line) -> Line + 'a,
) -> impl Iterator<Item = Line> + 'a {
    names.chunks(NAMES_PER_LINE).map(move |names| say(lang.enumerate(names.iter().map(Span::code))))
}

pub(super) fn lines_by_release(
    lang: Lang,
    gates: &[(Version, String)],
    say: fn(Lang, Version, Line) -> Line,
) -> Vec<Line> {
    let mut by_release: BTreeMap<Version, Vec<String>> = BTreeMap::new();
    for (release, name) in gates {
        by_release.entry(*release).or_default().push(name.clone());
    }
    let lines = by_release.iter().flat_map(|(release, names)| {
        name_lines(lang, names, move |names| say(lang, *release, names))
    });
    lines.collect()
}
