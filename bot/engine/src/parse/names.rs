//! The commands, and their names in both languages.

use super::is_han;
use crate::Lang;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Command {
    Help,
    Kep,
    Why,
    Search,
    Gate,
    Release,
    Upgrade,
    Api,
    Check,
    Support,
    Schedule,
    Settings,
    Lang,
    Timezone,
    Cards,
    Digest,
    Subscribe,
    Unsubscribe,
    Watch,
    Unwatch,
}

/// The first English and the first Chinese name are the ones that the bot suggests.
const NAMES: &[(Command, &[&str])] = &[
    (Command::Help, &["help", "?", "usage", "帮助", "用法", "说明"]),
    (Command::Kep, &["kep", "提案"]),
    (Command::Why, &["why", "sources", "依据", "为什么", "来源"]),
    (Command::Search, &["search", "find", "搜索", "查找", "搜寻", "搜"]),
    (Command::Gate, &["gate", "门控", "特性门控", "特性开关"]),
    (Command::Release, &["release", "版本", "发布"]),
    (Command::Upgrade, &["upgrade", "升级"]),
    (Command::Api, &["api", "apis", "接口"]),
    (Command::Check, &["check", "检查"]),
    (Command::Support, &["support", "eol", "支持", "支持周期", "支援", "生命周期"]),
    (Command::Schedule, &["schedule", "日程", "排期", "时间表", "发布计划"]),
    (Command::Settings, &["settings", "设置", "设定"]),
    (Command::Lang, &["lang", "language", "语言"]),
    (Command::Timezone, &["timezone", "tz", "时区"]),
    (Command::Cards, &["cards", "卡片"]),
    (Command::Digest, &["digest", "周报"]),
    (Command::Subscribe, &["subscribe", "订阅"]),
    (Command::Unsubscribe, &["unsubscribe", "退订", "取消订阅"]),
    (Command::Watch, &["watch", "关注"]),
    (Command::Unwatch, &["unwatch", "取消关注", "取关"]),
];

impl Command {
    pub(crate) fn name(self, lang: Lang) -> &'static str {
        let mut names = NAMES.iter().filter(|(it, _)| *it == self).flat_map(|(_, names)| *names);
        names
            .find(|name| name.starts_with(is_han) == (lang == Lang::Zh))
            .copied()
            .unwrap_or_default()
    }

    /// The command that the text begins with, and the rest of the text.
    pub(super) fn split(text: &str) -> Option<(Self, &str)> {
        let names = NAMES
            .iter()
            .flat_map(|(command, names)| names.iter().map(move |name| (*command, name)));
        let matching = names.filter_map(|(command, name)| {
            let (start, rest) = text.split_at_checked(name.len())?;
            let runs_on = name.is_ascii() && rest.starts_with(|c: char| c.is_ascii_alphabetic());
            (start.eq_ignore_ascii_case(name) && !runs_on).then_some((command, rest))
        });
        matching.min_by_key(|(_, rest)| rest.len())
    }
}
