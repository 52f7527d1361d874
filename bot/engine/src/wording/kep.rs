//! The KEP card, `why`, and lists of KEPs to choose from.

use kepbot_data::{KepNumber, KepStatus, Version};

use crate::{Lang, Line, Span};

messages! {
    stage_since(stage: &str, release: Version) => "{stage} since {release}", "{release} 起为 {stage}";
    stage_in(stage: &str, version: Line) => "in {version} it is {stage}", "{version} 中为 {stage}";
    not_until(first: Version) => "not there until {first}", "{first} 才有";
    deprecated_since(release: Version) => "deprecated since {release}", "{release} 起已弃用";
    removed_in(release: Version) => "removed in {release}", "已在 {release} 移除";
    old_way_deprecated(release: Version) =>
        "the old behaviour is deprecated since {release}", "旧行为自 {release} 起弃用";
    expected_in(stage: &str, release: Version) =>
        "{stage} expected in {release} (unconfirmed)", "预计在 {release} 进入 {stage}（未核实）";
    planned_in(stage: &str, release: Version) =>
        "{stage} planned for {release}", "计划在 {release} 进入 {stage}";
    not_shipped() => "not shipped", "尚未发布";
    no_release_confirmed() => "no release confirmed", "未能核实是否已发布";
    implemented_undated() =>
        "implemented by its own account; no record says in which release",
        "KEP 自称已实现，但没有记录表明是哪个版本";
    only_proposed() => "a proposal; no release is recorded", "仍是提案，没有发布记录";
    accepted_undated() => "accepted; no release is recorded", "提案已通过，但没有发布记录";
    no_successor() => "No successor is recorded.", "没有记录表明它有后继提案。";
    successor(kep: Line) => "Successor: {kep}", "后继提案：{kep}";

    yes(answer: Line) => "Yes: {answer}", "是的：{answer}";
    no(answer: Line) => "No: {answer}", "不是：{answer}";
    usable(answer: Line) => "Yes: {answer}", "可以：{answer}";
    unusable(answer: Line) => "No: {answer}", "不行：{answer}";
    not_by_default(answer: Line) => "No, not by default: {answer}", "默认不行：{answer}";
    unconfirmed(answer: Line) => "Unconfirmed: {answer}", "尚未核实：{answer}";
    state_in(version: Line, name: Line, state: Line) =>
        "in {version}, {name} is {state}", "在 {version} 中，{name} 的状态是 {state}";
    absent_in(version: Version, name: Line, stage: &str, first: Version) =>
        "{name} is not in {version}; it became {stage} in {first}",
        "{version} 中还没有 {name}，它在 {first} 才进入 {stage}";
    not_yet_in(version: Version, name: Line, first: Version) =>
        "In {version}, {name} has not begun; it starts in {first}",
        "在 {version} 中，{name} 还没有生效，它从 {first} 开始";
    gone_by(version: Version, name: Line, removed: Version) =>
        "{name} is not in {version}; it was removed in {removed}",
        "{version} 中已没有 {name}，它在 {removed} 被移除";
    not_out_yet(version: Version, name: Line, plan: Line) =>
        "{version} is not out in my data. {name}: {plan}", "据现有数据，{version} 尚未发布。{name}：{plan}";
    no_plan_for_it() => "no step is planned for that release", "没有在该版本晋级的计划";
    nothing_by(version: Version, name: Line) =>
        "no record shows {name} in {version}", "没有记录表明 {version} 中有 {name}";
    sentence(answer: Line) => "As it stands {answer}", "{answer}";
    default_unrecorded() => "; no record says whether it needs switching on", "；没有记录表明是否需要手动开启";
    rest_followed_in(release: Version) => "the rest followed in {release}", "其余部分在 {release} 跟进";
    its_gate(state: Line) => "its gate is {state}", "门控 {state}";
    its_gate_is(state: Line) => "and its gate is {state}", "门控{state}";
    switch_on_with(flag: Span) => "; switch it on with {flag}", "，需加 {flag} 开启";
    today_it_is(standing: Line) => "Now: {standing}", "目前：{standing}";

    on_by_default() => "on by default", "默认开启";
    off_by_default() => "off by default", "默认关闭";
    on_from(release: Version) => "on by default from {release}", "{release} 起默认开启";
    off_from(release: Version) => "off by default from {release}", "{release} 起默认关闭";
    announcement() => "Announcement", "发布公告";
    announcement_in_english() => "Announcement", "发布公告（英文）";
    changelog() => "Changelog", "变更日志";
    plans(steps: Line) => "Planned, not shipped: {steps}", "计划（尚未发布）：{steps}";
    unconfirmed_steps(steps: Line) => "Unconfirmed: {steps}", "未核实：{steps}";
    claim_missed(source: &str, stage: &str, release: Version) =>
        "⚠ According to {source} it became {stage} in {release}; better records show that it did not.",
        "⚠ {source} 称它在 {release} 进入 {stage}，但更可靠的记录表明并没有。";
    claim_late(source: &str, stage: &str, release: Version, actual: Version) =>
        "⚠ According to {source} it became {stage} in {release}; that happened in {actual}.",
        "⚠ {source} 称它在 {release} 进入 {stage}，实际是 {actual}。";
    gates(names: Line) => "Gates: {names}", "特性门控：{names}";
    gate_gone_in(release: Version) => "gate removed in {release}", "门控已在 {release} 移除";
    shared_gate() => "shared", "共用";
    unrecorded_gate() => "in no gate record", "门控记录中没有";
    no_folder() => "This number has no KEP document; I know it from an announcement.",
        "这个编号没有 KEP 文档，信息来自发布公告。";
    filed_under(number: KepNumber) => "Its document is filed as KEP-{number}.",
        "它的文档归在 KEP-{number} 名下。";
    read_the_kep() => "KEP text", "KEP 原文";
    sources() => "Sources", "依据";
    related(keps: Line) => "Also close: {keps}", "相近的还有：{keps}";

    why_heading(name: Line) => "What each source says about {name}", "各来源对 {name} 的说法";
    no_claims() => "No source ties it to a release.", "没有任何来源把它和某个版本关联起来。";
    order_of_trust() =>
        "I trust the code's gate list first, then the gates' pages, the announcements, and last kep.yaml, which also holds plans.",
        "可信度从高到低依次是：源码门控列表、官网门控文档、发布公告、kep.yaml（其中也写着计划）。";
    believed() => "believed", "采信";
    left_open() => "unconfirmed", "未核实";
    only_a_plan() => "a plan", "只是计划";
    refuted() => "not believed: a better record disagrees", "不采信：与更可靠的记录不符";
    already_there(release: Version) => "not a step: it was so from {release}", "不算晋级：{release} 起已是如此";
    taken_back() => "true at the release, and undone since", "发布时如此，后来被回退";
    was_taken_back(stage: &str, release: Version) =>
        "⚠ It came out as {stage} in {release}, which was later undone.", "⚠ 它在 {release} 发布时为 {stage}，后来被回退。";
    beside_the_point() => "not a step of the feature itself", "不属于特性本身的阶段变化";
    borrowed_gates(names: Line) =>
        "It also uses {names}, whose stages belong to other features.",
        "它还用到 {names}，但这些门控的阶段属于其他特性。";

    unknown_kep(number: KepNumber) => "I know no KEP-{number}.", "没有找到 KEP-{number}。";
    nearest_numbers() => "Nearby numbers", "编号相近的 KEP";
    try_a_name() => "It may be newer than my data, or an issue without a KEP. A name works too: `search sidecar`",
        "它可能晚于我的数据，也可能只是没有 KEP 文档的 issue。也可以按名称查找：`搜索 边车`";
    shared_number(count: usize, number: KepNumber) =>
        "{count} KEPs share the number {number}:", "有 {count} 个 KEP 共用编号 {number}：";
    several_fit() => "I am not sure which you mean. The closest are:", "不确定你问的是哪一个，最接近的有：";
    none_fits() => "I know nothing that fits all of that. The closest are:", "没有找到完全符合的特性，比较接近的有：";
    search_results(words: Span) => "The best matches for {words}:", "与 {words} 最相关的有：";
    taken_as(typed: Span, name: Span) => "I read {typed} as {name}.", "已把 {typed} 理解为 {name}。";
}

impl Lang {
    /// The word for a KEP on which work has stopped.
    pub(crate) fn halted(self, status: KepStatus) -> Option<&'static str> {
        match status {
            KepStatus::Withdrawn => Some(self.pick("withdrawn", "已撤回")),
            KepStatus::Replaced => Some(self.pick("replaced", "已被取代")),
            KepStatus::Rejected => Some(self.pick("rejected", "已被否决")),
            KepStatus::Deferred => Some(self.pick("deferred", "已搁置")),
            _ => None,
        }
    }

    pub(crate) fn default_state(self, default: Option<bool>) -> Option<Line> {
        default.map(|is_on| if is_on { self.on_by_default() } else { self.off_by_default() })
    }
}
