//! Keeps a list from showing one title twice, since a reader cannot tell the two apart.

use super::Query;
use super::models::Models;
use crate::core::{Card, fnv1a};

/// Each further search asks for this many times as many items.
const GROWTH: usize = 4;

pub fn are_alike(a: &Card, b: &Card) -> bool {
    !a.title.is_empty() && a.title.eq_ignore_ascii_case(&b.title)
}

/// The same for titles that are alike.
pub fn key(title: &str) -> u64 {
    fnv1a(title.bytes().map(|byte| byte.to_ascii_lowercase()))
}

/// The best `count` results that differ in their titles. `search(n)` gives the best `n`, and `item` says what a
/// result is.
pub fn distinct<T>(
    query: &Query,
    models: &Models,
    count: usize,
    item: impl Fn(&T) -> u32,
    mut search: impl FnMut(usize) -> Vec<T>,
) -> Vec<T> {
    let mut wanted = count;
    loop {
        let mut results = search(wanted);
        let (has_more, mut shown) = (results.len() == wanted, Vec::new());
        results.retain(|result| {
            let title = &models.card(item(result)).title;
            let key = key(title);
            title.is_empty()
                || query.may_repeat_titles()
                || shown.binary_search(&key).map_err(|position| shown.insert(position, key)).is_err()
        });
        if results.len() >= count || !has_more {
            results.truncate(count);
            return results;
        }
        wanted = wanted.saturating_mul(GROWTH);
    }
}
