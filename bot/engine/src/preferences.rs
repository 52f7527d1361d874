//! The settings that bear on one message, and their names in the store.

use jiff::tz::TimeZone;
use kepbot_storage::{Owner, Store};

use crate::parse::time_zone;
use crate::{Channel, Lang, Origin, Result};

const LANGUAGE: &str = "lang";
const TIME_ZONE: &str = "timezone";
const CARDS: &str = "cards";

#[derive(Debug, Default)]
pub(crate) struct Preferences {
    pub channel_language: Option<Lang>,
    pub own_language: Option<Lang>,
    pub zone: Option<TimeZone>,
    pub cards: bool,
}

impl Preferences {
    pub(crate) async fn load(store: &Store, origin: &Origin) -> Result<Self> {
        let settings = store.settings(&origin.channel, &origin.person).await?;
        Ok(Self {
            channel_language: settings.channel.get(LANGUAGE).and_then(|it| Lang::from_name(it)),
            own_language: settings.person.get(LANGUAGE).and_then(|it| Lang::from_name(it)),
            zone: settings.channel.get(TIME_ZONE).and_then(|name| time_zone(name)),
            cards: settings.channel.contains_key(CARDS),
        })
    }

    pub(crate) fn language(&self) -> Option<Lang> {
        self.own_language.or(self.channel_language)
    }

    pub(crate) async fn set_own_language(
        store: &Store,
        origin: &Origin,
        lang: Option<Lang>,
    ) -> Result<()> {
        let owner = Owner::Person { platform: &origin.channel.platform, id: &origin.person };
        Ok(store.change_setting(owner, LANGUAGE, lang.map(Lang::code)).await?)
    }

    pub(crate) async fn set_language(
        store: &Store,
        channel: &Channel,
        lang: Option<Lang>,
    ) -> Result<()> {
        Ok(store.change_setting(Owner::Channel(channel), LANGUAGE, lang.map(Lang::code)).await?)
    }

    pub(crate) async fn set_zone(store: &Store, channel: &Channel, zone: &TimeZone) -> Result<()> {
        Ok(store.change_setting(Owner::Channel(channel), TIME_ZONE, zone.iana_name()).await?)
    }

    pub(crate) async fn set_cards(store: &Store, channel: &Channel, is_on: bool) -> Result<()> {
        Ok(store.change_setting(Owner::Channel(channel), CARDS, is_on.then_some("on")).await?)
    }
}
