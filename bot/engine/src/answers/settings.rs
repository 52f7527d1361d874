//! Showing and changing the settings of a channel or a person.

use jiff::ZonedDateTime;

use crate::parse::{Order, time_zone, zone_name};
use crate::preferences::Preferences;
use crate::reply::clip;
use crate::{Engine, Lang, Origin, Reply, Result, Span, digest};

pub(crate) async fn manage(
    engine: &Engine,
    order: Order,
    origin: Option<&Origin>,
    preferences: &Preferences,
    lang: Lang,
    now: ZonedDateTime,
) -> Result<Reply> {
    let is_chat = origin.is_some_and(Origin::is_chat);
    let (store, desk) = (&engine.store, || engine.desk(lang, now.clone(), is_chat));
    let Some(origin) = origin else { return Ok(Reply::unknown(lang, lang.needs_a_conversation())) };
    if order.changes_the_channel() && !origin.is_direct && !origin.is_manager {
        return Ok(Reply::unknown(lang, lang.managers_only()));
    }
    let channel = &origin.channel;
    let done = |lang, headline| Reply::new("settings", lang, headline);
    Ok(match order {
        Order::ShowSettings => {
            let mut reply = show(origin, preferences, lang, &now);
            reply.list(
                digest::describe_channel(store, channel, lang)
                    .await?
                    .into_iter()
                    .filter(|_| is_chat),
            );
            reply
        }
        Order::Subscribe(_) | Order::Watch(_) if !is_chat => {
            Reply::unknown(lang, lang.only_in_chat())
        }
        Order::Subscribe(wishes) => {
            digest::subscribe(desk().await?, store, channel, wishes, preferences.zone.as_ref())
                .await?
        }
        Order::Unsubscribe => digest::unsubscribe(store, channel, lang).await?,
        Order::Watch(kep) => digest::watch(desk().await?, store, channel, kep).await?,
        Order::Unwatch(kep) => digest::unwatch(desk().await?, store, channel, kep).await?,
        Order::Language(choice) if !origin.is_direct => {
            Preferences::set_language(store, channel, choice).await?;
            let lang = choice.unwrap_or(lang);
            done(lang, lang.channel_language_set(lang.language_name(choice)))
        }
        Order::Language(choice) | Order::OwnLanguage(choice) => {
            Preferences::set_own_language(store, origin, choice).await?;
            let lang = choice.unwrap_or(lang);
            done(lang, lang.own_language_set(lang.language_name(choice))).for_the_asker()
        }
        Order::TimeZone(name) => match time_zone(&name) {
            Some(zone) => {
                Preferences::set_zone(store, channel, &zone).await?;
                done(lang, lang.time_zone_set(&zone_name(&zone)))
            }
            None => Reply::unknown(lang, lang.unknown_time_zone(Span::code(clip(&name, 40)))),
        },
        Order::Cards(is_on) => {
            Preferences::set_cards(store, channel, is_on).await?;
            done(lang, if is_on { lang.cards_on() } else { lang.cards_off() })
        }
    })
}

fn show(origin: &Origin, preferences: &Preferences, lang: Lang, now: &ZonedDateTime) -> Reply {
    let mut reply = Reply::new("settings", lang, lang.settings_heading()).for_the_asker();
    let mut rows = vec![
        (lang.own_language(), lang.language_name(preferences.own_language).to_owned()),
        (lang.time_zone(), zone_name(now.time_zone())),
    ];
    if !origin.is_direct {
        rows.insert(
            0,
            (lang.channel_language(), lang.language_name(preferences.channel_language).to_owned()),
        );
        rows.push((lang.passing_cards(), lang.on_or_off(preferences.cards).to_owned()));
    }
    reply.list(rows.into_iter().map(|(label, value)| lang.labelled(label, value.into())));
    reply
}
