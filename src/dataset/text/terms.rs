//! Splits a text into stems, pairs of stems and, for scripts without spaces, pairs of characters.

use std::collections::HashMap;
use std::ops::Range;

use rust_stemmers::{Algorithm, Stemmer};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::stop_words::is_stop_word;
use crate::core::fnv1a;

/// Longer runs of letters are hashes or encoded data.
const MAX_WORD_BYTES: usize = 60;
/// A longer run of Chinese characters is a phrase, and not a word.
const MAX_HAN_WORD: usize = 4;

/// A stem, a pair of stems or a pair of characters, by its 64-bit hash.
pub type Term = u64;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum TermKind {
    Word,
    /// Two words that have at most stop words between them.
    Pair,
    /// Two characters of a script without spaces, which need not be a word.
    Characters,
}

pub fn hash(text: &str) -> Term {
    fnv1a(text.bytes())
}

/// Lower case, with one spelling for composed accents, ligatures and full-width letters.
pub fn normalised(text: &str) -> String {
    if text.is_ascii() { text.to_ascii_lowercase() } else { text.nfkc().collect::<String>().to_lowercase() }
}

/// Splits text into terms. It remembers stems, which are slow to find.
#[derive(Default)]
pub struct Analyser {
    /// By language and spelling; `None` for a stop word.
    stems: HashMap<String, hashbrown::HashMap<String, Option<Term>>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Letter,
    /// Of a script that is written without spaces, or like Korean joins endings to its words.
    Unspaced,
    /// It parts two words, which may still make a pair.
    Space,
    Stop,
}

/// The scripts without spaces whose runs are often words.
#[derive(Clone, Copy, PartialEq)]
enum Script {
    Han,
    Katakana,
    Hangul,
    Other,
}

fn class(character: char) -> Class {
    match character {
        'a'..='z' | 'A'..='Z' | '0'..='9' => Class::Letter,
        '\n' | '!' | '?' | ',' | ';' | '(' | ')' => Class::Stop,
        '\0'..='\x7f' => Class::Space,
        '。' | '、' | '！' | '？' | '，' | '；' | '（' | '）' => Class::Stop,
        '\u{e00}'..='\u{eff}' | '\u{3040}'..='\u{30ff}' => Class::Unspaced,
        _ if script(character) != Script::Other => Class::Unspaced,
        _ if character.is_alphanumeric() || is_combining_mark(character) => Class::Letter,
        _ => Class::Space,
    }
}

fn script(character: char) -> Script {
    match character {
        '\u{3400}'..='\u{9fff}' | '\u{20000}'..='\u{323af}' => Script::Han,
        '\u{30a1}'..='\u{30fa}' | 'ー' | '\u{ff66}'..='\u{ff9f}' => Script::Katakana,
        '\u{ac00}'..='\u{d7af}' => Script::Hangul,
        _ => Script::Other,
    }
}

pub(super) fn is_unspaced(character: char) -> bool {
    class(character) == Class::Unspaced
}

impl Analyser {
    /// Calls `each` with every term of a text, and with the place where it stands.
    pub fn terms(&mut self, text: &str, lang: &str, mut each: impl FnMut(Term, TermKind, Range<usize>)) {
        let stems = self.stems.entry(lang.into()).or_default();
        let mut previous: Option<(Term, usize)> = None;
        for (class, range) in runs(text, class) {
            let run = &text[range.clone()];
            match class {
                Class::Letter if run.len() <= MAX_WORD_BYTES => {
                    let Some(stem) = *stems.entry_ref(run).or_insert_with(|| stem_of(run, lang)) else {
                        continue;
                    };
                    each(stem, TermKind::Word, range.clone());
                    if let Some((first, start)) = previous.replace((stem, range.start)) {
                        let pair = first.rotate_left(23).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ stem;
                        each(pair, TermKind::Pair, start..range.end);
                    }
                }
                // A full stop ends a sentence, but not inside `go.mod`.
                Class::Space if !run.contains(". ") => {}
                Class::Unspaced => {
                    previous = None;
                    for pair in character_pairs(&normalised(run)) {
                        each(hash(pair), TermKind::Characters, range.clone());
                    }
                    for word in unspaced_words(run) {
                        let term = !hash(&normalised(&run[word.clone()]));
                        each(term, TermKind::Word, range.start + word.start..range.start + word.end);
                    }
                }
                _ => previous = None,
            }
        }
    }
}

