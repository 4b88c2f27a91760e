//! The keys under which each item must be found: those of its id, its URL and its aliases.

use crate::core::{Catalogue, url};
use crate::model::sharded::{Common, keys};

/// A key that more than this many items share identifies none of them, as `/product` does for `/product?id=1`
/// and its like.
const MAX_SHARING: usize = 8;

pub struct ItemKeys {
    pub is_literal: bool,
    /// Keys and their items.
    keys: Vec<(u64, u32)>,
}

impl ItemKeys {
    pub fn of(catalogue: &Catalogue) -> Self {
        let base = catalogue.base.as_deref();
        let cards = || catalogue.cards().iter().zip(0..);
        let by_id = |is_literal| {
            sorted(cards().map(|(card, item)| (keys::key(&card.id, base, is_literal), item)).collect())
        };
        let has_query = |link: &str| url::parameters(link).next().is_some();
        let by_query = cards().filter(|(card, _)| has_query(&card.url));
        let by_query =
            sorted(by_query.map(|(card, item)| (keys::key(&card.url, None, false), item)).collect());
        let is_crowded =
            |keys: &[(u64, u32)]| keys.chunk_by(|a, b| a.0 == b.0).any(|same| same.len() > MAX_SHARING);
        let is_literal = is_crowded(&by_id(false)) || is_crowded(&by_query);

        let spellings = cards().flat_map(|(card, item)| [(&card.id, item), (&card.url, item)]);
        let mut pages = Vec::new();
        for (spelling, item) in spellings.chain(catalogue.aliases.iter().map(|(alias, item)| (alias, *item)))
        {
            if url::page_path(spelling).is_some() {
                pages.extend(
                    [false, is_literal].map(|is_literal| (keys::key(spelling, None, is_literal), item)),
                );
                // A page spells its own address with the site's base, and without the host or a fragment.
                if is_literal && has_query(spelling) {
                    let (host, rest) = url::split_host(spelling);
                    let start = url::encoded(base.filter(|_| host.is_empty()).unwrap_or(""));
                    pages.push((
                        keys::key(&(start + rest.split('#').next().unwrap_or(rest)), None, true),
                        item,
                    ));
                }
            }
        }
        let other_ids = catalogue.aliases.iter().filter(|(alias, _)| url::page_path(alias).is_none());
        pages.extend(other_ids.map(|(alias, item)| (keys::key(alias, None, is_literal), *item)));
        let (pages, mut item_keys) = (sorted(pages), by_id(is_literal));
        item_keys
            .extend(pages.chunk_by(|a, b| a.0 == b.0).filter(|same| same.len() <= MAX_SHARING).flatten());
        Self { is_literal, keys: sorted(item_keys) }
    }

    /// The copies of rows that the shards will hold.
    pub fn len(&self) -> usize {
        self.keys.len()
    }

    /// Each shard's items.
    pub fn members(&self, common: &Common) -> Vec<Vec<u32>> {
        let mut members = vec![Vec::new(); common.shards.into()];
        self.keys.iter().for_each(|&(key, item)| members[usize::from(common.shard_at(key))].push(item));
        members.into_iter().map(sorted).collect()
    }
}

fn sorted<T: Ord>(mut values: Vec<T>) -> Vec<T> {
    values.sort_unstable();
    values.dedup();
    values
}
