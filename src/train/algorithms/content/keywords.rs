//! Picks the few words of each item that explain its neighbours.
//!
//! A keyword is a tag, or a word or two of running text that both items spell alike apart from capitals and
//! letter variants. One of the two may have it only within a compound.

use std::cmp::{Reverse, min_by_key};
use std::collections::BTreeMap;

use hashbrown::HashMap;

use super::vectors::{Block, Vectors, label_term, texts};
use crate::core::{Progress, part_of};
use crate::dataset::text::{Prose, Term, TermKind, hash, is_phrase, normalised, visible};
use crate::dataset::{Dataset, labels};
use crate::math::training::parallel;
use crate::math::{Csr, Entry, keep_largest};
use crate::model::Keywords;
use crate::train::rounding;

/// The most spellings of one item that may become keywords.
const MAX_SPELLINGS: usize = 200;
/// The nearest neighbours are the ones that get shown, so they get more than one keyword.
const NEAREST: usize = 5;
const KEYWORDS_FOR_NEAREST: usize = 2;
/// Another neighbour is explained well enough by any of its best few words that both items keep anyway.
const CHOICES: usize = 8;

/// A way in which an item spells one of its terms.
#[derive(Clone, Copy)]
struct Spelling<'a> {
    /// The same for spellings that differ only in capitals and letter variants.
    key: Term,
    text: &'a str,
    /// How often the item has exactly this text, other than within a compound.
    count: u32,
    weight: f32,
}

impl<'a> Spelling<'a> {
    /// The least wins among those of one key: the most frequent, and then the one with the fewest capitals.
    fn preference(&self) -> (Reverse<u32>, usize, &'a str) {
        (Reverse(self.count), self.text.chars().filter(|letter| letter.is_uppercase()).count(), self.text)
    }
}

/// `neighbours` are each item's nearest, in order.
pub fn choose(data: &Dataset, vectors: &Vectors, neighbours: &[Vec<Entry>], progress: Progress) -> Keywords {
    let items = neighbours.len();
    let mut spellings = parallel::map(items, &mut part_of(progress, 0, 2), |(): &mut (), item| {
        spellings(data, vectors, item)
    });
    let shared = parallel::map(items, &mut part_of(progress, 1, 2), |(): &mut (), item| {
        let with = |&(other, _): &Entry| shared(&spellings[item as usize], &spellings[other as usize]);
        neighbours[item as usize].iter().map(with).collect::<Vec<_>>()
    });

    let mut kept: Vec<Vec<Term>> = vec![Vec::new(); items];
    for (item, (nearest, shared)) in neighbours.iter().zip(&shared).enumerate() {
        for (rank, (&(other, _), keys)) in nearest.iter().zip(shared).enumerate() {
            let is_kept = |key| kept[item].contains(key) && kept[other as usize].contains(key);
            let wanted =
                if rank < NEAREST { KEYWORDS_FOR_NEAREST } else { usize::from(!keys.iter().any(is_kept)) };
            for (&key, holder) in
                keys.iter().take(wanted).flat_map(|key| [(key, item), (key, other as usize)])
            {
                if !kept[holder].contains(&key) {
                    kept[holder].push(key);
                }
            }
        }
    }
    for (spellings, keys) in spellings.iter_mut().zip(&kept) {
        spellings.retain(|spelling| keys.contains(&spelling.key));
    }
    numbered(&spellings)
}

/// The readable spellings of an item's weightiest terms, sorted by key.
fn spellings<'a>(data: &'a Dataset, vectors: &Vectors, item: u32) -> Vec<Spelling<'a>> {
    let mut found: HashMap<&str, (f32, u32)> = HashMap::new();
    let weights: HashMap<Term, f32> = vectors.terms(item, Block::Words).collect();
    for (index, text) in texts(data, item).into_iter().enumerate() {
        let prose = Prose::new(text);
        vectors.analyser.terms(item, index, |term, kind, range| {
            if let Some(&weight) = weights.get(&term).filter(|_| kind != TermKind::Characters)
                && (kind == TermKind::Part || prose.stands_alone(range.clone()))
            {
                found.entry(&text[range]).or_insert((weight, 0)).1 += u32::from(kind != TermKind::Part);
            }
        });
    }
    found.retain(|text, _| is_phrase(text));
    let weights: HashMap<Term, f32> = vectors.terms(item, Block::Labels).collect();
    for (_, label) in labels(data.catalogue.card(item)) {
        found.extend(weights.get(&label_term(label)).map(|&weight| (label, (weight, 1))));
    }

    // All spellings of a stem have its weight, and the most frequent is put a little ahead.
    let spelling = |(text, (weight, count)): (&'a str, (f32, u32))| Spelling {
        key: hash(&normalised(text)),
        text,
        count,
        weight: weight * (2.0 - (count.max(1) as f32).recip().sqrt()),
    };
    let mut all: Vec<Spelling> = found.into_iter().map(spelling).collect();
    all.sort_unstable_by(|a, b| a.key.cmp(&b.key).then_with(|| a.preference().cmp(&b.preference())));
    all.dedup_by_key(|spelling| spelling.key);
    let mut best = (0..).zip(all.iter().map(|spelling| spelling.weight)).collect();
    keep_largest(&mut best, MAX_SPELLINGS);
    best.sort_unstable_by_key(|entry| entry.0);
    best.iter().map(|entry| all[entry.0 as usize]).collect()
}

/// The keys of the best spellings that two items share. No word comes twice, alone or in a pair.
fn shared(own: &[Spelling], other: &[Spelling]) -> Vec<Term> {
    let (mut products, mut rest) = (Vec::new(), other.iter().peekable());
    for (position, spelling) in (0..).zip(own) {
        while let Some(theirs) = rest.next_if(|theirs| theirs.key <= spelling.key) {
            let is_shared = theirs.key == spelling.key && spelling.count + theirs.count > 0;
            products.extend(is_shared.then_some((position, spelling.weight * theirs.weight)));
        }
    }
    keep_largest(&mut products, CHOICES);
    let mut chosen: Vec<&Spelling> = Vec::new();
    for spelling in products.iter().map(|product| &own[product.0 as usize]) {
        if !chosen.iter().any(|earlier| Keywords::overlap(earlier.text, spelling.text)) {
            chosen.push(spelling);
        }
    }
    chosen.iter().map(|spelling| spelling.key).collect()
}

fn numbered(kept: &[Vec<Spelling>]) -> Keywords {
    let mut texts: HashMap<Term, Spelling> = HashMap::new();
    for spelling in kept.iter().flatten() {
        let best = texts.entry(spelling.key).or_insert(*spelling);
        *best = min_by_key(*best, *spelling, Spelling::preference);
    }
    let shown: HashMap<Term, String> = texts.iter().map(|(&key, best)| (key, visible(best.text))).collect();
    let mut numbers: BTreeMap<&str, u32> = shown.values().map(|text| (text.as_str(), 0)).collect();
    numbers.values_mut().zip(0..).for_each(|(number, next)| *number = next);
    // The weights only order a reason's words, so powers of two are exact enough.
    let entry = |spelling: &Spelling| {
        (numbers[shown[&spelling.key].as_str()], rounding::weight(spelling.weight, 1.0))
    };
    let by_item = Csr::from_rows(numbers.len(), kept.iter().map(|own| own.iter().map(entry).collect()));
    Keywords { words: numbers.into_keys().map(String::from).collect(), by_item }
}
