//! What is known of each spelling on a site. Each is analysed once, since stemming is slow.

use std::collections::BTreeMap;
use std::ops::Range;

use hashbrown::{HashMap, HashSet};

use super::characters::{is_mark, is_unspaced};
use super::compounds::{self, Part};
use super::language::{self, Language};
use super::shared_parts::{self, Varieties};
use super::terms::{Term, hash};
use super::unspaced;
use crate::math::training::parallel;

pub enum Entry {
    /// The end of a clause.
    Break,
    StopWord,
    Word(Word),
}

pub struct Word {
    pub stem: Term,
    stem_letters: usize,
    /// The place of the word proper within its spelling.
    pub core: Range<usize>,
    /// The words within a compound.
    pub parts: Box<[Part]>,
    /// The characters of its stem, each with its marks, if its script leaves in doubt where a word ends.
    pub characters: Box<[Term]>,
}

/// The entry of each spelling. `page_languages` has the language of the pages that each comes from.
pub fn entries(spellings: &[&str], page_languages: &[&str]) -> Vec<Entry> {
    let mut by_language: BTreeMap<&str, (Vec<usize>, Vec<&str>)> = BTreeMap::new();
    for (number, &spelling) in spellings.iter().enumerate().filter(|spelling| !spelling.1.is_empty()) {
        let (numbers, own) =
            by_language.entry(language::of_word(spelling, page_languages[number])).or_default();
        numbers.push(number);
        own.push(spelling);
    }
    let mut entries: Vec<Entry> = spellings.iter().map(|_| Entry::Break).collect();
    for (code, (numbers, own)) in by_language {
        for (number, word) in numbers.into_iter().zip(words(&own, &Language::new(code))) {
            entries[number] = word.map_or(Entry::StopWord, Entry::Word);
        }
    }
    entries
}

fn words(spellings: &[&str], language: &Language) -> Vec<Option<Word>> {
    let mut words = parallel::map(spellings.len(), &mut |_| {}, |(): &mut (), index| {
        word(spellings[index as usize], language)
    });
    if compounds::has_parts(language.code) {
        let stems: HashSet<Term> = words.iter().flatten().map(|word| word.stem).collect();
        let parts =
            parallel::map(words.len(), &mut |_| {}, |tried: &mut HashMap<&str, Option<Term>>, index| {
                let word = words[index as usize].as_ref()?;
                let known = |part| {
                    let stem = || Some(hash(&language.stem(part)?)).filter(|stem| stems.contains(stem));
                    tried.entry(part).or_insert_with(stem).filter(|&stem| stem != word.stem)
                };
                Some(compounds::parts(&spellings[index as usize][word.core.clone()], language.code, known))
            });
        for (word, parts) in words.iter_mut().flatten().zip(parts.into_iter().flatten()) {
            word.parts = parts.into();
        }
    }
    if compounds::has_compounds(language.code) {
        add_shared_parts(&mut words, spellings, language);
    }
    words
}

fn add_shared_parts(words: &mut [Option<Word>], spellings: &[&str], language: &Language) {
    let word = |index: u32| {
        words[index as usize].as_ref().map(|word| (word, &spellings[index as usize][word.core.clone()]))
    };
    let cuts = parallel::map(words.len(), &mut |_| {}, |(): &mut (), index| {
        word(index).map_or(Vec::new(), |(word, core)| shared_parts::cuts(core, word.stem_letters))
    });
    let varieties = Varieties::new(cuts.iter().flatten());
    let parts = parallel::map(words.len(), &mut |_| {}, |(): &mut (), index| {
        let (word, core) = word(index)?;
        let part = |place: Range<usize>| Some((hash(&language.stem(&core[place.clone()])?), place));
        let shared =
            varieties.parts(&cuts[index as usize], &word.parts).into_iter().flatten().filter_map(part);
        Some(word.parts.iter().cloned().chain(shared).collect())
    });
    for (word, parts) in words.iter_mut().flatten().zip(parts.into_iter().flatten()) {
        word.parts = parts;
    }
}

fn word(spelling: &str, language: &Language) -> Option<Word> {
    let core = language.core(spelling);
    let stem = language.stem(&spelling[core.clone()])?;
    let mut word = Word {
        stem: hash(&stem),
        stem_letters: stem.chars().count(),
        core,
        parts: Box::default(),
        characters: Box::default(),
    };
    if unspaced::has_telling_characters(spelling) {
        let starts = || stem.char_indices().filter(|next| !is_mark(next.1)).map(|next| next.0);
        let ends = starts().skip(1).chain([stem.len()]);
        // A character is another term than the word that it can be.
        word.characters = starts().zip(ends).map(|(start, end)| !hash(&stem[start..end])).collect();
    }
    if spelling.starts_with(is_unspaced) {
        let part = |place: Range<usize>| Some((hash(&language.stem(&spelling[place.clone()])?), place));
        word.parts = unspaced::segments(spelling)
            .filter(|place| place.len() < spelling.len())
            .filter_map(part)
            .collect();
    }
    Some(word)
}
