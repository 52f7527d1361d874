//! DingTalk's open API, with errors sorted by what to do.

use std::sync::Mutex;
use std::time::Duration;

use kepbot_engine::internal::Unread;
use reqwest::Response;
use reqwest::multipart::Form;
use serde_json::{Value, json};
use url::Url;

use super::MEND;
use crate::bot::{File, lock};
use crate::net::{
    ExpiringToken, FILE_TIMEOUT, Hosts, download, error_code, file_part, http_client, is_within,
    said_by_the_service,
};
use crate::platform::App;
use crate::{Failure, Secret, Stop};

pub(super) const SEND: &str = "qyapi_robot_sendmsg";
/// A direct chat is posted to by its person's staff id, so that is its channel's id, after this.
pub(super) const PERSON: &str = "person:";
const NO_PERMISSION: &str = "AccessTokenPermissionDenied";

pub(super) struct Api {
    client: reqwest::Client,
    pub app: App,
    hosts: Hosts,
    token: ExpiringToken,
    /// It is the client id, unless a message has said otherwise.
    pub robot_code: Mutex<String>,
}

impl Api {
    pub(super) fn new(app: App) -> Result<Self, Stop> {
        let hosts = Hosts {
            own: app.api_url.clone(),
            is_public: |host| is_within(host, "dingtalk.com") || is_within(host, "dingtalk.io"),
            holds_files: |host| {
                host.starts_with("wukong-file-") && is_within(host, "aliyuncs.com")
                    || is_within(host, "dingtalk.com")
            },
        };
        let robot_code = Mutex::new(app.id.clone());
        Ok(Self { client: http_client()?, app, hosts, token: ExpiringToken::default(), robot_code })
    }

    fn url(&self, path: &str) -> String {
        format!("{}/v1.0/{path}", self.hosts.base("https://api.dingtalk.com"))
    }

    async fn fetch_token(&self) -> Result<(Secret, u64), Failure> {
        let body = json!({"appKey": self.app.id, "appSecret": self.app.secret.expose()});
        let answer =
            read(self.client.post(self.url("oauth2/accessToken")).json(&body).send().await?)
                .await?;
        let token = answer["accessToken"].as_str().unwrap_or_default();
        Ok((Secret::new(token), answer["expireIn"].as_u64().unwrap_or_default()))
    }

    async fn call(&self, path: &str, mut body: Value) -> Result<Value, Failure> {
        body["robotCode"] = lock(&self.robot_code).clone().into();
        let body = &body;
        let call = move |token: Secret| async move {
            let request = self.client.post(self.url(path)).json(body);
            read(request.header("x-acs-dingtalk-access-token", token.expose()).send().await?).await
        };
        self.token.with(|| self.fetch_token(), call).await
    }

    /// It serves once, within 90 seconds.
    pub(super) async fn socket_url(&self) -> Result<Url, Stop> {
        let body = json!({
            "clientId": self.app.id,
            "clientSecret": self.app.secret.expose(),
            "subscriptions": [{"type": "CALLBACK", "topic": super::socket::MESSAGES}],
        });
        let asked = async {
            let request = self.client.post(self.url("gateway/connections/open")).json(&body);
            let answer = read(request.send().await?).await?;
            let mut url = self.hosts.trusted(answer["endpoint"].as_str().unwrap_or_default())?;
            url.query_pairs_mut()
                .append_pair("ticket", answer["ticket"].as_str().unwrap_or_default());
            Ok(url)
        };
        asked.await.map_err(|failure: Failure| failure.into_stop(MEND))
    }

    /// Answers at a message's own address, which is its own credential.
    pub(super) async fn respond(
        &self,
        session_webhook: &str,
        markdown: &Value,
    ) -> Result<(), Failure> {
        let request = self.client.post(self.hosts.trusted(session_webhook)?);
        let message = json!({"msgtype": "markdown", "markdown": markdown});
        read(request.json(&message).send().await?).await.map(drop)
    }

