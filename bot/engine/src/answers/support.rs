//! Whether a release is supported, by upstream or by one provider. The two are never mixed.

use jiff::civil::Date;
use kepbot_data::{Patch, Provider, Support};
use serde::Serialize;
use serde_json::{Value, json};

use crate::desk::Desk;
use crate::memory::Subject;
use crate::parse::AskedVersion;
use crate::{Line, Reply, Result, Span};

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Phase {
    NotReleased,
    Supported,
    Maintenance,
    Extended,
    Ended,
    Unknown,
}

/// `all` are the periods of the same provider.
fn phase(period: &Support, all: &[Support], today: Date) -> Phase {
    let has_passed = |day: Option<Date>| day.is_some_and(|day| day < today);
    match period.end_of_life {
        _ if period.released.is_some_and(|day| day > today) => Phase::NotReleased,
        Some(end) if end >= today && period.maintenance_from.is_some_and(|day| day <= today) => {
            Phase::Maintenance
        }
        Some(end) if end >= today => Phase::Supported,
        Some(_) if period.extended_until.is_some_and(|day| day >= today) => Phase::Extended,
        Some(_) => Phase::Ended,
        // The first releases have no dates, but none outlived its successors.
        None if all.iter().any(|it| it.version > period.version && has_passed(it.end_of_life)) => {
            Phase::Ended
        }
        None => Phase::Unknown,
    }
}

pub(super) async fn answer(
    desk: &mut Desk,
    provider: Provider,
    asked: Option<AskedVersion>,
) -> Result<Reply> {
    let lang = desk.lang;
    let all = desk.catalog.support(provider).await?;
    let mut reply = match asked {
        None => table(desk, provider, &all),
        Some(asked) => match all.iter().find(|period| period.version == asked.minor) {
            Some(period) => card(desk, period, &all, asked.patch),
            None if provider == Provider::Upstream => return Ok(desk.unknown_version(asked.minor)),
            None => {
                let known = lang.enumerate(all.iter().rev().take(8).map(|period| period.version));
                return Ok(Reply::unknown(
                    lang,
                    lang.provider_lacks(provider.name(), asked.minor, known),
                ));
            }
        },
    };
    reply.say((provider != Provider::Upstream).then(|| lang.providers_own_dates(provider.name())));
    reply.say(Span::link(lang.support_source(), provider.url()));
    reply.subject = Some(Subject::Support(provider));
    Ok(reply)
}

pub(super) fn status(desk: &Desk, period: &Support, all: &[Support]) -> Line {
    let lang = desk.lang;
    let name = spans![period.provider.name(), " ", period.version];
    let left = |end| lang.days(desk.days_until(end));
    match (phase(period, all, desk.today()), period.end_of_life, period.extended_until) {
        (Phase::NotReleased, ..) => lang.not_released_yet(name),
        (Phase::Supported, Some(end), _) => lang.supported_until(name, end, left(end)),
        (Phase::Maintenance, Some(end), _) => lang.in_maintenance(name, end, left(end)),
        (Phase::Extended, Some(ended), Some(end)) => {
            lang.in_extended_support(name, ended, end, left(end))
        }
        (Phase::Ended, Some(end), extended) => lang.support_ended(name, extended.unwrap_or(end)),
        (Phase::Ended, None, _) => lang.support_ended_undated(name),
        _ => lang.support_undated(name),
    }
}

fn patches(desk: &Desk, period: &Support) -> Vec<Patch> {
    let out = period.patches.iter().filter(|it| it.date.is_none_or(|date| date <= desk.today()));
    out.map(|it| it.patch).collect()
}

fn latest_patch(desk: &Desk, period: &Support) -> Option<String> {
    patches(desk, period).pop().map(String::from).or_else(|| period.latest_build.clone())
}

fn card(desk: &Desk, period: &Support, all: &[Support], asked: Option<Patch>) -> Reply {
    let lang = desk.lang;
    let mut reply = desk.reply("support", status(desk, period, all));
    let patches = patches(desk, period);
    reply.say(asked.zip(patches.last()).map(|(asked, latest)| {
        match patches.iter().filter(|patch| **patch > asked).count() {
            0 if asked == *latest => lang.patch_is_latest(asked),
            0 => lang.patch_unknown(asked),
            behind => lang.patches_behind(asked, behind, *latest),
        }
    }));
    let end_label =
        if period.extended_until.is_some() { lang.standard_end_label() } else { lang.end_label() };
    let rows = [
        (lang.released_label(), period.released.map(Line::from)),
        (lang.maintenance_label(), period.maintenance_from.map(Line::from)),
        (end_label, period.end_of_life.map(Line::from)),
        (lang.extended_end_label(), period.extended_until.map(Line::from)),
        (lang.latest_patch_label(), latest_patch(desk, period).map(Line::from)),
    ];
    reply.list(rows.into_iter().filter_map(|(label, value)| Some(lang.labelled(label, value?))));
    reply.set_field("support", to_json(desk, period, all));
    reply
}

fn table(desk: &Desk, provider: Provider, all: &[Support]) -> Reply {
    let lang = desk.lang;
    let mut reply = desk.reply("support", lang.support_table(provider.name(), desk.today()));
    let has_ended = |period: &&Support| phase(period, all, desk.today()) == Phase::Ended;
    // Every release that is still supported, and the two that ended last.
    let shown = all
        .iter()
        .rev()
        .filter(|it| !has_ended(it))
        .chain(all.iter().rev().filter(has_ended).take(2));
    reply.list(shown.map(|period| {
        Line::join(
            [Some(status(desk, period, all)), latest_patch(desk, period).map(Line::from)],
            " · ",
        )
    }));
    let versions: Value = all.iter().rev().map(|period| to_json(desk, period, all)).collect();
    reply.set_field("support", json!({"provider": provider, "versions": versions}));
    reply.set_field("versions", versions);
    reply
}

pub(super) fn to_json(desk: &Desk, period: &Support, all: &[Support]) -> Value {
    let phase = phase(period, all, desk.today());
    json!({
        "version": period.version,
        "provider": period.provider,
        "end_of_life": period.end_of_life,
        "latest_patch": latest_patch(desk, period),
        "supported": matches!(phase, Phase::Supported | Phase::Maintenance),
        "phase": phase,
        "maintenance_from": period.maintenance_from,
        "extended_until": period.extended_until,
    })
}
