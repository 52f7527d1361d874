//! The weekly summary, subscriptions and watches.

use jiff::civil::Date;
use kepbot_data::{KepNumber, Version};

use crate::parse::WEEKDAYS;
use crate::{Lang, Line, Span};

messages! {
    period(since: Date, until: Date) => "Kubernetes, {since} to {until}", "Kubernetes 周报（{since} 至 {until}）";
    digest_heading(period: Line, news: Line) => "{period}: {news}", "{period}：{news}";
    quiet_week(period: Line) => "{period}: no news.", "{period}：没有新动态。";
    not_refreshed_since(day: Date) =>
        "my data has not been refreshed since {day}, so I cannot tell what has happened since.",
        "数据自 {day} 起未能更新，无法得知此后的动态。";
    could_not_refresh(sources: Line) =>
        "⚠ {sources} could not be refreshed, so news may be missing.", "⚠ {sources} 未能更新，可能遗漏了动态。";
    nothing_changed() => "No news.", "没有新动态。";
    sync_found(news: Line) => "What changed: {news}", "本次变化：{news}";
    is_out(version: Version) => "{version} is out", "{version} 已发布";
    patch_releases() => "Patch releases", "补丁版本";
    shipped_heading() => "Shipped", "已发布";
    defaults_heading() => "Gate defaults", "门控默认值变化";
    halted_heading() => "Stopped", "已中止";
    slipped_heading() => "Plans that slipped", "计划推迟";
    new_heading() => "New KEPs", "新 KEP";
    replanned_heading() => "Other changes of plan", "其他计划变动";
    some_of(shown: usize, count: usize) => "{shown} of {count}", "共 {count} 项，列出 {shown} 项";
    coming_up() => "Coming up", "即将到来";
    all_of_it() => "Everything", "查看全部";
    shipped_in(stage: &str, release: Version) => "{stage} in {release}", "已在 {release} 进入 {stage}";
    slipped(stage: &str, old: Version, new: Version) => "{stage} slips from {old} to {new}", "{stage} 从 {old} 推迟到 {new}";
    brought_forward(stage: &str, old: Version, new: Version) =>
        "{stage} moves up from {old} to {new}", "{stage} 从 {old} 提前到 {new}";
    plan_dropped(stage: &str, old: Version) => "{stage} is no longer planned for {old}", "不再计划在 {old} 进入 {stage}";
    file_caught_up(stage: &str, release: Version) =>
        "its file now records {stage} in {release}", "文档补记了 {release} 进入 {stage}";
    now_aims_for_in(stage: &str, release: Version) => "now aims for {stage} in {release}", "当前目标是在 {release} 进入 {stage}";
    now_aims_for(stage: &str) => "now aims for {stage}", "当前目标改为 {stage}";
    now_accepted() => "accepted for implementation", "提案获准实施";
    now_marked_implemented() => "marked as implemented", "已标记为实现完毕";
    status_changed() => "its status changed", "状态有变";
    support_ends_soon(version: Version, end: Date, left: Line) =>
        "Support for {version} ends on {end} (in {left})", "{version} 将于 {end} 停止支持（还剩 {left}）";

    weekly_summary() => "Weekly summary", "周报";
    subscription(day: Line, time: &str, zone: &str, form: Line, next: &str) =>
        "every {day} at {time} {zone} ({form}); the next is on {next}", "每{day} {time}（{zone}，{form}），下一次是 {next}";
    subscribed(terms: Line) => "Subscribed: {terms}.", "订阅成功：{terms}。";
    bad_subscription(word: Span) =>
        "I did not understand {word}, so nothing was changed. Give a day, time, time zone, language or SIG: `subscribe friday 17:00 Europe/Berlin en sig-node`",
        "没看懂 {word}，设置未改动。可以指定星期、时间、时区、语言和 SIG：`订阅 周五 17:00 北京时间 中文 sig-node`";
    preview_it() => "Preview", "预览";
    unsubscribed() => "Unsubscribed. No more weekly summaries will come here.", "已退订，这里不会再收到周报。";
    not_subscribed() => "There was no subscription here.", "这里本来就没有订阅。";
    watched_keps() => "Watched KEPs", "关注的 KEP";
    watching(number: KepNumber) => "I will say here when KEP-{number} changes.", "KEP-{number} 有变化时，我会在这里通知。";
    stop_watching() => "Stop", "取消关注";
    too_many_watches(most: usize) =>
        "{most} KEPs are watched here, which is the most. See them with `settings`.", "这里最多关注 {most} 个 KEP，可用 `设置` 查看。";
    unwatched(number: KepNumber) => "KEP-{number} is no longer watched here.", "已取消关注 KEP-{number}。";
    not_watched(number: KepNumber) => "KEP-{number} was not watched here.", "这里本来就没有关注 KEP-{number}。";
    watched_kep_changed(number: KepNumber) => "KEP-{number}, which is watched here, has changed", "关注的 KEP-{number} 有变化";
    whats_in_it() => "What is in it", "版本内容";
    only_in_chat() => "I can post only to Slack, Matrix and Discord. Here, use `digest`.",
        "我只能向 Slack、Matrix 和 Discord 推送。在这里请用 `周报`。";
}

impl Lang {
    /// 1 is Monday.
    pub(crate) fn weekday(self, number: i8) -> Line {
        let day = (1..).zip(WEEKDAYS).find(|(it, _)| *it == number);
        day.map(|(_, (english, chinese))| self.pick(english.to_owned(), format!("周{chinese}")))
            .into()
    }
}
