//! Plain questions about upgrades, support, schedules and a release's contents.

use kepbot_data::{Provider, Version};

use crate::answers::feature::Found;
use crate::desk::Desk;
use crate::parse::{Area, Cue, Query, Question, ReleaseQuery};

pub(super) fn query(desk: &Desk, question: &Question, found: &Found) -> Option<Query> {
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
    let area = question.sig.clone().or_else(|| found.area());
    // "release 1.34 storage" is as good as a command.
    let is_a_command = ["release ", "版本 "].iter().any(|name| question.text.starts_with(name));
    let asks_for_a_list =
        (has(Cue::Changes) || is_a_command) && !has(Cue::Gate) && !has(Cue::Default);
    if asks_for_a_list && version.is_some() && area.is_some() && rest <= 3 && !has(Cue::Upgrade) {
        return Some(release(question, version, area));
    }
    if names_a_feature {
        return themed(desk, question).map(|version| release(question, Some(version), None));
    }
    if let Some(to) = version.filter(|_| has(Cue::Upgrade) && rest <= 2) {
        return Some(Query::Upgrade { from: to.previous(), to, part: None });
    }
    let rest = match &question.sig {
        Some(Area::Sig(sig)) => rest.saturating_sub(sig.matches('-').count()),
        _ => rest,
    };
    let is_about_a_feature =
        has(Cue::Gate) || has(Cue::Default) || has(Cue::FollowUp) && !has(Cue::Contents);
    let asks_contents = !is_about_a_feature && (rest == 0 || has(Cue::Contents) && rest <= 2);
    let named = version.filter(|_| asks_contents).or_else(|| themed(desk, question));
    (named.is_some() || has(Cue::Latest) && rest == 0)
        .then(|| release(question, named, question.sig.clone()))
}

fn release(question: &Question, version: Option<Version>, area: Option<Area>) -> Query {
    // "How many alpha, beta and GA" asks about all of them.
    let lower = question.text.to_lowercase();
    let names_several = lower.contains("alpha") && lower.contains("beta");
    Query::Release(ReleaseQuery { version, stage: question.stage.filter(|_| !names_several), area })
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
