//! Keeps an article as further reading, and its Chinese names as search terms. Never a stage.

use kepbot_data::outline::{BlockKind, Reference};
use kepbot_storage::{Articles, KepNames};
use serde_json::{Value, json};

use super::Article;
use super::facts::{Facts, release_of};
use crate::desk::Desk;
use crate::parse::is_han;
use crate::reply::clip;
use crate::{Engine, Line, Reply, Request, Result, Span, catalog};

impl Engine {
    /// `fallback_title` is for an article without one.
    pub async fn import_article(
        &self,
        article: &Article,
        fallback_title: &str,
        url: Option<&str>,
        request: &Request,
    ) -> Result<Reply> {
        let mut desk = self.desk_in(request, article.lang).await?;
        let lang = desk.lang;
        let version = match release_of(&mut desk, article.release).await? {
            Ok(version) => version,
            Err(refusal) => return Ok(refusal),
        };
        let title = clip(article.title.as_deref().unwrap_or(fallback_title), 120);
        let names = kep_names(&Facts::read(&mut desk, version).await?, article);
        let known = desk
            .catalog
            .articles(Articles::OnRelease(version))
            .await?
            .into_iter()
            .find(|it| it.title == title);
        if let Some(known) = known.filter(|known| url.is_none() || known.url.as_deref() == url)
            && desk.catalog.article_names(Some(known.id)).await? == names
        {
            return Ok(Reply::new(
                "article_import",
                lang,
                lang.already_imported(&title, &known.id.to_string()),
            ));
        }
        drop(desk);
        let id = self.store.import_article(version, &title, url, &names).await?;
        catalog::ensure_loaded(&self.store).await?;
        let keps = names.iter().filter(|(_, name)| name.is_empty()).count();
        Ok(Reply::new(
            "article_import",
            lang,
            lang.imported(&title, &id.to_string(), version, keps, names.len() - keps),
        ))
    }

    pub async fn list_articles(&self, request: &Request) -> Result<Reply> {
        let mut desk = self.desk_for(request).await?;
        let (lang, articles) = (desk.lang, desk.catalog.articles(Articles::All).await?);
        let mut reply =
            Reply::new("articles", lang, lang.counted(lang.imported_articles(), articles.len()));
        reply.list(articles.iter().map(|it| {
            Line::join([it.id.to_string().into(), it.release.into(), titled(it)], " · ")
        }));
        let entry = |it: &kepbot_storage::Article| json!({"id": it.id, "version": it.release, "title": it.title, "url": it.url});
        reply.set_field("articles", articles.iter().map(entry).collect::<Value>());
        Ok(reply)
    }

    pub async fn remove_article(&self, id: i64, request: &Request) -> Result<Reply> {
        let (lang, name) = (self.language_of(request).await, id.to_string());
        if !self.store.remove_article(id).await? {
            return Ok(Reply::unknown(lang, lang.no_such_article(&name)));
        }
        catalog::ensure_loaded(&self.store).await?;
        Ok(Reply::new("article_remove", lang, lang.article_removed(&name)))
    }
}

fn kep_names(facts: &Facts<'_>, article: &Article) -> KepNames {
    let mut names = KepNames::new();
    for block in &article.blocks {
        // A link that contradicts its label would teach a name for the wrong KEP.
        let is_sound =
            |it: &&Reference| it.named.zip(it.linked).is_none_or(|(named, linked)| named == linked);
        for reference in block.references.iter().filter(is_sound) {
            let Some(number) = reference.number().filter(|number| facts.keps.contains_key(number))
            else {
                continue;
            };
            names.insert((facts.canonical(number), String::new()));
            // After a bare number, running text goes on with its sentence and not with a name.
            let is_labelled = reference.linked.is_some() || reference.is_broken;
            let name = reference.name();
            let name = name.split([',', '。', ';', '(']).next().unwrap_or_default().trim();
            let is_a_name =
                name.contains(is_han) && name.chars().count() <= 60 && !name.contains("KEP");
            if is_a_name && (is_labelled || block.kind != BlockKind::Paragraph) {
                names.insert((facts.canonical(number), name.to_owned()));
            }
        }
    }
    names
}

fn titled(article: &kepbot_storage::Article) -> Line {
    article
        .url
        .as_ref()
        .map_or(Line::from(&article.title), |url| Span::link(&article.title, url).into())
}

/// The line of a card that leads to imported articles.
pub(crate) async fn further_reading(desk: &mut Desk, which: Articles) -> Result<Option<Line>> {
    let articles = desk.catalog.articles(which).await?;
    let titles = Line::join(articles.iter().take(2).map(titled), " · ");
    Ok((!articles.is_empty()).then(|| desk.lang.labelled(desk.lang.further_reading(), titles)))
}
