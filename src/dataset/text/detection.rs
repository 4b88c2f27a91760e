//! Tells the language of each text by its stop words, since many items name none and many templates say `en`.
//!
//! The result chooses stop words and stems. It overrules no published language by itself.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use hashbrown::HashMap;

use super::stop_words::{languages, stop_words};
use super::terms::Document;
use crate::math::training::parallel;

/// So many words of each text are read, and so many texts for the language of a whole site.
const SAMPLE: usize = 200;
/// Another language wins with so many different stop words,
const MIN_DISTINCT: usize = 3;
/// if they are at least one word in so many,
const MAX_WORDS_PER_HIT: usize = 20;
/// and so many times as frequent as those of the assumed language.
const MIN_LEAD: usize = 3;
/// Prose has a stop word of its own language in fewer words than this.
const PROSE_WORDS_PER_HIT: usize = 7;

/// The languages that have each stop word. Single ASCII letters are more often sizes, units or variables.
static LANGUAGES: LazyLock<HashMap<&str, Vec<&str>>> = LazyLock::new(|| {
    let mut found: HashMap<&str, Vec<&str>> = HashMap::new();
    for language in languages() {
        for word in stop_words(language).into_iter().filter(|word| word.len() > 1) {
            let languages = found.entry(word).or_default();
            languages.extend((languages.last() != Some(&language)).then_some(language));
        }
    }
    found
});

/// The language of each of some documents that declare the same. One that is too short to tell has their usual one.
pub fn detect<'a>(declared: &'a str, documents: &[&Document]) -> Vec<&'a str> {
    let spread = documents.iter().step_by(documents.len().div_ceil(SAMPLE).max(1));
    let usual = evident(declared, spread.flat_map(|document| sample(document)));
    parallel::map(documents.len(), &mut |_| {}, |(): &mut (), index| {
        evident(usual, sample(documents[index as usize]))
    })
}

/// The language that a text is plainly in, or else the assumed one.
pub fn language_of<'a>(assumed: &'a str, text: &str) -> &'a str {
    evident(assumed, text.split_ascii_whitespace().take(SAMPLE))
}

/// Whether a text has as many of a language's stop words as prose in it does. `None` if there is no list of them.
pub fn reads_as(language: &str, text: &str) -> Option<bool> {
    let words = || text.split_ascii_whitespace().take(SAMPLE);
    let is_stop_word = |word: &&str| LANGUAGES.get(word).is_some_and(|found| found.contains(&language));
    let hits = words().filter(is_stop_word).count();
    languages().any(|known| known == language).then(|| hits * PROSE_WORDS_PER_HIT > words().count())
}

fn sample<'a>(document: &Document<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    document.texts.into_iter().flat_map(str::split_ascii_whitespace).take(SAMPLE)
}

/// The language that some words are plainly in, or else the assumed one. Capitalised words do not count, so
/// neither do names such as "Los Angeles".
fn evident<'a, 'w>(assumed: &'a str, words: impl Iterator<Item = &'w str>) -> &'a str {
    let mut count = 0;
    let mut hits: Vec<(&&str, &Vec<&str>)> =
        words.inspect(|_| count += 1).filter_map(|word| LANGUAGES.get_key_value(word)).collect();
    let own = hits.iter().filter(|hit| hit.1.contains(&assumed)).count();
    if hits.len() < MIN_LEAD * own || !languages().any(|language| language == assumed) {
        return assumed;
    }
    hits.sort_unstable_by_key(|hit| hit.0);
    let mut tallies: BTreeMap<&str, (usize, usize)> = BTreeMap::new();
    for same in hits.chunk_by(|a, b| a.0 == b.0) {
        for language in same[0].1 {
            let (frequency, distinct) = tallies.entry(language).or_default();
            (*frequency, *distinct) = (*frequency + same.len(), *distinct + 1);
        }
    }
    let is_plain = |&(_, (frequency, distinct)): &(&str, (usize, usize))| {
        distinct >= MIN_DISTINCT && frequency * MAX_WORDS_PER_HIT >= count && frequency >= MIN_LEAD * own
    };
    tallies.into_iter().filter(is_plain).max_by_key(|tally| tally.1).map_or(assumed, |tally| tally.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    const GERMAN: &str = "Der Garten ist im Winter nicht leer, und die Vögel finden ein Haus";
    const ENGLISH: &str = "The garden is not empty in the winter, and the birds find a house";

    fn of(declared: &'static str, texts: &[&str]) -> Vec<&'static str> {
        let documents: Vec<Document> =
            texts.iter().map(|&text| Document { lang: None, texts: ["", text] }).collect();
        detect(declared, &documents.iter().collect::<Vec<_>>())
    }

    #[test]
    fn plain_evidence_overrules_what_is_declared() {
        assert_eq!(of("en", &[GERMAN, ENGLISH]), ["de", "en"]);
        assert_eq!(of("de", &[GERMAN, ENGLISH]), ["de", "en"]);
    }

    #[test]
    fn a_short_text_has_the_language_of_its_site() {
        assert_eq!(of("en", &[GERMAN, "Gartenhaus"]), ["de", "de"]);
    }

    #[test]
    fn names_and_languages_without_a_list_overrule_nothing() {
        assert_eq!(of("en", &["Eau de Toilette", "Eau de Parfum La Vie Est Belle"]), ["en", "en"]);
        assert_eq!(of("sr", &["ovo je vrt i on je zimi pun ali se ne vidi"]), ["sr"]);
    }
}
