//! Splits a compound, such as "Kinderfahrrad", into words that the site also has by themselves.
//!
//! After Koehn and Knight (2003), "Empirical Methods for Compound Splitting". Departures: parts are looked up by
//! their stems, which takes care of linking letters, and one long part is enough, since a site's vocabulary is small.

use std::ops::Range;

use super::characters::is_extending;
use super::terms::Term;

/// The languages that write a compound as one word.
const COMPOUNDING: [&str; 12] = ["af", "da", "de", "et", "fi", "fo", "gsw", "hu", "is", "nl", "no", "sv"];
const MIN_LETTERS: usize = 3;
/// A shorter word is often inside another by chance, so it counts only if the rest is a word too.
const MIN_LONE_LETTERS: usize = 4;
/// Hebrew joins its article, conjunctions and prepositions to the next word.
const HEBREW_PREFIXES: [char; 7] = ['ה', 'ו', 'ב', 'כ', 'ל', 'מ', 'ש'];
const MAX_HEBREW_PREFIXES: usize = 2;

/// A word within another: its stem, and its place.
pub type Part = (Term, Range<usize>);

pub fn has_compounds(language: &str) -> bool {
    COMPOUNDING.contains(&language)
}

pub fn has_parts(language: &str) -> bool {
    language == "he" || has_compounds(language)
}

/// `known` gives the stem of a word that the site has.
pub fn parts<'a>(word: &'a str, language: &str, mut known: impl FnMut(&'a str) -> Option<Term>) -> Vec<Part> {
    let letters = word.char_indices().filter(|letter| !is_extending(letter.1));
    let bounds: Vec<usize> = letters.map(|letter| letter.0).chain([word.len()]).collect();
    let mut part = |bounds: &[usize]| {
        let place = bounds[0]..bounds[bounds.len() - 1];
        Some((known(&word[place.clone()])?, place))
    };
    let mut found = Vec::new();
    if language == "he" {
        let is_prefix = |&at: &usize| {
            bounds.len() > at + 1 + MIN_LETTERS && word[bounds[at]..].starts_with(HEBREW_PREFIXES)
        };
        found.extend((0..MAX_HEBREW_PREFIXES).take_while(is_prefix).filter_map(|at| part(&bounds[at + 1..])));
    } else if !word.contains(char::is_numeric) {
        split(&bounds, &mut part, &mut found);
    }
    found
}

/// Cuts the letters between `bounds` where most of them are in known words, and then cuts both sides.
fn split(bounds: &[usize], part: &mut impl FnMut(&[usize]) -> Option<Part>, found: &mut Vec<Part>) {
    let letters = bounds.len() - 1;
    let cuts = (MIN_LETTERS..(letters + 1).saturating_sub(MIN_LETTERS)).filter_map(|at| {
        let sides = [part(&bounds[..=at]), part(&bounds[at..])];
        let covered = match sides {
            [Some(_), Some(_)] => letters,
            // A short rest is more likely a suffix, such as -ung.
            [Some(_), None] if letters - at >= MIN_LONE_LETTERS => at,
            [None, Some(_)] => letters - at,
            _ => 0,
        };
        (covered >= MIN_LONE_LETTERS).then_some(((covered, at.min(letters - at)), at, sides))
    });
    if let Some((_, at, sides)) = cuts.max_by_key(|cut| cut.0) {
        found.extend(sides.into_iter().flatten());
        split(&bounds[..=at], part, found);
        split(&bounds[at..], part, found);
    }
}
