//! Works out what a plain question wants. The order matters: the more specific clue wins.

use kepbot_data::{Provider, Version};

use super::apis;
use super::feature::{self, Found};
use crate::desk::Desk;
use crate::memory::Subject;
use crate::parse::{ApiQuery, Asks, Cue, DigestQuery, KepRef, Probe, Query, Question};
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
            Query::Kep(kep, question.probe())
        };
        return Ok(Intent::Query(query));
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
    if let Some(query) = about_a_release(desk, question, &found) {
        return Ok(Intent::Query(query));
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
    let names_a_topic =
        [Cue::Upgrade, Cue::Lifetime, Cue::Schedule, Cue::Contents, Cue::Api, Cue::Digest];
    if question.subject_words() > 0
        || question.versions.len() > 1
        || names_a_topic.iter().any(|cue| question.has(*cue))
    {
        return None;
    }
    let version = question.versions.first().copied();
    let refers_back = [Cue::FollowUp, Cue::Default, Cue::Why].iter().any(|cue| question.has(*cue))
        || question.stage.is_some()
        || question.text.starts_with("in ");
    if !refers_back {
        return None;
    }
    let minor = version.map(|version| version.minor);
    Some(match subject {
        Subject::Kep { key, .. } if question.has(Cue::Why) => Query::Why(KepRef::Key(key)),
        Subject::Kep { key, asks } => {
            let inherit = |probe: Probe| Probe {
                asks: if probe.asks == Asks::Usable { asks } else { probe.asks },
                ..probe
            };
            Query::Kep(KepRef::Key(key), question.probe().map(inherit))
        }
        Subject::Gate(name) => Query::Gate { name, version },
        Subject::Support(provider) => {
            Query::Support { provider: question.provider.unwrap_or(provider), version }
        }
        Subject::Release { stage, sig } => {
            Query::Release { version: Some(minor?), stage: question.stage.or(stage), sig }
        }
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
    let mut words: Vec<String> = question.latin_words().map(str::to_lowercase).collect();
    let is_prerelease =
        |word: &str| word.split('/').any(|part| apis::is_a_version_name(part) && part.len() > 3);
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

/// Upgrades, support, schedules and a release's contents.
fn about_a_release(desk: &Desk, question: &Question, found: &Found) -> Option<Query> {
    if question.version_has_an_owner
        && !question.has(Cue::Kubernetes)
        && question.provider.is_none()
        && !found.knows_every_word()
    {
        return None;
    }
    let has = |cue| question.has(cue);
    let rest = question.subject_words();
    // In "kubeadm 1.20 to 1.23" the one name is only the tool.
    let names_a_feature =
        found.is_sure() && rest > usize::from(has(Cue::Kubernetes) && question.versions.len() > 1);
    let first = question.versions.first().copied();
    let version = first.map(|version| version.minor);
    let other = question.versions.iter().map(|it| it.minor).find(|it| Some(*it) != version);

    if let (Some(from), Some(to)) = (version, other)
        && (has(Cue::Upgrade) && !(names_a_feature && found.is_named())
            || !names_a_feature && rest <= 3)
    {
        // "Going to 1.32, we run 1.29" names its target first.
        let is_downgrade = ["downgrad", "roll", "降", "回退", "回滚"]
            .iter()
            .any(|it| question.text.to_lowercase().contains(it));
        let (from, to) =
            if is_downgrade { (from.max(to), from.min(to)) } else { (from.min(to), from.max(to)) };
        return Some(Query::Upgrade { from, to, part: None });
    }
    let is_about_kubernetes =
        version.is_some() || question.provider.is_some() || has(Cue::Kubernetes) || rest == 0;
    if has(Cue::Schedule) && is_about_kubernetes && !names_a_feature && rest <= 3
        || has(Cue::Next) && rest <= 1
    {
        return Some(Query::Schedule(version));
    }
    let asks_support = has(Cue::Lifetime) && rest <= 4 && !(names_a_feature && found.is_named())
        || has(Cue::Supported) && rest == 0 && !has(Cue::FollowUp);
    let names_versions = version.is_some()
        || rest <= 1
            && !names_a_feature
            && (question.text.contains("version")
                || question.text.contains('版')
                || has(Cue::Lifetime));
    if asks_support && is_about_kubernetes && names_versions {
        return Some(Query::Support {
            provider: question.provider.unwrap_or(Provider::Upstream),
            version: first,
        });
    }
    if names_a_feature {
        return themed(desk, question).map(|version| release(question, Some(version)));
    }
    if let Some(to) = version.filter(|_| has(Cue::Upgrade) && rest <= 2) {
        return Some(Query::Upgrade { from: to.previous(), to, part: None });
    }
    let sig_words = question.sig.as_ref().map_or(0, |sig| sig.matches('-').count());
    let rest = rest.saturating_sub(sig_words);
    let is_about_a_feature =
        has(Cue::Gate) || has(Cue::Default) || has(Cue::FollowUp) && !has(Cue::Contents);
    let asks_contents = !is_about_a_feature && (rest == 0 || has(Cue::Contents) && rest <= 2);
    let named = version.filter(|_| asks_contents).or_else(|| themed(desk, question));
    (named.is_some() || has(Cue::Latest) && rest == 0).then(|| release(question, named))
}

fn release(question: &Question, version: Option<Version>) -> Query {
    // "How many alpha, beta and GA" asks about all of them.
    let lower = question.text.to_lowercase();
    let names_several = lower.contains("alpha") && lower.contains("beta");
    Query::Release {
        version,
        stage: question.stage.filter(|_| !names_several),
        sig: question.sig.clone(),
    }
}

/// The release whose theme the question names.
fn themed(desk: &Desk, question: &Question) -> Option<Version> {
    let letters = |text: &str| {
        text.to_lowercase().replace(" and ", "").replace(|c: char| !c.is_alphanumeric(), "")
    };
    let text = letters(&question.text);
    let words: Vec<String> = question.latin_words().map(str::to_lowercase).collect();
    let has_theme_word =
        ["theme", "codename", "主题", "代号"].iter().any(|word| text.contains(word));
    let is_named = |name: &str| {
        let spelled = letters(name);
        // "Stability" is also just a word, and "Elli" is inside others.
        let is_ordinary = spelled.ends_with("ility");
        let is_said = if spelled.len() < 8 && spelled.is_ascii() {
            words.contains(&spelled)
        } else {
            text.contains(&spelled)
        };
        is_said && (has_theme_word || !is_ordinary)
    };
    let named = desk.overview.releases.iter().rfind(|release| {
        let theme = release.announcement.as_ref().and_then(|post| post.theme.as_deref());
        let mut names = theme.into_iter().flat_map(|theme| theme.split(['(', ')', ':']));
        names.any(|name| name.trim().len() > 3 && is_named(name))
    });
    let is_about_a_release = has_theme_word
        || question.has(Cue::Contents)
        || question.has(Cue::Status)
        || question.has(Cue::Kubernetes)
        || question.subject_words() <= 2;
    named.filter(|_| is_about_a_release).map(|release| release.version)
}
