//! Finds items that say nearly the same, by the Jaccard index of their shingles.
//!
//! Broder (1997), "On the Resemblance and Containment of Documents". Each item is compared only with the candidate
//! that is most like it in its words.

use std::collections::BTreeMap;

use hashbrown::HashSet;

use crate::core::Edition;
use crate::dataset::Dataset;
use crate::train::algorithms::content::Features;

const SHINGLE_BYTES: usize = 10;
const MAX_BYTES: usize = 20_000;
const MIN_RESEMBLANCE: f32 = 0.8;

/// Groups of items in one edition that have the same title and section, or nearly the same text. The largest come
/// first.
pub fn groups(data: &Dataset, candidates: &[Vec<(u32, Features)>]) -> Vec<Vec<u32>> {
    let cards = data.catalogue.cards();
    let mut parents: Vec<u32> = (0..cards.len() as u32).collect();
    let mut join = |a: u32, b: u32| {
        let [a, b] = [a, b].map(|item| root(&mut parents, item));
        parents[a.max(b) as usize] = a.min(b);
    };
    let mut by_title = hashbrown::HashMap::new();
    for (item, card) in (0..).zip(cards).filter(|(_, card)| !card.title.is_empty()) {
        join(
            item,
            *by_title.entry((card.title.to_lowercase(), &card.section, Edition::of(card))).or_insert(item),
        );
    }
    let text = |item: u32| data.contents[item as usize].text.as_bytes();
    for (item, others) in (0..).zip(candidates) {
        let nearest = others.iter().max_by(|a, b| a.1.words.total_cmp(&b.1.words));
        if let Some(&(other, _)) = nearest.filter(|other| are_alike(text(item), text(other.0))) {
            join(item, other);
        }
    }
    let mut groups = BTreeMap::<u32, Vec<u32>>::new();
    (0..cards.len() as u32).for_each(|item| groups.entry(root(&mut parents, item)).or_default().push(item));
    let mut groups: Vec<Vec<u32>> = groups.into_values().filter(|group| group.len() > 1).collect();
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    groups
}

fn root(parents: &mut [u32], mut item: u32) -> u32 {
    while parents[item as usize] != item {
        parents[item as usize] = parents[parents[item as usize] as usize];
        item = parents[item as usize];
    }
    item
}

fn are_alike(a: &[u8], b: &[u8]) -> bool {
    let (shorter, longer) = (a.len().min(b.len()), a.len().max(b.len()));
    if shorter < SHINGLE_BYTES || (shorter as f32) < MIN_RESEMBLANCE * longer as f32 {
        return false;
    }
    let [a, b] = [a, b].map(|text| HashSet::<_>::from_iter(text.windows(SHINGLE_BYTES).take(MAX_BYTES)));
    let shared = a.intersection(&b).count();
    shared as f32 >= MIN_RESEMBLANCE * (a.len() + b.len() - shared) as f32
}
