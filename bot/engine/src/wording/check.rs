//! Checking flags, configuration and manifests against a release.

use kepbot_data::Version;

use crate::{Line, Span};

messages! {
    check_passed(version: Version, gates: usize, objects: usize) =>
        "No problems found for {version} (gates checked: {gates}, objects: {objects})",
        "在 {version} 上未发现问题（检查了 {gates} 个门控、{objects} 个对象）";
    check_failed(version: Version, problems: usize, gates: usize, objects: usize) =>
        "Problems on {version}: {problems} (gates checked: {gates}, objects: {objects})",
        "在 {version} 上发现 {problems} 个问题（检查了 {gates} 个门控、{objects} 个对象）";
    problems() => "Problems", "问题";
    remarks() => "Worth knowing", "提示";
    nothing_to_check() =>
        "I found no feature gates and no objects there. Paste --feature-gates=…, a kubelet or kubeadm configuration, or manifests.",
        "没有找到特性门控或资源对象。请粘贴 --feature-gates=…、kubelet 或 kubeadm 配置，或资源清单。";
    bad_yaml(cause: Span) => "That is not YAML that I can read, so nothing was checked: {cause}",
        "这段 YAML 无法解析，未做任何检查：{cause}";
    check_unknown_gate() => "no such gate is recorded", "记录中没有这个门控";
    check_did_you_mean(name: Span) => "no such gate; did you mean {name}?", "没有这个门控，是不是 {name}？";
    check_not_yet(first: Version) => "does not exist until {first}", "{first} 才有这个门控";
    check_removed(removed: Version) => "removed in {removed}; delete it", "已在 {removed} 移除，请删掉";
    check_locked(value: &str) => "locked to {value}; the other value is refused", "已锁定为 {value}，不能设成相反的值";
    check_bad_value() => "the value must be true or false", "取值只能是 true 或 false";
    check_leaving(stage: &str) => "{stage}, and due to be removed; plan to delete it", "已是 {stage} 状态，后续版本会移除，建议删掉";
    check_kubeadm_gate() => "one of kubeadm's own gates, of which I have no records", "这是 kubeadm 自己的门控，我没有它的记录";
    check_api_not_yet(since: Version) => "not served until {since}", "{since} 起才提供";
    in_file(file: Span, finding: Line) => "{file}: {finding}", "{file}：{finding}";
}
