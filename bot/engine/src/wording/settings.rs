//! Settings, and who may change them.

use crate::{Lang, Span};

messages! {
    settings_heading() => "Settings", "当前设置";
    channel_language() => "This channel's language", "本频道的语言";
    own_language() => "Your language", "你的语言";
    time_zone() => "Time zone", "时区";
    passing_cards() => "Cards for KEPs mentioned in passing", "提到 KEP 时自动发卡片";
    channel_language_set(language: &str) => "This channel's language: {language}.", "本频道的语言已设为：{language}。";
    own_language_set(language: &str) => "Your language, in every channel: {language}.", "你在所有频道的语言已设为：{language}。";
    time_zone_set(zone: &str) => "Times here are now shown in {zone}.", "这里的时间将按 {zone} 显示。";
    unknown_time_zone(name: Span) =>
        "I know no time zone called {name}. Use a name such as Asia/Shanghai or Europe/Berlin, or UTC+8.",
        "无法识别时区 {name}。请使用 Asia/Shanghai 这样的名称，或写成 UTC+8。";
    cards_on() =>
        "When a KEP is mentioned here I will add a one-line card, at most once in six hours per KEP.",
        "这里有人提到 KEP 时，我会补一行简介；同一个 KEP 六小时内最多一次。";
    cards_off() => "I will speak here only when asked.", "以后只有问到我时，我才会在这里发言。";
    managers_only() =>
        "Only this channel's managers can change that. For yourself alone there is `lang me zh`, or a direct message to me.",
        "只有本频道的管理员才能修改。如果只想改自己的，可以用 `语言 我 中文`，或者私聊我。";
    needs_a_conversation() =>
        "That works in a chat. For a single question use the command line's options, such as --lang.",
        "这条命令只能在聊天中使用。单次提问请使用 --lang 等命令行选项。";
}

impl Lang {
    pub(crate) fn language_name(self, language: Option<Lang>) -> &'static str {
        match language {
            Some(language) => language.pick("English", "中文"),
            None => self.pick("that of each question", "跟随提问的语言"),
        }
    }

    pub(crate) fn on_or_off(self, is_on: bool) -> &'static str {
        if is_on { self.pick("on", "开") } else { self.pick("off", "关") }
    }
}
