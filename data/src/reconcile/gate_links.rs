//! Which gates belong to which KEP. A gate speaks only for the KEP whose gate it really is.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::dossier::{Dossier, word_stems};
use super::gates::Gates;
use crate::Corrections;
use crate::model::{Gate, GateLink, KepStatus, Release};

/// Fills in each dossier's `links`, leading gate first, and its `unrecorded_gates`.
pub(super) fn link(
    dossiers: &mut [Dossier<'_>],
    gates: &Gates,
    releases: &[Release],
    corrections: &Corrections,
    needless: &mut Vec<String>,
) {
    for dossier in dossiers.iter_mut() {
        link_declared(dossier, gates);
    }
    for gate in gates.values().filter(|gate| !is_umbrella(gate)) {
        adopt(gate, dossiers, releases);
    }
    for fix in &corrections.kep_gate {
        let Some(dossier) = dossiers.iter_mut().find(|it| it.number == fix.kep) else { continue };
        if dossier.is_linked_to(&fix.gate) == fix.belongs {
            needless.push(format!("gate {} of KEP {} ({})", fix.gate, fix.kep, fix.evidence));
        } else if !fix.belongs {
            dossier.links.retain(|link| link.name != fix.gate);
        } else if gates.contains_key(&fix.gate) {
            dossier.links.push(GateLink { name: fix.gate.clone(), own: false });
        }
    }
    for gate in gates.values().filter(|gate| !is_umbrella(gate)) {
        choose_owner(gate, dossiers, releases);
    }
    for dossier in dossiers {
        let mut links = std::mem::take(&mut dossier.links);
        // The sort is stable, so that among equals the gate that the KEP names first leads.
        links.sort_by_key(|link| {
            let agreement = gates.get(&link.name).map_or(0, |gate| dossier.agreement(gate));
            let is_titled =
                !dossier.has_gates() && word_stems(&link.name).is_subset(&dossier.title_words);
            Reverse((link.own, agreement, is_titled))
        });
        dossier.links = links;
    }
}

/// `CPUManagerPolicyAlphaOptions` and its like guard whatever is at that stage, and never move.
fn is_umbrella(gate: &Gate) -> bool {
    gate.name.ends_with("AlphaOptions") || gate.name.ends_with("BetaOptions")
}

fn link_declared(dossier: &mut Dossier<'_>, gates: &Gates) {
    for declared in dossier.file.iter().flat_map(|file| &file.gates) {
        let Some(gate) = gates.values().find(|gate| gate.name.eq_ignore_ascii_case(declared))
        else {
            dossier.unrecorded_gates.push(declared.clone());
            continue;
        };
        let names = [&gate.name].into_iter().chain(&gate.renamed_to).chain(&gate.former_names);
        for name in names.filter(|name| gates.contains_key(*name)) {
            if !dossier.is_linked_to(name) {
                dossier.links.push(GateLink { name: name.clone(), own: false });
            }
        }
    }
}

/// Finds the KEP of a gate that no kep.yaml names as the code does.
fn adopt(gate: &Gate, dossiers: &mut [Dossier<'_>], releases: &[Release]) {
    if dossiers.iter().any(|dossier| dossier.is_linked_to(&gate.name)) {
        return;
    }
    let mut words = word_stems(&gate.name);
    words.remove("support");
    let candidates = dossiers.iter().map(|dossier| {
        evidence(gate, &words, dossier).filter(|_| !predates(gate, dossier, releases))
    });
    let Some(dossier) = clear_best(candidates).and_then(|index| dossiers.get_mut(index)) else {
        return;
    };
    dossier.unrecorded_gates.retain(|declared| likeness(declared, &words) < ALIKE);
    dossier.links.push(GateLink { name: gate.name.clone(), own: false });
}

/// Names that share most of their words may be one gate, if something else agrees.
const ALIKE: f64 = 0.55;
const ALL_BUT_THE_SAME: f64 = 0.85;

/// How strongly a KEP's files point to a gate. One hint alone is never enough, except a name
/// that is all but the same.
fn evidence(gate: &Gate, words: &BTreeSet<String>, dossier: &Dossier<'_>) -> Option<usize> {
    let in_title = words.intersection(&dossier.title_words).count();
    let is_mentioned = dossier.file.is_some_and(|file| file.readme_gates.contains(&gate.name));
    if in_title == 0 && dossier.unrecorded_gates.is_empty() {
        return None;
    }
    let declared =
        dossier.unrecorded_gates.iter().map(|name| likeness(name, words)).fold(0.0, f64::max);
    // A KEP that has its gate already is not given another for its title alone.
    let lacks_its_gate = !dossier.has_gates() || !dossier.unrecorded_gates.is_empty();
    let is_titled = lacks_its_gate && 10 * in_title >= 7 * words.len();
    // READMEs also name the gates of other features, so the name must be on the subject.
    let is_described = is_mentioned && (2 * in_title >= words.len() || lacks_its_gate);
    if declared < ALIKE && !is_described && !is_titled {
        return None;
    }
    let agreement = dossier.agreement(gate);
    // Early KEPs have no milestones for a gate to agree with.
    let is_undated = dossier.statements().next().is_none()
        && dossier.status() == KepStatus::Implemented
        && !dossier.has_gates()
        && (is_described || in_title == words.len() && 2 * in_title >= dossier.title_words.len());
    let hints = [
        declared >= ALIKE,
        declared >= ALL_BUT_THE_SAME,
        is_described,
        is_titled,
        agreement > 0,
        is_undated,
    ];
    let count = hints.into_iter().filter(|hint| *hint).count();
    (count >= 2).then_some(count + agreement + in_title)
}

/// The share of words that two names have in common, in any order.
fn likeness(name: &str, words: &BTreeSet<String>) -> f64 {
    let own = word_stems(name);
    2.0 * own.intersection(words).count() as f64 / (own.len() + words.len()).max(1) as f64
}

/// The position of the highest score, unless it is shared.
fn clear_best(scores: impl Iterator<Item = Option<usize>>) -> Option<usize> {
    let mut scored: Vec<(usize, usize)> =
        scores.enumerate().filter_map(|(index, score)| Some((score?, index))).collect();
    scored.sort();
    let (best, index) = scored.pop()?;
    scored.last().is_none_or(|(second, _)| *second < best).then_some(index)
}

/// Among the KEPs that use a gate, its owner is the one whose milestones moved with it.
fn choose_owner(gate: &Gate, dossiers: &mut [Dossier<'_>], releases: &[Release]) {
    let users = dossiers.iter().filter(|dossier| dossier.is_linked_to(&gate.name)).count();
    let scores = dossiers.iter().map(|dossier| {
        let agreement = dossier.is_linked_to(&gate.name).then(|| dossier.agreement(gate))?;
        let is_plausible = agreement > 0 || users == 1 && !predates(gate, dossier, releases);
        is_plausible.then_some(2 * agreement + usize::from(!dossier.status().is_retired()))
    });
    let Some(owner) = clear_best(scores) else { return };
    let borrowers = (dossiers.iter().enumerate())
        .filter(|(index, dossier)| *index != owner && dossier.is_linked_to(&gate.name));
    let borrowers_steps: Vec<_> = borrowers
        .filter(|(_, dossier)| dossier.status().is_retired())
        .flat_map(|(_, dossier)| dossier.statements())
        .map(|statement| (gate.name.clone(), statement.stage, statement.release))
        .collect();
    if let Some(dossier) = dossiers.get_mut(owner) {
        dossier.predecessors_steps.extend(borrowers_steps);
        dossier.links.iter_mut().filter(|link| link.name == gate.name).for_each(|it| it.own = true);
    }
}

/// Whether a gate was out before a KEP was written whose own plans all lie later.
fn predates(gate: &Gate, dossier: &Dossier<'_>, releases: &[Release]) -> bool {
    let Some(last_move) = gate.stage_changes().last().map(|phase| phase.from) else { return false };
    let moved_on = releases.iter().find(|it| it.version == last_move).map(|it| it.date);
    let created = dossier.file.and_then(|file| file.created);
    let first_plan = dossier.statements().map(|statement| statement.release).min();
    moved_on.zip(created).is_some_and(|(moved_on, created)| moved_on < created)
        && first_plan > Some(last_move)
}
