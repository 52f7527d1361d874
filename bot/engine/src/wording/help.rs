//! The help. Its examples are also what a malformed command is shown.

use crate::parse::Command;

messages! {
    help_heading() => "I tell you what really shipped in Kubernetes. Ask in plain words, or use a command.",
        "我可以告诉你 Kubernetes 各版本实际发布了什么。直接提问，或使用下面的命令。";
    help_question() => "For example: `are sidecars GA yet?` 也可以用中文提问。",
        "例如：`边车容器转正了没`。English works too.";
}

/// An example's arguments and what it does, in one language.
type Example = (&'static str, &'static str);

/// Each command with its English and its Chinese example.
pub(crate) const HELP: &[(Command, Example, Example)] = &[
    (Command::Kep, ("753", "a KEP's stages and links"), ("753", "KEP 的阶段历史和链接")),
    (Command::Why, ("753", "what each source claims"), ("753", "各来源的说法，以及采信了哪个")),
    (Command::Search, ("dra", "KEPs on a subject"), ("dra", "按主题查找 KEP")),
    (
        Command::Gate,
        ("ImageVolume 1.33", "a gate's stage, default and flag"),
        ("ImageVolume 1.33", "门控的阶段、默认值和开关参数"),
    ),
    (
        Command::Release,
        ("1.33 ga sig-node", "what is in a release; stage and SIG, or “about dra”, narrow it"),
        ("1.33 ga sig-node", "版本内容，可按阶段、SIG 或“关于 dra”筛选"),
    ),
    (
        Command::Upgrade,
        ("1.30 1.34", "what breaks on the way"),
        ("1.30 1.34", "升级途中哪些会出问题"),
    ),
    (
        Command::Api,
        ("batch/v1beta1 CronJob", "when an API was removed"),
        ("batch/v1beta1 CronJob", "API 何时弃用、移除，用什么替代"),
    ),
    (
        Command::Check,
        ("1.34 --feature-gates=SidecarContainers=true", "pasted flags, configuration or manifests"),
        ("1.34 --feature-gates=SidecarContainers=true", "检查粘贴的参数、配置或资源清单"),
    ),
    (
        Command::Support,
        ("eks 1.33", "support dates: upstream, EKS, GKE, AKS or ACK"),
        ("ack 1.33", "支持期限：上游社区、EKS、GKE、AKS 或 ACK"),
    ),
    (Command::Schedule, ("", "freezes and release days"), ("", "冻结日期和发布日")),
    (Command::Digest, ("", "the weekly summary"), ("", "预览周报")),
    (
        Command::Subscribe,
        ("friday 17:00 Europe/Berlin", "post it here each week; unsubscribe stops it"),
        ("周五 17:00 北京时间", "每周在这里推送周报，“退订”可取消"),
    ),
    (
        Command::Watch,
        ("753", "say here when a KEP changes; unwatch stops it"),
        ("753", "KEP 有变化时在这里通知，“取消关注”可停止"),
    ),
    (Command::Settings, ("", "what is set here"), ("", "查看当前设置")),
    (
        Command::Lang,
        ("zh", "zh, en or auto; add “me” for yourself alone"),
        ("中文", "中文、英文或自动；加上“我”则只改自己的"),
    ),
    (
        Command::Timezone,
        ("Asia/Shanghai", "this channel's time zone"),
        ("Asia/Shanghai", "本频道的时区"),
    ),
    (
        Command::Cards,
        ("on", "a one-line card when a KEP is mentioned"),
        ("开", "有人提到 KEP 时自动补一行简介"),
    ),
];
