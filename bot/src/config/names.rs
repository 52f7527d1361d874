//! Which settings there are, and which one a mistyped name was meant to be.

use anyhow::{Result, bail};

/// `*` stands for a name of the operator's choosing.
const PLAIN: &[&str] = &[
    "config",
    "data_dir",
    "log",
    "log_format",
    "now",
    "rate_limit",
    "http.listen",
    "sync.interval",
    "sync.timeout",
    "matrix.homeserver",
    "matrix.user",
    "matrix.inviters",
    "matrix.managers",
    "slack.api_url",
    "slack.managers",
    "discord.api_url",
    "discord.managers",
    "discord.message_content",
    "webhook.*.service",
    "webhook.*.keyword",
    "webhook.*.subscribe",
];

/// Each also has a twin that ends in `_file`. A mirror's address can hold a password.
const SECRET: &[&str] = &[
    "matrix.password",
    "matrix.token",
    "slack.bot_token",
    "slack.app_token",
    "slack.signing_secret",
    "discord.token",
    "webhook.*.url",
    "webhook.*.secret",
    "sync.website_url",
    "sync.kubernetes_url",
    "sync.enhancements_url",
    "sync.sig_release_url",
    "sync.release_data_url",
    "sync.endoflife_date_url",
    "sync.pluto_url",
];

pub(crate) fn variable(key: &str) -> String {
    format!("KEPBOT_{}", key.replace(['.', '-'], "_").to_uppercase())
}

/// Every key, with `group` as the name of a webhook.
fn keys(group: &str) -> impl Iterator<Item = String> {
    let twins = SECRET.iter().map(|key| format!("{key}_file"));
    PLAIN
        .iter()
        .chain(SECRET)
        .map(|key| (*key).to_owned())
        .chain(twins)
        .map(move |key| key.replace('*', group))
}

fn nearest(name: &str, known: impl Iterator<Item = String>) -> Option<(usize, String)> {
    known.map(|known| (strsim::osa_distance(name, &known), known)).min()
}

pub(super) fn check_key(key: &str) -> Result<()> {
    let group = key.split('.').nth(1).unwrap_or("NAME");
    // These two are needed before a file can be read.
    match nearest(key, keys(group).filter(|key| key != "config" && key != "now")) {
        Some((1.., meant)) => bail!("there is no setting {key}; did you mean {meant}?"),
        _ => Ok(()),
    }
}

/// The name of the webhook that a variable belongs to.
pub(super) fn group_of(variable: &str) -> Option<String> {
    let rest = variable.strip_prefix("KEPBOT_WEBHOOK_")?.trim_end_matches("_FILE");
    Some(rest.rsplit_once('_')?.0.to_lowercase())
}

/// Kubernetes gives a Pod variables such as KEPBOT_PORT for a Service of that name, so only a
/// name that is close to one of ours, or begins as one does, counts as a slip.
pub(super) fn slip_in_variable(name: &str) -> Option<String> {
    let group = group_of(name).unwrap_or_default();
    let (distance, meant) = nearest(name, keys(&group).map(|key| variable(&key)))?;
    let is_a_services = name.contains("_PORT") || name.contains("_SERVICE_HOST");
    let is_in_a_section = ["MATRIX", "SLACK", "DISCORD", "SYNC", "WEBHOOK"]
        .iter()
        .any(|it| name.starts_with(&format!("KEPBOT_{it}_")));
    let is_a_slip = distance > 0 && !is_a_services && (distance <= 2 || is_in_a_section);
    is_a_slip.then(|| format!("there is no setting {name}; did you mean {meant}?"))
}
