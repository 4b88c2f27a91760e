//! Tells a page's own text from what the site's template repeats.

use std::collections::{HashMap, HashSet};

use super::Page;
use super::html::Block;
use super::links::Link;
use super::selection::Verdict;

/// A block on this many pages is the template's, however large the site.
const ALWAYS_TEMPLATE: usize = 20;
const TEASER_BLOCKS: usize = 3;

#[derive(Clone, Copy)]
struct Uses {
    pages: u32,
    last_page: u32,
    /// The page with the least text that has the block, which is where a list took it from.
    smallest_page: u32,
}

pub struct Repeats {
    blocks: HashMap<u64, Uses>,
    /// The fewest pages that make a block the template's.
    threshold: u32,
}

impl Repeats {
    pub fn count(pages: &[Page], verdicts: &[Verdict]) -> Self {
        let mut by_size: Vec<(u32, &Page)> =
            (0..).zip(pages).filter(|&(index, _)| verdicts[index as usize] == Verdict::Publish).collect();
        by_size.sort_by_cached_key(|(_, page)| page.body.blocks.iter().map(Block::len).sum::<usize>());
        let mut blocks: HashMap<u64, Uses> = HashMap::new();
        for &(index, page) in &by_size {
            let mut since_lead = usize::MAX;
            for block in &page.body.blocks {
                // A list's teasers repeat a post's first lines, which are still the post's own.
                since_lead =
                    if block.is_heading && block.is_link() { 0 } else { since_lead.saturating_add(1) };
                let counts = !(1..=TEASER_BLOCKS).contains(&since_lead);
                let uses = blocks.entry(block.hash).or_insert(Uses {
                    pages: u32::from(counts),
                    last_page: index,
                    smallest_page: index,
                });
                uses.pages += u32::from(counts && std::mem::replace(&mut uses.last_page, index) != index);
            }
        }
        Self { blocks, threshold: (by_size.len() / 2 + 1).clamp(3, ALWAYS_TEMPLATE) as u32 }
    }

    pub fn is_template(&self, block: &Block) -> bool {
        self.blocks.get(&block.hash).is_some_and(|uses| uses.pages >= self.threshold)
    }

    /// The smaller page that this block also stands on.
    pub fn source(&self, block: &Block, page: u32) -> Option<u32> {
        self.blocks.get(&block.hash).map(|uses| uses.smallest_page).filter(|&source| source != page)
    }

    pub fn own_blocks<'a>(&'a self, page: &'a Page) -> impl Iterator<Item = &'a Block> {
        page.body.blocks.iter().filter(|block| !self.is_template(block))
    }

    pub fn own_text<'a>(&'a self, page: &'a Page) -> impl Iterator<Item = &'a str> {
        self.own_blocks(page).map(|block| page.body.text(block))
    }

    pub fn is_in_own_text(&self, page: &Page, link: &Link) -> bool {
        link.place.is_some_and(|place| !self.is_template(&page.body.blocks[place as usize]))
    }
}

/// The descriptions, images and keywords that most pages have, and that so describe the site.
pub struct Template<'a>(HashSet<&'a str>);

impl<'a> Template<'a> {
    /// `images` are the pages' own, resolved: `cover.jpg` is another file in each folder.
    pub fn of(pages: &[&'a Page], images: &'a [Option<String>]) -> Self {
        let mut counts: HashMap<&str, usize> = HashMap::new();
        for (Page { meta, .. }, image) in pages.iter().zip(images) {
            let values = [meta.best("description"), image.as_deref()].into_iter().flatten();
            for value in values.chain(meta.loose_tags.iter().map(String::as_str)).collect::<HashSet<_>>() {
                *counts.entry(value).or_default() += 1;
            }
        }
        Self(
            counts
                .into_iter()
                .filter(|&(_, count)| count >= 3 && count * 4 > pages.len() * 3)
                .map(|(value, _)| value)
                .collect(),
        )
    }

    pub fn has(&self, value: &str) -> bool {
        self.0.contains(value)
    }
}
