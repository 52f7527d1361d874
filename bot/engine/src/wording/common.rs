//! Words that many answers share, and the replies that are not answers.

use jiff::civil::Date;
use kepbot_data::{Bilingual, Kep, Source, Stage, Version};

use crate::parse::Command;
use crate::reply::clip;
use crate::{Lang, Line, Span};

messages! {
    data_date(date: Date) => "Data as of {date}", "数据截至 {date}";
    old_data(date: Date, age: Line) =>
        "Data as of {date}, {age} old; newer changes are missing",
        "数据截至 {date}，已有 {age}未更新，之后的变化尚未收录";
    page_of(number: usize, count: usize) => "Page {number} of {count}", "第 {number} 页，共 {count} 页";
    page_command(command: &str, number: usize) => "{command} page {number}", "{command} 第{number}页";
    next_page() => "Next page", "下一页";
    rest_is_cut() =>
        "There is more than fits here. Send less at a time, or use kepbot in a terminal.",
        "内容太多，这里放不下。请分批发送，或在终端里使用 kepbot。";
    counted(heading: Line, count: usize) => "{heading} ({count})", "{heading}（{count}）";
    labelled(label: Line, value: Line) => "{label}: {value}", "{label}：{value}";
    aside(text: Line, remark: Line) => "{text} ({remark})", "{text}（{remark}）";

    empty_question() => "Ask me something, such as `kep 753`, or say `help`.",
        "请输入问题，例如 `提案 753`，或发送 `帮助`。";
    too_long(limit: usize) => "That message is over {limit} KiB, so I did not read it.",
        "这条消息超过了 {limit} KiB，未做处理。";
    slow_down() => "You are asking faster than I may answer. Please wait a minute.",
        "提问有点频繁，请稍等一分钟再试。";
    sorry() => "Sorry, something went wrong on my side. It is in the log; please try again.",
        "抱歉，我这边出了点问题，已记入日志，请稍后重试。";
    cannot_read_role_mention() =>
        "That mention went to my role, whose messages I cannot read. Mention me, the app, or use `help`.",
        "你 @ 的是我的身份组，这类消息我读不到。请直接 @ 我，或使用 `帮助`。";
    not_understood() => "I do not know an answer to that.", "这个问题我答不上来。";
    what_to_try() =>
        "I know Kubernetes features, gates and releases. Try `kep 753`, `release 1.33` or `help`.",
        "我只了解 Kubernetes 的特性、门控和版本。可以试试 `提案 753`、`版本 1.33` 或 `帮助`。";
    other_product(product: Span) =>
        "That looks like a version of {product}, and I only know Kubernetes' own releases.",
        "这看起来是 {product} 的版本，而我只了解 Kubernetes 自己的版本。";
    which_feature() => "Which feature do you mean? Name it, or give its KEP number.",
        "你问的是哪个特性？请给出名称或 KEP 编号。";
    unknown_version(version: Span, first: Version, last: Version) =>
        "I have no data on Kubernetes {version}. I know {first} to {last}.",
        "我没有 Kubernetes {version} 的数据，目前收录的是 {first} 到 {last}。";
    provisional_release(version: Version) =>
        "My records were taken before {version} came out, so what they say of it is unconfirmed.",
        "我的记录早于 {version} 发布，有关该版本的内容尚未核实。";
    release_not_out(version: Version) =>
        "As far as my data shows, {version} is not out, so these are plans and may change.",
        "据现有数据，{version} 尚未发布，以下只是计划，可能会变。";
    usage(example: Span) => "That command needs a little more. For example: {example}",
        "这条命令的参数不对，可以这样写：{example}";
}

impl Lang {
    pub(crate) fn of(self, text: &Bilingual) -> &str {
        self.pick(&text.en, &text.zh)
    }

    /// A command in this language's own form, so that its reply comes in this language too.
    pub(crate) fn command(self, command: Command, arguments: impl std::fmt::Display) -> String {
        format!("{} {arguments}", command.name(self)).trim_end().to_owned()
    }

    pub(crate) fn enumerate<T: Into<Line>>(self, items: impl IntoIterator<Item = T>) -> Line {
        Line::join(items, self.pick(", ", "、"))
    }

    pub(crate) fn clauses<T: Into<Line>>(self, items: impl IntoIterator<Item = T>) -> Line {
        Line::join(items, self.pick(", ", "，"))
    }

    /// A count of things whose English plural takes an s.
    pub(crate) fn many(self, count: usize, english: &str, chinese: &str) -> Line {
        let plural = if count == 1 { "" } else { "s" };
        self.pick(format!("{count} {english}{plural}"), format!("{count} 个{chinese}")).into()
    }

    pub(crate) fn days(self, count: i32) -> Line {
        spans![count.to_string(), self.pick(if count == 1 { " day" } else { " days" }, " 天")]
    }

    /// As a word in a sentence.
    pub(crate) fn stage(self, stage: Stage) -> &'static str {
        match stage {
            Stage::Alpha => self.pick("alpha", "Alpha"),
            Stage::Beta => self.pick("beta", "Beta"),
            Stage::Stable => "GA",
            Stage::Deprecated => self.pick("deprecated", "弃用"),
            Stage::Removed => self.pick("removed", "移除"),
        }
    }

    /// As a label.
    pub(crate) fn stage_label(self, stage: Stage) -> String {
        capitalized(self.stage(stage))
    }

    /// Such as "Beta 1.29".
    pub(crate) fn step(self, stage: Stage, release: Version) -> String {
        format!("{} {release}", self.stage_label(stage))
    }

    /// Sentences that follow each other.
    pub(crate) fn sentences<T: Into<Line>>(self, items: impl IntoIterator<Item = T>) -> Line {
        Line::join(items, self.pick(" ", ""))
    }

    /// Clauses that could each stand alone.
    pub(crate) fn statements<T: Into<Line>>(self, items: impl IntoIterator<Item = T>) -> Line {
        Line::join(items, self.pick("; ", "；"))
    }

    pub(crate) fn source_label(self, source: Source) -> String {
        let name = self.source(source);
        if name.starts_with("the ") { capitalized(name) } else { name.to_owned() }
    }

    pub(crate) fn source(self, source: Source) -> &'static str {
        match source {
            Source::Correction => self.pick("kepbot's correction", "kepbot 的勘误"),
            Source::GateList => self.pick("the code's gate list", "源码门控列表"),
            Source::GatePage => self.pick("the gate's page", "官网门控文档"),
            Source::Announcement => self.pick("the announcement", "发布公告"),
            Source::KepYaml => "kep.yaml",
            Source::DeprecationGuide => self.pick("the migration guide", "官方迁移指南"),
            Source::Pluto => "pluto",
        }
    }

    pub(crate) fn title(self, kep: &Kep) -> String {
        let chinese = kep.words.as_ref().map_or(&kep.title, |words| &words.title_zh);
        clip(self.pick(&kep.title, chinese), 140)
    }

    /// A page of kubernetes.io in this language.
    pub(crate) fn docs_url(self, path: &str) -> String {
        format!("https://kubernetes.io/{}{path}", self.pick("", "zh-cn/"))
    }
}

pub(crate) fn capitalized(word: &str) -> String {
    word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
}
