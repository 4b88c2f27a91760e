//! Text as the terms that content similarity counts.
//!
//! `tokens` cuts a text into words, and `unspaced` cuts the scripts that have no spaces. `detection` tells which
//! language a text is in, `language` finds a word's stem, and `compounds` finds its parts. `lexicon` does that
//! once for each word of a site, and `terms` puts it all together.

mod arabic;
mod compounds;
mod detection;
mod folding;
mod korean;
mod language;
mod lexicon;
mod prose;
mod stop_words;
mod terms;
mod tokens;
mod unspaced;

pub use folding::{compatible, composed, normalised, visible, without_accents};
pub use prose::Prose;
pub use terms::{Analyser, Document, Term, TermKind, hash};
pub use tokens::name_signs;
