//! Group webhooks of Feishu, DingTalk and WeCom. They take posts and ask nothing.

mod render;

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use base64::Engine as _;
use futures_util::future::BoxFuture;
use hmac::{Hmac, Mac};
use jiff::Timestamp;
pub use render::render;
use serde_json::Value;

use crate::http::http_client;
use crate::{Bot, Diagnosis, Failure, Platform, Post, Secret, State, Stop};

/// Each configured group is a channel of this platform.
pub const NAME: &str = "webhook";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Service {
    Feishu,
    DingTalk,
    WeCom,
}

#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Group {
    pub name: String,
    pub service: Service,
    pub url: Secret,
    /// For a group that checks signatures.
    pub secret: Option<Secret>,
    /// For a group that takes only messages with a certain word.
    pub keyword: Option<String>,
}

impl Group {
    pub fn new(name: String, service: Service, url: Secret) -> Self {
        Self { name, service, url, secret: None, keyword: None }
    }
}

pub struct Webhooks {
    groups: Vec<Group>,
    client: reqwest::Client,
}

impl Webhooks {
    pub fn new(groups: Vec<Group>) -> Result<Self, Stop> {
        Ok(Self { groups, client: http_client()? })
    }

    async fn post(&self, post: &Post) -> Result<(), Failure> {
        if post.in_doubt_since.is_some() {
            return Err(Failure::Unknowable(
                "a webhook cannot be asked what it has posted".to_owned(),
            ));
        }
        let group = self.groups.iter().find(|group| group.name == post.channel);
        let group =
            group.ok_or(Failure::ChannelDead("the webhook is no longer configured".to_owned()))?;
        let mut body = render(group.service, &post.reply, group.keyword.as_deref());
        let mut request = self.client.post(group.url.expose());
        let now = Timestamp::now();
        match (group.service, group.secret.as_ref().map(Secret::expose)) {
            (Service::Feishu, Some(secret)) => {
                body["timestamp"] = now.as_second().to_string().into();
                body["sign"] = sign(&format!("{}\n{secret}", now.as_second()), "").into();
            }
            (Service::DingTalk, Some(secret)) => {
                let time = now.as_millisecond().to_string();
                request = request.query(&[
                    ("sign", sign(secret, &format!("{time}\n{secret}"))),
                    ("timestamp", time),
                ]);
            }
            _ => {}
        }
        let response = request.json(&body).send().await?;
        let status = response.status();
        let answer: Value = response.json().await.unwrap_or_default();
        // All three answer 200 to most failures, with a code in the body.
        match (status.as_u16(), answer["code"].as_i64().or(answer["errcode"].as_i64())) {
            (200..300, Some(0)) => Ok(()),
            (429, _) | (_, Some(11232 | 45009)) => {
                Err(Failure::RateLimited(Duration::from_secs(61)))
            }
            // DingTalk blocks a sender for ten minutes.
            (_, Some(130101 | 410100)) => Err(Failure::RateLimited(Duration::from_secs(610))),
            (200..500, Some(code)) => Err(Failure::Refused(format!(
                "error {code}; check the webhook's url, secret and keyword"
            ))),
            (300..500, None) => {
                Err(Failure::Refused(format!("the webhook answered {status}; check its url")))
            }
            _ => Err(Failure::InDoubt(format!("the webhook answered {status} without a result"))),
        }
    }
}

fn sign(key: &str, message: &str) -> String {
    // HMAC takes a key of any length.
    let mac = Hmac::<sha2::Sha256>::new_from_slice(key.as_bytes())
        .map(|mac| mac.chain_update(message).finalize());
    mac.map(|mac| base64::engine::general_purpose::STANDARD.encode(mac.into_bytes()))
        .unwrap_or_default()
}

impl Platform for Webhooks {
    fn name(&self) -> &str {
        NAME
    }

    fn run(self: Arc<Self>, bot: Bot) -> BoxFuture<'static, Result<Infallible, Stop>> {
        bot.set_state(NAME, State::Connected);
        Box::pin(std::future::pending())
    }

    fn deliver<'a>(&'a self, post: &'a Post) -> BoxFuture<'a, Result<(), Failure>> {
        Box::pin(self.post(post))
    }

    fn diagnose(&self) -> BoxFuture<'_, Diagnosis> {
        let names: Vec<&str> = self.groups.iter().map(|group| group.name.as_str()).collect();
        Box::pin(std::future::ready(Ok(format!(
            "{} configured; only a post can test a webhook",
            names.join(", ")
        ))))
    }
}
