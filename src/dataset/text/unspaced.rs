//! Finds words and pairs of characters in Chinese, Japanese, Thai, Lao, Khmer and Burmese.
//!
//! The words come from ICU's dictionaries. Those take 3 MB, so the trainer that visitors load goes without them,
//! and finds only the words that a change of script marks off. Pairs of characters make up for words that either
//! way cuts wrongly.

use std::ops::Range;
use std::sync::LazyLock;

use hashbrown::HashSet;
use icu_properties::props::Script;

use super::compounds::Part;
use super::folding::compatible;
use super::stop_words::stop_words;
use super::terms::{Term, hash};
use super::tokens::{is_invisible, is_mark, script};

/// A word of no more hiragana than this is a particle or an ending.
const MAX_PARTICLE: usize = 2;
/// Writers differ on the last ー of a longer word, as in サーバー.
const MAX_SHORT_KATAKANA: usize = 3;

static STOP_WORDS: LazyLock<HashSet<String>> =
    LazyLock::new(|| ["ja", "th", "zh"].into_iter().flat_map(stop_words).map(folded).collect());

pub struct Word {
    /// Its place in its run.
    pub place: Range<usize>,
    /// Folded. It is empty for a stop word.
    pub spelling: String,
    /// The words of the dictionary that it was joined from.
    pub parts: Vec<Part>,
}

impl Word {
    /// Its length, if it has only Chinese characters.
    fn han_length(&self) -> Option<usize> {
        is_all(&self.spelling, Script::Han).then(|| self.spelling.chars().count())
    }

    fn append(&mut self, next: &Self) {
        self.parts.extend([&*self, next].map(|word| (hash(&word.spelling), word.place.clone())));
        self.place.end = next.place.end;
        self.spelling += &next.spelling;
    }
}

/// The words of a run.
pub fn words(run: &str) -> Vec<Word> {
    let mut start = 0;
    rejoined(word_ends(run).filter_map(|end| {
        let place = std::mem::replace(&mut start, end)..end;
        let mut spelling = Some(folded(&run[place.clone()])).filter(|spelling| !spelling.is_empty())?;
        let is_particle = spelling.chars().count() <= MAX_PARTICLE && is_all(&spelling, Script::Hiragana);
        if is_particle || STOP_WORDS.contains(&spelling) {
            spelling.clear();
        }
        Some(Word { place, spelling, parts: Vec::new() })
    }))
}

/// The dictionary lacks many Chinese words, and leaves their characters alone. So two lone characters make a word,
/// as in 文档, and one ends the word before it, as in 自行车.
fn rejoined(words: impl Iterator<Item = Word>) -> Vec<Word> {
    let (mut joined, mut words) = (Vec::<Word>::new(), words.peekable());
    while let Some(mut word) = words.next() {
        if word.han_length() == Some(1) {
            if let Some(next) = words.next_if(|next| next.han_length() == Some(1)) {
                word.append(&next);
            } else if let Some(last) = joined.last_mut().filter(|last| last.han_length() == Some(2)) {
                last.append(&word);
                continue;
            }
        }
        joined.push(word);
    }
    joined
}

fn is_all(word: &str, wanted: Script) -> bool {
    word.chars().all(|character| script(character) == wanted)
}

/// Whether a text has no stop word and no lone character, which is often only the start of a word.
pub fn is_phrase(text: &str) -> bool {
    words(text).iter().all(|word| word.spelling.chars().count() > 1)
}

/// Each two neighbouring characters, with their marks. A lone character stands for itself.
pub fn character_pairs(text: &str) -> impl Iterator<Item = Term> {
    let starts = || text.char_indices().filter(|next| !is_mark(next.1)).map(|next| next.0);
    // A pair and a word of the same spelling are different terms.
    starts().zip(starts().skip(2).chain([text.len()])).map(|(start, end)| !hash(&text[start..end]))
}

/// These scripts have no capitals, and no optional marks.
fn folded(word: &str) -> String {
    let mut word = compatible(word).replace(is_invisible, "");
    if word.ends_with('ー') && word.chars().count() > MAX_SHORT_KATAKANA {
        word.pop();
    }
    word
}

#[cfg(feature = "dictionaries")]
fn word_ends(run: &str) -> impl Iterator<Item = usize> {
    use icu_segmenter::{WordSegmenter, WordSegmenterBorrowed};

    static SEGMENTER: LazyLock<WordSegmenterBorrowed> =
        LazyLock::new(|| WordSegmenter::new_dictionary(Default::default()));
    SEGMENTER.segment_str(run)
}

#[cfg(not(feature = "dictionaries"))]
fn word_ends(run: &str) -> impl Iterator<Item = usize> {
    let letters = || run.char_indices().filter(|next| !super::tokens::is_extending(next.1));
    let changes = letters().zip(letters().skip(1)).filter(|(last, next)| script(last.1) != script(next.1));
    changes.map(|(_, next)| next.0).chain([run.len()])
}
