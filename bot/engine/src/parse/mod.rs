//! Text in, a [`Query`] out. Parsing is synchronous and knows nothing of the catalog.

mod areas;
mod command;
mod cues;
mod names;
mod normalize;
mod pasted;
mod query;
mod question;
mod subscription;
mod versions;
mod zone;

pub(crate) use cues::Cue;
use kepbot_data::{KepNumber, regex, text};
pub(crate) use names::Command;
pub(crate) use normalize::{is_han, normalize};
pub(crate) use query::*;
pub(crate) use question::Question;
pub(crate) use subscription::{SubscriptionWishes, WEEKDAYS, subscription_wishes};
pub(crate) use zone::{time_zone, zone_name};

use crate::{Lang, Request};

#[derive(Debug, PartialEq)]
pub(crate) struct Parsed {
    pub query: Query,
    pub page: usize,
    /// `None` for a command such as `kep 753`, which speakers of either language type.
    pub lang: Option<Lang>,
}

/// The prefixes that address the bot, which people also type where none is needed.
const PREFIXES: [&str; 4] = ["/k8s", "!k8s", "／k8s", "！k8s"];

/// What follows the command prefix, if the text begins with one.
pub(crate) fn after_prefix(text: &str) -> Option<&str> {
    let text = text.trim_start();
    PREFIXES.iter().find_map(|prefix| {
        let (start, rest) = text.split_at_checked(prefix.len())?;
        let is_whole_word =
            !rest.starts_with(|c: char| c.is_ascii_alphanumeric() || "-_./".contains(c));
        (start.eq_ignore_ascii_case(prefix) && is_whole_word).then(|| rest.trim_start())
    })
}

pub(crate) fn parse(raw: &str) -> Parsed {
    let raw = after_prefix(raw).unwrap_or(raw).trim();
    let mut parsed = Parsed { query: Query::TooLong, page: 1, lang: script_of(raw) };
    if raw.len() > Request::MAX_BYTES {
        return parsed;
    }
    if let Some(check) = pasted::check(raw) {
        return Parsed { query: check, ..parsed };
    }
    // Nobody's question is longer. Beyond it lies a pasted log, which would only slow the search.
    let text = normalize(&raw.chars().take(1000).collect::<String>());
    let (text, page) = split_page(&text);
    parsed.page = page;
    parsed.query = command::parse(text).unwrap_or_else(|| {
        let is_a_sentence = text.split_whitespace().count() > 2;
        parsed.lang = parsed.lang.or(is_a_sentence.then_some(Lang::En));
        Query::Question(Box::new(Question::read(text)))
    });
    parsed
}

/// Chinese if the first line has any: a comment in a pasted manifest says nothing of its asker.
pub(crate) fn script_of(text: &str) -> Option<Lang> {
    text.trim_start().lines().next()?.chars().take(500).any(is_han).then_some(Lang::Zh)
}

fn split_page(text: &str) -> (&str, usize) {
    let chinese = || text.strip_suffix('页')?.rsplit_once('第');
    let found = text.rsplit_once(" page ").or_else(chinese);
    found
        .and_then(|(rest, number)| Some((rest.trim_end(), number.trim().parse().ok()?)))
        .unwrap_or((text, 1))
}

/// The first KEP that a message names unmistakably, outside quotes and code.
pub(crate) fn kep_mentioned_in(message: &str) -> Option<KepNumber> {
    let prose: String = message
        .get(..message.floor_char_boundary(Request::MAX_BYTES))?
        .split('`')
        .step_by(2)
        .collect();
    let mut lines = prose.lines().filter(|line| !line.trim_start().starts_with('>'));
    lines.find_map(|line| {
        let named =
            regex!(r"(?:^|[^A-Za-z0-9/])[Kk][Ee][Pp][- ]?([0-9]{1,5})(?:[^0-9.]|\.?$|\.[^0-9])");
        text::kep_in_url(line).or_else(|| named.captures(line)?[1].parse().ok().map(KepNumber))
    })
}

#[cfg(test)]
mod tests;
