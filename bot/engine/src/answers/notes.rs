//! Upgrade notes, as lines of other answers and as an answer of their own.

use kepbot_data::{Note, NoteText};
use serde_json::{Value, json};

use super::kep::with_standing;
use crate::desk::Desk;
use crate::reply::clip;
use crate::{Lang, Line, Reply, Result, Span};

fn text(lang: Lang, note: &Note) -> Line {
    match &note.text {
        NoteText::Ours(words) => lang.of(words).into(),
        NoteText::Upstream(words) => lang.upstream_wording(&clip(words, 300)),
        NoteText::Missing => lang.note_without_text(),
    }
}

pub(crate) fn line(lang: Lang, note: &Note) -> Line {
    spans![text(lang, note), " ", Span::link(lang.note_source(), &note.url)]
}

pub(super) fn dated_line(lang: Lang, note: &Note) -> Line {
    lang.labelled(Span::Strong(note.release.to_string()).into(), line(lang, note))
}

pub(super) fn to_json(lang: Lang, note: &Note) -> Value {
    json!({
        "release": note.release,
        "kind": note.kind,
        "text": text(lang, note).to_string(),
        "url": note.url,
        "keps": note.keps,
    })
}

/// The notes that a search found, best first.
pub(super) async fn answer(desk: &mut Desk, best: &Note, others: &[Note]) -> Result<Reply> {
    let lang = desk.lang;
    let heading = lang.note_heading(best.release, lang.note_kind(best.kind));
    let mut reply = desk.reply("note", lang.labelled(heading, text(lang, best)));
    reply.say(Span::link(lang.note_source(), &best.url));
    reply.say(desk.caveat(best.release));
    for number in best.keps.iter().take(3) {
        for kep in desk.catalog.keps_numbered(*number).await? {
            reply.say(with_standing(desk, &kep));
        }
    }
    reply.section(lang.also_matching(), others.iter().map(|note| dated_line(lang, note)));
    reply.offer(lang.whole_checklist(), lang.upgrade_to(best.release));
    reply.set_field(
        "notes",
        [best].into_iter().chain(others).map(|note| to_json(lang, note)).collect(),
    );
    Ok(reply)
}
