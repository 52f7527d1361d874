//! Commands. Text is a command only if all of it fits one: `watch cache` and `why is my pod
//! pending` begin like commands, and are questions.

use kepbot_data::{KepNumber, Provider, Stage, Version, text};

use super::query::*;
use super::{Command, subscription_wishes};
use crate::Lang;

/// `None` for text that is not a command.
pub(super) fn parse(text: &str) -> Option<Query> {
    if text.is_empty() {
        return Some(Query::Empty);
    }
    if let Some(kep) = kep_ref(text) {
        return Some(Query::Kep(kep, Focus::Today));
    }
    let (command, rest) = Command::split(text)?;
    let rest = rest.trim_matches([' ', ':', '?', '!', '。']).to_owned();
    let words: Vec<&str> = rest.split([' ', ',']).filter(|word| !word.is_empty()).collect();
    let query = match (command, words.as_slice()) {
        (Command::Help, []) => Some(Query::Help),
        (Command::Help, [topic]) => Command::split(topic).map(|_| Query::Help),
        (Command::Settings, []) => Some(Query::Manage(Order::ShowSettings)),
        (Command::Kep, [kep]) => kep_ref(kep).map(|kep| Query::Kep(kep, Focus::Today)),
        (Command::Why, [_, ..]) => kep_ref(&words.concat()).map(Query::Why),
        (Command::Search, [_, ..]) => Some(Query::Search(rest.clone())),
        (Command::Gate, [_, ..]) => gate(&words),
        (Command::Release, _) => release(&words),
        (Command::Upgrade, _) => upgrade(&rest),
        (Command::Api, [_, ..]) => api(&words),
        (Command::Support, _) => support(&words),
        (Command::Schedule, []) => Some(Query::Schedule(None)),
        (Command::Schedule, [word]) => minor(word).map(|version| Query::Schedule(Some(version))),
        (Command::Lang, _) => language(&words).map(Query::Manage),
        (Command::Timezone, [zone]) => Some(Query::Manage(Order::TimeZone((*zone).to_owned()))),
        (Command::Cards, [state]) => switch(state).map(|is_on| Query::Manage(Order::Cards(is_on))),
        (Command::Digest, _) => digest(&words).map(Query::Digest),
        (Command::Subscribe, _) => {
            Some(Query::Manage(Order::Subscribe(subscription_wishes(&rest))))
        }
        (Command::Unsubscribe, [] | ["digest" | "周报"]) => {
            Some(Query::Manage(Order::Unsubscribe))
        }
        (Command::Watch, _) => {
            kep_number(&words.concat()).map(|kep| Query::Manage(Order::Watch(kep)))
        }
        (Command::Unwatch, _) => {
            kep_number(&words.concat()).map(|kep| Query::Manage(Order::Unwatch(kep)))
        }
        _ => None,
    };
    query.or_else(|| mistake(command, &words))
}

/// Tells a malformed command from a question that begins with the same word.
fn mistake(command: Command, words: &[&str]) -> Option<Query> {
    let is_dotted = |word: &str| {
        let mut parts = word.trim_start_matches('v').split('.');
        word.contains('.') && parts.all(|part| part.parse::<u64>().is_ok())
    };
    if let Some(word) = words.iter().find(|word| is_dotted(word) && minor(word).is_none())
        && words.len() <= 2
    {
        return Some(Query::ImpossibleVersion((*word).to_owned()));
    }
    let is_malformed = match command {
        // A lone "why?" may be a follow-up.
        Command::Why | Command::Help => false,
        Command::Lang | Command::Cards => words.len() <= 2,
        Command::Unsubscribe | Command::Unwatch => true,
        Command::Check => words.len() <= 1 && words.iter().all(|word| minor(word).is_some()),
        _ => words.is_empty(),
    };
    is_malformed.then_some(Query::Usage(command))
}

pub(super) fn minor(word: &str) -> Option<Version> {
    AskedVersion::read(word).map(|version| version.minor)
}

/// `753`, `KEP-753`, `#753`, a link, or a folder's name.
fn kep_ref(word: &str) -> Option<KepRef> {
    if word.contains(' ') {
        return None;
    }
    if word.contains('/') {
        return text::kep_in_url(word).map(KepRef::Number);
    }
    let word = word.to_lowercase();
    let word = word.trim_start_matches("kep").trim_start_matches(['-', '#']).trim_end_matches('?');
    let (number, name) = word.split_once('-').unwrap_or((word, ""));
    let number =
        number.bytes().all(|byte| byte.is_ascii_digit()).then(|| number.parse().ok())??;
    match name.chars().next() {
        None => Some(KepRef::Number(KepNumber(number))),
        Some(_) if name.contains(|c: char| c.is_ascii_alphabetic()) => {
            Some(KepRef::Key(word.to_owned()))
        }
        Some(_) => None,
    }
}

pub(super) fn kep_number(word: &str) -> Option<KepNumber> {
    match kep_ref(word)? {
        KepRef::Number(number) => Some(number),
        KepRef::Key(_) => None,
    }
}

