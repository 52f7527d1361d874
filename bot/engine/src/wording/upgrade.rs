//! The upgrade checklist and its notes.

use kepbot_data::{NoteKind, Version};

use crate::parse::{Command, UpgradePart};
use crate::{Lang, Line};

messages! {
    upgrade_heading(from: Version, to: Version, apis: Line, gates: Line, defaults: Line) =>
        "Upgrading from {from} to {to} removes {apis} and {gates}, and changes {defaults}",
        "从 {from} 升级到 {to}：移除 {apis}、{gates}，{defaults}有变化";
    gate_tally(removed: usize, locked: usize) => "{removed} removed, {locked} locked", "移除 {removed} 个，锁定 {locked} 个";
    default_tally(changed: usize, new: usize) => "{changed} changed, {new} new and on", "变化 {changed} 个，新增且开启 {new} 个";
    hops(path: Line) => "Minor releases cannot be skipped: {path}", "次版本不能跳级，需依次升级：{path}";
    downgrade(from: Version, to: Version) =>
        "From {from} to {to} is a downgrade, which Kubernetes does not support across minor releases.",
        "从 {from} 到 {to} 是降级，Kubernetes 不支持跨次版本降级。";
    see_the_upgrade() => "The other way", "查看反方向的升级";
    same_minor(version: Version) =>
        "Both are {version}. Patch releases remove no APIs and no gates.",
        "两者都是 {version}，补丁版本不会移除 API 或门控。";
    none_recorded() => "None.", "无。";
    no_data_for(releases: Line) => "I have no complete data for {releases}, so this may not be all.",
        "我没有 {releases} 的完整数据，这里可能不全。";
    gates_removed_in(release: Version, names: Line) => "Removed in {release}: {names}", "{release} 移除：{names}";
    gates_locked_in(release: Version, names: Line) =>
        "Locked in {release}, so the other value is refused: {names}", "{release} 锁定，不能再设成相反的值：{names}";
    gates_maybe_gone(names: Line) =>
        "Gone from the code, in a release that no record names: {names}", "源码中已删除，但没有记录表明是哪个版本：{names}";
    defaults_on_in(release: Version, names: Line) => "Switched on in {release}: {names}", "{release} 改为默认开启：{names}";
    defaults_off_in(release: Version, names: Line) => "Switched off in {release}: {names}", "{release} 改为默认关闭：{names}";
    new_and_on_in(release: Version, names: Line) => "New and on in {release}: {names}", "{release} 新增且默认开启：{names}";
    note_source() => "source", "来源";
    upstream_wording(text: &str) => "“{text}” (the Kubernetes release notes)", "“{text}”（Kubernetes 发布说明原文）";
    note_without_text() => "A release note needs action; see its source.", "有一条发布说明要求升级前处理，详见来源。";
    note_heading(release: Version, kind: &str) => "Kubernetes {release}, {kind}", "Kubernetes {release} {kind}";
    whole_checklist() => "Upgrade checklist", "升级清单";
}

impl Lang {
    pub(crate) fn upgrade_summary(
        self,
        from: Version,
        to: Version,
        [apis, gates, defaults]: [usize; 3],
    ) -> Line {
        let (apis, gates) =
            (self.many(apis, "API", " API"), self.many(gates, "feature gate", "特性门控"));
        self.upgrade_heading(from, to, apis, gates, self.many(defaults, "default", "默认值"))
    }

    /// The command for the checklist from the release before.
    pub(crate) fn upgrade_to(self, version: Version) -> String {
        self.command(Command::Upgrade, format!("{} {version}", version.previous()))
    }

    pub(crate) fn note_kind(self, kind: NoteKind) -> &'static str {
        match kind {
            NoteKind::Removal => self.pick("removal", "移除"),
            NoteKind::Action => self.pick("action required", "需要处理"),
            NoteKind::Deprecation => self.pick("deprecation", "弃用"),
        }
    }

    pub(crate) fn part_heading(self, part: UpgradePart) -> &'static str {
        match part {
            UpgradePart::Apis => {
                self.pick("Can break: APIs no longer served", "可能出错：不再提供的 API")
            }
            UpgradePart::Gates => self.pick(
                "Can break: gates that stop a component which still sets them",
                "可能出错：继续配置会导致组件无法启动的门控",
            ),
            UpgradePart::Notes => {
                self.pick("Can break: removals and required actions", "可能出错：移除项与必要操作")
            }
            UpgradePart::Defaults => self.pick("Changes: gate defaults", "行为变化：门控默认值"),
            UpgradePart::Deprecations => {
                self.pick("Changes: newly deprecated", "行为变化：新增弃用")
            }
            UpgradePart::Features => {
                self.pick("New: reached GA or beta", "新特性：进入 GA 或 Beta")
            }
        }
    }
}
