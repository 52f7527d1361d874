//! Watching a KEP.

use kepbot_data::{Kep, KepNumber};
use kepbot_storage::{Store, Watch};

use crate::answers::with_standing;
use crate::desk::Desk;
use crate::parse::Command;
use crate::{Channel, Line, Reply, Result};

pub(crate) async fn watch(
    mut desk: Desk,
    store: &Store,
    channel: &Channel,
    kep: KepNumber,
) -> Result<Reply> {
    /// Anyone may add a watch, so a channel has only so many.
    const MOST: usize = 50;
    let lang = desk.lang;
    let keps = desk.catalog.keps_numbered(kep).await?;
    let standings: Vec<Line> = keps.iter().map(|kep| with_standing(&desk, kep)).collect();
    drop(desk);
    let Some(known) = keps.first() else { return Ok(Reply::unknown(lang, lang.unknown_kep(kep))) };
    // Changes are recorded under the number of the KEP's folder.
    let kep = known.home_number();
    let watched = store.watched_in(channel).await?;
    if watched.len() >= MOST && !watched.contains(&kep) {
        return Ok(Reply::unknown(lang, lang.too_many_watches(MOST)));
    }
    store.watch(&Watch { channel: channel.clone(), kep, lang: lang.code().to_owned() }).await?;
    store.revive(channel).await?;
    let mut reply = Reply::new("watch", lang, lang.watching(kep));
    reply.list(standings);
    reply.offer(lang.stop_watching(), lang.command(Command::Unwatch, kep));
    Ok(reply)
}

pub(crate) async fn unwatch(
    mut desk: Desk,
    store: &Store,
    channel: &Channel,
    kep: KepNumber,
) -> Result<Reply> {
    let lang = desk.lang;
    let kep = desk.catalog.keps_numbered(kep).await?.first().map_or(kep, Kep::home_number);
    drop(desk);
    let was_watched = store.unwatch(channel, kep).await?;
    let headline = if was_watched { lang.unwatched(kep) } else { lang.not_watched(kep) };
    Ok(Reply::new("watch", lang, headline))
}
