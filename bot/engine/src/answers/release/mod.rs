//! What is in a release, by our records.

mod announcement;

pub(crate) use announcement::announced_counts;
use announcement::{differences, recorded_counts};
use kepbot_data::{Kep, NoteKind, Release, Source, Stage, Standing, Step, Version};
use kepbot_storage::Articles;
use serde_json::{Value, json};

use super::kep::{linked_name, sig_name};
use super::notes;
use crate::article::further_reading;
use crate::desk::Desk;
use crate::memory::Subject;
use crate::parse::Command;
use crate::reply::clip;
use crate::{Lang, Line, Reply, Result, Span};

/// What readers care about most comes first.
const STAGES: [Stage; 5] =
    [Stage::Stable, Stage::Beta, Stage::Alpha, Stage::Deprecated, Stage::Removed];

/// Each KEP's steps in one release, as they stand today.
pub(crate) fn steps_in<'a>(desk: &Desk, keps: &'a [Kep], version: Version) -> Vec<(&'a Kep, Step)> {
    let steps = keps.iter().flat_map(|kep| kep.history.iter().map(move |step| (kep, step)));
    steps
        .filter(|(_, step)| step.release == version)
        .map(|(kep, step)| (kep, step.on(desk.latest())))
        // What a retired KEP once hoped for is no longer anybody's plan.
        .filter(|(kep, step)| step.standing == Standing::Shipped || !kep.status.is_retired())
        .collect()
}

pub(super) async fn answer(
    desk: &mut Desk,
    version: Option<Version>,
    stage: Option<Stage>,
    sig: Option<String>,
) -> Result<Reply> {
    let lang = desk.lang;
    let version = version.unwrap_or(desk.latest());
    let mut keps = desk.catalog.keps_in(version).await?;
    let release = desk.release(version).cloned();
    if release.is_none() && steps_in(desk, &keps, version).is_empty() {
        return Ok(desk.unknown_version(version));
    }
    if let Some(sig) = &sig {
        keps.retain(|kep| kep.sig.as_ref() == Some(sig));
        if let Some(refusal) = refuse_unknown_sig(desk, sig).await? {
            return Ok(refusal);
        }
    }
    // "Deprecated" is asked for in order to see what goes away.
    let is_wanted = |it: Stage| {
        stage.is_none_or(|wanted| {
            wanted == it || wanted == Stage::Deprecated && it == Stage::Removed
        })
    };
    let mut steps = steps_in(desk, &keps, version);
    steps.retain(|(_, step)| is_wanted(step.stage));
    // Once a release is confirmed, only what shipped belongs in its lists.
    let (held, hopes): (Vec<_>, Vec<_>) = steps
        .iter()
        .partition(|(_, step)| step.standing == Standing::Shipped || !desk.is_confirmed(version));

    let mut reply = desk.reply("release", headline(desk, version, release.as_ref()));
    reply.say(desk.caveat(version));
    reply.say(release.as_ref().and_then(|release| announced_counts(lang, release)));
    reply.say(sig.as_deref().map(|sig| lang.only_sig(sig_name(sig).into())));
    if stage.is_none() && sig.is_none() && desk.is_confirmed(version) {
        reply.say(recorded_counts(lang, release.as_ref(), &held));
    }
    reply.say(release.as_ref().map(|release| links(desk, release)));
    reply.say(further_reading(desk, Articles::OnRelease(version)).await?);

    let section = |reply: &mut Reply, stage: Stage| {
        let entries: Vec<Line> = (held.iter().filter(|(_, step)| step.stage == stage))
            .map(|(kep, step)| match step.standing {
                Standing::Unconfirmed if step.gates.is_empty() => {
                    lang.aside(linked_name(lang, kep), lang.by_kep_yaml_only())
                }
                _ => linked_name(lang, kep),
            })
            .collect();
        reply.section(lang.counted(lang.stage_label(stage).into(), entries.len()), entries);
    };
    let [first, rest @ ..] = STAGES;
    section(&mut reply, first);
    reply.section(lang.differences(), differences(desk, &keps, version, is_wanted));
    rest.into_iter().for_each(|stage| section(&mut reply, stage));

    let mut all_notes = desk.catalog.notes(version, version).await?;
    all_notes.retain(|note| {
        let is_of_the_sig = sig.is_none() || keps.iter().any(|kep| note.keps.contains(&kep.number));
        is_of_the_sig
            && match note.kind {
                NoteKind::Removal => is_wanted(Stage::Removed),
                NoteKind::Deprecation => is_wanted(Stage::Deprecated),
                NoteKind::Action => stage.is_none(),
            }
    });
    reply.section(lang.upgrade_notes(), all_notes.iter().map(|note| notes::line(lang, note)));
    let unannounced =
        hopes.iter().filter(|(_, step)| !step.sources.contains(&Source::Announcement));
    reply.section(
        lang.only_hoped_for(),
        unannounced.map(|(kep, step)| {
            let fate = if step.standing == Standing::Missed {
                lang.did_not_happen()
            } else {
                lang.left_open()
            };
            lang.aside(linked_name(lang, kep), lang.clauses([lang.stage(step.stage).into(), fate]))
        }),
    );
    reply.say((steps.is_empty() && all_notes.is_empty()).then(|| lang.nothing_recorded()));

    let command = |stage: Option<Stage>| {
        let words = [
            Some(version.to_string()),
            stage.map(|it| Lang::En.stage(it).to_lowercase()),
            sig.clone(),
        ];
        lang.command(Command::Release, words.into_iter().flatten().collect::<Vec<_>>().join(" "))
    };
    reply.set_command(command(stage));
    if desk.is_chat && stage.is_none() {
        for stage in [Stage::Beta, Stage::Alpha, Stage::Deprecated] {
            reply.offer(lang.stage_label(stage), command(Some(stage)));
        }
    }
    let mut fields = to_json(version, release.as_ref(), &steps);
    fields["notes"] = all_notes.iter().map(|note| notes::to_json(lang, note)).collect();
    reply.set_field("release", fields);
    reply.subject = Some(Subject::Release { stage, sig });
    Ok(reply)
}

