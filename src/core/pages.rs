//! Finds an item by any spelling of its page, or by another id that it has.

use super::{Catalogue, fnv1a, url};

/// How many parameters of a URL's query are tried. Each subset of them is looked up.
const MAX_PARAMETERS: usize = 8;
/// Stands for the query of a page that has none.
const NO_QUERY: u64 = 0;
/// Stands for any query. A page with one is listed under this too, for the URLs that lack it.
const ANY_QUERY: u64 = 1;

/// A table sorted by hash. A `HashMap` would cost every page 3 kB.
#[derive(Debug, Clone, Default)]
pub struct Pages {
    /// Each page path with the hash of its query and its item. Those of aliases come last.
    paths: Vec<(String, u64, u32)>,
    own_paths: usize,
    /// For each path, the hash of its key in the upper 32 bits and its position in the lower 32.
    keys: Vec<u64>,
}

impl Pages {
    pub fn of(catalogue: &Catalogue) -> Self {
        let mut pages = Self::default();
        for (item, card) in (0..).zip(&catalogue.cards) {
            pages.add(&card.id, item);
            pages.add(&card.url, item);
        }
        pages.own_paths = pages.paths.len();
        for (alias, item) in &catalogue.aliases {
            if !pages.add(alias, *item) {
                pages.push(alias.clone(), NO_QUERY, *item);
            }
        }
        pages.keys.sort_unstable();
        pages
    }

    /// Adds a URL, and says whether it is one.
    fn add(&mut self, url: &str, item: u32) -> bool {
        let Some(path) = url::page_path(url) else { return false };
        let query = url::parameters(url).map(url::parameter_hash).fold(NO_QUERY, u64::wrapping_add);
        // The front page is never the item at `/?p=7`, even if there is no other.
        if query != NO_QUERY && path != "/" {
            self.push(path.clone(), ANY_QUERY, item);
        }
        self.push(path, query, item);
        true
    }

    fn push(&mut self, path: String, query: u64, item: u32) {
        self.keys.push(hash(&path, query) << 32 | self.paths.len() as u64);
        self.paths.push((path, query, item));
    }

    /// The item at a path whose query is part of that in `link`, in any order. Failing that, it is the only
    /// item at the path.
    pub fn find(&self, path: &str, link: &str) -> Option<u32> {
        let parameters: Vec<u64> =
            url::parameters(link).take(MAX_PARAMETERS).map(url::parameter_hash).collect();
        // A subset comes after those that contain it, and the empty one last.
        let subsets = (0..1_u32 << parameters.len()).rev().map(|subset| {
            let chosen = parameters.iter().enumerate().filter(|(bit, _)| subset >> bit & 1 == 1);
            chosen.fold(NO_QUERY, |sum, (_, hash)| sum.wrapping_add(*hash))
        });
        subsets.chain([ANY_QUERY]).find_map(|query| self.find_with(path, query))?
    }

    /// The item at exactly this path, or else at another spelling of it. A spelling that two items share
    /// gives `Some(None)`.
    fn find_with(&self, path: &str, query: u64) -> Option<Option<u32>> {
        let hash = hash(path, query);
        let same = self.keys.iter().skip(self.keys.partition_point(|key| key >> 32 < hash));
        let (mut exact, mut alike) = (None, None);
        for position in same.take_while(|&key| key >> 32 == hash).map(|&key| key as u32 as usize) {
            let (known, known_query, item) = self.paths.get(position)?;
            // An id that is no path has only one spelling.
            let is_alike = path.starts_with('/') && url::page_key(known) == url::page_key(path);
            for (matches, owner) in [(known == path, &mut exact), (is_alike, &mut alike)] {
                if matches
                    && *known_query == query
                    && *owner.get_or_insert(Some(*item)) != Some(*item)
                    && position < self.own_paths
                {
                    *owner = Some(None);
                }
            }
            if exact == Some(None) {
                break;
            }
        }
        exact.or(alike)
    }
}

/// 32 bits of the hash of the path's key and the query.
fn hash(path: &str, query: u64) -> u64 {
    (fnv1a(url::page_key(path).bytes()) ^ query) & u64::from(u32::MAX)
}
