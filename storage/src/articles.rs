//! Imported articles: further reading, and more names to search for.

use std::collections::BTreeSet;

use kepbot_data::{KepNumber, Version};
use serde_json::json;

use crate::error::During;
use crate::{CatalogReader, Result, Store};

const READING: &str = "reading articles";
/// The search index holds the articles' names, so a change to them leaves the catalog to be reloaded.
const OUTDATE_CATALOG: &str = "UPDATE catalog_edition SET fingerprint = ''";

#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Article {
    pub id: i64,
    pub release: Version,
    pub title: String,
    pub url: Option<String>,
}

/// Which articles to read.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Articles {
    All,
    OnRelease(Version),
    OnKep(KepNumber),
}

/// Each KEP, with what an article calls it or else an empty name.
pub type KepNames = BTreeSet<(KepNumber, String)>;

impl Store {
    /// An article is known by its release and title. Importing it again replaces it.
    pub async fn import_article(
        &self,
        release: Version,
        title: &str,
        url: Option<&str>,
        keps: &KepNames,
    ) -> Result<i64> {
        let write = async {
            let mut transaction = self.begin_writing().await?;
            let sql = "INSERT INTO articles (minor, title, url) VALUES (?1, ?2, ?3)
                       ON CONFLICT DO UPDATE SET url = coalesce(?3, url) RETURNING id";
            let query = sqlx::query_scalar(sql).bind(release.minor()).bind(title).bind(url);
            let id: i64 = query.fetch_one(&mut *transaction).await?;
            sqlx::query("DELETE FROM article_keps WHERE article = ?")
                .bind(id)
                .execute(&mut *transaction)
                .await?;
            let query = sqlx::query(
                "INSERT INTO article_keps SELECT value ->> 0, ?, value ->> 1 FROM json_each(?)",
            );
            query.bind(id).bind(json!(keps).to_string()).execute(&mut *transaction).await?;
            sqlx::query(OUTDATE_CATALOG).execute(&mut *transaction).await?;
            transaction.commit().await.map(|()| id)
        };
        write.await.during("importing an article", &self.path)
    }

    /// Whether there was such an article.
    pub async fn remove_article(&self, id: i64) -> Result<bool> {
        let write = async {
            let mut transaction = self.begin_writing().await?;
            let removed = sqlx::query("DELETE FROM articles WHERE id = ?")
                .bind(id)
                .execute(&mut *transaction)
                .await?;
            if removed.rows_affected() > 0 {
                sqlx::query(OUTDATE_CATALOG).execute(&mut *transaction).await?;
            }
            transaction.commit().await.map(|()| removed.rows_affected() > 0)
        };
        write.await.during("removing an article", &self.path)
    }
}

impl CatalogReader {
    /// The newest release's first.
    pub async fn articles(&mut self, which: Articles) -> Result<Vec<Article>> {
        macro_rules! select {
            ($condition:literal) => {
                sqlx::query_as(concat!(
                    "SELECT id, minor, title, url FROM articles ",
                    $condition,
                    " ORDER BY minor DESC, id"
                ))
            };
        }
        let query = match which {
            Articles::All => select!(""),
            Articles::OnRelease(release) => select!("WHERE minor = ?").bind(release.minor()),
            Articles::OnKep(kep) => {
                select!("WHERE id IN (SELECT article FROM article_keps WHERE kep = ?)").bind(kep.0)
            }
        };
        let rows = query.fetch_all(&mut *self.snapshot).await.during(READING, &self.path)?;
        Ok(rows
            .into_iter()
            .map(|(id, minor, title, url)| Article {
                id,
                release: Version::from_minor(minor),
                title,
                url,
            })
            .collect())
    }

    /// Those of one article, or of all.
    pub async fn article_names(&mut self, article: Option<i64>) -> Result<KepNames> {
        let query = sqlx::query_as(
            "SELECT kep, name FROM article_keps WHERE article = coalesce(?, article)",
        )
        .bind(article);
        let rows = query.fetch_all(&mut *self.snapshot).await.during(READING, &self.path)?;
        Ok(rows.into_iter().map(|(kep, name)| (KepNumber(kep), name)).collect())
    }
}
