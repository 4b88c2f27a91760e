//! Texts as sequences of numbered spellings, so that each text is cut only once.

use hashbrown::HashMap;

use super::tokens::{Token, tokens};
use crate::math::training::parallel;

/// A word in a text.
#[derive(Clone, Copy)]
pub struct Occurrence {
    /// The number of its spelling.
    pub spelling: u32,
    pub start: u32,
}

/// Some texts, and all their spellings. The end of a clause is the empty spelling.
#[derive(Default)]
pub struct Numbered<'a> {
    pub texts: Vec<Vec<Occurrence>>,
    pub spellings: Vec<&'a str>,
    numbers: HashMap<&'a str, u32>,
}

impl<'a> Numbered<'a> {
    pub fn new(texts: &[&'a str]) -> Self {
        let shares = texts.chunks(texts.len().div_ceil(parallel::threads()).max(1));
        parallel::each(shares.collect(), Self::of_share).into_iter().reduce(Self::merged).unwrap_or_default()
    }

    fn of_share(texts: &[&'a str]) -> Self {
        let (mut share, mut found) = (Self::default(), Vec::new());
        for text in texts {
            found.clear();
            tokens(text, |token, place| {
                let start = place.start as u32;
                let spelling = if token == Token::Word { &text[place] } else { "" };
                found.push(Occurrence { spelling: share.number(spelling), start });
            });
            share.texts.push(found.clone());
        }
        share
    }

    fn merged(mut self, mut other: Self) -> Self {
        let numbers: Vec<u32> = other.spellings.iter().map(|spelling| self.number(spelling)).collect();
        other.texts.iter_mut().flatten().for_each(|word| word.spelling = numbers[word.spelling as usize]);
        self.texts.append(&mut other.texts);
        self
    }

    fn number(&mut self, spelling: &'a str) -> u32 {
        *self.numbers.entry(spelling).or_insert_with(|| {
            self.spellings.push(spelling);
            self.spellings.len() as u32 - 1
        })
    }
}
