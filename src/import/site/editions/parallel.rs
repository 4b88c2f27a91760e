//! Finds folders whose pages have the same paths as those of a sibling folder, or of their parent.

use std::collections::{BTreeMap, HashSet};

use hashbrown::HashMap;

use super::super::page::Page;
use super::super::utility_pages::is_error_page;

/// An edition's folder has at most this many folders above it.
pub const MAX_DEPTH: usize = 4;
/// Two pages are compared by this many of their first words.
const COMPARED_WORDS: usize = 1000;

/// A page, and the page that has its path beside its folder.
#[derive(Clone, Copy)]
pub struct Pair {
    pub page: u32,
    pub counterpart: u32,
}

impl Pair {
    pub fn pages<'p, 'a>(&self, pages: &'p [Page<'a>]) -> (&'p Page<'a>, &'p Page<'a>) {
        (&pages[self.page as usize], &pages[self.counterpart as usize])
    }
}

/// Whether two pages have most pairs of words in common, apart from those in the `template`'s blocks.
pub fn share_text((a, b): (&Page, &Page), template: &HashSet<u64>) -> bool {
    let [a, b] = [&a.body, &b.body].map(|body| {
        let own = body.blocks.iter().filter(|block| !block.is_heading && !template.contains(&block.hash));
        let words: Vec<&str> =
            own.flat_map(|block| body.text(block).split(' ')).take(COMPARED_WORDS).collect();
        // A script without spaces may have one word in a paragraph.
        let pairs = words.iter().zip(words.iter().skip(1).chain([&""]));
        pairs.map(|(first, second)| (*first, *second)).collect::<HashSet<_>>()
    });
    a.intersection(&b).count() * 2 > a.len().min(b.len())
}

#[derive(Default)]
pub struct Folder {
    /// How many pages it has, apart from its index.
    pub pages: usize,
    pub in_siblings: Vec<Pair>,
    pub in_parent: Vec<Pair>,
    /// As `/archive/v1/a` has `/a`.
    pub in_grandparent: Vec<Pair>,
}

impl Folder {
    pub fn most_pairs(&self) -> &[Pair] {
        if self.in_parent.len() >= self.in_siblings.len() { &self.in_parent } else { &self.in_siblings }
    }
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
        let in_grandparent =
            parent.split_last().and_then(|(_, above)| by_path.get(&(scope, [above, rest].concat())));
        for (position, &page) in siblings.iter().enumerate() {
            let folder = folders.entry(&paths[page as usize][..=parent.len()]).or_default();
            // Of several versions, the one before is the most alike.
            let sibling = siblings.get(position.checked_sub(1).unwrap_or(1));
            folder.pages += 1;
            folder.in_siblings.extend(sibling.map(|&counterpart| Pair { page, counterpart }));
            folder.in_grandparent.extend(in_grandparent.map(|&counterpart| Pair { page, counterpart }));
            folder.in_parent.extend(in_parent.map(|&counterpart| Pair { page, counterpart }));
        }
    }
    folders
}