    pub(super) async fn send(
        &self,
        channel: &str,
        template: &str,
        parameters: &Value,
    ) -> Result<(), Failure> {
        let (path, mut body) = match channel.strip_prefix(PERSON) {
            Some(person) => ("robot/oToMessages/batchSend", json!({"userIds": [person]})),
            None => ("robot/groupMessages/send", json!({"openConversationId": channel})),
        };
        (body["msgKey"], body["msgParam"]) = (template.into(), parameters.to_string().into());
        let answer = self.call(path, body).await?;
        match ["invalidStaffIdList", "flowControlledStaffIdList"].map(|it| answer[it][0].is_null())
        {
            [false, _] => Err(Failure::ChannelDead("DingTalk does not know the person".to_owned())),
            [_, false] => Err(Failure::RateLimited(Duration::from_secs(60))),
            _ => Ok(()),
        }
    }

    /// Gives the template and the parameters of the message that shares it.
    pub(super) async fn upload(&self, file: &File) -> Result<(&'static str, Value), Failure> {
        let call = move |token: Secret| async move {
            let url = format!("{}/media/upload", self.hosts.base("https://oapi.dingtalk.com"));
            let request = self
                .client
                .post(url)
                .query(&[("access_token", token.expose()), ("type", file.kind())]);
            let form = Form::new().part("media", file_part(file)?);
            read(request.multipart(form).timeout(FILE_TIMEOUT).send().await?).await
        };
        let media = &self.token.with(|| self.fetch_token(), call).await?["media_id"];
        Ok(match file.is_a_picture() {
            true => ("sampleImageMsg", json!({"photoURL": media})),
            false => {
                ("sampleFile", json!({"mediaId": media, "fileName": file.name, "fileType": "md"}))
            }
        })
    }

    async fn address_of(&self, download_code: &str) -> Result<Value, Failure> {
        self.call("robot/messageFiles/download", json!({"downloadCode": download_code})).await
    }

    /// No call lists an app's permissions. This one needs it, and for a made-up code does nothing.
    pub(super) async fn may_send(&self) -> Result<bool, Failure> {
        match self.address_of("none").await {
            Err(Failure::Refused(cause)) => Ok(!cause.contains(NO_PERMISSION)),
            other => other.map(|_| true),
        }
    }

    pub(super) async fn download(&self, code: &str) -> Result<Vec<u8>, Unread> {
        let answer = self.address_of(code).await.map_err(|failure| {
            tracing::warn!("could not fetch an attached file: {failure}");
            let is_barred = failure.to_string().contains(NO_PERMISSION);
            if is_barred { Unread::Needs { permission: SEND } } else { Unread::Failed }
        })?;
        let address = answer["downloadUrl"].as_str().unwrap_or_default();
        // DingTalk names plain HTTP, and serves the same address over TLS.
        let url = self
            .hosts
            .of_a_file(address)
            .or_else(|_| self.hosts.of_a_file(&address.replacen("http:", "https:", 1)))?;
        download(self.client.get(url).timeout(FILE_TIMEOUT).send().await).await
    }
}

/// The older endpoints answer 200 with a number, and the newer ones an error status with a name.
async fn read(response: Response) -> Result<Value, Failure> {
    let status = response.status();
    let answer: Value = serde_json::from_slice(&response.bytes().await?).unwrap_or_default();
    let (number, name) = (error_code(&answer), answer["code"].as_str().unwrap_or_default());
    let code = number.map_or_else(|| name.to_owned(), |it| it.to_string());
    let cause = format!("DingTalk says {code}, {}", said_by_the_service(&answer));
    let is_too_fast =
        ["QpsLimit", "too.fast", "tooFast", "too.many"].iter().any(|it| name.contains(it));
    Err(match (status.as_u16(), code.as_str()) {
        (200..300, "" | "0") if answer.is_object() => return Ok(answer),
        (429, _) => Failure::RateLimited(Duration::from_secs(1)),
        _ if is_too_fast => {
            Failure::RateLimited(Duration::from_secs(if name.contains("Qps") { 1 } else { 10 }))
        }
        (_, "-1") => Failure::Unavailable(cause),
        (401, _) | (_, "invalidClientIdOrSecret" | "InvalidAuthentication" | "40014" | "42001") => {
            Failure::Unauthorized(cause)
        }
        (
            _,
            "group.disbanded"
            | "invalid.openConversationId"
            | "resource.not.found"
            | "resource.unavailable",
        )
        | (_, "bot.stopped" | "staffId.notExisted") => Failure::ChannelDead(cause),
        (500.., _) | (200..300, "") | (_, "unknown.send.result") => {
            Failure::InDoubt(format!("{cause} ({status})"))
        }
        _ => Failure::Refused(cause),
    })
}
