//! `kepbot serve`: runs the platforms, the outbox, the daily sync and the HTTP endpoints.

mod allocator;
mod chores;
mod connections;
mod http;

use std::io::IsTerminal;
use std::process::ExitCode;
use std::time::Duration;

pub(crate) use allocator::use_one_heap;
use anyhow::{Context as _, Result, anyhow, bail, ensure};
use kepbot_adapters::Bot;
use kepbot_storage::internal::{Unpacking, unpack_files};
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

use crate::api::{self, Guard};
use crate::config::settings::{Http, Schedule};
use crate::context::Context;
use crate::{chat, output};

const NO_PLATFORM: &str = "no platform is configured; set KEPBOT_MATRIX_HOMESERVER, KEPBOT_SLACK_BOT_TOKEN, \
     KEPBOT_DISCORD_TOKEN, KEPBOT_FEISHU_APP_ID, KEPBOT_DINGTALK_CLIENT_ID, KEPBOT_WECOM_BOT_ID or KEPBOT_HTTP_API";

/// The platform of the groups that the settings subscribe.
const WEBHOOK: &str = "webhook";

/// Within the 30 seconds that Kubernetes allows before it kills a Pod.
const PATIENCE: Duration = Duration::from_secs(12);

pub(crate) async fn run(context: &Context) -> Result<ExitCode> {
    let config = &context.config;
    config.refuse_slips()?;
    let platforms = config.platforms(&context.data_dir()?)?;
    let guard = Guard::configured(config)?;
    if platforms.all.is_empty() && guard.is_none() {
        if config.get::<Http>()?.listen.is_none() {
            output::remark("No platform is configured, so the bot is answering here.");
            // A service has no input, and must not pass for healthy.
            let asked = chat::run(context, None).await?;
            ensure!(asked > 0 || std::io::stdin().is_terminal(), NO_PLATFORM);
            return Ok(ExitCode::SUCCESS);
        }
        tracing::warn!("nobody can ask, since {NO_PLATFORM}");
    }
    let sync_interval =
        config.get::<Schedule>()?.interval.map_or(Some(Duration::from_hours(24)), |it| it.0);
    let _only_server = context
        .lock("serve.lock")?
        .context("another `kepbot serve` is already running on this data folder")?;
    let stop = stop_on_signal()?;
    prepare_the_store(context).await?;
    let engine = context.engine().await?;
    let configured = engine
        .configure_subscriptions(WEBHOOK, &platforms.webhook_subscriptions, context.clock.now())
        .await?;
    configured.map_err(|(name, cause)| anyhow!("webhook.{name}.subscribe: {cause}"))?;
    let bot = Bot::new(engine, context.clock, platforms.limits.clone());

    let mut connections = JoinSet::new();
    let mut finishing = JoinSet::new();
    if let Some(listener) = http::listen(config, platforms.need_http || guard.is_some()).await? {
        let mut routes = http::routes(&bot, &platforms.all);
        if let Some(guard) = guard {
            routes = routes.merge(api::routes(api::Service::new(context, bot.clone()), guard));
        }
        finishing.spawn(connections::serve(listener, routes, stop.clone()));
    }
    for platform in &platforms.all {
        connections.spawn(bot.clone().supervise(platform.clone()));
        finishing.spawn(bot.clone().carry_posts(platform.clone(), stop.clone()));
    }
    let mut chores = JoinSet::new();
    chores.spawn(chores::announce_and_tidy(bot.clone()));
    chores.extend(
        sync_interval
            .map(|interval| chores::sync_regularly(context.clone(), bot.clone(), interval)),
    );

    let failures = stop.run_until_cancelled(all_failed(&mut connections)).await;
    tracing::info!("stopping");
    stop.cancel();
    chores.shutdown().await;
    connections.shutdown().await;
    let finished =
        tokio::time::timeout(PATIENCE, async { while finishing.join_next().await.is_some() {} });
    let (_, ()) = tokio::join!(finished, bot.drain(PATIENCE));
    // Whatever is still running holds a connection, and is given up on.
    let _ = tokio::time::timeout(Duration::from_secs(2), bot.engine().store().close()).await;
    match failures {
        Some(causes) => bail!("every platform has failed: {}", causes.join("; ")),
        None => Ok(ExitCode::SUCCESS),
    }
}

async fn prepare_the_store(context: &Context) -> Result<()> {
    let store = context.store().await?;
    match unpack_files(&store).await? {
        Unpacking::Done(files) => {
            files.iter().for_each(|it| tracing::info!("restored {} from the backup", it.display()))
        }
        Unpacking::InTheWay(file) => tracing::warn!(
            "the backup's Matrix login was not restored, since {} is another; to restore it, remove that folder and restart",
            file.display()
        ),
    }
    chores::load_the_catalog(context, &store).await?;
    store.close().await;
    Ok(())
}

/// One platform failing leaves the others running. With none to begin with, this never ends.
async fn all_failed(connections: &mut JoinSet<String>) -> Vec<String> {
    let mut causes = Vec::new();
    while let Some(ended) = connections.join_next().await {
        causes.push(ended.unwrap_or_else(|panic| panic.to_string()));
    }
    if causes.is_empty() { std::future::pending().await } else { causes }
}

fn stop_on_signal() -> Result<CancellationToken> {
    let stop = CancellationToken::new();
    #[cfg(unix)]
    let mut terminated = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?;
    #[cfg(windows)]
    let mut terminated = tokio::signal::windows::ctrl_close()?;
    let guard = stop.clone().drop_guard();
    tokio::spawn(async move {
        let _guard = guard;
        tokio::select! {
            _ = terminated.recv() => {}
            Ok(()) = tokio::signal::ctrl_c() => {}
        }
    });
    Ok(stop)
}
