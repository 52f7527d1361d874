//! When an API was deprecated and removed, and what to use instead.

mod matching;

use kepbot_data::{RetiredApi, Source, Version};
pub(super) use matching::{is_a_prerelease, is_a_version_name, matching, parts_of};
use serde_json::{Value, json};

use crate::desk::Desk;
use crate::memory::Subject;
use crate::parse::{ApiQuery, Command};
use crate::reply::clip;
use crate::{Line, Reply, Result, Span};

const GUIDE: &str = "docs/reference/using-api/deprecation-guide/";

pub(super) async fn answer(desk: &mut Desk, query: &ApiQuery) -> Result<Reply> {
    if let Some(refusal) = query.version.and_then(|version| desk.refuse_unknown(version)) {
        return Ok(refusal);
    }
    let lang = desk.lang;
    let all = desk.catalog.apis().await?;
    let (mut reply, found) = match query.version {
        Some(version) if query.words.is_empty() => removed_by(desk, &all, version),
        version => {
            let found = matching(&all, &query.words);
            let mut lines = lines(desk, &all, &found).into_iter();
            let (Some(best), Some(first)) = (found.first(), lines.next()) else {
                let asked = Span::code(clip(&query.words.join(" "), 80));
                return Ok(Reply::unknown(lang, lang.unknown_api(asked.into())));
            };
            let verdict = version.map(|version| match best.removed_in {
                Some(removed) if removed <= version => lang.api_gone_in(version),
                _ => lang.api_served_in(version),
            });
            let mut reply =
                desk.reply("api", Line::join([verdict, Some(first)], lang.pick(". ", "。")));
            reply.section(lang.also_matching(), lines);
            (reply, found)
        }
    };
    let credit =
        found.iter().any(|api| api.deprecated_in.is_some()).then(|| lang.deprecations_are_plutos());
    reply.say(Line::join(
        [credit, Some(Span::link(lang.migration_guide(), lang.docs_url(GUIDE)).into())],
        " ",
    ));
    let words = query.words.iter().cloned().chain(query.version.map(String::from));
    reply.set_command(lang.command(Command::Api, words.collect::<Vec<_>>().join(" ")));
    reply.set_field("apis", found.iter().map(to_json).collect());
    reply.subject = Some(Subject::Api(query.words.clone()));
    Ok(reply)
}

/// Whether the records would show a removal in this release, had there been one.
pub(super) fn are_recorded(desk: &Desk, all: &[RetiredApi], version: Version) -> bool {
    desk.is_confirmed(version)
        && all.iter().any(|api| api.removed_in.is_some_and(|it| it <= version))
}

pub(crate) async fn removed_api_lines(desk: &mut Desk, version: Version) -> Result<Vec<Line>> {
    let all = desk.catalog.apis().await?;
    Ok(lines(desk, &all, &removed_in(&all, version)))
}

fn removed_in(all: &[RetiredApi], version: Version) -> Vec<RetiredApi> {
    all.iter().filter(|api| api.removed_in == Some(version)).cloned().collect()
}

fn removed_by(desk: &Desk, all: &[RetiredApi], version: Version) -> (Reply, Vec<RetiredApi>) {
    let lang = desk.lang;
    let found = removed_in(all, version);
    let is_recorded = are_recorded(desk, all, version);
    let mut reply = match (found.is_empty(), is_recorded) {
        (true, true) => desk.reply("api", lang.no_apis_removed_by(version)),
        (true, false) => Reply::unknown(lang, lang.no_api_data(version)),
        (false, _) => desk.reply("api", lang.apis_removed_by(version)),
    };
    reply.list(lines(desk, all, &found));
    reply.say((!is_recorded && !found.is_empty()).then(|| lang.no_api_data(version)));
    (reply, found)
}

/// A line per API version, for all of its kinds that left together.
pub(super) fn lines(desk: &Desk, all: &[RetiredApi], apis: &[RetiredApi]) -> Vec<Line> {
    let lang = desk.lang;
    let fate =
        |api: &RetiredApi| (api.api_version.clone(), api.removed_in, api.replacement.clone());
    let line = |kinds: &[RetiredApi]| {
        let mut shared = kinds.first()?.clone();
        // Of the dates that differ between kinds, only what holds for all of them is said.
        shared.replacement_since = kinds.iter().filter_map(|api| api.replacement_since).max();
        shared.deprecated_in = shared
            .deprecated_in
            .filter(|_| kinds.iter().all(|it| it.deprecated_in == shared.deprecated_in));
        let name = spans![
            Span::code(&shared.api_version),
            " ",
            lang.enumerate(kinds.iter().map(|api| &api.kind))
        ];
        Some(lang.labelled(name, fate_of(desk, all, &shared)))
    };
    apis.chunk_by(|a, b| fate(a) == fate(b)).filter_map(line).collect()
}

pub(super) fn fate_of(desk: &Desk, all: &[RetiredApi], api: &RetiredApi) -> Line {
    let lang = desk.lang;
    let removal = match api.removed_in {
        Some(release) if desk.is_confirmed(release) => lang.api_removed_in(release),
        Some(release) => lang.api_removal_planned(release),
        None => lang.api_no_removal(),
    };
    let removal = match api.source {
        Source::Pluto if api.removed_in.is_some() => lang.aside(removal, lang.only_pluto()),
        Source::Correction => lang.aside(removal, lang.corrected_pluto()),
        _ => removal,
    };
    let dates =
        lang.clauses([api.deprecated_in.map(|it| lang.api_deprecated_in(it)), Some(removal)]);
    lang.statements([dates, replacement(desk, all, api)])
}

fn replacement(desk: &Desk, all: &[RetiredApi], api: &RetiredApi) -> Line {
    let lang = desk.lang;
    let Some(name) = &api.replacement else { return lang.no_replacement() };
    let advice = match api.replacement_since {
        Some(since) => lang.use_since(Span::code(name), since),
        None => lang.use_instead(Span::code(name)),
    };
    let next = all.iter().find(|other| other.api_version == *name && other.kind == api.kind);
    let gone = next.and_then(|next| next.removed_in).filter(|removed| *removed <= desk.latest());
    let then = next.filter(|_| gone.is_some()).and_then(|next| next.replacement.as_ref());
    lang.clauses([
        Some(advice),
        gone.map(|it| lang.replacement_gone_too(it)),
        then.map(|it| lang.then_use(Span::code(it))),
    ])
}

pub(super) fn to_json(api: &RetiredApi) -> Value {
    json!({
        "api_version": api.api_version,
        "kind": api.kind,
        "deprecated_in": api.deprecated_in,
        "removed_in": api.removed_in,
        "replacement": api.replacement,
        "replacement_since": api.replacement_since,
        "source": api.source,
    })
}