/// The runs of characters of one class.
fn runs<C: PartialEq>(text: &str, class: impl Fn(char) -> C) -> impl Iterator<Item = (C, Range<usize>)> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let first = class(text[start..].chars().next()?);
        let end = text[start..].find(|next| class(next) != first).map_or(text.len(), |len| start + len);
        Some((first, std::mem::replace(&mut start, end)..end))
    })
}

/// Each two neighbouring characters; a lone character stands for itself.
fn character_pairs(run: &str) -> impl Iterator<Item = &str> {
    let starts = || run.char_indices().map(|(start, _)| start);
    starts().zip(starts().skip(2).chain([run.len()])).map(|(start, end)| &run[start..end])
}

/// The words that a change of script marks off.
fn unspaced_words(run: &str) -> impl Iterator<Item = Range<usize>> {
    runs(run, script).filter_map(|(script, range)| {
        let characters = run[range.clone()].chars().count();
        let is_word = match script {
            Script::Han => (2..=MAX_HAN_WORD).contains(&characters),
            Script::Katakana | Script::Hangul => characters >= 2 && range.len() <= MAX_WORD_BYTES,
            Script::Other => false,
        };
        is_word.then_some(range)
    })
}

fn stem_of(word: &str, lang: &str) -> Option<Term> {
    let word = &normalised(word);
    if is_stop_word(word, lang) {
        return None;
    }
    Some(stemmer(lang).map_or_else(|| hash(word), |algorithm| hash(&Stemmer::create(algorithm).stem(word))))
}

fn stemmer(lang: &str) -> Option<Algorithm> {
    Some(match lang {
        "ar" => Algorithm::Arabic,
        "da" => Algorithm::Danish,
        "de" => Algorithm::German,
        "el" => Algorithm::Greek,
        "en" => Algorithm::English,
        "es" => Algorithm::Spanish,
        "fi" => Algorithm::Finnish,
        "fr" => Algorithm::French,
        "hu" => Algorithm::Hungarian,
        "it" => Algorithm::Italian,
        "nb" | "nn" | "no" => Algorithm::Norwegian,
        "nl" => Algorithm::Dutch,
        "pt" => Algorithm::Portuguese,
        "ro" => Algorithm::Romanian,
        "ru" => Algorithm::Russian,
        "sv" => Algorithm::Swedish,
        "ta" => Algorithm::Tamil,
        "tr" => Algorithm::Turkish,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn terms<'a>(text: &'a str, lang: &str) -> (Vec<Term>, Vec<&'a str>) {
        let mut found = Vec::new();
        Analyser::default().terms(text, lang, |term, _, range| found.push((term, &text[range])));
        found.into_iter().unzip()
    }

    #[test]
    fn pairs_skip_stop_words_and_end_with_the_sentence() {
        assert_eq!(terms("State of the Art. Tides", "en").1, ["State", "Art", "State of the Art", "Tides"]);
        assert_eq!(terms("Das ist ein Garten", "de").1, ["Garten"]);
    }

    #[test]
    fn words_are_stemmed_in_their_language() {
        assert_eq!(terms("Running tides", "en").0, terms("run tide", "en").0);
        assert_eq!(terms("Häuser", "de").0, terms("Haus", "de").0);
        assert_eq!(terms("cafe\u{301} ＧＯ", "fr").0, terms("café go", "fr").0);
        assert_ne!(terms("Häuser", "en").0, terms("Haus", "en").0);
    }

    #[test]
    fn unspaced_scripts_give_character_pairs_and_the_words_between_changes_of_script() {
        let (pairs, words) = (["東京", "京タ", "タワ", "ワー"].map(hash), ["東京", "タワー"]);
        let (found, spellings) = terms("東京タワー", "ja");
        assert_eq!((&found[..4], &spellings[4..]), (&pairs[..], &words[..]));
        assert_eq!(terms("ﾀﾜｰ", "ja").0, terms("タワー", "ja").0);
        assert_eq!(terms("茶", "ja").0, [hash("茶")]);
    }
}
