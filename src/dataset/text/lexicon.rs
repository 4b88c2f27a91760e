//! The words of the pages that declare one language. Each spelling is analysed once, since stemming is slow.

use std::collections::BTreeMap;
use std::ops::Range;

use hashbrown::{HashMap, HashSet};

use super::compounds::{self, Part};
use super::detection;
use super::language::{self, Language};
use super::terms::{Document, Term, hash};
use super::tokens::{Token, tokens};
use super::unspaced::character_pairs;
use crate::math::training::parallel;

pub struct Word {
    pub stem: Term,
    /// The place of the word proper within its spelling.
    pub core: Range<usize>,
    /// The words within a compound.
    pub parts: Box<[Part]>,
    /// The pairs of syllables of a Korean word, since writers differ in where they put spaces.
    pub character_pairs: Box<[Term]>,
}

/// By spelling. It has no stop word.
pub struct Lexicon(HashMap<Box<str>, Word>);

impl Lexicon {
    /// A spelling is analysed in the language of the documents that have it most often, and not in that of each
    /// document, so that it is the same term in a page that is only half translated.
    pub fn new(declared: &str, documents: &[&Document]) -> Self {
        let mut texts: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for (document, language) in documents.iter().zip(detection::detect(declared, documents)) {
            texts.entry(language).or_default().extend(document.texts);
        }
        let mut usual: HashMap<&str, (u32, &str)> = HashMap::new();
        for (language, texts) in texts {
            for (spelling, count) in spellings(&texts) {
                let best = usual.entry(spelling).or_default();
                *best = (count, language).max(*best);
            }
        }
        let mut by_language: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for (spelling, (_, page)) in usual {
            by_language.entry(language::of_word(spelling, page)).or_default().push(spelling);
        }
        Self(
            by_language.iter().flat_map(|(code, spellings)| words(spellings, &Language::new(code))).collect(),
        )
    }

    pub fn get(&self, spelling: &str) -> Option<&Word> {
        self.0.get(spelling)
    }
}

/// How often some texts have each spelling.
fn spellings<'a>(texts: &[&'a str]) -> HashMap<&'a str, u32> {
    let count = |texts: &[&'a str]| {
        let mut counts: HashMap<&str, u32> = HashMap::new();
        for text in texts {
            for (_, place) in tokens(text).filter(|token| token.0 == Token::Word) {
                *counts.entry(&text[place]).or_default() += 1;
            }
        }
        counts
    };
    let shares = texts.chunks(texts.len().div_ceil(parallel::threads()).max(1));
    let mut shares = parallel::each(shares.collect(), count);
    let mut counts = shares.pop().unwrap_or_default();
    shares.into_iter().flatten().for_each(|(spelling, count)| *counts.entry(spelling).or_default() += count);
    counts
}

fn words(spellings: &[&str], language: &Language) -> Vec<(Box<str>, Word)> {
    let word = |spelling: &str| {
        let core = language.core(spelling);
        let stem = language.stem(&spelling[core.clone()])?;
        let character_pairs =
            if language.code == "ko" { character_pairs(&stem).collect() } else { Box::default() };
        Some((Box::from(spelling), Word { stem: hash(&stem), core, parts: Box::default(), character_pairs }))
    };
    let words =
        parallel::map(spellings.len(), &mut |_| {}, |(): &mut (), index| word(spellings[index as usize]));
    let mut words: Vec<(Box<str>, Word)> = words.into_iter().flatten().collect();
    if compounds::has_compounds(language.code) {
        let stems: HashSet<Term> = words.iter().map(|(_, word)| word.stem).collect();
        let parts = parallel::map(words.len(), &mut |_| {}, |(): &mut (), index| {
            let (spelling, word) = &words[index as usize];
            let known = |part: &str| {
                Some(hash(&language.stem(part)?)).filter(|stem| *stem != word.stem && stems.contains(stem))
            };
            compounds::parts(&spelling[word.core.clone()], language.code, known)
        });
        words.iter_mut().zip(parts).for_each(|((_, word), parts)| word.parts = parts.into());
    }
    words
}
