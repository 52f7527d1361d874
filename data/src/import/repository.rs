//! The upstream repositories: where each is, and which of its files are read.

use std::fmt;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Repository {
    Website,
    Kubernetes,
    Enhancements,
    SigRelease,
    ReleaseData,
    EndOfLife,
    Pluto,
}

impl Repository {
    /// In the order of import: the gates come first, since later importers look for their names.
    pub fn all() -> impl Iterator<Item = Self> {
        [
            Self::Website,
            Self::Kubernetes,
            Self::Enhancements,
            Self::SigRelease,
            Self::ReleaseData,
            Self::EndOfLife,
            Self::Pluto,
        ]
        .into_iter()
    }

    fn on_github(self) -> (&'static str, &'static str) {
        match self {
            Self::Website => ("kubernetes", "website"),
            Self::Kubernetes => ("kubernetes", "kubernetes"),
            Self::Enhancements => ("kubernetes", "enhancements"),
            Self::SigRelease => ("kubernetes", "sig-release"),
            Self::ReleaseData => ("endoflife-date", "release-data"),
            Self::EndOfLife => ("endoflife-date", "endoflife.date"),
            Self::Pluto => ("FairwindsOps", "pluto"),
        }
    }

    /// Also the name of its checkout in an upstream folder.
    pub fn name(self) -> &'static str {
        self.on_github().1
    }

    pub fn url(self) -> String {
        let (owner, name) = self.on_github();
        format!("https://github.com/{owner}/{name}.git")
    }

    /// The files that the importers read, as patterns for a sparse checkout.
    pub fn patterns(self) -> &'static [&'static str] {
        match self {
            Self::Website => &[
                "/content/en/docs/reference/command-line-tools-reference/feature-gates/*.md",
                "/content/en/docs/reference/using-api/deprecation-guide.md",
                "/content/en/blog/_posts/**/*.md",
                "/content/zh-cn/blog/_posts/**/*.md",
                "/data/releases/*.yaml",
            ],
            Self::Kubernetes => {
                &["/test/compatibility_lifecycle/reference/versioned_feature_list.yaml"]
            }
            Self::Enhancements => &["/keps/**/kep.yaml", "/keps/**/README.md"],
            Self::SigRelease => {
                &["/releases/release-*/README.md", "/releases/**/release-notes-draft.json"]
            }
            Self::ReleaseData => &["/releases/kubernetes.json"],
            Self::EndOfLife => &[
                "/products/*kubernetes*.md",
                "/products/amazon-eks.md",
                "/products/alibaba-ack.md",
            ],
            Self::Pluto => &["/versions.yaml"],
        }
    }
}

impl fmt::Display for Repository {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
