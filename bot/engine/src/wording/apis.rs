//! Deprecated and removed APIs.

use kepbot_data::Version;

use crate::{Line, Span};

messages! {
    api_deprecated_in(release: Version) => "deprecated in {release}", "{release} 弃用";
    api_removed_in(release: Version) => "removed in {release}", "{release} 移除";
    api_removal_planned(release: Version) => "removal planned for {release}", "计划在 {release} 移除";
    api_no_removal() => "no removal recorded", "没有移除记录";
    use_instead(replacement: Span) => "use {replacement}", "请改用 {replacement}";
    use_since(replacement: Span, since: Version) =>
        "use {replacement}, served since {since}", "请改用 {replacement}（{since} 起提供）";
    replacement_gone_too(removed: Version) => "itself removed in {removed}", "后者也已在 {removed} 移除";
    then_use(replacement: Span) => "then {replacement}", "之后用 {replacement}";
    no_replacement() => "no replacement API", "没有替代的 API";
    only_pluto() => "only pluto says so, and it has been wrong", "仅见于 pluto，它出过错，请再核实";
    corrected_pluto() => "as k8s.io/api declares; pluto differs", "以 k8s.io/api 的声明为准，与 pluto 不一致";
    api_served_in(version: Version) => "Yes, {version} still serves it", "可以，{version} 仍然提供";
    api_gone_in(version: Version) => "No, {version} does not serve it", "不行，{version} 已不再提供";
    also_matching() => "Also matching", "其他匹配项";
    deprecations_are_plutos() => "Deprecation dates are pluto's.", "弃用版本来自 pluto。";
    migration_guide() => "Migration guide", "迁移指南";
    apis_removed_by(version: Version) => "APIs that Kubernetes {version} stopped serving",
        "Kubernetes {version} 不再提供的 API";
    no_apis_removed_by(version: Version) => "No API is recorded as removed in Kubernetes {version}",
        "按记录，Kubernetes {version} 没有移除任何 API";
    no_api_data(version: Version) => "I have no complete data on the APIs that {version} removed.",
        "我没有 {version} 移除了哪些 API 的完整数据。";
    unknown_api(asked: Line) =>
        "I have no record of {asked} being deprecated or removed. I know Kubernetes' own APIs only, not those of CRDs.",
        "没有 {asked} 被弃用或移除的记录。我只了解 Kubernetes 自带的 API，不包括 CRD。";
}
