//! What is known about Kubernetes' releases, and how it is worked out.
//!
//! Upstream files become [`Records`], which hold each source's claims and nothing else.
//! [`reconcile`] weighs the claims against each other and gives a [`Catalog`].

pub mod bundled;
mod changes;
mod corrections;
mod import;
mod model;
pub mod outline;
mod reconcile;
mod records;
pub mod text;
mod words;

pub use changes::{Change, KepChange, KepState, changes};
pub use corrections::Corrections;
pub use import::{Import, Problem, Repository, import, import_repository};
pub use model::*;
pub use reconcile::{Reconciled, reconcile};
pub use records::{Records, RecordsError};
pub use words::{GlossaryEntry, Words};
