//! Logging in once and keeping the login: a new device would have none of the rooms' keys,
//! and its transaction ids would not guard against a second post.

use std::io::Write;
use std::path::PathBuf;

use kepbot_storage::{create_private_folder, open_private_file};
use matrix_sdk::authentication::matrix::MatrixSession;
use matrix_sdk::config::RequestConfig;
use matrix_sdk::cross_process_lock::CrossProcessLockConfig;
use matrix_sdk::encryption::EncryptionSettings;
use matrix_sdk::ruma::{OwnedDeviceId, OwnedUserId};
use matrix_sdk::{Client, SessionMeta, SessionTokens, SqliteStoreConfig};
use reqwest::{RequestBuilder, StatusCode};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Config, Credentials};
use crate::http::{REQUEST_TIMEOUT, http_client};
use crate::{Failure, Secret, Stop, describe};

pub(super) const BAD_TOKEN: &str =
    "the homeserver does not accept the access token; check KEPBOT_MATRIX_TOKEN";
const BAD_PASSWORD: &str =
    "the homeserver does not accept the login; check KEPBOT_MATRIX_USER and KEPBOT_MATRIX_PASSWORD";

/// What the server says on a login, and the contents of `login.json`.
#[derive(Serialize, Deserialize)]
struct Login {
    user_id: OwnedUserId,
    device_id: OwnedDeviceId,
    /// Empty after a soft logout, which keeps the device.
    #[serde(default)]
    access_token: String,
}

fn login_file(config: &Config) -> PathBuf {
    config.folder.join("login.json")
}

fn unwritable(config: &Config, error: impl Into<anyhow::Error>) -> Stop {
    Stop::Lost(format!("cannot write to {}: {}", config.folder.display(), describe(error)))
}

pub(super) async fn log_in(config: &Config) -> Result<Client, Stop> {
    create_private_folder(&config.folder).map_err(|error| unwritable(config, error))?;
    let login = match (&config.credentials, saved_login(config)) {
        (Credentials::Token(token), _) => who_am_i(config, token).await?,
        (Credentials::Password { .. }, Some(saved)) if !saved.access_token.is_empty() => saved,
        (Credentials::Password { user, password }, saved) => {
            let login = with_password(config, user, password, saved.map(|it| it.device_id)).await?;
            save(config, &login)?;
            login
        }
    };

    // A store belongs to one device. The id comes from the server, so it is not trusted as a path.
    let device = format!("{}-{}", login.user_id, login.device_id)
        .replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    let store =
        SqliteStoreConfig::with_low_memory_config(config.folder.join(device.trim_matches('-')));
    let client = Client::builder()
        .homeserver_url(&config.homeserver)
        .sqlite_store_with_config_and_cache_path(store, None::<PathBuf>)
        // Only one `serve` runs on a data folder.
        .cross_process_store_config(CrossProcessLockConfig::SingleProcess)
        // Retries are ours, so that a lost connection is logged and shows in /readyz.
        .request_config(RequestConfig::new().timeout(REQUEST_TIMEOUT).disable_retry())
        // Clients are ceasing to share keys with devices that their owner has not signed.
        .with_encryption_settings(EncryptionSettings {
            auto_enable_cross_signing: true,
            ..Default::default()
        })
        .build()
        .await
        .map_err(|error| Stop::Lost(describe(error)))?;
    let session = MatrixSession {
        meta: SessionMeta { user_id: login.user_id, device_id: login.device_id },
        tokens: SessionTokens { access_token: login.access_token, refresh_token: None },
    };
    client.restore_session(session).await.map_err(|error| Stop::Lost(describe(error)))?;
    Ok(client)
}

/// The saved login, if it is that of the configured user.
fn saved_login(config: &Config) -> Option<Login> {
    let Credentials::Password { user, .. } = &config.credentials else { return None };
    let saved: Login = serde_json::from_slice(&std::fs::read(login_file(config)).ok()?).ok()?;
    [saved.user_id.as_str(), saved.user_id.localpart()]
        .iter()
        .any(|it| it.eq_ignore_ascii_case(user))
        .then_some(saved)
}

fn save(config: &Config, login: &Login) -> Result<(), Stop> {
    let draft = config.folder.join("login.json.new");
    let write = || {
        let mut file = open_private_file(&draft)?;
        file.set_len(0)?;
        file.write_all(&serde_json::to_vec(login)?)?;
        file.sync_all()?;
        std::fs::rename(&draft, login_file(config))
    };
    write().map_err(|error| unwritable(config, error))
}

/// Drops a login that the server has ended, so that the next attempt uses the password.
pub(super) fn forget(config: &Config, keeps_its_device: bool) -> Stop {
    let dropped = match saved_login(config).filter(|_| keeps_its_device) {
        Some(login) => save(config, &Login { access_token: String::new(), ..login }),
        None => std::fs::remove_file(login_file(config)).map_err(|error| unwritable(config, error)),
    };
    dropped.err().unwrap_or(Stop::Lost("the homeserver ended the saved login".to_owned()))
}

fn endpoint(config: &Config, path: &str) -> String {
    format!("{}/_matrix/client/v3/{path}", config.homeserver.as_str().trim_end_matches('/'))
}

// These two calls come before the SDK's client, whose store can only be opened for a known device.

async fn with_password(
    config: &Config,
    user: &str,
    password: &Secret,
    device: Option<OwnedDeviceId>,
) -> Result<Login, Stop> {
    let mut body = json!({
        "type": "m.login.password",
        "identifier": {"type": "m.id.user", "user": user},
        "password": password.expose(),
        "initial_device_display_name": "kepbot",
    });
    if let Some(device) = device {
        body["device_id"] = device.as_str().into();
    }
    identify(http_client()?.post(endpoint(config, "login")).json(&body), BAD_PASSWORD).await
}

async fn who_am_i(config: &Config, token: &Secret) -> Result<Login, Stop> {
    let request =
        http_client()?.get(endpoint(config, "account/whoami")).bearer_auth(token.expose());
    Ok(Login { access_token: token.expose().to_owned(), ..identify(request, BAD_TOKEN).await? })
}

async fn identify(request: RequestBuilder, refusal: &str) -> Result<Login, Stop> {
    let unreachable =
        |cause: String| Stop::Lost(format!("{cause}; is KEPBOT_MATRIX_HOMESERVER right?"));
    let response =
        request.send().await.map_err(|error| unreachable(Failure::from(error).to_string()))?;
    match response.status() {
        StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN | StatusCode::BAD_REQUEST => {
            Err(Stop::Fatal(refusal.to_owned()))
        }
        status if !status.is_success() => {
            Err(unreachable(format!("the homeserver answered {status}")))
        }
        _ => response
            .json()
            .await
            .map_err(|_| unreachable("the answer names no user and device".to_owned())),
    }
}

/// Leaves the store alone, since `serve` may have it open.
pub(super) async fn diagnose(config: &Config) -> Result<String, Stop> {
    let login = match &config.credentials {
        Credentials::Token(token) => who_am_i(config, token).await?,
        Credentials::Password { user, password } => {
            let trial = with_password(config, user, password, None).await?;
            let logout =
                http_client()?.post(endpoint(config, "logout")).bearer_auth(&trial.access_token);
            logout
                .json(&json!({}))
                .send()
                .await
                .map_err(|error| Stop::Lost(Failure::from(error).to_string()))?;
            trial
        }
    };
    Ok(format!("the login of {} works", login.user_id))
}
