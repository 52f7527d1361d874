//! The platforms that the settings describe. One that is half configured is an error.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use kepbot_adapters::{Limits, Platform, Secret, discord, matrix, slack, webhook};

use super::{Config, names, variable};

pub(crate) struct Platforms {
    pub all: Vec<Arc<dyn Platform>>,
    pub limits: Limits,
    /// Each webhook's name, with the words that say when it gets the summary.
    pub webhook_subscriptions: Vec<(String, String)>,
    /// Whether a platform's messages arrive at our HTTP port.
    pub need_http: bool,
}

impl Config {
    pub(crate) fn platforms(&self, data_dir: &Path) -> Result<Platforms> {
        let mut all: Vec<Arc<dyn Platform>> = Vec::new();
        if let Some(config) = self.matrix(data_dir)? {
            all.push(Arc::new(matrix::Matrix::new(config)));
        }
        if let Some(config) = self.slack()? {
            all.push(Arc::new(slack::Slack::new(config)?));
        }
        if let Some(config) = self.discord()? {
            all.push(Arc::new(discord::Discord::new(config)?));
        }
        let (groups, webhook_subscriptions): (Vec<_>, Vec<_>) =
            self.webhooks()?.into_iter().unzip();
        if !groups.is_empty() {
            all.push(Arc::new(webhook::Webhooks::new(groups)?));
        }

        let mut limits = Limits::default();
        let limit = |text: &str| if text == "off" { Some(0) } else { text.parse().ok() };
        let limit: u32 = self
            .parsed("rate_limit", "off, or a number of questions a minute", limit)?
            .unwrap_or(20);
        limits.questions_a_minute = limit.try_into().ok();
        for platform in &all {
            let managers = self.list(&format!("{}.managers", platform.name()))?;
            limits
                .managers
                .extend(managers.into_iter().map(|person| (platform.name().to_owned(), person)));
        }
        Ok(Platforms {
            all,
            limits,
            webhook_subscriptions,
            need_http: self.secret("slack.signing_secret")?.is_some(),
        })
    }

    fn secret(&self, key: &str) -> Result<Option<Secret>> {
        let is_a_value = |text: &str| !text.is_empty() && !text.contains(char::is_control);
        self.parsed(key, "one line that is not empty", |text| {
            is_a_value(text).then(|| Secret::new(text))
        })
    }

    fn address(&self, key: &str) -> Result<Option<url::Url>> {
        let parse = |text: &str| {
            url::Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"))
        };
        self.parsed(key, "an address that begins with https:// or http://", parse)
    }

    fn matrix(&self, data_dir: &Path) -> Result<Option<matrix::Config>> {
        let login = (
            self.secret("matrix.token")?,
            self.text("matrix.user")?,
            self.secret("matrix.password")?,
        );
        let homeserver = self.address("matrix.homeserver")?;
        let credentials = match login {
            (Some(token), ..) => matrix::Credentials::Token(token),
            (None, Some(user), Some(password)) => matrix::Credentials::Password { user, password },
            (None, None, None) if homeserver.is_none() => return Ok(None),
            _ => bail!(
                "Matrix needs KEPBOT_MATRIX_USER and KEPBOT_MATRIX_PASSWORD, or KEPBOT_MATRIX_TOKEN"
            ),
        };
        let homeserver = homeserver.context("Matrix needs KEPBOT_MATRIX_HOMESERVER")?;
        let mut config = matrix::Config::new(homeserver, credentials, data_dir.join("matrix"));
        config.inviters = self.list("matrix.inviters")?;
        Ok(Some(config))
    }

    fn slack(&self) -> Result<Option<slack::Config>> {
        let (app_token, signing_secret) =
            (self.secret("slack.app_token")?, self.secret("slack.signing_secret")?);
        let mut config = match (
            self.secret("slack.bot_token")?,
            app_token.is_some() || signing_secret.is_some(),
        ) {
            (Some(token), true) => slack::Config::new(token),
            (None, false) => return Ok(None),
            (None, true) => bail!("Slack needs KEPBOT_SLACK_BOT_TOKEN"),
            (Some(_), false) => bail!(
                "Slack needs KEPBOT_SLACK_APP_TOKEN for Socket Mode, or KEPBOT_SLACK_SIGNING_SECRET for HTTP"
            ),
        };
        (config.app_token, config.signing_secret, config.api_url) =
            (app_token, signing_secret, self.address("slack.api_url")?);
        Ok(Some(config))
    }

    fn discord(&self) -> Result<Option<discord::Config>> {
        let Some(token) = self.secret("discord.token")? else { return Ok(None) };
        let mut config = discord::Config::new(token);
        config.api_url = self.address("discord.api_url")?;
        config.reads_all_messages = self
            .parsed("discord.message_content", "true or false", |it| it.parse().ok())?
            .unwrap_or(false);
        Ok(Some(config))
    }

    fn webhooks(&self) -> Result<Vec<(webhook::Group, (String, String))>> {
        let names: BTreeSet<String> =
            self.values.keys().filter_map(|variable| names::group_of(variable)).collect();
        let group = |name: String| {
            let key = |field| format!("webhook.{name}.{field}");
            let missing = |field| {
                format!("the webhook {name} needs {} ({})", variable(&key(field)), key(field))
            };
            let service =
                self.parsed(&key("service"), "feishu, dingtalk or wecom", |name| match name {
                    "feishu" | "lark" => Some(webhook::Service::Feishu),
                    "dingtalk" => Some(webhook::Service::DingTalk),
                    "wecom" => Some(webhook::Service::WeCom),
                    _ => None,
                });
            let url = self.address(&key("url"))?.with_context(|| missing("url"))?;
            let mut group = webhook::Group::new(
                name.clone(),
                service?.with_context(|| missing("service"))?,
                Secret::new(url),
            );
            (group.secret, group.keyword) =
                (self.secret(&key("secret"))?, self.text(&key("keyword"))?);
            // These services' readers are mostly Chinese, and a later word wins.
            let words = format!("zh {}", self.text(&key("subscribe"))?.unwrap_or_default());
            Ok((group, (name, words)))
        };
        names.into_iter().map(group).collect()
    }
}
