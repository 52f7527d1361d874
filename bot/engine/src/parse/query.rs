//! What can be asked. Commands and plain questions, in either language, end as one of these.

use jiff::civil::Date;
use kepbot_data::{KepNumber, Patch, Provider, Stage, Version};

use super::{Command, Question, SubscriptionWishes};
use crate::Lang;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Query {
    Empty,
    TooLong,
    Help,
    /// A command without the arguments that it needs.
    Usage(Command),
    /// A version that no Kubernetes has had, such as 2.0.
    ImpossibleVersion(String),
    /// Plain words, whose meaning depends on what the catalog holds.
    Question(Box<Question>),
    Kep(KepRef, Focus),
    Why(KepRef),
    Search(String),
    Gate {
        name: String,
        version: Option<AskedVersion>,
    },
    Release(ReleaseQuery),
    Upgrade {
        from: Version,
        to: Version,
        part: Option<UpgradePart>,
    },
    Api(ApiQuery),
    Support {
        provider: Provider,
        version: Option<AskedVersion>,
    },
    Schedule(Option<Version>),
    Check {
        version: Version,
        pasted: String,
    },
    Digest(DigestQuery),
    Manage(Order),
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct ReleaseQuery {
    /// Without one, the latest.
    pub version: Option<Version>,
    pub stage: Option<Stage>,
    pub area: Option<Area>,
}

/// The part of a release that is asked about.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Area {
    Sig(String),
    /// Words to search for.
    Topic(String),
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct DigestQuery {
    /// Without a day, the last week.
    pub since: Option<Date>,
    pub sigs: Vec<String>,
    /// Everything, rather than one screen.
    pub is_whole: bool,
}

/// A command about the conversation rather than about Kubernetes.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Order {
    ShowSettings,
    /// The channel's, or in a direct conversation the person's. `None` follows each question.
    Language(Option<Lang>),
    OwnLanguage(Option<Lang>),
    TimeZone(String),
    Cards(bool),
    /// The error is a word that was not understood.
    Subscribe(Result<SubscriptionWishes, String>),
    Unsubscribe,
    Watch(KepNumber),
    Unwatch(KepNumber),
}

impl Query {
    pub(crate) fn changes_the_channel(&self) -> bool {
        matches!(self, Self::Manage(order) if order.changes_the_channel())
    }
}

impl Order {
    pub(crate) fn changes_the_channel(&self) -> bool {
        matches!(
            self,
            Self::Language(_)
                | Self::TimeZone(_)
                | Self::Cards(_)
                | Self::Subscribe(_)
                | Self::Unsubscribe
        )
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum KepRef {
    Number(KepNumber),
    /// A folder's name, which tells apart KEPs that share a number.
    Key(String),
}

/// A version as it was typed: 1.33, or 1.33.2.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct AskedVersion {
    pub minor: Version,
    pub patch: Option<Patch>,
}

impl AskedVersion {
    pub(crate) fn read(word: &str) -> Option<Self> {
        // Leaves out a provider's suffix, as in v1.30.4-eks-a737599, and the x of 1.30.x.
        let word = word.split(['-', '+']).next()?.trim_end_matches(".x");
        Some(Self { minor: word.parse().ok()?, patch: word.parse().ok() })
    }
}

impl From<AskedVersion> for crate::Line {
    fn from(version: AskedVersion) -> Self {
        version.patch.map_or(version.minor.into(), Into::into)
    }
}

/// What the first line of a KEP's card answers.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Focus {
    Today,
    /// Whether, and since when, it is on by default.
    Default,
    Version(Probe),
}

/// A yes-or-no question about a feature in one version.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Probe {
    pub version: AskedVersion,
    pub asks: Asks,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Asks {
    Usable,
    OnByDefault,
    AtStage(Stage),
    /// Where it stands, with no yes or no.
    State,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct ApiQuery {
    /// Lower-cased words that may be a group, a version, a kind or a short name.
    pub words: Vec<String>,
    pub version: Option<Version>,
}

/// In the order of the checklist: what can break, what changes, what is new.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum UpgradePart {
    Apis,
    Gates,
    Notes,
    Defaults,
    Deprecations,
    Features,
}

impl UpgradePart {
    pub(crate) const ALL: [Self; 6] =
        [Self::Apis, Self::Gates, Self::Notes, Self::Defaults, Self::Deprecations, Self::Features];

    pub(crate) fn name(self, lang: Lang) -> &'static str {
        match self {
            Self::Apis => lang.pick("APIs", "接口"),
            Self::Gates => lang.pick("gates", "门控"),
            Self::Notes => lang.pick("notes", "须知"),
            Self::Defaults => lang.pick("defaults", "默认值"),
            Self::Deprecations => lang.pick("deprecations", "弃用"),
            Self::Features => lang.pick("features", "新特性"),
        }
    }
}
