//! Heuristics for the pages that only list, quote or collect other pages.

use std::collections::{HashMap, HashSet};

use super::body::Block;
use super::page::Page;

/// The most bytes that a date takes in an entry of a list.
const MAX_DATE_BYTES: usize = 24;
/// The most bytes that an entry of a list takes with its teaser, with only its date and author, and by itself.
const TEASER_BYTES: usize = 700;
const BYLINE_BYTES: usize = 250;
const ENTRY_BYTES: usize = 80;
/// Paragraphs of this many bytes in a row make an article, however many links follow them.
const ARTICLE_BYTES: usize = 600;
/// An excerpt is one of this many blocks after its heading, and is recognised by this many of its first bytes.
const EXCERPT_BLOCKS: usize = 8;
const QUOTED_BYTES: usize = 48;

/// The blocks that are mostly a link to another page of the site, such as the titles in a list.
fn link_blocks<'a>(page: &'a Page) -> impl Iterator<Item = &'a Block> {
    let linking_blocks: HashSet<u32> =
        page.links.iter().filter(|link| link.page != page.index).filter_map(|link| link.block).collect();
    let blocks = (0..).zip(&page.body.blocks);
    blocks
        .filter(move |(index, block)| linking_blocks.contains(index) && block.is_link())
        .map(|(_, block)| block)
}

/// Whether a page has a run of paragraphs with no entry of a list between them.
pub fn has_article(page: &Page) -> bool {
    let mut run = 0;
    page.body.own_blocks().any(|block| {
        let is_paragraph = !block.is_heading && block.len() > ENTRY_BYTES && block.source.is_none();
        run = if block.is_link() { 0 } else { run + if is_paragraph { block.len() } else { 0 } };
        run >= ARTICLE_BYTES
    })
}

/// Whether a page has almost no text, or has at least `min_links` link blocks with no more than a teaser's
/// text for each.
pub fn is_mostly_links(page: &Page, min_links: usize) -> bool {
    let (count, own) = (link_blocks(page).count(), page.body.own_bytes());
    own < 100 || count >= min_links && own < count * TEASER_BYTES
}

/// Whether a linked heading comes near the top of the page. A few teasers after an article do not make it a list.
pub fn starts_with_teaser(page: &Page) -> bool {
    let first = link_blocks(page).find(|block| block.is_heading && !block.is_boilerplate);
    first.is_some_and(|first| {
        let introduction = page.body.own_blocks().take_while(|block| block.range != first.range);
        introduction.map(Block::len).sum::<usize>() * 3 < page.body.own_bytes()
    })
}

/// The bytes of a page's own text before its first linked heading, and whether what follows that heading quotes
/// the page that it leads to.
fn first_teaser(page: &Page, pages: &[Page]) -> Option<(usize, bool)> {
    let blocks = &page.body.blocks;
    let headings = page.own_links().filter_map(|link| Some((link.block? as usize, link.page)));
    let (at, target) = headings.filter(|&(at, _)| blocks[at].is_heading && blocks[at].is_link()).min()?;
    let introduction = blocks[..at].iter().filter(|block| !block.is_boilerplate).map(Block::len).sum();
    let is_quoted = |block: &Block| {
        let text = page.body.text(block);
        let (opening, Page { body, meta, .. }) =
            (&text[..text.floor_char_boundary(QUOTED_BYTES)], &pages[target as usize]);
        body.text.contains(opening) || meta.best("description").is_some_and(|text| text.contains(opening))
    };
    let after = blocks[at..].iter().filter(|block| !block.is_boilerplate && !block.is_link());
    Some((
        introduction,
        after.take(EXCERPT_BLOCKS).filter(|block| block.len() >= QUOTED_BYTES).any(is_quoted),
    ))
}

