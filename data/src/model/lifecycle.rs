//! What upgrades depend on: APIs that go away, notes to act on, support periods and deadlines.

use jiff::Timestamp;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{Bilingual, KepNumber, Patch, Source, Version};

/// One kind in an API version that is deprecated or gone.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RetiredApi {
    pub api_version: String,
    pub kind: String,
    pub deprecated_in: Option<Version>,
    pub removed_in: Option<Version>,
    pub replacement: Option<String>,
    pub replacement_since: Option<Version>,
    /// Who gives the removal.
    pub source: Source,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum NoteKind {
    Removal,
    Action,
    Deprecation,
}

/// Something to check or do when upgrading to a release.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Note {
    /// Unique within one catalog.
    pub id: u32,
    pub release: Version,
    pub kind: NoteKind,
    pub url: String,
    pub keps: Vec<KepNumber>,
    pub text: NoteText,
    /// What people call its subject, in either language.
    pub terms: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum NoteText {
    Ours(Bilingual),
    /// The release note itself, for one that arrived by `sync`. It must be shown credited.
    Upstream(String),
    Missing,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Provider {
    Upstream,
    Eks,
    Gke,
    Aks,
    Ack,
}

impl Provider {
    pub const ALL: [Self; 5] = [Self::Upstream, Self::Eks, Self::Gke, Self::Aks, Self::Ack];

    pub fn name(self) -> &'static str {
        match self {
            Self::Upstream => "Kubernetes",
            Self::Eks => "EKS",
            Self::Gke => "GKE",
            Self::Aks => "AKS",
            Self::Ack => "ACK",
        }
    }

    /// Its name at endoflife.date.
    pub(crate) fn product(self) -> &'static str {
        match self {
            Self::Upstream => "kubernetes",
            Self::Eks => "amazon-eks",
            Self::Gke => "google-kubernetes-engine",
            Self::Aks => "azure-kubernetes-service",
            Self::Ack => "alibaba-ack",
        }
    }

    pub fn url(self) -> String {
        match self {
            Self::Upstream => "https://kubernetes.io/releases/patch-releases/".to_owned(),
            cloud => format!("https://endoflife.date/{}", cloud.product()),
        }
    }
}

/// How long one provider supports one minor release.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Support {
    pub provider: Provider,
    pub version: Version,
    pub released: Option<Date>,
    /// From this day only critical fixes are made.
    pub maintenance_from: Option<Date>,
    /// The end of standard support.
    pub end_of_life: Option<Date>,
    /// The end of a provider's paid or long-term support.
    pub extended_until: Option<Date>,
    /// A provider's newest build, in its own numbering.
    pub latest_build: Option<String>,
    /// Upstream's patch releases, oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub patches: Vec<PatchRelease>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PatchRelease {
    pub patch: Patch,
    pub date: Option<Date>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Occasion {
    ProductionReadinessFreeze,
    EnhancementsFreeze,
    CodeFreeze,
    TestFreeze,
    DocsFreeze,
    Release,
    CherryPickDeadline,
    PatchReleases,
}

/// A planned date.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct CalendarEntry {
    pub day: Date,
    pub occasion: Occasion,
    /// The release cycle. Patch days serve every supported release, and have none.
    pub version: Option<Version>,
    /// The moment, where the plan gives one.
    pub at: Option<Timestamp>,
}
