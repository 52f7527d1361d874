//! The weekly summary: what happened, most important first, and what is coming.

mod alerts;
mod due;
mod kep_news;
mod news;
mod subscribe;
mod terms;
mod watch;

use jiff::civil::Date;
use jiff::{SignedDuration, Timestamp};
use kepbot_data::{Change, Provider};
use kepbot_storage::{Changes, RecordedChange, SourceState};
use news::News;
use serde_json::{Value, json};
pub(crate) use subscribe::{describe_channel, subscribe, unsubscribe};
pub(crate) use watch::{unwatch, watch};

use crate::answers::{is_ahead, what, when};
use crate::desk::Desk;
use crate::parse::{Command, DigestQuery};
use crate::{Line, Reply, Result};

const WEEK: SignedDuration = SignedDuration::from_hours(7 * 24);

/// What a summary covers.
struct Scope<'a> {
    since: Timestamp,
    sigs: &'a [String],
    /// Everything, rather than one screen.
    is_whole: bool,
}

pub(crate) async fn preview(desk: &mut Desk, query: &DigestQuery) -> Result<Reply> {
    let start_of = |day: Date| {
        day.to_zoned_datetime(desk.now.time_zone().clone()).map(|it| it.timestamp()).ok()
    };
    let now = desk.now.timestamp();
    let since = query.since.and_then(start_of).unwrap_or(now.saturating_sub(WEEK).unwrap_or(now));
    let tomorrow = desk.today().tomorrow().ok().and_then(start_of).unwrap_or(now);
    let recorded = desk.catalog.changes(Changes::Between(since, tomorrow)).await?;
    summary(
        desk,
        recorded,
        &Scope { since, sigs: &query.sigs, is_whole: query.is_whole || !desk.is_chat },
    )
    .await
}

/// What one sync found.
pub(crate) async fn after_a_sync(desk: &mut Desk, changes: Vec<Change>) -> Result<Reply> {
    let news = News::sort(desk, changes, &[]).await?;
    let lang = desk.lang;
    let mut reply = desk.reply(
        "changes",
        news.tally(lang).map_or(lang.nothing_changed(), |it| lang.sync_found(it)),
    );
    news.write(desk, &mut reply, true);
    Ok(reply)
}

/// A reply as the outbox keeps it.
fn post_body(reply: Reply) -> Result<String> {
    Ok(serde_json::to_string(&reply.page(1))?)
}

async fn summary(
    desk: &mut Desk,
    recorded: Vec<RecordedChange>,
    scope: &Scope<'_>,
) -> Result<Reply> {
    let changes = recorded.into_iter().map(|it| it.change).collect();
    let sources = desk.catalog.source_states().await?;
    let lang = desk.lang;
    let (since, until) = (desk.now.time_zone().to_datetime(scope.since).date(), desk.today());
    let news = News::sort(desk, changes, scope.sigs).await?;
    let coming = coming(desk).await?;
    let trouble = trouble(desk, &sources, scope.since);
    let period = lang.period(since, until);

    let mut reply = match (news.tally(lang), trouble) {
        (Some(tally), trouble) => {
            let mut reply = desk.reply("digest", lang.digest_heading(period, tally));
            reply.say(trouble);
            let is_cut = news.write(desk, &mut reply, scope.is_whole);
            reply.section(
                lang.coming_up(),
                coming.into_iter().take(if scope.is_whole { usize::MAX } else { 2 }),
            );
            let command = [lang.pick("all", "全部").to_owned(), since.to_string()]
                .into_iter()
                .chain(scope.sigs.iter().cloned());
            let command = lang.command(Command::Digest, command.collect::<Vec<_>>().join(" "));
            if is_cut {
                reply.offer(lang.all_of_it(), &command);
            }
            reply.set_command(command);
            reply
        }
        // Two lines, either way.
        (None, trouble) => {
            let headline = trouble
                .map_or(lang.quiet_week(period.clone()), |it| lang.digest_heading(period, it));
            let mut reply = Reply::new("digest", lang, headline);
            reply.say(
                coming
                    .into_iter()
                    .next()
                    .map_or(desk.data_date(), |next| lang.labelled(lang.coming_up(), next)),
            );
            reply
        }
    };
    let numbers = |keps: &[kepbot_data::KepNumber]| {
        keps.iter().map(|number| json!({"number": number})).collect::<Value>()
    };
    let (new, changed) = news.kep_numbers();
    let fields = json!({
        "since": since,
        "until": until,
        "new_keps": numbers(&new),
        "changed_keps": numbers(&changed),
    });
    reply.set_field("digest", fields);
    Ok(reply)
}

/// Why "no news" cannot be trusted, if it cannot.
fn trouble(desk: &Desk, sources: &[SourceState], since: Timestamp) -> Option<Line> {
    let lang = desk.lang;
    let last_good =
        sources.iter().filter_map(|state| state.last_good.as_ref()).map(|good| good.at).max();
    if last_good.is_none_or(|at| at < since) {
        let day = last_good
            .map_or(desk.overview.edition.as_of, |at| desk.now.time_zone().to_datetime(at).date());
        return Some(lang.not_refreshed_since(day));
    }
    let failed: Vec<&str> =
        sources.iter().filter(|it| it.failure.is_some()).map(|it| it.repository.name()).collect();
    (!failed.is_empty()).then(|| lang.could_not_refresh(lang.enumerate(failed)))
}

/// Deadlines of the next two weeks, and ends of support of the next six, soonest first.
async fn coming(desk: &mut Desk) -> Result<Vec<Line>> {
    let lang = desk.lang;
    let calendar = desk.catalog.calendar().await?;
    let periods = desk.catalog.support(Provider::Upstream).await?;
    let deadlines =
        (calendar.iter().filter(|entry| is_ahead(desk, entry) && desk.days_until(entry.day) <= 14))
            .map(|entry| (entry.day, lang.labelled(what(desk, entry), when(desk, entry, true))));
    let ends = periods.iter().filter_map(|period| {
        let end = period.end_of_life.filter(|end| (0..=42).contains(&desk.days_until(*end)))?;
        Some((end, lang.support_ends_soon(period.version, end, lang.days(desk.days_until(end)))))
    });
    let mut coming: Vec<(Date, Line)> = deadlines.chain(ends).collect();
    coming.sort_by_key(|(day, _)| *day);
    Ok(coming.into_iter().map(|(_, line)| line).collect())
}
