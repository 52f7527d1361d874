//! Suggestions for an argument that is still being typed.

use super::feature::keps_among;
use super::gate::similar_names;
use super::kep::standing;
use crate::desk::Desk;
use crate::parse::normalize;
use crate::{Action, Result, search};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Completion {
    Kep,
    Gate,
    Version,
}

/// Each action's command is the argument in full.
pub(crate) async fn complete(
    desk: &mut Desk,
    what: Completion,
    typed: &str,
) -> Result<Vec<Action>> {
    const MOST: usize = 20;
    let typed = normalize(&crate::reply::clip(typed, 100));
    let itself = |name: String| Action { label: name.clone(), command: name };
    let mut suggestions: Vec<Action> = match what {
        Completion::Version => {
            let versions =
                desk.overview.releases.iter().rev().map(|release| release.version.to_string());
            versions
                .filter(|version| version.contains(typed.trim_start_matches('v')))
                .map(itself)
                .collect()
        }
        Completion::Gate => {
            let mut names = desk.catalog.gate_names().await?;
            names.retain(|name| name.to_lowercase().contains(&typed.to_lowercase()));
            names.sort_by_key(|name| name.to_lowercase().find(&typed.to_lowercase()));
            if names.is_empty() {
                names.extend(similar_names(desk, &typed).await?.into_iter().map(|(_, name)| name));
            }
            names.into_iter().map(itself).collect()
        }
        Completion::Kep => {
            let keps = if typed.bytes().all(|byte| byte.is_ascii_digit()) {
                desk.catalog.keps_starting(&typed, MOST as u32).await?
            } else {
                let ranking = desk.search(&search::atoms(&typed)).await?;
                keps_among(desk, &ranking.hits, MOST).await?
            };
            let suggestion = |kep: &kepbot_data::Kep| Action {
                label: desk
                    .lang
                    .labelled(spans![kep.number, " ", desk.lang.title(kep)], standing(desk, kep))
                    .to_string(),
                command: kep.number.to_string(),
            };
            keps.iter().map(suggestion).collect()
        }
    };
    suggestions.truncate(MOST);
    Ok(suggestions)
}
