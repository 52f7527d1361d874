//! What is in a release, by our records.

mod announcement;
mod contents;

pub(crate) use announcement::announced_counts;
use announcement::{differences, recorded_counts};
use contents::{Contents, NewDefault};
use kepbot_data::{Kep, NoteKind, Release, Source, Stage, Standing, Step, Version};
use kepbot_storage::Articles;
use serde_json::{Value, json};

use super::kep::{linked_name, sig_name};
use super::notes;
use crate::article::further_reading;
use crate::desk::Desk;
use crate::memory::Subject;
use crate::parse::{Area, Command, ReleaseQuery};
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

pub(super) async fn answer(desk: &mut Desk, query: ReleaseQuery) -> Result<Reply> {
    let (lang, stage, area) = (desk.lang, query.stage, query.area.as_ref());
    let version = query.version.unwrap_or(desk.latest());
    let mut contents = Contents::of(desk, version).await?;
    let release = desk.release(version).cloned();
    if release.is_none() && steps_in(desk, &contents.keps, version).is_empty() {
        return Ok(desk.unknown_version(version));
    }
    if let Some(area) = area {
        contents.narrow(desk, area).await?;
    }
    // Listing the SIGs reads every KEP, and one with a KEP here is known.
    if let Some(Area::Sig(sig)) = area
        && contents.keps.is_empty()
        && let Some(refusal) = refuse_unknown_sig(desk, sig).await?
    {
        return Ok(refusal);
    }
    let Contents { keps, notes: mut all_notes, mut new_defaults } = contents;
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
    reply.say(match area {
        Some(Area::Sig(sig)) => Some(lang.only_sig(sig_name(sig).into())),
        Some(Area::Topic(words)) => Some(lang.only_topic(Span::code(clip(words, 60)))),
        None => release.as_ref().and_then(|release| announced_counts(lang, release)),
    });
    if stage.is_none() && area.is_none() && desk.is_confirmed(version) {
        reply.say(recorded_counts(lang, release.as_ref(), &held));
    }
    reply.say(release.as_ref().map(|release| links(desk, release)));
    reply.say(further_reading(desk, Articles::OnRelease(version)).await?);

    let section = |reply: &mut Reply, stage: Stage| {
        let at_the_stage = held.iter().filter(|(_, step)| step.stage == stage);
        let entries: Vec<Line> =
            at_the_stage.map(|(kep, step)| step_line(lang, kep, step)).collect();
        reply.section(lang.counted(lang.stage_label(stage).into(), entries.len()), entries);
    };
    let [first, rest @ ..] = STAGES;
    section(&mut reply, first);
    reply.section(lang.differences(), differences(desk, &keps, version, is_wanted));
    rest.into_iter().for_each(|stage| section(&mut reply, stage));

    new_defaults.retain(|it| is_wanted(it.phase.stage));
    reply.section(lang.new_defaults(), new_defaults.iter().map(|it| default_line(lang, it)));
    all_notes.retain(|note| match note.kind {
        NoteKind::Removal => is_wanted(Stage::Removed),
        NoteKind::Deprecation => is_wanted(Stage::Deprecated),
        NoteKind::Action => stage.is_none(),
    });
    reply.section(lang.upgrade_notes(), all_notes.iter().map(|note| notes::line(lang, note)));
    let unannounced = hopes.iter().filter(|(_, it)| !it.sources.contains(&Source::Announcement));
    reply.section(lang.only_hoped_for(), unannounced.map(|(kep, step)| hope_line(lang, kep, step)));
    let is_empty = steps.is_empty() && all_notes.is_empty() && new_defaults.is_empty();
    reply.say(is_empty.then(|| lang.nothing_recorded()));

    reply.set_command(command(lang, version, stage, area));
    if area.is_some() {
        reply.offer(lang.all_of_it(), command(lang, version, stage, None));
    } else if desk.is_chat && stage.is_none() {
        for stage in [Stage::Beta, Stage::Alpha, Stage::Deprecated] {
            reply.offer(lang.stage_label(stage), command(lang, version, Some(stage), None));
        }
    }
    let mut fields = to_json(version, release.as_ref(), &steps);
    fields["notes"] = all_notes.iter().map(|note| notes::to_json(lang, note)).collect();
    let change = |it: &NewDefault| json!({"name": it.gate, "kep": it.kep.number, "default": it.phase.default});
    fields["default_changes"] = new_defaults.iter().map(change).collect();
    reply.set_field("release", fields);
    reply.subject = Some(Subject::Release(query));
    Ok(reply)
}

fn step_line(lang: Lang, kep: &Kep, step: &Step) -> Line {
    match step.standing {
        Standing::Unconfirmed if step.gates.is_empty() => {
            lang.aside(linked_name(lang, kep), lang.by_kep_yaml_only())
        }
        _ => linked_name(lang, kep),
    }
}

fn default_line(lang: Lang, NewDefault { kep, gate, phase }: &NewDefault) -> Line {
    let state = lang.default_state(phase.default);
    lang.labelled(linked_name(lang, kep), spans![Span::code(gate), " ", state])
}

fn hope_line(lang: Lang, kep: &Kep, step: &Step) -> Line {
    let fate =
        if step.standing == Standing::Missed { lang.did_not_happen() } else { lang.left_open() };
    lang.aside(linked_name(lang, kep), lang.clauses([lang.stage(step.stage).into(), fate]))
}

fn command(lang: Lang, version: Version, stage: Option<Stage>, area: Option<&Area>) -> String {
    let area = area.map(|area| match area {
        Area::Sig(sig) => sig.clone(),
        Area::Topic(words) => format!("{} {}", lang.pick("about", "关于"), clip(words, 60)),
    });
    let words =
        [Some(version.to_string()), stage.map(|it| Lang::En.stage(it).to_lowercase()), area];
    lang.command(Command::Release, words.into_iter().flatten().collect::<Vec<_>>().join(" "))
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
