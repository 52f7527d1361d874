//! The `/k8s` command: what is registered, and how a use of it becomes text for the engine.

use kepbot_engine::Completion;
use serde_json::{Value, json};
use serenity::all::{
    CommandDataOption, CommandDataOptionValue, CommandOptionType, CreateCommand,
    CreateCommandOption,
};

/// A name and a description, in English and then in Chinese.
type Wording = [&'static str; 4];

struct Argument {
    wording: Wording,
    is_required: bool,
    values: Values,
}

enum Values {
    Free,
    Suggested(Completion),
    OneOf(&'static [&'static str]),
}

const fn required(wording: Wording, values: Values) -> Argument {
    Argument { wording, is_required: true, values }
}

const fn optional(wording: Wording, values: Values) -> Argument {
    Argument { wording, is_required: false, values }
}

const KEP: Argument = required(
    ["kep", "A KEP's number or name", "提案", "KEP 编号或名称"],
    Values::Suggested(Completion::Kep),
);
const VERSION: Wording = ["version", "A Kubernetes version", "版本", "Kubernetes 版本"];
const VERSIONS: Values = Values::Suggested(Completion::Version);

/// The free question. Every other form is a chat command of the same name.
const ASK: &str = "ask";

const FORMS: &[(Wording, &[Argument])] = &[
    (
        [ASK, "Ask in plain words", "提问", "用自己的话提问"],
        &[required(
            ["question", "For example: are sidecars GA yet?", "问题", "例如：边车容器转正了没"],
            Values::Free,
        )],
    ),
    (["kep", "A KEP's stages and links", "提案", "KEP 的阶段历史和链接"], &[KEP]),
    (["why", "What each source claims about a KEP", "依据", "各来源对某个 KEP 的说法"], &[KEP]),
    (
        ["search", "KEPs on a subject", "搜索", "按主题查找 KEP"],
        &[required(["words", "The subject", "关键词", "要查找的主题"], Values::Free)],
    ),
    (
        [
            "gate",
            "A feature gate's stage, default and flag",
            "门控",
            "特性门控的阶段、默认值和开关参数",
        ],
        &[
            required(["name", "The gate", "名称", "门控名称"], Values::Suggested(Completion::Gate)),
            optional(VERSION, VERSIONS),
        ],
    ),
    (
        ["release", "What is in a release", "版本", "某个版本的内容"],
        &[
            optional(VERSION, VERSIONS),
            optional(
                ["stage", "Only this stage", "阶段", "只看这个阶段"],
                Values::OneOf(&["ga", "beta", "alpha", "deprecated"]),
            ),
            optional(
                ["sig", "Only this SIG, such as sig-node", "sig", "只看这个 SIG，例如 sig-node"],
                Values::Free,
            ),
        ],
    ),
    (
        ["upgrade", "What breaks between two versions", "升级", "两个版本之间哪些会出问题"],
        &[
            required(["from", "The version you run", "当前版本", "正在运行的版本"], VERSIONS),
            required(["to", "The version you want", "目标版本", "要升级到的版本"], VERSIONS),
        ],
    ),
    (
        ["api", "When an API was removed", "接口", "API 何时弃用、移除"],
        &[required(
            ["api", "A group, version or kind", "接口", "API 组、版本或资源类型"],
            Values::Free,
        )],
    ),
    (
        [
            "check",
            "Check feature gates against a version",
            "检查",
            "检查特性门控在某个版本是否可用",
        ],
        &[
            required(VERSION, VERSIONS),
            required(
                [
                    "flags",
                    "For example: --feature-gates=A=true",
                    "参数",
                    "例如：--feature-gates=A=true",
                ],
                Values::Free,
            ),
        ],
    ),
    (
        ["support", "Support dates", "支持", "支持期限"],
        &[
            optional(VERSION, VERSIONS),
            optional(
                ["provider", "A managed service", "厂商", "托管服务"],
                Values::OneOf(&["eks", "gke", "aks", "ack"]),
            ),
        ],
    ),
    (
        ["schedule", "Freezes and release days", "日程", "冻结日期和发布日"],
        &[optional(VERSION, VERSIONS)],
    ),
    (["digest", "Preview the weekly summary", "周报", "预览周报"], &[]),
    (
        ["subscribe", "Post the weekly summary here", "订阅", "在这里订阅周报"],
        &[optional(
            [
                "when",
                "For example: friday 17:00 Europe/Berlin sig-node",
                "时间",
                "例如：周五 17:00 北京时间 sig-node",
            ],
            Values::Free,
        )],
    ),
    (["unsubscribe", "Stop the weekly summary", "退订", "退订周报"], &[]),
    (["watch", "Announce changes to a KEP here", "关注", "KEP 有变化时在这里通知"], &[KEP]),
    (["unwatch", "Stop announcing a KEP's changes", "取消关注", "不再通知这个 KEP 的变化"], &[KEP]),
    (["settings", "What is set here", "设置", "查看当前设置"], &[]),
    (
        ["lang", "Choose the language of answers", "语言", "选择回答所用的语言"],
        &[
            required(
                ["language", "auto follows each question", "语言", "auto 表示跟随提问的语言"],
                Values::OneOf(&["zh", "en", "auto"]),
            ),
            optional(
                ["for", "For yourself rather than the channel", "范围", "只改自己的，不改频道的"],
                Values::OneOf(&["me"]),
            ),
        ],
    ),
    (
        ["timezone", "This channel's time zone", "时区", "本频道的时区"],
        &[required(
            ["zone", "For example: Asia/Shanghai", "时区", "例如：Asia/Shanghai"],
            Values::Free,
        )],
    ),
    (
        [
            "cards",
            "A one-line card when a KEP is mentioned",
            "卡片",
            "有人提到 KEP 时自动补一行简介",
        ],
        &[required(["state", "On or off", "状态", "开或关"], Values::OneOf(&["on", "off"]))],
    ),
    (["help", "What I can do", "帮助", "我能做什么"], &[]),
];

