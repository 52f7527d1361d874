//! Slack's Web API through slack-morphism, with time-outs and with errors sorted by what to do.
//! Answers are read as loose JSON: other apps' messages would fail the SDK's strict types.

use std::time::Duration;

use hyper_rustls::HttpsConnector;
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};
use slack_morphism::errors::SlackClientError;
use slack_morphism::prelude::*;
use url::Url;

use super::Config;
use crate::http::{REQUEST_TIMEOUT, http_client, retry_after};
use crate::{Failure, Secret, Stop, describe};

/// Those of deploy/slack/manifest.json.
const SCOPES: [&str; 9] = [
    "app_mentions:read",
    "channels:history",
    "channels:read",
    "chat:write",
    "commands",
    "groups:history",
    "groups:read",
    "im:history",
    "users:read",
];

pub(super) struct Api {
    client: SlackClient<SlackClientHyperConnector<HttpsConnector<HttpConnector>>>,
    /// For what the SDK hides: a response's headers, and plain-text answers.
    plain: reqwest::Client,
    token: SlackApiToken,
    own_url: Option<Url>,
}

impl Api {
    pub(super) fn new(config: &Config) -> Result<Self, Stop> {
        let plain = http_client()?;
        let roots = hyper_rustls::HttpsConnectorBuilder::new()
            .with_provider_and_native_roots(rustls::crypto::aws_lc_rs::default_provider());
        let roots = roots
            .map_err(|error| Stop::Fatal(format!("loading the system's certificates: {error}")))?;
        let connector = SlackClientHyperConnector::with_connector(
            roots.https_or_http().enable_all_versions().build(),
        );
        let own_url = config.api_url.clone();
        Ok(Self {
            client: SlackClient::new(connector.with_slack_api_url(&base(own_url.as_ref()))),
            plain,
            token: SlackApiToken::new(config.bot_token.expose().into()),
            own_url,
        })
    }

    pub(super) async fn post(&self, method: &str, body: &Value) -> Result<Value, Failure> {
        in_time(
            self.client.open_session(&self.token).http_session_api.http_post(method, body, None),
        )
        .await
    }

    pub(super) async fn get(
        &self,
        method: &str,
        parameters: &[(&str, &str)],
    ) -> Result<Value, Failure> {
        let parameters: Vec<(&str, Option<&str>)> =
            parameters.iter().map(|(name, value)| (*name, Some(*value))).collect();
        in_time(self.client.open_session(&self.token).http_session_api.http_get(
            method,
            &parameters,
            None,
        ))
        .await
    }

    pub(super) async fn own_id(&self) -> Result<String, Failure> {
        text(&self.post("auth.test", &json!({})).await?["user_id"])
    }

    pub(super) async fn socket_url(&self, app_token: &Secret) -> Result<String, Failure> {
        let token = SlackApiToken::new(app_token.expose().into());
        let session = self.client.open_session(&token);
        let answer: Value =
            in_time(session.http_session_api.http_post("apps.connections.open", &json!({}), None))
                .await?;
        Ok(self.trusted(&text(&answer["url"])?)?.into())
    }

    /// Answers a command or a button. The address is its own credential, so no token goes there.
    pub(super) async fn respond(&self, response_url: &str, message: &Value) -> Result<(), Failure> {
        let response = self.plain.post(self.trusted(response_url)?).json(message).send().await?;
        let status = response.status();
        let wait = retry_after(&response);
        let body = response.text().await?;
        let code = serde_json::from_str::<Value>(&body).ok().and_then(|it| text(&it["error"]).ok());
        match (status.as_u16(), code) {
            (429, _) => Err(Failure::RateLimited(Duration::from_secs(wait.unwrap_or(1)))),
            (_, Some(code)) => Err(by_code(code)),
            (200..300, None) => Ok(()),
            (400..500, None) => Err(by_code(body.chars().take(60).collect())),
            _ => Err(Failure::InDoubt(format!("Slack answered {status}"))),
        }
    }

