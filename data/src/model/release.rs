//! A minor release and what was announced with it.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::Version;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Release {
    pub version: Version,
    /// For a release that is not out, the planned day.
    pub date: Date,
    pub announcement: Option<Announcement>,
    /// Whether the records were taken after the release, and so can confirm what is in it.
    pub confirmed: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Announcement {
    pub url: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub url_zh: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub theme: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub counts: Option<Counts>,
}

/// How many enhancements an announcement says that the release has.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counts {
    pub total: u32,
    pub stable: Option<u32>,
    pub beta: Option<u32>,
    pub alpha: Option<u32>,
}

impl Release {
    pub fn changelog_url(&self) -> String {
        // The repository keeps a changelog per release only from 1.2 on.
        if self.version < Version::from_minor(2) {
            return format!(
                "https://github.com/kubernetes/kubernetes/tree/release-{}",
                self.version
            );
        }
        format!(
            "https://github.com/kubernetes/kubernetes/blob/master/CHANGELOG/CHANGELOG-{}.md",
            self.version
        )
    }
}
