//! Plain questions about upgrades, support, schedules and a release's contents.

use kepbot_data::{Provider, Version};

use crate::answers::feature::Found;
use crate::desk::Desk;
use crate::parse::{Area, Cue, Query, Question, ReleaseQuery, UpgradePart};

pub(super) fn query(desk: &Desk, question: &Question, found: &Found) -> Option<Query> {
    if question.version_has_an_owner
        && !question.has(Cue::Kubernetes)
        && question.provider.is_none()
        && !found.knows_every_word()
    {
        return None;
    }
    let rest = question.subject_words();
    // In "kubeadm 1.20 to 1.23" the one name is only the tool.
    let tools = usize::from(question.has(Cue::Kubernetes) && question.versions.len() > 1);
    let clues = Clues {
        question,
        version: question.versions.first().map(|version| version.minor),
        rest,
        describes_a_feature: found.is_sure() && rest > tools,
        names_a_feature: found.is_sure() && rest > tools && found.is_named(),
        area: question.sig.clone().or_else(|| found.area().filter(|_| rest > tools)),
    };
    (clues.two_versions().or_else(|| clues.schedule()))
        .or_else(|| clues.support())
        .or_else(|| clues.one_area())
        .or_else(|| clues.one_upgrade())
        .or_else(|| clues.contents(desk))
}

struct Clues<'a> {
    question: &'a Question,
    /// The first that is named.
    version: Option<Version>,
    /// How many words are left when those that ask are taken away.
    rest: usize,
    describes_a_feature: bool,
    names_a_feature: bool,
    area: Option<Area>,
}

impl Clues<'_> {
    fn has(&self, cue: Cue) -> bool {
        self.question.has(cue)
    }

    fn is_about_kubernetes(&self) -> bool {
        let names_it = self.question.provider.is_some() || self.has(Cue::Kubernetes);
        self.version.is_some() || names_it || self.rest <= usize::from(self.has(Cue::Latest))
    }

    fn two_versions(&self) -> Option<Query> {
        let first = self.version?;
        let other = self.question.versions.iter().map(|it| it.minor).find(|it| *it != first)?;
        let has_no_subject = !self.describes_a_feature && self.area.is_none() && self.rest <= 3;
        // "Going to 1.32, we run 1.29" names its target first.
        let (older, newer) = (first.min(other), first.max(other));
        let (from, to) = if self.has(Cue::Downgrade) { (newer, older) } else { (older, newer) };
        (self.has(Cue::Upgrade) && !self.names_a_feature || has_no_subject)
            .then_some(Query::Upgrade { from, to, part: None })
    }

    fn schedule(&self) -> Option<Query> {
        let has_no_subject = !self.describes_a_feature && self.rest <= 3;
        let asks_dates = self.has(Cue::Schedule) && self.is_about_kubernetes() && has_no_subject;
        (asks_dates || self.has(Cue::Next) && self.rest <= 1)
            .then_some(Query::Schedule(self.version))
    }

    fn support(&self) -> Option<Query> {
        let question = self.question;
        // Some features have "patch" in their names, but none is the latest patch.
        let is_a_feature = !self.has(Cue::Latest) && self.describes_a_feature;
        // "Still supported" is also said of features.
        let asks_lifetime = self.has(Cue::Lifetime) && !(is_a_feature && self.names_a_feature)
            || self.has(Cue::StillSupported) && !self.describes_a_feature && self.area.is_none();
        let asks_support = asks_lifetime && self.rest <= 4
            || self.has(Cue::Supported) && self.rest == 0 && !self.has(Cue::FollowUp);
        let says_version = question.text.contains("version") || question.text.contains('版');
        let is_about_versions = self.version.is_some()
            || self.rest <= 1 && !is_a_feature && (says_version || asks_lifetime);
        (asks_support && self.is_about_kubernetes() && is_about_versions).then(|| Query::Support {
            provider: question.provider.unwrap_or(Provider::Upstream),
            version: question.versions.first().copied(),
        })
    }

    fn one_area(&self) -> Option<Query> {
        // "release 1.34 storage" is as good as a command.
        let is_a_command =
            ["release ", "版本 "].iter().any(|it| self.question.text.starts_with(it));
        let asks_otherwise = [Cue::Gate, Cue::Default, Cue::Upgrade].iter().any(|it| self.has(*it));
        let asks_for_a_list = (self.has(Cue::Changes) || is_a_command) && !asks_otherwise;
        (asks_for_a_list && self.version.is_some() && self.area.is_some() && self.rest <= 3)
            .then(|| release(self.question, self.version, self.area.clone()))
    }

    /// What comes with one release, or with its gates, is the upgrade from the release before.
    fn one_upgrade(&self) -> Option<Query> {
        let to = self.version.filter(|_| !self.describes_a_feature && self.rest <= 2)?;
        let lists = self.has(Cue::Contents) && self.rest == 0;
        let part = if lists && self.has(Cue::Default) {
            Some(UpgradePart::Defaults)
        } else {
            (lists && self.has(Cue::Gate) && self.has(Cue::Removal)).then_some(UpgradePart::Gates)
        };
        (part.is_some() || self.has(Cue::Upgrade)).then_some(Query::Upgrade {
            from: to.previous(),
            to,
            part,
        })
    }

    fn contents(&self, desk: &Desk) -> Option<Query> {
        let (question, sig) = (self.question, self.question.sig.clone());
        if self.describes_a_feature {
            return themed(desk, question).map(|version| release(question, Some(version), None));
        }
        let rest = match &sig {
            Some(Area::Sig(name)) => self.rest.saturating_sub(name.matches('-').count()),
            _ => self.rest,
        };
        let is_about_a_feature = self.has(Cue::Gate)
            || self.has(Cue::Default)
            || self.has(Cue::FollowUp) && !self.has(Cue::Contents);
        let asks_contents =
            !is_about_a_feature && (rest == 0 || self.has(Cue::Contents) && rest <= 2);
        let named = self.version.filter(|_| asks_contents).or_else(|| themed(desk, question));
        let means_the_latest = rest == 0 && (self.has(Cue::Latest) || sig.is_some());
        (named.is_some() || means_the_latest).then(|| release(question, named, sig))
    }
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
