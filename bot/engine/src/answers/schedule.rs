//! A release cycle's deadlines and the next patch releases, in the asker's time zone.

use kepbot_data::{CalendarEntry, Version};
use serde_json::{Value, json};

use crate::desk::Desk;
use crate::memory::Subject;
use crate::parse::zone_name;
use crate::{Line, Reply, Result, Span};

pub(crate) fn is_ahead(desk: &Desk, entry: &CalendarEntry) -> bool {
    entry.at.map_or(entry.day >= desk.today(), |at| at > desk.now.timestamp())
}

/// The entry's day, or its moment in the desk's time zone, and how far off it is.
pub(crate) fn when(desk: &Desk, entry: &CalendarEntry, names_the_zone: bool) -> Line {
    let lang = desk.lang;
    let local = entry.at.map(|at| at.to_zoned_datetime(desk.now.time_zone().clone()));
    let text = local.as_ref().map_or(entry.day.to_string(), |it| {
        let zone = if names_the_zone { zone_name(it.time_zone()) } else { String::new() };
        format!("{} {zone}", it.strftime("%Y-%m-%d %H:%M")).trim_end().to_owned()
    });
    let distance = match desk.days_until(local.map_or(entry.day, |it| it.date())) {
        _ if !is_ahead(desk, entry) => lang.passed(),
        0 => lang.today(),
        days => lang.in_days(lang.days(days)),
    };
    lang.aside(text.into(), distance)
}

pub(crate) fn what(desk: &Desk, entry: &CalendarEntry) -> Line {
    Line::join(
        [entry.version.map(Line::from), Some(desk.lang.occasion(entry.occasion).into())],
        " ",
    )
}

pub(super) async fn answer(desk: &mut Desk, asked: Option<Version>) -> Result<Reply> {
    let lang = desk.lang;
    let calendar = desk.catalog.calendar().await?;
    let version = asked.unwrap_or(desk.latest().next());
    let cycle: Vec<&CalendarEntry> =
        calendar.iter().filter(|it| it.version == Some(version)).collect();
    let patch_days: Vec<&CalendarEntry> =
        calendar.iter().filter(|it| it.version.is_none() && is_ahead(desk, it)).take(4).collect();
    if asked.is_some() && cycle.is_empty() {
        let mut reply = Reply::unknown(lang, lang.no_cycle(version));
        reply.say(
            desk.release(version)
                .map(|release| super::release::headline(desk, version, Some(release))),
        );
        reply.footer = Some(desk.data_date());
        return Ok(reply);
    }

    let next_of = |entries: &[&CalendarEntry]| {
        let next = entries.iter().find(|entry| is_ahead(desk, entry))?;
        Some(lang.next_up(what(desk, next), when(desk, next, true)))
    };
    let mut reply = desk.reply(
        "schedule",
        match next_of(&cycle) {
            Some(next) => next,
            None if cycle.is_empty() => lang.no_cycle(version),
            None => super::release::headline(desk, version, desk.release(version)),
        },
    );
    let row = |entry: &&CalendarEntry| {
        lang.labelled(lang.occasion(entry.occasion).into(), when(desk, entry, false))
    };
    reply.say(cycle.is_empty().then(|| next_of(&patch_days).unwrap_or(lang.nothing_ahead())));
    reply.section(lang.cycle_heading(version), cycle.iter().map(row));
    reply.section(lang.patch_days(), patch_days.iter().map(row));
    reply.say(patch_days.is_empty().then(|| lang.no_patch_days()));
    reply.say(lang.times_are_in(&zone_name(desk.now.time_zone())));
    let timeline =
        format!("https://github.com/kubernetes/sig-release/tree/master/releases/release-{version}");
    reply.say((!cycle.is_empty()).then(|| Span::link(lang.full_timeline(), timeline)));

    let entry = |entry: &&CalendarEntry| {
        let upcoming = is_ahead(desk, entry);
        json!({"event": entry.occasion, "date": entry.day, "at": entry.at, "upcoming": upcoming})
    };
    let (events, patches): (Value, Value) =
        (cycle.iter().map(entry).collect(), patch_days.iter().map(entry).collect());
    reply.set_field("schedule", json!({"version": version, "events": events, "patches": patches}));
    reply.subject = Some(Subject::Schedule);
    Ok(reply)
}