const CHINESE_LOCALES: [&str; 2] = ["zh-CN", "zh-TW"];

/// The body of the request that registers the bot's commands.
pub(super) fn definition() -> Value {
    let option = |kind, [name, description, name_zh, description_zh]: Wording| {
        let localize = |it: CreateCommandOption, locale| {
            it.name_localized(locale, name_zh).description_localized(locale, description_zh)
        };
        CHINESE_LOCALES
            .into_iter()
            .fold(CreateCommandOption::new(kind, name, description), localize)
    };
    let argument = |argument: &Argument| {
        let option =
            option(CommandOptionType::String, argument.wording).required(argument.is_required);
        match argument.values {
            Values::Free => option,
            Values::Suggested(_) => option.set_autocomplete(true),
            Values::OneOf(values) => {
                values.iter().fold(option, |option, value| option.add_string_choice(*value, *value))
            }
        }
    };
    let forms = FORMS.iter().map(|(wording, arguments)| {
        option(CommandOptionType::SubCommand, *wording)
            .set_sub_options(arguments.iter().map(argument))
    });
    let command = CreateCommand::new("k8s")
        .description("What really shipped in Kubernetes")
        .set_options(forms.collect());
    let localize = |it: CreateCommand, locale| {
        it.description_localized(locale, "查询 Kubernetes 各版本实际发布了什么")
    };
    json!([CHINESE_LOCALES.into_iter().fold(command, localize)])
}

fn form(
    options: &[CommandDataOption],
) -> Option<(&'static str, &'static [Argument], &[CommandDataOption])> {
    let used = options.first()?;
    let CommandDataOptionValue::SubCommand(given) = &used.value else { return None };
    FORMS
        .iter()
        .find(|([name, ..], _)| *name == used.name)
        .map(|([name, ..], arguments)| (*name, *arguments, given.as_slice()))
}

/// Discord sends arguments in the order in which they were filled in, and the engine wants its own.
pub(super) fn to_text(options: &[CommandDataOption]) -> String {
    let Some((name, arguments, given)) = form(options) else { return "help".to_owned() };
    let value = |argument: &Argument| {
        given.iter().find(|it| it.name == argument.wording[0])?.value.as_str()
    };
    let words = (name != ASK).then_some(name).into_iter().chain(arguments.iter().filter_map(value));
    words.collect::<Vec<_>>().join(" ")
}

/// What is being typed, and how far it has got.
pub(super) fn being_typed(options: &[CommandDataOption]) -> Option<(Completion, &str)> {
    let (_, arguments, given) = form(options)?;
    given.iter().find_map(|option| {
        let argument = arguments.iter().find(|argument| argument.wording[0] == option.name)?;
        match (&argument.values, &option.value) {
            (Values::Suggested(what), CommandDataOptionValue::Autocomplete { value, .. }) => {
                Some((*what, value.as_str()))
            }
            _ => None,
        }
    })
}
