//! Checks an article against the catalog, and reports by line.

use std::collections::{HashMap, HashSet};

use kepbot_data::outline::{Placement, Reference, placements};
use kepbot_data::{Gate, Kep, KepNumber, Stage, Standing, Version};
use serde_json::{Value, json};

use super::{Article, prose, stages};
use crate::answers::linked_name;
use crate::desk::Desk;
use crate::{Engine, Line, Outcome, Reply, Request, Result};

pub(super) struct Finding {
    pub line: usize,
    pub kep: Option<KepNumber>,
    pub is_error: bool,
    pub message: Line,
}

/// The whole catalog's KEPs and gates, since an article may name any of them many times.
pub(super) struct Facts<'a> {
    pub desk: &'a Desk,
    pub version: Version,
    pub keps: HashMap<KepNumber, Kep>,
    pub gates: HashMap<String, Gate>,
}

impl<'a> Facts<'a> {
    pub(super) async fn read(desk: &'a mut Desk, version: Version) -> Result<Self> {
        let mut all = desk.catalog.keps().await?;
        // Of two KEPs with one number, the one that is still alive is put in last.
        all.sort_by_key(|kep| !kep.status.is_retired());
        let mut keps: HashMap<KepNumber, Kep> =
            all.iter().filter_map(|it| Some((it.other_number?, it.clone()))).collect();
        keps.extend(all.into_iter().map(|kep| (kep.number, kep)));
        let gates =
            desk.catalog.gates().await?.into_iter().map(|gate| (gate.name.clone(), gate)).collect();
        Ok(Self { desk, version, keps, gates })
    }

    /// The number of a KEP's folder, for one that goes by two.
    pub(super) fn canonical(&self, number: KepNumber) -> KepNumber {
        self.keps.get(&number).map_or(number, |kep| kep.filed_under.unwrap_or(kep.number))
    }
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
        findings.sort_by_key(|finding| (finding.line, finding.kep, !finding.is_error));
        findings.dedup_by(|a, b| (a.line, &a.message) == (b.line, &b.message));

        let errors = findings.iter().filter(|finding| finding.is_error).count();
        let (error_count, notes) = (
            lang.many(errors, "error", "错误"),
            lang.many(findings.len() - errors, "note", "提示"),
        );
        let mut reply =
            facts.desk.reply("article_check", lang.article_checked(version, error_count, notes));
        reply.outcome = if errors > 0 { Outcome::Problems } else { Outcome::Answered };
        reply.say(facts.desk.caveat(version));
        reply.say(placed.is_empty().then(|| lang.no_placements()));
        for (heading, is_error) in [(lang.errors(), true), (lang.remarks(), false)] {
            let matching = findings.iter().filter(|finding| finding.is_error == is_error);
            reply.section(
                heading,
                matching.map(|finding| lang.at_line(finding.line, finding.message.clone())),
            );
        }
        let entry = |finding: &Finding| {
            let severity = if finding.is_error { "error" } else { "note" };
            json!({"line": finding.line, "kep": finding.kep, "severity": severity, "message": finding.message.to_text("")})
        };
        reply.set_field("version", json!(version));
        reply.set_field("findings", findings.iter().map(entry).collect::<Value>());
        Ok(reply)
    }
}

/// A release that is out or has plans, or else the reply that says why not.
pub(super) async fn release_of(
    desk: &mut Desk,
    version: Option<Version>,
) -> Result<std::result::Result<Version, Reply>> {
    let Some(version) = version else {
        return Ok(Err(Reply::unknown(desk.lang, desk.lang.which_release())));
    };
    let has_plans = !desk.catalog.keps_in(version).await?.is_empty();
    Ok(desk.refuse_unknown(version).filter(|_| !has_plans).map_or(Ok(version), Err))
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
    Some(Finding { line: reference.line, kep: Some(named), is_error: true, message })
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
            let step = kep.history.iter().find(|it| {
                (it.stage, it.release, it.standing)
                    == (Stage::Stable, facts.version, Standing::Shipped)
            })?;
            let is_named_by_gate = step
                .gates
                .iter()
                .any(|gate| article.blocks.iter().any(|block| block.text.contains(gate)));
            (!named.contains(&kep.number) && !is_named_by_gate).then(|| Finding {
                line,
                kep: Some(kep.number),
                is_error: false,
                message: lang.graduation_left_out(
                    linked_name(lang, kep),
                    facts.version,
                    stages::sources(lang, step),
                ),
            })
        });
    graduated.collect()
}
