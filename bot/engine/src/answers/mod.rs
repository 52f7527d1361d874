//! A module per topic, and the one match that chooses between them.

mod apis;
mod check;
mod complete;
mod feature;
mod gate;
mod help;
mod intent;
mod kep;
mod notes;
mod notice;
mod release;
mod schedule;
mod settings;
mod support;
mod upgrade;

pub(crate) use apis::removed_api_lines;
pub(crate) use check::check;
pub use complete::Completion;
pub(crate) use complete::complete;
pub(crate) use kep::{linked_name, linked_number, name as kep_name, one_line_card, with_standing};
pub(crate) use notes::line as note_line;
pub use notice::Notice;
pub(crate) use release::{
    announced_counts, headline as release_headline, links as release_links, refuse_unknown_sig,
    steps_in,
};
pub(crate) use schedule::{is_ahead, what, when};
pub(crate) use settings::manage;

use crate::desk::Desk;
use crate::memory::Subject;
use crate::parse::Query;
use crate::{Reply, Request, Result};

/// `subject` is what the conversation was last about.
pub(crate) async fn answer(
    desk: &mut Desk,
    query: Query,
    subject: Option<Subject>,
) -> Result<Reply> {
    let lang = desk.lang;
    Ok(match query {
        Query::Empty => Reply::unknown(lang, lang.empty_question()),
        Query::TooLong => Reply::unknown(lang, lang.too_long(Request::MAX_BYTES / 1024)),
        Query::Help => help::help(lang),
        Query::Usage(command) => help::usage(lang, command),
        Query::ImpossibleVersion(version) => desk.unknown_version(version),
        Query::Digest(query) => crate::digest::preview(desk, &query).await?,
        Query::Manage(_) => Reply::unknown(lang, lang.needs_a_conversation()),
        Query::Question(question) => match intent::of(desk, &question, subject).await? {
            intent::Intent::Query(query) => Box::pin(answer(desk, query, None)).await?,
            intent::Intent::Feature(found) => feature::answer(desk, &question, found).await?,
            intent::Intent::Refusal(why) => Reply::unknown(lang, why),
        },
        Query::Kep(which, focus) => kep::card_of(desk, &which, focus).await?,
        Query::Why(which) => kep::why(desk, &which).await?,
        Query::Search(words) => feature::search(desk, &words).await?,
        Query::Gate { name, version } => gate::answer(desk, &name, version).await?,
        Query::Release(query) => release::answer(desk, query).await?,
        Query::Upgrade { from, to, part } => upgrade::answer(desk, from, to, part).await?,
        Query::Api(query) => apis::answer(desk, &query).await?,
        Query::Support { provider, version } => support::answer(desk, provider, version).await?,
        Query::Schedule(version) => schedule::answer(desk, version).await?,
        Query::Check { version, pasted } => {
            check(desk, version, &[(String::new(), pasted)]).await?
        }
    })
}
