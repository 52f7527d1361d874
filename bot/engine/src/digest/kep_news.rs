//! What a change means for one KEP.

use std::cmp::Reverse;

use kepbot_data::{Kep, KepChange, KepState, KepStatus, Stage, Version};

use crate::answers::linked_name;
use crate::desk::Desk;
use crate::{Lang, Line};

/// Most important first. A KEP is listed once, under the first that applies.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Shipped,
    Halted,
    Slipped,
    New,
    Replanned,
}

pub(super) struct KepNews {
    pub kep: Kep,
    pub kind: Kind,
    /// The furthest stage concerned, since a GA matters more than an alpha.
    pub stage: Option<Stage>,
    details: Vec<Line>,
}

impl KepNews {
    /// `None` where the changes cancel out.
    pub(super) fn of(desk: &Desk, kep: Kep, change: &KepChange) -> Option<Self> {
        let (lang, latest, after) = (desk.lang, desk.latest(), &change.after);
        let Some(before) = &change.before else {
            let first = after
                .milestones
                .iter()
                .filter(|(_, release)| *release > latest)
                .min_by_key(|(_, release)| *release);
            let details =
                first.map(|(stage, release)| lang.planned_in(lang.stage(*stage), *release));
            return Some(Self {
                kep,
                kind: Kind::New,
                stage: None,
                details: details.into_iter().collect(),
            });
        };
        let mut found: Vec<(Kind, Option<Stage>, Line)> = Vec::new();
        // A step of long ago that is only now tied to its KEP is no news.
        let is_recent = |release: Version| release >= latest.previous();
        for (stage, release) in after
            .confirmed
            .iter()
            .filter(|step| is_recent(step.1) && !before.confirmed.contains(step))
        {
            found.push((
                Kind::Shipped,
                Some(*stage),
                lang.shipped_in(lang.stage(*stage), *release),
            ));
        }
        if after.status != before.status {
            found.extend(match (lang.halted(after.status), after.status) {
                (Some(halted), _) => Some((Kind::Halted, None, halted.into())),
                (_, KepStatus::Implementable) => Some((Kind::Replanned, None, lang.now_accepted())),
                (_, KepStatus::Implemented) => {
                    Some((Kind::Replanned, None, lang.now_marked_implemented()))
                }
                _ => Some((Kind::Replanned, None, lang.status_changed())),
            });
        }
        found.extend(plan_changes(lang, before, after));
        found.sort_by_key(|(kind, stage, _)| (*kind, Reverse(*stage)));
        let (kind, stage, _) = *found.first()?;
        Some(Self {
            kep,
            kind,
            stage,
            details: found.into_iter().map(|(_, _, line)| line).take(3).collect(),
        })
    }

    pub(super) fn line(&self, lang: Lang) -> Line {
        let name = linked_name(lang, &self.kep);
        if self.details.is_empty() {
            name
        } else {
            lang.labelled(name, lang.statements(self.details.clone()))
        }
    }
}

fn plan_changes(
    lang: Lang,
    before: &KepState,
    after: &KepState,
) -> Vec<(Kind, Option<Stage>, Line)> {
    let planned = |state: &KepState, stage| {
        state.milestones.iter().filter(|it| it.0 == stage).map(|it| it.1).max()
    };
    let target = after.declared_stage.filter(|_| after.declared_stage != before.declared_stage);
    let change = |stage: Stage| {
        let name = lang.stage(stage);
        let (kind, line) = match (planned(before, stage), planned(after, stage)) {
            // A file that catches up with what has shipped changes no plan.
            (old, Some(new)) if after.confirmed.contains(&(stage, new)) && old != Some(new) => {
                (Kind::Replanned, lang.file_caught_up(name, new))
            }
            (Some(old), Some(new)) if new > old => (Kind::Slipped, lang.slipped(name, old, new)),
            (Some(old), Some(new)) if new < old => {
                (Kind::Replanned, lang.brought_forward(name, old, new))
            }
            (Some(old), None) => (Kind::Slipped, lang.plan_dropped(name, old)),
            (None, Some(new)) => (Kind::Replanned, lang.planned_in(name, new)),
            (_, Some(release)) if target == Some(stage) => {
                (Kind::Replanned, lang.now_aims_for_in(name, release))
            }
            (_, None) if target == Some(stage) => (Kind::Replanned, lang.now_aims_for(name)),
            _ => return None,
        };
        Some((kind, Some(stage), line))
    };
    [Stage::Alpha, Stage::Beta, Stage::Stable, Stage::Deprecated, Stage::Removed]
        .into_iter()
        .filter_map(change)
        .collect()
}
