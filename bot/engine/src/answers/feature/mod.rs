//! A feature by what people call it: a card for one clear match, choices for several, and
//! otherwise "I do not know". A wrong card is worse than either of the others.

mod find;

use find::Confidence;
pub(super) use find::{Found, find};
use kepbot_data::{Gate, Kep, Version};
use serde_json::json;

use super::{gate, kep, notes};
use crate::desk::Desk;
use crate::parse::{AskedVersion, Command, Cue, KepRef, Question, normalize};
use crate::reply::clip;
use crate::search::{self, Hit, Target};
use crate::{Block, Reply, Result, Span};

pub(super) async fn answer(desk: &mut Desk, question: &Question, found: Found) -> Result<Reply> {
    let lang = desk.lang;
    let (hits, confidence) =
        match found {
            Found::Gate { gate, typed } => {
                let mut reply = by_gate(desk, question, &gate).await?;
                reply.say(typed.map(|typed| {
                    lang.taken_as(Span::code(clip(&typed, 80)), Span::code(&gate.name))
                }));
                return Ok(reply);
            }
            Found::Ranked { ranking, confidence } => (ranking.hits, confidence),
        };
    let reply = match (confidence, hits.split_first()) {
        (Confidence::Sure, Some((best, others))) => card(desk, question, best, others).await?,
        (Confidence::Unsure | Confidence::Partial, Some((best, _))) => {
            let headline = if confidence == Confidence::Unsure {
                lang.several_fit()
            } else {
                lang.none_fits()
            };
            let version = question.versions.first().copied();
            list(desk, headline, close_to(best, &hits, 0.5), 5, version).await?
        }
        _ => None,
    };
    let mut reply = reply.unwrap_or_else(|| not_understood(desk));
    let version = question.versions.first().filter(|it| desk.release(it.minor).is_some());
    if let (Confidence::Partial | Confidence::Nothing, Some(version)) = (confidence, version) {
        offer_the_release(&mut reply, version.minor);
    }
    Ok(reply)
}

/// A question that names a version and no feature may have been about the release itself.
fn offer_the_release(reply: &mut Reply, version: Version) {
    let lang = reply.lang;
    reply.offer(lang.whats_in_it(), lang.command(Command::Release, version));
    reply.offer(lang.support_source(), lang.command(Command::Support, version));
    reply.offer(lang.whole_checklist(), lang.upgrade_to(version));
}

fn not_understood(desk: &Desk) -> Reply {
    let mut reply = Reply::unknown(desk.lang, desk.lang.not_understood());
    reply.say(desk.lang.what_to_try());
    reply
}

fn close_to<'a>(best: &Hit, hits: &'a [Hit], share: f64) -> &'a [Hit] {
    hits.get(..hits.partition_point(|hit| hit.score >= share * best.score)).unwrap_or_default()
}

/// The card of the gate's own KEP, or the gate's where it has none.
async fn by_gate(desk: &mut Desk, question: &Question, gate: &Gate) -> Result<Reply> {
    if let Some(owner) = desk.owner_of(gate).await? {
        let mut reply = kep::card(desk, &owner, question.focus(), Some(&gate.name)).await?;
        reply.offer(desk.lang.the_gate(), desk.lang.command(Command::Gate, &gate.name));
        return Ok(reply);
    }
    gate::card(desk, gate, question.versions.first().copied()).await
}

async fn card(
    desk: &mut Desk,
    question: &Question,
    best: &Hit,
    others: &[Hit],
) -> Result<Option<Reply>> {
    let lang = desk.lang;
    Ok(match &best.target {
        Target::Kep(key) if question.has(Cue::Why) && question.subject_words() <= 3 => {
            Some(kep::why(desk, &KepRef::Key(key.clone())).await?)
        }
        Target::Kep(key) => {
            let mut reply = kep::card_of(desk, &KepRef::Key(key.clone()), question.focus()).await?;
            let related = keps_among(desk, close_to(best, others, 0.4), 3).await?;
            reply.set_field(
                "related",
                related
                    .iter()
                    .map(|kep| json!({"number": kep.number, "title": kep.title}))
                    .collect(),
            );
            let close = keps_among(desk, close_to(best, others, 0.65), 2).await?;
            let names = lang.enumerate(close.iter().map(|kep| kep::linked_name(lang, kep)));
            reply.say((!close.is_empty()).then(|| lang.related(names)));
            // The notes say what a deprecation means for a cluster, which a card does not.
            let about = notes_among(desk, close_to(best, others, 0.5), 2).await?;
            reply.section(
                lang.upgrade_notes(),
                about.iter().map(|note| notes::dated_line(lang, note)),
            );
            Some(reply)
        }
        Target::Gate(name) => {
            Some(gate::answer(desk, name, question.versions.first().copied()).await?)
        }
        Target::Note(id) => match desk.catalog.note(*id).await? {
            Some(note) => {
                let others = notes_among(desk, close_to(best, others, 0.7), 3).await?;
                Some(notes::answer(desk, &note, &others).await?)
            }
            None => None,
        },
    })
}

/// The `search` command: everything that fits, however unclear the best match.
pub(super) async fn search(desk: &mut Desk, words: &str) -> Result<Reply> {
    let lang = desk.lang;
    let mut hits = desk.search(&search::atoms(&normalize(words))).await?.hits;
    hits.retain(|hit| hit.coverage >= 0.5);
    let words = clip(words, 60);
    let found = list(desk, lang.search_results(Span::code(&words)), &hits, 30, None).await?;
    let mut reply = found.unwrap_or_else(|| not_understood(desk));
    reply.set_command(lang.command(Command::Search, words));
    Ok(reply)
}

/// KEPs to choose from, then the best of any gates and notes. `None` if there is nothing.
async fn list(
    desk: &mut Desk,
    headline: crate::Line,
    hits: &[Hit],
    most: usize,
    version: Option<AskedVersion>,
) -> Result<Option<Reply>> {
    let lang = desk.lang;
    let keps = keps_among(desk, hits, most).await?;
    let mut reply = kep::choices(desk, headline, &keps, Command::Kep, version).await?;
    let leading = hits.get(..most).unwrap_or(hits);
    for hit in leading {
        if let Target::Gate(name) = &hit.target
            && let Some(gate) = desk.gate(name).await?
        {
            let summary = gate.summary.as_ref().map(|summary| lang.of(summary));
            let line = lang
                .labelled(Span::Command(lang.command(Command::Gate, name)).into(), summary.into());
            reply.blocks.push(Block::Item(line));
        }
    }
    let notes = notes_among(desk, leading, 3).await?;
    reply.section(lang.upgrade_notes(), notes.iter().map(|note| notes::dated_line(lang, note)));
    Ok((!reply.blocks.is_empty()).then_some(reply))
}

pub(super) async fn keps_among(desk: &mut Desk, hits: &[Hit], most: usize) -> Result<Vec<Kep>> {
    let mut keps = Vec::new();
    for hit in hits {
        if let Target::Kep(key) = &hit.target
            && keps.len() < most
        {
            keps.extend(desk.catalog.kep(key).await?);
        }
    }
    Ok(keps)
}

async fn notes_among(desk: &mut Desk, hits: &[Hit], most: usize) -> Result<Vec<kepbot_data::Note>> {
    let mut notes = Vec::new();
    for hit in hits {
        if let Target::Note(id) = hit.target
            && notes.len() < most
        {
            notes.extend(desk.catalog.note(id).await?);
        }
    }
    Ok(notes)
}