/// Whether nearly all of a page is entries such as "Title – excerpt".
fn is_annotated_links(page: &Page) -> bool {
    let linking: HashSet<u32> = page.own_links().filter_map(|link| link.block).collect();
    let blocks = linking.iter().map(|&at| &page.body.blocks[at as usize]);
    let entries: Vec<usize> =
        blocks.filter(|block| block.starts_with_link && !block.is_heading).map(Block::len).collect();
    let bytes: usize = entries.iter().sum();
    entries.len() >= 3
        && bytes < entries.len() * BYLINE_BYTES
        && page.body.prose_bytes() < bytes + ENTRY_BYTES
}

/// Whether most of a page's links lead to the pages in its own folder.
fn is_folder_index(page: &Page, pages: &[Page]) -> bool {
    let Some(folder) = page.file.strip_suffix("index.html") else { return false };
    let inside = page.own_links().filter(|link| pages[link.page as usize].file.starts_with(folder));
    inside.count() * 2 > page.own_links().count()
}

/// Whether a page is a list of other pages: bare links, dated entries, a long index or teasers.
pub fn is_list(page: &Page, pages: &[Page]) -> bool {
    let entries: Vec<&Block> = link_blocks(page).filter(|block| !block.is_boilerplate).collect();
    let own = page.body.own_bytes();
    let body = || page.body.own_blocks().filter(|block| !block.is_heading || block.is_link());
    let targets = || {
        page.own_links().filter(|link| link.block.is_some_and(|at| page.body.blocks[at as usize].is_link()))
    };
    let is_bare_links = targets().count() >= 3
        && entries.iter().copied().map(Block::len).sum::<usize>() * 3
            > body().map(Block::len).sum::<usize>() * 2;
    // The last page of a list may have one entry, and nothing else but its date.
    let is_entry = |block: &Block| {
        let digits = page.body.text(block).bytes().filter(u8::is_ascii_digit).count();
        block.is_link() || block.len() <= block.link_bytes + MAX_DATE_BYTES && digits >= 4
    };
    let is_entries = body().all(is_entry) && page.own_links().next().is_some() && body().next().is_some();
    let is_index = entries.len() >= 50 && own < entries.len() * ENTRY_BYTES;
    let is_links = (is_bare_links || is_index) && (!has_article(page) || is_folder_index(page, pages));

    let headings = page.body.own_blocks().filter(|block| block.is_heading).count();
    let linked_headings = entries.iter().filter(|block| block.is_heading).count();
    let is_teasers = linked_headings >= 2 && linked_headings + 2 >= headings && is_mostly_links(page, 2);
    // An archive has a heading for each month too.
    let is_archive = linked_headings >= 5 && own < linked_headings * BYLINE_BYTES;
    let (introduction, is_quoted) = first_teaser(page, pages).unwrap_or_default();
    // A round-up has an introduction, and says something of its own about each page.
    let is_round_up = introduction > ENTRY_BYTES
        && own > linked_headings * BYLINE_BYTES
        && !is_quoted
        && !is_folder_index(page, pages);
    // The page of a video may have no text besides its links to the next and the last.
    (is_links || is_entries || is_annotated_links(page)) && !page.body.has_player
        || (is_teasers && !is_round_up || is_archive) && starts_with_teaser(page)
        || is_quoted && introduction < ENTRY_BYTES
}

/// Whether most of a page's text is copied from at least `min_pages` shorter pages, each of them nearly
/// whole.
pub fn is_collection(page: &Page, own_bytes: &[usize], min_pages: usize) -> bool {
    let mut copied: HashMap<u32, usize> = HashMap::new();
    for block in page.body.own_blocks() {
        if let Some(source) = block.source {
            *copied.entry(source).or_default() += block.len();
        }
    }
    let own = own_bytes[page.index as usize];
    // A source that makes up most of this page is a near-duplicate, as reference pages often are, and not one
    // part of a collection. It counts only if a single source is enough.
    copied.retain(|&source, &mut bytes| {
        bytes * 3 > own_bytes[source as usize] * 2 && (min_pages == 1 || bytes * 3 < own * 2)
    });
    copied.len() >= min_pages && copied.values().sum::<usize>() * 3 > own * 2
}
