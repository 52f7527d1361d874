//! endoflife.date: each provider's support periods.

use serde::Deserialize;
use serde_json::Value;

use super::folder::{Folder, day, page};
use crate::model::{Provider, Support};

#[derive(Deserialize)]
struct Product {
    releases: Vec<Cycle>,
}

/// Each end is a date, or a boolean where the date is unknown.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Cycle {
    release_cycle: String,
    release_date: Value,
    eoas: Value,
    eol: Value,
    eoes: Value,
    latest: Option<String>,
}

pub(super) fn read(folder: &mut Folder) -> Vec<Support> {
    let mut periods = Vec::new();
    for provider in Provider::ALL {
        let path = format!("endoflife.date/products/{}.md", provider.product());
        let product = folder.parse(&path, |text| page::<Product>(text).map(|(front, _)| front));
        let date = |value: &Value| value.as_str().and_then(day);
        for cycle in product.into_iter().flat_map(|product| product.releases) {
            periods.extend(cycle.release_cycle.parse().ok().map(|version| Support {
                provider,
                version,
                released: date(&cycle.release_date),
                maintenance_from: date(&cycle.eoas),
                end_of_life: date(&cycle.eol),
                extended_until: date(&cycle.eoes),
                latest_build: cycle.latest,
                patches: Vec::new(),
            }));
        }
    }
    periods.sort_by_key(|period| (period.provider, period.version));
    periods
}
