//! Separates what is a page's own from boilerplate, which the site's template repeats on many pages.

use std::collections::HashSet;

use super::body::Block;
use super::editions::Placement;
use super::frequencies::{Frequencies, Frequency};
use super::page::Page;
use super::selection::PageStatus;

/// A block on this many pages is boilerplate, however large the site.
const ALWAYS_BOILERPLATE: usize = 20;
/// This many blocks after a linked heading are taken to be the teaser of an entry in a list.
const TEASER_BLOCKS: usize = 3;

/// Sets `is_boilerplate` and `source` of every block.
pub fn mark(pages: &mut [Page], placements: &[Placement], statuses: &[PageStatus]) {
    let edition = |page: &Page| placements[page.index as usize].edition;
    let mut by_size: Vec<&Page> =
        pages.iter().filter(|page| statuses[page.index as usize] == PageStatus::Published).collect();
    // The shortest page that has a block is taken to be the original, from which longer pages copied it.
    by_size.sort_by_cached_key(|page| (page.is_named_print(), page.body.own_bytes()));
    let mut blocks = Frequencies::new(by_size.iter().copied().map(edition));
    for page in by_size {
        let mut since_linked_heading = usize::MAX;
        // Themes put the site's name in a heading that leads to the front page.
        let to_front = page.links.iter().filter(|link| placements[link.page as usize].path.is_empty());
        let to_front: HashSet<u32> = to_front.filter_map(|link| link.block).collect();
        for (index, block) in (0..).zip(&page.body.blocks) {
            let is_linked_heading = block.is_heading && block.is_link() && !to_front.contains(&index);
            since_linked_heading = if is_linked_heading { 0 } else { since_linked_heading.saturating_add(1) };
            // Teasers in lists repeat a post's first lines. They are not counted, so that those lines stay the
            // post's own text.
            if (1..=TEASER_BLOCKS).contains(&since_linked_heading) {
                blocks.note(edition(page), page.index, block.hash);
            } else {
                blocks.add(edition(page), page.index, block.hash);
            }
        }
    }
    let is_common = |found: Frequency| found.count >= (found.pages / 2 + 1).clamp(3, ALWAYS_BOILERPLATE);
    for page in pages {
        let edition = edition(page);
        for Block { hash, is_boilerplate, source, .. } in &mut page.body.blocks {
            *is_boilerplate = blocks.any(edition, hash, is_common);
            *source =
                blocks.get(edition, hash).map(|found| found.first_page).filter(|&first| first != page.index);
        }
    }
}

/// The descriptions, images, keywords and products that over three quarters of the pages share. They describe the
/// site and not a page.
pub struct SiteWideMeta<'a>(Frequencies<&'a str>);

impl<'a> SiteWideMeta<'a> {
    /// `images` has each page's images as absolute URLs, since `cover.jpg` is a different file in each folder.
    pub fn of(pages: &[(&'a Page, &Placement)], images: &'a [Vec<String>]) -> Self {
        let mut counts = Frequencies::new(pages.iter().map(|(_, placement)| placement.edition));
        for ((Page { index, meta, .. }, placement), images) in pages.iter().zip(images) {
            let fields = ["description", "product"].into_iter().flat_map(|key| meta.all(key));
            for value in
                fields.map(|field| field.1).chain(images.iter().chain(&meta.keywords).map(String::as_str))
            {
                counts.add(placement.edition, *index, value);
            }
        }
        Self(counts)
    }

    pub fn has(&self, placement: &Placement, value: &'a str) -> bool {
        self.0.any(placement.edition, &value, |found| found.count >= 3 && found.count * 4 > found.pages * 3)
    }
}
