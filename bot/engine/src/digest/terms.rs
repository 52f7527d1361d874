//! When a channel gets its summary, and in what form.

use jiff::Timestamp;
use jiff::civil::Time;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use crate::parse::{SubscriptionWishes, time_zone, zone_name};
use crate::{Lang, Line};

/// Stored with each subscription, so fields may only be added, with defaults.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Terms {
    /// 1 is Monday.
    weekday: i8,
    time: Time,
    zone: String,
    pub lang: Lang,
    pub sigs: Vec<String>,
}

impl Terms {
    /// What is not wished for stays as it was, or takes its default.
    pub(super) fn new(
        wishes: SubscriptionWishes,
        current: Option<Self>,
        channel_zone: Option<&TimeZone>,
        lang: Lang,
    ) -> Self {
        let lang = wishes.lang.or(current.as_ref().map(|it| it.lang)).unwrap_or(lang);
        let current = current.unwrap_or_else(|| Self {
            weekday: 1,
            time: Time::constant(9, 0, 0, 0),
            zone: channel_zone.map_or(lang.pick("UTC", "Asia/Shanghai").to_owned(), zone_name),
            lang,
            sigs: Vec::new(),
        });
        Self {
            weekday: wishes.weekday.unwrap_or(current.weekday),
            time: wishes.time.unwrap_or(current.time),
            zone: wishes.zone.unwrap_or(current.zone),
            lang,
            sigs: wishes.sigs.unwrap_or(current.sigs),
        }
    }

    pub(super) fn read(stored: &str) -> serde_json::Result<Self> {
        serde_json::from_str(stored)
    }

    pub(super) fn stored(&self) -> String {
        serde_json::json!(self).to_string()
    }

    pub(super) fn zone(&self) -> TimeZone {
        time_zone(&self.zone).unwrap_or(TimeZone::UTC)
    }

    /// Counts in calendar days, so that a change of clocks moves no post. A time that the clocks
    /// skip comes an hour later, and one that they repeat counts the first time.
    pub(super) fn next_after(&self, moment: Timestamp) -> Timestamp {
        let zone = self.zone();
        let days = zone.to_datetime(moment).date().series(jiff::Span::new().days(1)).take(15);
        days.filter(|day| day.weekday().to_monday_one_offset() == self.weekday)
            .filter_map(|day| zone.to_timestamp(day.to_datetime(self.time)).ok())
            .find(|due| *due > moment)
            .unwrap_or(Timestamp::MAX)
    }

    pub(super) fn describe(&self, lang: Lang, due_at: Timestamp) -> Line {
        let time = self.time.strftime("%H:%M").to_string();
        let next = self.zone().to_datetime(due_at).strftime("%Y-%m-%d %H:%M").to_string();
        let sigs = (!self.sigs.is_empty()).then(|| lang.enumerate(&self.sigs));
        let form = lang.clauses([Some(lang.language_name(Some(self.lang)).into()), sigs]);
        lang.subscription(lang.weekday(self.weekday), &time, &self.zone, form, &next)
    }
}

impl From<Terms> for SubscriptionWishes {
    fn from(Terms { weekday, time, zone, lang, sigs }: Terms) -> Self {
        Self {
            weekday: Some(weekday),
            time: Some(time),
            zone: Some(zone),
            lang: Some(lang),
            sigs: Some(sigs),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_week_is_skipped_or_doubled_by_clocks_or_new_years() {
        // Sunday at 02:30 is skipped in spring and repeated in autumn in both of these.
        for zone in ["Europe/Berlin", "Australia/Sydney", "America/New_York"] {
            let terms = Terms {
                weekday: 7,
                time: Time::constant(2, 30, 0, 0),
                zone: zone.into(),
                lang: Lang::En,
                sigs: vec![],
            };
            let mut due = terms.next_after("2026-01-01T00:00:00Z".parse().unwrap());
            for _ in 0..160 {
                let next = terms.next_after(due);
                let day = |moment| terms.zone().to_datetime(moment).date();
                assert_eq!((day(next) - day(due)).get_days(), 7, "{zone} after {due}");
                due = next;
            }
        }
    }
}
