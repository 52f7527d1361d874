//! Checks an article against the catalog, and reports by line.

use std::collections::HashSet;

use kepbot_data::outline::{Placement, Reference, placements};
use kepbot_data::{KepNumber, Stage};
use serde_json::{Value, json};

use super::facts::{Facts, release_of};
use super::{Article, prose, stages};
use crate::answers::linked_name;
use crate::severity::Severity;
use crate::{Engine, Line, Reply, Request, Result};

pub(super) struct Finding {
    pub line: usize,
    pub kep: Option<KepNumber>,
    pub severity: Severity,
    pub message: Line,
}

impl Engine {
    /// The reply is in the article's language unless the request has one.
    pub async fn check_article(&self, article: &Article, request: &Request) -> Result<Reply> {
        let mut desk = self.desk_in(request, article.lang).await?;
        let lang = desk.lang;
        let version = match release_of(&mut desk, article.release).await? {
            Ok(version) => version,
            Err(refusal) => return Ok(refusal),
        };
        let facts = Facts::read(&mut desk, version).await?;
        let placed = placements(&article.blocks, version);
        let references: Vec<&Reference> =
            article.blocks.iter().flat_map(|block| &block.references).collect();

        let mut findings: Vec<Finding> =
            references.iter().filter_map(|it| link(&facts, it)).collect();
        findings
            .extend(placed.iter().filter_map(|placement| stages::of_placement(&facts, placement)));
        findings.extend(prose::findings(&facts, &article.blocks));
        findings.extend(left_out(&facts, article, &placed));
        findings.sort_by_key(|finding| (finding.line, finding.kep, finding.severity));
        findings.dedup_by(|a, b| (a.line, &a.message) == (b.line, &b.message));

        let errors = findings.iter().filter(|it| it.severity == Severity::Error).count();
        let (error_count, notes) = (
            lang.many(errors, "error", "错误"),
            lang.many(findings.len() - errors, "note", "提示"),
        );
        let mut reply =
            facts.desk.reply("article_check", lang.article_checked(version, error_count, notes));
        reply.say(facts.desk.caveat(version));
        reply.say(placed.is_empty().then(|| lang.no_placements()));
        let line = |it: &Finding| (it.severity, lang.at_line(it.line, it.message.clone()));
        reply.report(lang.errors(), findings.iter().map(line));
        let entry = |it: &Finding| {
            let message = it.message.to_text("");
            json!({"line": it.line, "kep": it.kep, "severity": it.severity, "message": message})
        };
        reply.set_field("version", json!(version));
        reply.set_field("findings", findings.iter().map(entry).collect::<Value>());
        Ok(reply)
    }
}

fn link(facts: &Facts<'_>, reference: &Reference) -> Option<Finding> {
    let lang = facts.desk.lang;
    let named = reference.named?;
    let message = match reference.linked {
        _ if reference.is_broken => lang.link_lacks_number(named),
        Some(linked) if facts.canonical(linked) != facts.canonical(named) => {
            lang.link_differs(named, linked)
        }
        _ => return None,
    };
    Some(Finding { line: reference.line, kep: Some(named), severity: Severity::Error, message })
}

/// Graduations that an article with a list of them does not name anywhere.
fn left_out(facts: &Facts<'_>, article: &Article, placed: &[Placement<'_>]) -> Vec<Finding> {
    let lang = facts.desk.lang;
    let Some(first) =
        placed.iter().filter(|it| it.stage == Stage::Stable).map(|it| it.reference.line).min()
    else {
        return Vec::new();
    };
    // The finding goes to the heading, so that it lands on no line that is right.
    let above = kepbot_data::outline::sections(&article.blocks).filter_map(|(heading, _)| heading);
    let line = above
        .filter(|it| it.line <= first && it.references.is_empty())
        .last()
        .map_or(1, |heading| heading.line);
    let references = article.blocks.iter().flat_map(|block| &block.references);
    let named: HashSet<KepNumber> = references
        .flat_map(|it| [it.named, it.linked])
        .flatten()
        .map(|it| facts.canonical(it))
        .collect();
    let graduated = facts
        .keps
        .iter()
        .filter(|(number, kep)| **number == kep.number && kep.filed_under.is_none())
        .filter_map(|(_, kep)| {
            let step = kep
                .shipped()
                .find(|it| (it.stage, it.release) == (Stage::Stable, facts.version))?;
            let is_named_by_gate = step
                .gates
                .iter()
                .any(|gate| article.blocks.iter().any(|block| block.text.contains(gate)));
            (!named.contains(&kep.number) && !is_named_by_gate).then(|| Finding {
                line,
                kep: Some(kep.number),
                severity: Severity::Note,
                message: lang.graduation_left_out(
                    linked_name(lang, kep),
                    facts.version,
                    stages::sources(lang, step),
                ),
            })
        });
    graduated.collect()
}
