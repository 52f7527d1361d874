//! Finds features by what people call them.
//!
//! Text becomes *atoms* (a Latin word, a Chinese character) and atoms become *tokens* (a stem,
//! a pair of neighbours, a glossary concept). FTS5 fetches the documents that share tokens with
//! a question, and [`rank`] orders them by how much of the question each explains.

mod atoms;
mod filler;
mod index;
mod rank;
mod terms;
mod tokens;
mod typos;

pub(crate) use atoms::{Atom, atoms, ends_in_a_name, subject_words};
pub(crate) use index::{Target, build_index, fingerprint};
pub(crate) use rank::{Hit, Ranking, search};