    pub(super) async fn missing_scopes(&self) -> Result<Vec<&'static str>, Failure> {
        let request = self.plain.post(format!("{}/auth.test", base(self.own_url.as_ref())));
        let response = request.bearer_auth(&self.token.token_value.0).send().await?;
        let granted = response.headers().get("x-oauth-scopes").and_then(|it| it.to_str().ok());
        let is_missing = |scope: &&str| {
            granted.is_some_and(|granted| granted.split(',').all(|it| it.trim() != *scope))
        };
        Ok(SCOPES.into_iter().filter(is_missing).collect())
    }

    /// An address that Slack handed over, if it is on a host that traffic may go to.
    fn trusted(&self, address: &str) -> Result<Url, Failure> {
        let is_trusted = |url: &Url| match (&self.own_url, url.host_str()) {
            (Some(own), host) => {
                host == own.host_str()
                    || [url, own]
                        .iter()
                        .all(|it| matches!(it.host_str(), Some("localhost" | "127.0.0.1")))
            }
            (None, Some(host)) => {
                matches!(url.scheme(), "https" | "wss") && host.ends_with(".slack.com")
            }
            (None, None) => false,
        };
        let url = Url::parse(address).ok().filter(is_trusted);
        url.ok_or_else(|| Failure::Refused("Slack named an address on a foreign host".to_owned()))
    }
}

fn base(own_url: Option<&Url>) -> String {
    own_url.map_or("https://slack.com/api", Url::as_str).trim_end_matches('/').to_owned()
}

fn text(value: &Value) -> Result<String, Failure> {
    value
        .as_str()
        .map(str::to_owned)
        .ok_or_else(|| Failure::Unavailable("Slack's answer lacks a field".to_owned()))
}

async fn in_time(
    call: impl Future<Output = Result<Value, SlackClientError>>,
) -> Result<Value, Failure> {
    let outcome = tokio::time::timeout(REQUEST_TIMEOUT, call).await;
    outcome
        .map_err(|_| Failure::InDoubt("Slack did not answer in time".to_owned()))?
        .map_err(sorted)
}

/// The SDK's own messages quote response bodies, which may hold people's words.
fn sorted(error: SlackClientError) -> Failure {
    match error {
        SlackClientError::ApiError(error) => by_code(error.code),
        SlackClientError::RateLimitError(error) => {
            Failure::RateLimited(error.retry_after.unwrap_or(Duration::from_secs(1)))
        }
        SlackClientError::HttpError(error) => {
            Failure::InDoubt(format!("Slack answered {}", error.status_code))
        }
        SlackClientError::HttpProtocolError(error) => {
            let cause = error.cause.as_ref().and_then(|cause| cause.downcast_ref());
            if cause.is_some_and(hyper_util::client::legacy::Error::is_connect) {
                Failure::Unavailable("cannot connect to Slack".to_owned())
            } else {
                Failure::InDoubt(describe(error))
            }
        }
        _ => Failure::InDoubt("Slack's answer could not be read".to_owned()),
    }
}

/// <https://docs.slack.dev/reference/methods/chat.postMessage#errors>
fn by_code(code: String) -> Failure {
    match code.as_str() {
        "ratelimited" | "rate_limited" => Failure::RateLimited(Duration::from_secs(1)),
        "service_unavailable" => Failure::Unavailable(code),
        "fatal_error" | "internal_error" | "request_timeout" => Failure::InDoubt(code),
        "is_archived" | "channel_not_found" | "not_in_channel" => Failure::ChannelDead(code),
        _ if code.starts_with("restricted_action") => Failure::ChannelDead(code),
        "invalid_auth"
        | "not_authed"
        | "account_inactive"
        | "token_revoked"
        | "token_expired"
        | "missing_scope"
        | "not_allowed_token_type" => Failure::Unauthorized(format!("Slack says {code}")),
        _ => Failure::Refused(code),
    }
}
