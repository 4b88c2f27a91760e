//! Finds the words of Chinese, Japanese, Thai, Lao, Khmer and Burmese.
//!
//! They come from ICU's dictionaries. Those take 3 MB, so the trainer that visitors load goes without them, and
//! finds only the words that a change of script marks off.

use std::ops::Range;
use std::sync::LazyLock;

use hashbrown::HashSet;
use icu_properties::props::Script;

use super::characters::{is_extending, needs_no_space, script};
use super::stop_words::stop_words;

pub const HAS_DICTIONARIES: bool = cfg!(feature = "dictionaries");
/// A word of no more hiragana than this is a particle or an ending.
const MAX_PARTICLE: usize = 2;
/// Writers differ on the last ー of a longer word, as in サーバー.
const MAX_SHORT_KATAKANA: usize = 3;
/// Chinese pronouns and particles. The dictionary joins them into more words than a list could name.
const GRAMMATICAL: &str = "的了是在也就都这這那我你他她它们們与與或而不很还還又吗嗎呢吧个個些里裡";

static STOP_WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| stop_words("zh").into_iter().collect());

/// The places of the words of a run.
///
/// The dictionary lacks many Chinese words, and leaves their characters alone. So two lone characters make a word,
/// as in 文档, and one ends the word before it, as in 自行车.
pub fn words(run: &str) -> Vec<Range<usize>> {
    let has_length = |place: &Range<usize>, length| {
        let word = &run[place.clone()];
        word.chars().count() == length
            && is_all(word, Script::Han)
            && !STOP_WORDS.contains(word)
            && !is_grammatical(word)
    };
    let (mut words, mut segments) = (Vec::<Range<usize>>::new(), segments(run).peekable());
    while let Some(mut word) = segments.next() {
        if has_length(&word, 1) {
            if let Some(next) = segments.next_if(|next| has_length(next, 1)) {
                word.end = next.end;
            } else if let Some(last) = words.pop_if(|last| has_length(last, 2)) {
                word.start = last.start;
            }
        }
        words.push(word);
    }
    words
}

/// The places of the words of a run, as the dictionary has them.
pub fn segments(run: &str) -> impl Iterator<Item = Range<usize>> {
    let ends = boundaries(run).filter(|&end| end > 0 && !run[end..].starts_with(is_extending));
    ends.scan(0, |start, end| Some(std::mem::replace(start, end)..end))
}

pub fn is_grammatical(word: &str) -> bool {
    word.chars().all(|character| GRAMMATICAL.contains(character))
}

/// Whether pairs of characters say something of a word. Two letters of Thai or Lao are shared by chance, so they
/// serve only where there is no dictionary.
pub fn has_telling_characters(word: &str) -> bool {
    let is_alphabet = |first| matches!(script(first), Script::Thai | Script::Lao);
    word.starts_with(needs_no_space) && !(HAS_DICTIONARIES && word.starts_with(is_alphabet))
}

/// A folded Japanese word in its usual spelling, with katakana for hiragana. It is empty for a particle.
pub fn japanese_stem(word: &str) -> String {
    let katakana = |kana| match kana {
        'ぁ'..='ゖ' => char::from_u32(kana as u32 - 'ぁ' as u32 + 'ァ' as u32).unwrap_or(kana),
        _ => kana,
    };
    let stem = match word.chars().count() {
        ..=MAX_PARTICLE if is_all(word, Script::Hiragana) => "",
        ..=MAX_SHORT_KATAKANA => word,
        _ => word.trim_end_matches('ー'),
    };
    stem.chars().map(katakana).collect()
}

fn is_all(word: &str, wanted: Script) -> bool {
    word.chars().all(|character| script(character) == wanted)
}

#[cfg(feature = "dictionaries")]
fn boundaries(run: &str) -> impl Iterator<Item = usize> {
    use icu_segmenter::{WordSegmenter, WordSegmenterBorrowed};

    static SEGMENTER: LazyLock<WordSegmenterBorrowed> =
        LazyLock::new(|| WordSegmenter::new_dictionary(Default::default()));
    SEGMENTER.segment_str(run)
}

#[cfg(not(feature = "dictionaries"))]
fn boundaries(run: &str) -> impl Iterator<Item = usize> {
    let letters = || run.char_indices().filter(|next| !is_extending(next.1));
    let changes = letters().zip(letters().skip(1)).filter(|(last, next)| script(last.1) != script(next.1));
    changes.map(|(_, next)| next.0).chain([run.len()])
}