fn digest(words: &[&str]) -> Option<DigestQuery> {
    let (mut since, mut sigs, mut is_whole) = (None, Vec::new(), false);
    for word in words {
        match *word {
            "all" | "全部" => is_whole = true,
            "since" => {}
            sig if sig.starts_with("sig-") => sigs.push(sig.to_owned()),
            day => since = Some(day.parse().ok()?),
        }
    }
    Some(DigestQuery { since, sigs, is_whole })
}

fn gate(words: &[&str]) -> Option<Query> {
    let (name, version) = match words {
        [name] => (name, None),
        [name, version] | [name, "in" | "on" | "at", version] => {
            match AskedVersion::read(version) {
                Some(version) => (name, Some(version)),
                None => (version, Some(AskedVersion::read(name)?)),
            }
        }
        _ => return None,
    };
    let name = name
        .split('=')
        .next()
        .filter(|name| name.starts_with(|c: char| c.is_ascii_alphabetic()))?;
    name.is_ascii().then(|| Query::Gate { name: name.to_owned(), version })
}

fn release(words: &[&str]) -> Option<Query> {
    let mut query = ReleaseQuery::default();
    let mut words = words.iter().map(|word| word.to_lowercase());
    while let Some(word) = words.next() {
        let named_stage = Stage::from_name(&word).or(match word.as_str() {
            "稳定" | "正式" => Some(Stage::Stable),
            "弃用" | "废弃" | "deprecations" => Some(Stage::Deprecated),
            "移除" | "removals" => Some(Stage::Removed),
            _ => None,
        });
        if let Some(named) = minor(&word).filter(|_| query.version.is_none()) {
            query.version = Some(named);
        } else if named_stage.is_some() {
            query.stage = named_stage;
        } else if let Some(name) = word.strip_prefix("sig-").or_else(|| word.strip_prefix("sig/")) {
            query.area = Some(Area::sig(name));
        } else if matches!(word.as_str(), "about" | "关于") && query.version.is_some() {
            query.area = Some(Area::called(&words.by_ref().collect::<Vec<_>>().join(" "))?);
        } else if !matches!(word.as_str(), "latest" | "最新") {
            return None;
        }
    }
    Some(Query::Release(query))
}

fn upgrade(rest: &str) -> Option<Query> {
    let rest = rest.replace("->", " ").replace(['→', '到', '至', '从'], " ").to_lowercase();
    let mut words: Vec<&str> =
        rest.split_whitespace().filter(|it| !matches!(*it, "from" | "to")).collect();
    let is_named = |part: &UpgradePart| {
        [Lang::En, Lang::Zh]
            .iter()
            .any(|it| words.last().is_some_and(|word| word.eq_ignore_ascii_case(part.name(*it))))
    };
    let part = UpgradePart::ALL.into_iter().find(is_named);
    words.pop_if(|_| part.is_some());
    match words.into_iter().map(minor).collect::<Option<Vec<_>>>()?.as_slice() {
        [from, to] => Some(Query::Upgrade { from: *from, to: *to, part }),
        _ => None,
    }
}

fn api(words: &[&str]) -> Option<Query> {
    let (versions, others): (Vec<&str>, Vec<&str>) =
        words.iter().partition(|word| minor(word).is_some());
    // Two plain words, as in "API server", begin a question.
    let is_an_api =
        |word: &&str| word.contains(['/', '.']) || word.starts_with("v1") || word.starts_with("v2");
    let fits = others.len() <= 1 || others.len() == 2 && others.iter().any(is_an_api);
    (fits && others.iter().all(|word| word.is_ascii())).then(|| {
        Query::Api(ApiQuery {
            words: others.iter().map(|word| word.to_lowercase()).collect(),
            version: versions.first().and_then(|word| minor(word)),
        })
    })
}

fn support(words: &[&str]) -> Option<Query> {
    let (mut provider, mut version) = (Provider::Upstream, None);
    for word in words {
        match AskedVersion::read(word) {
            Some(named) => version = Some(named),
            None => provider = provider_named(word)?,
        }
    }
    Some(Query::Support { provider, version })
}

pub(super) fn provider_named(word: &str) -> Option<Provider> {
    match word.to_lowercase().as_str() {
        "upstream" | "k8s" | "kubernetes" | "上游" | "社区" => Some(Provider::Upstream),
        "eks" | "aws" | "amazon" | "亚马逊" => Some(Provider::Eks),
        "gke" | "gcp" | "google" | "谷歌" => Some(Provider::Gke),
        "aks" | "azure" | "微软" => Some(Provider::Aks),
        "ack" | "alibaba" | "aliyun" | "阿里云" | "阿里" => Some(Provider::Ack),
        _ => None,
    }
}

fn language(words: &[&str]) -> Option<Order> {
    let (own, names): (Vec<&str>, Vec<&str>) =
        words.iter().partition(|word| matches!(**word, "me" | "我" | "个人"));
    let language = match names.as_slice() {
        ["auto" | "自动"] => None,
        [name] => Some(Lang::from_name(name)?),
        _ => return None,
    };
    Some(if own.is_empty() { Order::Language(language) } else { Order::OwnLanguage(language) })
}

fn switch(word: &str) -> Option<bool> {
    match word.to_lowercase().as_str() {
        "on" | "开" | "开启" | "打开" => Some(true),
        "off" | "关" | "关闭" => Some(false),
        _ => None,
    }
}
