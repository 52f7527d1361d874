//! Works out what a plain question wants. The order matters: the more specific clue wins.

mod releases;
mod theme;

use super::apis;
use super::feature::{self, Found};
use crate::desk::Desk;
use crate::memory::Subject;
use crate::parse::{
    ApiQuery, Asks, Cue, DigestQuery, Focus, KepRef, Probe, Query, Question, ReleaseQuery,
};
use crate::reply::clip;
use crate::{Line, Result, Span};

pub(super) enum Intent {
    /// The question means the same as a command.
    Query(Query),
    Feature(Found),
    Refusal(Line),
}

pub(super) async fn of(
    desk: &mut Desk,
    question: &Question,
    subject: Option<Subject>,
) -> Result<Intent> {
    let lang = desk.lang;
    if let Some(product) =
        question.other_product.as_ref().filter(|_| !question.has(Cue::Kubernetes))
    {
        return Ok(Intent::Refusal(lang.other_product(Span::Text(product.clone()))));
    }
    if let Some(number) = question.kep {
        let kep = KepRef::Number(number);
        let query = if question.has(Cue::Why) {
            Query::Why(kep)
        } else {
            Query::Kep(kep, question.focus())
        };
        return Ok(Intent::Query(query));
    }
    if question.has(Cue::AboutTheBot)
        && question.subject_words() == 0
        && question.versions.is_empty()
    {
        return Ok(Intent::Query(Query::Help));
    }
    if let Some(query) = subject.and_then(|subject| follow_up(question, subject)) {
        return Ok(Intent::Query(query));
    }
    if question.has(Cue::Digest) && question.subject_words() <= 2 && question.versions.is_empty() {
        return Ok(Intent::Query(Query::Digest(DigestQuery::default())));
    }
    if let Some(query) = api(desk, question).await? {
        return Ok(Intent::Query(query));
    }
    let found = feature::find(desk, question).await?;
    let asks_about_versions = question.has_any(&[
        Cue::Lifetime,
        Cue::Ageing,
        Cue::StillSupported,
        Cue::Latest,
        Cue::Changes,
    ]);
    if let Some(product) = question.numbered_name()
        && asks_about_versions
        && question.versions.is_empty()
        && question.subject_words() <= 3
        && !question.has(Cue::Kubernetes)
        && !found.is_named()
    {
        return Ok(Intent::Refusal(lang.other_product(Span::Text(clip(product, 40)))));
    }
    if let Some(query) = releases::query(desk, question, &found) {
        return Ok(Intent::Query(query));
    }
    if let Found::Ranked { ranking, .. } = &found
        && question.has(Cue::SeveralKeps)
        && question.subject_words() <= 2
        && found.area().is_some()
    {
        return Ok(Intent::Query(Query::Search(ranking.subject.clone())));
    }
    let lacks_a_subject = question.subject_words() == 0 && question.has(Cue::Status);
    Ok(if lacks_a_subject && !found.is_sure() {
        Intent::Refusal(lang.which_feature())
    } else {
        Intent::Feature(found)
    })
}

/// A question with no subject of its own keeps the conversation's.
fn follow_up(question: &Question, subject: Subject) -> Option<Query> {
    let names_a_topic = [
        Cue::Upgrade,
        Cue::Lifetime,
        Cue::Ageing,
        Cue::Overview,
        Cue::Schedule,
        Cue::Contents,
        Cue::Api,
        Cue::Digest,
    ];
    if question.subject_words() > 0
        || question.versions.len() > 1
        || question.has_any(&names_a_topic)
    {
        return None;
    }
    let version = question.versions.first().copied();
    let refers_back = question.has_any(&[Cue::FollowUp, Cue::Default, Cue::Why])
        || question.stage.is_some()
        || question.text.starts_with("in ");
    if !refers_back {
        return None;
    }
    let minor = version.map(|version| version.minor);
    Some(match subject {
        Subject::Kep { key, .. } if question.has(Cue::Why) => Query::Why(KepRef::Key(key)),
        Subject::Kep { key, asks } => {
            let focus = match question.focus() {
                Focus::Version(probe) if probe.asks == Asks::Usable => {
                    Focus::Version(Probe { asks, ..probe })
                }
                focus => focus,
            };
            Query::Kep(KepRef::Key(key), focus)
        }
        Subject::Gate(name) => Query::Gate { name, version },
        Subject::Support(provider) => {
            Query::Support { provider: question.provider.unwrap_or(provider), version }
        }
        Subject::Release(before) => Query::Release(ReleaseQuery {
            version: Some(minor?),
            stage: question.stage.or(before.stage),
            ..before
        }),
        Subject::Upgrade { from } => Query::Upgrade { from, to: minor?, part: None },
        Subject::Api(words) => Query::Api(ApiQuery { words, version: Some(minor?) }),
        Subject::Schedule => Query::Schedule(Some(minor?)),
    })
}

async fn api(desk: &mut Desk, question: &Question) -> Result<Option<Query>> {
    let version = question.versions.first().map(|version| version.minor);
    let asks_removal =
        question.has(Cue::Removal) && question.has(Cue::Api) && question.versions.len() < 2;
    if asks_removal && version.is_some() && question.subject_words() <= 1 {
        return Ok(Some(Query::Api(ApiQuery { words: Vec::new(), version })));
    }
    let mut words: Vec<String> =
        question.latin_words().flat_map(apis::parts_of).map(str::to_lowercase).collect();
    let is_prerelease = |word: &str| word.split('/').any(apis::is_a_prerelease);
    if !words.iter().any(|word| is_prerelease(word)) {
        return Ok(None);
    }
    // Only the words that take part, so that a pasted error's file names are not remembered.
    let all = desk.catalog.apis().await?;
    words.retain(|word| {
        is_prerelease(word) || !apis::matching(&all, std::slice::from_ref(word)).is_empty()
    });
    words.dedup();
    let names_more_than_a_version = words.iter().any(|word| !apis::is_a_version_name(word));
    let is_an_error = question.text.contains("no matches for kind");
    let is_known = names_more_than_a_version && !apis::matching(&all, &words).is_empty();
    Ok((is_known || is_an_error).then_some(Query::Api(ApiQuery { words, version })))
}
