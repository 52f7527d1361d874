//! KEPs: finding the one that is meant, and naming it in other answers.

mod card;
mod headline;
mod verdict;
mod why;

pub(super) use card::card;
pub(super) use headline::standing;
use kepbot_data::{Kep, KepNumber};
use serde_json::json;
use verdict::standing_in;
pub(super) use why::why;

use crate::desk::Desk;
use crate::parse::{AskedVersion, Command, Focus, KepRef};
use crate::wording::capitalized;
use crate::{Lang, Line, Reply, Result, Span};

pub(super) async fn card_of(desk: &mut Desk, which: &KepRef, focus: Focus) -> Result<Reply> {
    match find(desk, which, Command::Kep).await? {
        Ok(kep) => card(desk, &kep, focus, None).await,
        Err(reply) => Ok(reply),
    }
}

pub(crate) async fn one_line_card(desk: &mut Desk, number: KepNumber) -> Result<Option<Reply>> {
    let keps = desk.catalog.keps_numbered(number).await?;
    let lines = keps.iter().map(|kep| with_standing(desk, kep));
    Ok((!keps.is_empty()).then(|| Reply::new("mention", desk.lang, Line::join(lines, " · "))))
}

/// The KEP, or else the reply that says why there is not exactly one.
async fn find(
    desk: &mut Desk,
    which: &KepRef,
    command: Command,
) -> Result<std::result::Result<Kep, Reply>> {
    let number = match which {
        KepRef::Number(number) => *number,
        KepRef::Key(key) => match desk.catalog.kep(key).await? {
            Some(kep) => return Ok(Ok(kep)),
            None => {
                KepNumber(key.split('-').next().and_then(|it| it.parse().ok()).unwrap_or_default())
            }
        },
    };
    let keps = desk.catalog.keps_numbered(number).await?;
    let lang = desk.lang;
    Ok(match <[Kep; 1]>::try_from(keps) {
        Ok([kep]) => Ok(kep),
        Err(keps) if keps.is_empty() => {
            let mut reply = Reply::unknown(lang, lang.unknown_kep(number));
            reply.say(lang.try_a_name());
            let nearest = desk.catalog.keps_near(number, 3).await?;
            let near = nearest.iter().filter(|kep| kep.number.0.abs_diff(number.0) <= 10);
            reply.section(lang.nearest_numbers(), near.map(|kep| linked_name(lang, kep)));
            reply.footer = Some(desk.data_date());
            Err(reply)
        }
        Err(keps) => {
            Err(choices(desk, lang.shared_number(keps.len(), number), &keps, command, None).await?)
        }
    })
}

/// A list to choose from, best first. Choosing runs `command`. With a version, each says where
/// it stood then.
pub(super) async fn choices(
    desk: &mut Desk,
    headline: Line,
    keps: &[Kep],
    command: Command,
    version: Option<AskedVersion>,
) -> Result<Reply> {
    /// Discord has five buttons to a row.
    const BUTTONS: usize = 5;
    let lang = desk.lang;
    let mut reply = desk.reply("choices", headline);
    let version = version.filter(|version| desk.is_confirmed(version.minor));
    for kep in keps {
        let line = match version {
            Some(version) => {
                let gates = desk.gates_of(kep).await?;
                lang.labelled(linked_name(lang, kep), standing_in(desk, kep, &gates, version))
            }
            None => with_standing(desk, kep),
        };
        reply.list([line]);
    }
    for kep in keps.iter().take(BUTTONS) {
        if keps.iter().filter(|other| other.number == kep.number).count() > 1 {
            reply.offer(crate::reply::clip(&lang.title(kep), 40), lang.command(command, kep.key()));
        } else {
            let arguments = Line::join([Some(kep.number.into()), version.map(Line::from)], " ");
            reply.offer(format!("KEP-{}", kep.number), lang.command(command, arguments));
        }
    }
    let choice =
        |kep: &Kep| json!({"number": kep.number, "title": kep.title, "title_zh": title_zh(kep)});
    reply.set_field("choices", keps.iter().map(choice).collect());
    Ok(reply)
}

fn title_zh(kep: &Kep) -> Option<&str> {
    kep.words.as_ref().map(|words| words.title_zh.as_str())
}

pub(crate) fn name(lang: Lang, kep: &Kep) -> Line {
    spans!["KEP-", kep.number, " ", lang.title(kep)]
}

pub(crate) fn linked_number(kep: &Kep) -> Span {
    // Number 0 has no tracking issue for the short link to lead to.
    let url =
        if kep.number.0 == 0 { kep.url() } else { format!("https://kep.k8s.io/{}", kep.number) };
    Span::link(format!("KEP-{}", kep.number), url)
}

pub(crate) fn linked_name(lang: Lang, kep: &Kep) -> Line {
    spans![linked_number(kep), " ", lang.title(kep)]
}

pub(crate) fn with_standing(desk: &Desk, kep: &Kep) -> Line {
    desk.lang.labelled(linked_name(desk.lang, kep), standing(desk, kep))
}

/// "sig-api-machinery" as "SIG API Machinery".
pub(super) fn sig_name(sig: &str) -> String {
    let word = |word: &str| match word {
        "sig" | "api" | "cli" | "ui" => word.to_uppercase(),
        "etcd" => word.to_owned(),
        _ => capitalized(word),
    };
    sig.split('-').map(word).collect::<Vec<_>>().join(" ")
}

/// How to ask for this very KEP again.
async fn reference(desk: &mut Desk, kep: &Kep) -> Result<String> {
    let is_shared = desk.catalog.keps_numbered(kep.number).await?.len() > 1;
    Ok(if is_shared { kep.key() } else { kep.number.to_string() })
}
