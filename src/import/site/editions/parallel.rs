//! Finds folders whose pages have the same paths as those of a sibling folder, or of their parent.

use std::collections::BTreeMap;

use hashbrown::HashMap;

use super::super::page::Page;
use super::super::utility_pages::is_error_page;

/// An edition's folder has at most this many folders above it.
const MAX_DEPTH: usize = 4;

/// A page, and the page that has its path beside its folder.
#[derive(Clone, Copy)]
pub struct Pair {
    pub page: u32,
    pub counterpart: u32,
}

#[derive(Default)]
pub struct Folder {
    /// How many pages it has, apart from its index.
    pub pages: usize,
    pub in_siblings: Vec<Pair>,
    pub in_parent: Vec<Pair>,
}

/// The folders whose names pass a test, by their paths. Two pages are paired only if they have the same `scope`.
pub fn folders<'p, 'a, Scope: std::hash::Hash + Eq + Copy>(
    pages: &[Page],
    paths: &'p [Vec<&'a str>],
    scope: impl Fn(u32) -> Scope,
    is_candidate: impl Fn(&str) -> bool,
) -> BTreeMap<&'p [&'a str], Folder> {
    // Redirects and error pages mirror a folder without being an edition of it.
    let is_evidence = |(page, path): &(&Page, &Vec<&str>)| {
        page.meta.redirect.is_none() && !is_error_page(page, &path[path.len().saturating_sub(1)..])
    };
    let (mut by_path, mut by_rest) = (HashMap::new(), HashMap::<_, Vec<u32>>::new());
    let mut folders = BTreeMap::<_, Folder>::new();
    for (page, path) in pages.iter().zip(paths).filter(is_evidence) {
        by_path.insert((scope(page.index), path.clone()), page.index);
        for depth in (0..path.len().saturating_sub(1).min(MAX_DEPTH + 1)).filter(|&at| is_candidate(path[at]))
        {
            by_rest
                .entry((scope(page.index), &path[..depth], &path[depth + 1..]))
                .or_default()
                .push(page.index);
        }
    }
    for ((scope, parent, rest), siblings) in by_rest {
        let in_parent = by_path.get(&(scope, [parent, rest].concat()));
        for (position, &page) in siblings.iter().enumerate() {
            let folder = folders.entry(&paths[page as usize][..=parent.len()]).or_default();
            // Of several versions, the one before is the most alike.
            let sibling = siblings.get(position.checked_sub(1).unwrap_or(1));
            folder.pages += 1;
            folder.in_siblings.extend(sibling.map(|&counterpart| Pair { page, counterpart }));
            folder.in_parent.extend(in_parent.map(|&counterpart| Pair { page, counterpart }));
        }
    }
    folders
}
