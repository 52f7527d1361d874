//! What a release's announcement says, and where the records say otherwise.

use kepbot_data::{Kep, Release, Source, Stage, Standing, Step, Verdict, Version};

use super::STAGES;
use crate::answers::linked_name;
use crate::desk::Desk;
use crate::{Lang, Line};

pub(crate) fn announced_counts(lang: Lang, release: &Release) -> Option<Line> {
    let counts = release.announcement.as_ref()?.counts?;
    let stages = STAGES.into_iter().zip([counts.stable, counts.beta, counts.alpha]);
    let parts =
        stages.filter_map(|(stage, count)| Some(lang.stage_count(count?, lang.stage(stage))));
    Some(lang.announced_counts(counts.total, lang.enumerate(parts)))
}

pub(super) fn recorded_counts(
    lang: Lang,
    release: Option<&Release>,
    steps: &[&(&Kep, Step)],
) -> Option<Line> {
    let announced = release?.announcement.as_ref()?.counts?;
    let count = |stage| {
        steps.iter().filter(|(_, it)| it.stage == stage && it.standing == Standing::Shipped).count()
            as u32
    };
    let ours = [Stage::Stable, Stage::Beta, Stage::Alpha].map(|stage| (stage, count(stage)));
    let differs =
        ours.map(|(_, count)| Some(count)) != [announced.stable, announced.beta, announced.alpha];
    let parts = ours.map(|(stage, count)| lang.stage_count(count, lang.stage(stage)));
    differs.then(|| {
        lang.sentences([lang.recorded_counts(lang.enumerate(parts)), lang.counts_differ()])
    })
}

pub(super) fn differences(
    desk: &Desk,
    keps: &[Kep],
    version: Version,
    is_wanted: impl Fn(Stage) -> bool,
) -> Vec<Line> {
    let lang = desk.lang;
    let announced = |kep: &Kep| {
        let claims = kep
            .claims
            .iter()
            .filter(|it| it.source == Source::Announcement && it.release == version);
        claims.cloned().collect::<Vec<_>>()
    };
    // Early announcements list no KEPs, so their silence says nothing.
    let lists_its_graduations =
        keps.iter().filter(|kep| announced(kep).iter().any(|it| it.stage == Stage::Stable)).count()
            >= 3;
    let mut lines = Vec::new();
    for kep in keps {
        let name = || linked_name(lang, kep);

        for claim in announced(kep).iter().filter(|claim| is_wanted(claim.stage)) {
            let stage = lang.stage(claim.stage);
            let is_wrong = claim.verdict == Verdict::Refuted
                || matches!(claim.verdict, Verdict::AlreadyThere(_))
                    && claim.stage == Stage::Stable;
            lines.extend(is_wrong.then(|| match kep.reached(claim.stage) {
                Some(actual) => lang.announced_but_in(name(), stage, actual.release),
                None => lang.announced_but_not(name(), stage),
            }));
        }
        let is_left_out = kep
            .reached(Stage::Stable)
            .is_some_and(|it| it.release == version && !it.sources.contains(&Source::Announcement));
        lines.extend(
            (is_left_out && lists_its_graduations && is_wanted(Stage::Stable))
                .then(|| lang.not_announced(name())),
        );
    }
    lines
}