pub(crate) async fn refuse_unknown_sig(desk: &mut Desk, sig: &str) -> Result<Option<Reply>> {
    let (lang, known) = (desk.lang, desk.catalog.sigs().await?);
    let names = lang.enumerate(known.iter().map(Span::code));
    Ok((known.iter().all(|it| it != sig))
        .then(|| Reply::unknown(lang, lang.unknown_sig(Span::code(clip(sig, 40)), names))))
}

pub(crate) fn headline(desk: &Desk, version: Version, release: Option<&Release>) -> Line {
    let lang = desk.lang;
    let theme = release.and_then(|release| release.announcement.as_ref()?.theme.as_deref());
    let name = theme.map_or(spans!["Kubernetes ", version], |theme| lang.themed(version, theme));
    match release {
        Some(release) if release.date <= desk.today() => lang.released_on(name, release.date),
        Some(release) => lang.due_on(name, release.date),
        None => lang.undated_release(name),
    }
}

pub(crate) fn links(desk: &Desk, release: &Release) -> Line {
    let changelog = Span::link(desk.lang.changelog(), release.changelog_url());
    Line::join(
        [release.announcement.as_ref().map(|_| desk.release_link(release)), Some(changelog)],
        " · ",
    )
}

fn to_json(version: Version, release: Option<&Release>, steps: &[(&Kep, Step)]) -> Value {
    let announcement = release.and_then(|release| release.announcement.as_ref());
    let entry = |(kep, step): &(&Kep, Step)| {
        json!({
            "number": kep.number,
            "title": kep.title,
            "sig": kep.sig,
            "stage": step.stage,
            "standing": step.standing,
        })
    };
    let uncounted = json!({"total": null, "stable": null, "beta": null, "alpha": null});
    json!({
        "version": version,
        "date": release.map(|release| release.date),
        "theme": announcement.and_then(|post| post.theme.as_ref()),
        "url": announcement.map(|post| &post.url),
        "announced": announcement.and_then(|post| post.counts).map_or(uncounted, |counts| json!(counts)),
        "keps": steps.iter().map(entry).collect::<Value>(),
    })
}
