//! A question's tokens, weighed against the index, with its typos mended.

use std::collections::HashMap;
use std::ops::Range;

use kepbot_storage::CatalogReader;

use super::atoms::{Atom, Link};
use super::tokens::{Kind, Token, groups, phrases, run_together, stem, tokens};
use crate::Result;
use crate::parse::is_han;

/// A question is a sentence or two. More atoms only cost time.
const MOST_ATOMS: usize = 120;
const MOST_TYPOS: usize = 4;
/// What a Chinese character is worth when it is in no word that the index knows.
const STRAY_CHARACTER: f64 = 1.6;

pub(super) struct Term {
    pub token: String,
    pub atoms: Range<usize>,
    /// Rarer tokens are worth more.
    pub rarity: f64,
    pub documents: u32,
    is_concept: bool,
}

pub(super) struct Terms {
    pub atoms: Vec<Atom>,
    /// Only those that some document has.
    pub terms: Vec<Term>,
    /// What each atom is worth to a document that explains it fully.
    pub worth: Vec<f64>,
    /// The question spells out a CamelCase name that no document has.
    pub names_the_unknown: bool,
}

impl Terms {
    pub(super) async fn weigh(
        catalog: &mut CatalogReader,
        atoms: &[Atom],
        documents: u32,
    ) -> Result<Self> {
        let mut atoms: Vec<Atom> = atoms.iter().take(MOST_ATOMS).cloned().collect();
        let (mut tokens, mut counts) = look_up(catalog, &atoms).await?;
        if let Some(mended) = mend(catalog, &atoms, &tokens, &counts).await? {
            atoms = mended;
            (tokens, counts) = look_up(catalog, &atoms).await?;
        }
        let rarity = |count: u32| (f64::from(documents + 1) / (f64::from(count) + 0.5)).ln();
        let names_the_unknown = groups(&atoms, Link::Identifier).into_iter().any(|name| {
            let parts = atoms.get(name).unwrap_or_default();
            parts.len() > 1 && !counts.contains_key(&run_together(parts))
        });
        let mut terms = Vec::new();
        for Token { text, kind, atoms: range } in tokens {
            let covered = atoms.get(range.clone()).unwrap_or_default();
            let Some(&count) = counts.get(&text) else { continue };
            let only_asks = covered.iter().all(|atom| !atom.is_naming);
            // A pair that straddles the edge of an asking word is an accident.
            let straddles =
                kind == Kind::Pair && !only_asks && covered.iter().any(|it| it.is_in_asking_word);
            let discount = if only_asks || straddles { 0.3 } else { 1.0 };
            terms.push(Term {
                token: text,
                atoms: range,
                rarity: rarity(count) * discount,
                documents: count,
                is_concept: kind == Kind::Concept,
            });
        }
        let worth = (atoms.iter().enumerate())
            .map(|(index, atom)| {
                let shares =
                    terms.iter().filter(|term| term.atoms.contains(&index)).map(Term::share);
                match shares.reduce(f64::max) {
                    _ if !atom.is_naming => 0.0,
                    Some(share) => share,
                    None if atom.is_han => STRAY_CHARACTER,
                    None => rarity(0),
                }
            })
            .collect();
        Ok(Self { atoms, terms, worth, names_the_unknown })
    }

    pub(super) fn subject(&self) -> String {
        let is_naming = |at: usize| self.atoms.get(at).is_some_and(|atom| atom.is_naming);
        // A glossary term may begin with a character that usually asks, as 用户 does.
        let is_in_a_term = |at: usize| {
            let mut concepts = self.terms.iter().filter(|term| term.is_concept);
            concepts.any(|term| term.atoms.contains(&at) && term.atoms.clone().any(is_naming))
        };
        let kept =
            self.atoms.iter().enumerate().filter(|(at, _)| is_naming(*at) || is_in_a_term(*at));
        let mut subject = String::new();
        for (_, atom) in kept {
            let runs_on = atom.link == Link::Identifier || atom.is_han && subject.ends_with(is_han);
            if !runs_on && !subject.is_empty() {
                subject.push(' ');
            }
            subject += &atom.text;
        }
        subject
    }

    pub(super) fn has_unknown_words(&self) -> bool {
        let is_unknown = |at: usize| {
            let is_naming = self.atoms.get(at).is_some_and(|atom| atom.is_naming);
            is_naming && self.terms.iter().all(|term| !term.atoms.contains(&at))
        };
        (self.atoms.iter().enumerate())
            .any(|(at, atom)| is_unknown(at) && (!atom.is_han || is_unknown(at + 1)))
    }
}

impl Term {
    /// What it gives each of its atoms. A long glossary term says as much as its pairs would.
    pub(super) fn share(&self) -> f64 {
        let divisor = if self.is_concept { self.atoms.len().min(2) } else { self.atoms.len() };
        self.rarity / divisor.max(1) as f64
    }
}

async fn look_up(
    catalog: &mut CatalogReader,
    atoms: &[Atom],
) -> Result<(Vec<Token>, HashMap<String, u32>)> {
    let keys: Vec<String> = phrases(atoms).into_iter().map(|(_, key)| key).collect();
    let tokens = tokens(atoms, &catalog.concepts(&keys).await?);
    let texts: Vec<&str> = tokens.iter().map(|token| token.text.as_str()).collect();
    let counts = catalog.token_counts(&texts).await?;
    Ok((tokens, counts))
}

/// The atoms with each unknown word respelled as a known one, if any can be.
async fn mend(
    catalog: &mut CatalogReader,
    atoms: &[Atom],
    tokens: &[Token],
    counts: &HashMap<String, u32>,
) -> Result<Option<Vec<Atom>>> {
    let is_known =
        |at: usize| tokens.iter().any(|it| it.atoms.contains(&at) && counts.contains_key(&it.text));
    let mut mended = atoms.to_vec();
    let unknown = (mended.iter_mut().enumerate()).filter(|(at, atom)| {
        atom.is_naming && !atom.is_han && atom.text.len() >= 5 && !is_known(*at)
    });
    for (_, atom) in unknown.take(MOST_TYPOS) {
        let typed = stem(&atom.text);
        let slack = if typed.len() >= 10 { 2 } else { 1 };
        // A typo can hide an ending from the stemmer, so shorter stems are tried too.
        let known =
            catalog.tokens_like(typed.get(..1).unwrap_or_default(), typed.len() as u32, 4).await?;
        let distance = |token: &String| {
            let may_be_cut = token.len() >= 7 && atom.text.len() <= token.len() + 4;
            let cuts = (token.len().saturating_sub(1)..=token.len()).filter(|_| may_be_cut);
            let spellings =
                cuts.filter_map(|end| atom.text.get(..end)).chain([typed.as_str(), &atom.text]);
            spellings.map(|it| strsim::osa_distance(it, token)).min().unwrap_or(usize::MAX)
        };
        let close = known
            .into_iter()
            .map(|token| (distance(&token), token))
            .filter(|it| it.0 <= slack && it.1.len() >= 4);
        if let Some((_, token)) =
            close.min_by_key(|(distance, token)| (*distance, token.len().abs_diff(typed.len())))
        {
            atom.text = token;
        }
    }
    Ok((mended != atoms).then_some(mended))
}
