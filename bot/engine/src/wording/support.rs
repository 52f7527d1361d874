//! Support periods and the release calendar.

use jiff::civil::Date;
use kepbot_data::{Occasion, Patch, Version};

use crate::{Lang, Line};

messages! {
    supported_until(name: Line, end: Date, left: Line) =>
        "{name} is supported until {end} ({left} left)", "{name} 仍在支持期，到 {end} 为止（还剩 {left}）";
    in_maintenance(name: Line, end: Date, left: Line) =>
        "{name} is in maintenance, with critical fixes only, until {end} ({left} left)",
        "{name} 处于维护期，只修严重问题，到 {end} 为止（还剩 {left}）";
    in_extended_support(name: Line, ended: Date, end: Date, left: Line) =>
        "{name} left standard support on {ended}; extended support runs until {end} ({left} left)",
        "{name} 的标准支持已于 {ended} 结束，扩展支持到 {end} 为止（还剩 {left}）";
    support_ended(name: Line, end: Date) => "{name} is no longer supported; that ended on {end}", "{name} 已于 {end} 停止支持";
    support_ended_undated(name: Line) =>
        "{name} is no longer supported; no end date is recorded", "{name} 已停止支持，具体日期没有记录";
    support_undated(name: Line) => "I have no support dates for {name}", "我没有 {name} 的支持期限数据";
    not_released_yet(name: Line) => "{name} is not out yet", "{name} 尚未发布";
    released_label() => "Released", "发布";
    maintenance_label() => "Maintenance from", "进入维护期";
    end_label() => "End of life", "停止支持";
    standard_end_label() => "Standard support ends", "标准支持结束";
    extended_end_label() => "Extended support ends", "扩展支持结束";
    latest_patch_label() => "Latest patch I know", "已知的最新补丁";
    patches_behind(patch: Patch, count: usize, latest: Patch) =>
        "Patch releases after {patch}: {count}, up to {latest}.", "{patch} 之后还有 {count} 个补丁版本，最新是 {latest}。";
    patch_is_latest(patch: Patch) => "{patch} is the latest patch that I know.", "{patch} 是我所知的最新补丁。";
    patch_unknown(patch: Patch) => "{patch} is not in my data.", "我的数据中没有 {patch}。";
    providers_own_dates(provider: &str) =>
        "These are {provider}'s own dates, not upstream's.", "以上是 {provider} 自己的期限，与上游社区不同。";
    provider_lacks(provider: &str, version: Version, known: Line) =>
        "I have no {provider} dates for {version}. I have them for {known}.",
        "我没有 {provider} {version} 的支持期限，现有数据的版本是 {known}。";
    support_table(provider: &str, today: Date) => "{provider} support on {today}", "{provider} 各版本支持情况（{today}）";
    support_source() => "Support dates", "支持期限详情";

    cycle_heading(version: Version) => "The schedule of Kubernetes {version}", "Kubernetes {version} 的发布日程";
    next_up(occasion: Line, when: Line) => "Next: {occasion}, {when}", "下一个节点：{occasion}，{when}";
    nothing_ahead() => "My data has no dates ahead", "我的数据中没有尚未到来的日程";
    no_cycle(version: Version) => "I have no schedule for Kubernetes {version}.", "我没有 Kubernetes {version} 的发布日程。";
    patch_days() => "Next patch releases", "接下来的补丁发布";
    no_patch_days() => "The patch dates that I know have all passed.", "我所知的补丁发布日期都已过去。";
    passed() => "passed", "已过";
    in_days(days: Line) => "in {days}", "{days}后";
    today() => "today", "今天";
    times_are_in(zone: &str) =>
        "Times are in {zone}. A deadline without a time lasts until that day ends anywhere on Earth.",
        "时间按 {zone} 显示。没有写时刻的截止日期，以全球最晚时区（AoE）的当天结束为准。";
    full_timeline() => "Full timeline", "完整时间表";
}

impl Lang {
    pub(crate) fn occasion(self, occasion: Occasion) -> &'static str {
        match occasion {
            Occasion::ProductionReadinessFreeze => {
                self.pick("Production readiness freeze", "生产就绪评审冻结")
            }
            Occasion::EnhancementsFreeze => self.pick("Enhancements freeze", "特性冻结"),
            Occasion::CodeFreeze => self.pick("Code freeze", "代码冻结"),
            Occasion::TestFreeze => self.pick("Test freeze", "测试冻结"),
            Occasion::DocsFreeze => self.pick("Docs freeze", "文档冻结"),
            Occasion::Release => self.pick("Release day", "正式发布"),
            Occasion::CherryPickDeadline => self.pick("Cherry-pick deadline", "Cherry-pick 截止"),
            Occasion::PatchReleases => self.pick("Patch releases", "补丁发布"),
        }
    }
}
