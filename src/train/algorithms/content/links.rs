//! Where the author leads a reader: to the next page, and along the links of the text.

use super::features::{Comparison, Features};
use super::ranker;
use crate::dataset::Dataset;
use crate::math::{Csr, Entry};

/// The share of a page's readers that its links get together, where the next page gets 1.
const LINK_SHARE: f32 = 0.5;
/// The weights of a link's log-odds of being followed. The first three are near those that fit the visits of
/// West and Leskovec (2012), "Human Wayfinding in Information Networks".
const INBOUND_WEIGHT: f32 = 0.25;
const LINK_BACK_WEIGHT: f32 = 0.45;
const SHARED_LINKS_WEIGHT: f32 = 2.5;
const WORD_WEIGHT: f32 = 2.0;
const LABEL_WEIGHT: f32 = 0.2;
const STEPS_PER_DOUBLING: f32 = 6.0;

/// An edge from each item to the one that is to be read after it.
pub fn sequels(data: &Dataset) -> Csr {
    let row = |next: Option<u32>| next.map(|next| (next, 1.0)).into_iter().collect();
    Csr::from_rows(data.contents.len(), data.contents.iter().map(|content| row(content.next)))
}

/// Each link with the chance that it is followed. Readers prefer well-known pages that are close to this one.
pub fn followed(data: &Dataset, comparison: &Comparison) -> Csr {
    let mut inbound = vec![0.0; data.contents.len()];
    data.contents.iter().flat_map(|content| &content.links).for_each(|&to| inbound[to as usize] += 1.0);
    let has_link = |from: u32, to: u32| data.contents[from as usize].links.binary_search(&to).is_ok();
    let row = |(item, candidates): (u32, &Vec<(u32, Features)>)| {
        let linked = || candidates.iter().filter(|candidate| has_link(item, candidate.0));
        let most_shared = linked().fold(f32::MIN_POSITIVE, |most, link| most.max(link.1.shared_links));
        let log_odds = |&(to, features): &(u32, Features)| {
            let sum = INBOUND_WEIGHT * libm::log1pf(inbound[to as usize])
                + LINK_BACK_WEIGHT * f32::from(has_link(to, item))
                + SHARED_LINKS_WEIGHT * features.shared_links / most_shared
                + WORD_WEIGHT * features.words
                + LABEL_WEIGHT * features.labels;
            (to, sum)
        };
        let shares = ranker::shares(linked().map(log_odds).collect(), STEPS_PER_DOUBLING);
        shares.into_iter().map(|(to, share): Entry| (to, LINK_SHARE * share)).collect()
    };
    Csr::from_rows(inbound.len(), (0..).zip(&comparison.candidates).map(row))
}
