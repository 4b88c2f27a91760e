//! Decides which item is to be read after each: the one that its page names, or the next part of its series.

use std::collections::{HashMap, HashSet};

use super::sections::folder;
use super::series::{Series, date};
use crate::core::{Card, Edition};

/// Each item's next item. `stated` has the one that its page's pager or the site's menu names.
///
/// That one wins, with two exceptions. A blog's pager only goes through the posts by date, so a series wins
/// over it. And a pager or a list that starts with the newest part leads backwards through a series.
pub fn next_items(cards: &[Card], stated: &[Option<u32>], series: &[Series]) -> Vec<Option<u32>> {
    let is_allowed = |from: usize, to: usize| from != to && Edition::of(&cards[from]).has(&cards[to]);
    let mut next: Vec<Option<u32>> =
        stated.iter().enumerate().map(|(from, to)| to.filter(|&to| is_allowed(from, to as usize))).collect();
    let by_date = folders_by_date(cards, &next);
    let mut is_decided = vec![false; cards.len()];
    for Series { items, .. } in series.iter().filter(|series| series.is_ordered) {
        let mut earlier = HashSet::new();
        for (position, &item) in items.iter().enumerate() {
            earlier.insert(item);
            if std::mem::replace(&mut is_decided[item as usize], true) {
                continue;
            }
            let (card, next) = (&cards[item as usize], &mut next[item as usize]);
            let (stated, part) = (next.filter(|to| !earlier.contains(to)), items.get(position + 1).copied());
            let is_by_date = date(card).is_some() && by_date.contains(&folder(card));
            *next = if is_by_date { part.or(stated) } else { stated.or(part) };
        }
    }
    next
}

/// For each page, itself if it is published, or else the first published page that its steps lead to.
pub fn first_published(is_published: Vec<bool>, step: impl Fn(u32) -> Option<u32>) -> Vec<Option<u32>> {
    let mut arrivals: Vec<Option<u32>> =
        (0..).zip(&is_published).map(|(page, is_published)| is_published.then_some(page)).collect();
    let mut is_visited = is_published;
    for start in 0..arrivals.len() as u32 {
        // A chain ends at the first page that was visited before, so no page is walked twice and a cycle
        // ends.
        let (mut chain, mut at) = (Vec::new(), Some(start));
        while let Some(page) = at.filter(|&page| !is_visited[page as usize]) {
            is_visited[page as usize] = true;
            chain.push(page);
            at = step(page);
        }
        let arrival = at.and_then(|page| arrivals[page as usize]);
        chain.into_iter().for_each(|page| arrivals[page as usize] = arrival);
    }
    arrivals
}

/// The folders whose dated items nearly all lead to a newer item, or nearly all to an older one.
fn folders_by_date(cards: &[Card], next: &[Option<u32>]) -> HashSet<String> {
    // The steps to an older item, to one of the same date, and to a newer one.
    let mut steps: HashMap<String, [usize; 3]> = HashMap::new();
    for (card, to) in cards.iter().zip(next) {
        if let Some((to, from)) = to.and_then(|to| date(&cards[to as usize]).zip(date(card))) {
            steps.entry(folder(card)).or_default()[(to.cmp(from) as isize + 1) as usize] += 1;
        }
    }
    let is_by_date = |[older, same, newer]: [usize; 3]| older.max(newer) > same + 9 * older.min(newer);
    steps.into_iter().filter(|&(_, steps)| is_by_date(steps)).map(|(folder, _)| folder).collect()
}
