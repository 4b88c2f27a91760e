//! Text as the terms that content similarity counts.

mod prose;
mod stop_words;
mod terms;

pub use prose::Prose;
pub use terms::{Analyser, Term, TermKind, hash, normalised};
