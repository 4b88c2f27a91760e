//! The light stemmer of Larkey, Ballesteros and Connell (2007), "Light Stemming for Arabic Information Retrieval".
//!
//! Snowball's stemmer often gives a noun one stem with its article and another without. Departure: prefixes are
//! taken off for as long as there are any, so that a word that only seems to have one has one stem too.

/// Each prefix, with the letters that must be left.
const PREFIXES: [(&str, usize); 6] = [("ال", 2), ("بال", 2), ("كال", 2), ("فال", 2), ("لل", 2), ("و", 3)];
const SUFFIXES: [&str; 8] = ["ها", "ان", "ات", "ون", "ين", "يه", "ه", "ي"];
const MIN_LETTERS: usize = 2;

/// `word` is folded.
pub fn stem(mut word: &str) -> &str {
    while let Some(rest) = without_prefix(word) {
        word = rest;
    }
    let is_long = |rest: &&str| rest.chars().count() >= MIN_LETTERS;
    SUFFIXES.iter().fold(word, |word, suffix| word.strip_suffix(suffix).filter(is_long).unwrap_or(word))
}

fn without_prefix(word: &str) -> Option<&str> {
    PREFIXES
        .iter()
        .find_map(|&(prefix, left)| word.strip_prefix(prefix).filter(|rest| rest.chars().count() >= left))
}
