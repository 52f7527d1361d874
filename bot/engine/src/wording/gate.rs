//! The feature gate card.

use kepbot_data::{Patch, Version};

use crate::{Line, Span};

messages! {
    gate_in(name: Span, version: Line, state: Line) => "{name} in {version}: {state}", "{name} 在 {version} 中：{state}";
    gate_not_yet(name: Span, version: Version, first: Version) =>
        "{name} does not exist in {version}; it arrives in {first}",
        "{version} 中还没有 {name}，它在 {first} 才出现";
    gate_removed(name: Span, removed: Version) =>
        "The gate {name} was removed in {removed}", "门控 {name} 已在 {removed} 移除";
    gate_removal_breaks() => "A component that still names it refuses to start.",
        "配置里如果还写着它，组件将无法启动。";
    gate_feature_stays() => "The feature itself is GA and stays on.", "特性本身已经 GA，会一直开启。";
    locked() => "locked", "已锁定";
    cannot_switch() => "It is locked: setting the other value stops the component from starting.",
        "该门控已锁定，设成相反的值会导致组件无法启动。";
    lock_unrecorded() => "GA gates are usually locked; the records do not say whether this one was.",
        "GA 的门控通常已锁定，但记录中没有写明这一个是否锁定。";
    switch_on(flag: Span) => "Switch it on: {flag}", "开启方法：{flag}";
    switch_off(flag: Span) => "Switch it off: {flag}", "关闭方法：{flag}";
    patch_default(patch: Patch, state: Line) => "Before {patch} it was {state}.", "{patch} 之前的补丁版本为{state}。";
    gate_unlisted() =>
        "The code no longer lists this gate, and no record says which release dropped it. Leave it out of your flags.",
        "源码列表中已没有这个门控，但没有记录表明是哪个版本删除的。建议从参数中去掉。";
    renamed_to(name: Span) => "It was renamed to {name}.", "它已改名为 {name}。";
    formerly(names: Line) => "Formerly {names}.", "曾用名：{names}。";
    the_gate() => "Gate", "门控";
    gate_docs() => "Documentation", "官方文档";
    unknown_gate(name: Span) => "I know no feature gate called {name}.", "没有找到名为 {name} 的特性门控。";
    similar_gates(names: Line) => "Similar names: {names}", "名称相近的有：{names}";
}
