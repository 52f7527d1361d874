//! What every answer is written from: one snapshot of the catalog, a language and a moment.

use std::sync::Arc;

use jiff::ZonedDateTime;
use jiff::civil::Date;
use kepbot_data::{Gate, Kep, Release, Version};
use kepbot_storage::CatalogReader;

use crate::overview::Overview;
use crate::search::{self, Atom, Hit, Ranking, Target};
use crate::{Lang, Line, Reply, Result, Span};

pub(crate) struct Desk {
    pub catalog: CatalogReader,
    pub overview: Arc<Overview>,
    pub lang: Lang,
    /// In the asker's time zone.
    pub now: ZonedDateTime,
    /// A chat gets summaries where a terminal gets everything.
    pub is_chat: bool,
}

impl Desk {
    /// Patches come monthly, so older data has certainly missed something.
    const OLD_AFTER_DAYS: i32 = 45;

    pub(crate) fn today(&self) -> Date {
        self.now.date()
    }

    /// Negative for a day that has passed.
    pub(crate) fn days_until(&self, day: Date) -> i32 {
        (day - self.today()).get_days()
    }

    pub(crate) fn release(&self, version: Version) -> Option<&Release> {
        self.overview.releases.iter().find(|release| release.version == version)
    }

    /// The newest release that is out.
    pub(crate) fn latest(&self) -> Version {
        let out = self.overview.releases.iter().rfind(|release| release.date <= self.today());
        out.map_or(Version::from_minor(0), |release| release.version)
    }

    pub(crate) fn is_confirmed(&self, version: Version) -> bool {
        version <= self.latest() && self.release(version).is_some_and(|release| release.confirmed)
    }

    /// The warning that belongs to anything said of a release that the records cannot confirm.
    pub(crate) fn caveat(&self, version: Version) -> Option<Line> {
        if version > self.latest() {
            return Some(self.lang.release_not_out(version));
        }
        (!self.is_confirmed(version)).then(|| self.lang.provisional_release(version))
    }

    /// The reply to a version that the catalog lacks, if it lacks this one.
    pub(crate) fn refuse_unknown(&self, version: Version) -> Option<Reply> {
        self.release(version).is_none().then(|| self.unknown_version(version))
    }

    pub(crate) fn unknown_version(&self, version: impl std::fmt::Display) -> Reply {
        let known = |release: Option<&Release>| release.map_or(self.latest(), |it| it.version);
        let (first, last) =
            (known(self.overview.releases.first()), known(self.overview.releases.last()));
        let version = Span::Text(crate::reply::clip(&version.to_string(), 20));
        let mut reply = Reply::unknown(self.lang, self.lang.unknown_version(version, first, last));
        reply.offer(
            format!("Kubernetes {last}"),
            self.lang.command(crate::parse::Command::Release, last),
        );
        reply.footer = Some(self.data_date());
        reply
    }

    /// A link to a release's announcement in the reader's language, or else to its changelog.
    pub(crate) fn release_link(&self, release: &Release) -> Span {
        let lang = self.lang;
        match &release.announcement {
            Some(post) => match post.url_zh.as_ref().filter(|_| lang == Lang::Zh) {
                Some(translation) => Span::link(lang.announcement(), translation),
                None => Span::link(lang.announcement_in_english(), &post.url),
            },
            None => Span::link(lang.changelog(), release.changelog_url()),
        }
    }

    /// A reply that rests on the catalog, and so shows the catalog's date.
    pub(crate) fn reply(&self, kind: &str, headline: impl Into<Line>) -> Reply {
        let mut reply = Reply::new(kind, self.lang, headline);
        reply.footer = Some(self.data_date());
        reply
    }

    pub(crate) fn data_date(&self) -> Line {
        let as_of = self.overview.edition.as_of;
        match -self.days_until(as_of) {
            age if age > Self::OLD_AFTER_DAYS => self.lang.old_data(as_of, self.lang.days(age)),
            _ => self.lang.data_date(as_of),
        }
    }

    pub(crate) async fn gate(&mut self, name: &str) -> Result<Option<Gate>> {
        Ok(self.catalog.gates_named(&[name]).await?.pop())
    }

    pub(crate) async fn gates_of(&mut self, kep: &Kep) -> Result<Vec<Gate>> {
        let names: Vec<&str> = kep.gates.iter().map(|link| link.name.as_str()).collect();
        Ok(self.catalog.gates_named(&names).await?)
    }

    /// The KEP whose stages are this gate's.
    pub(crate) async fn owner_of(&mut self, gate: &Gate) -> Result<Option<Kep>> {
        let Some(number) = gate.keps.first() else { return Ok(None) };
        let owns = |kep: &Kep| kep.gates.iter().any(|link| link.own && link.name == gate.name);
        Ok(self.catalog.keps_numbered(*number).await?.into_iter().find(owns))
    }

    /// The best matches.
    pub(crate) async fn search(&mut self, atoms: &[Atom]) -> Result<Ranking> {
        const CANDIDATES: u32 = 40;
        search::search(&mut self.catalog, atoms, self.overview.edition.documents, CANDIDATES).await
    }

    /// Everything that has all of these words.
    pub(crate) async fn all_about(&mut self, words: &str) -> Result<Vec<Target>> {
        let (atoms, documents) = (search::atoms(words), self.overview.edition.documents);
        let hits = search::search(&mut self.catalog, &atoms, documents, documents).await?.hits;
        Ok(hits
            .into_iter()
            .filter(|hit| hit.coverage >= Hit::WHOLE)
            .map(|hit| hit.target)
            .collect())
    }
}
