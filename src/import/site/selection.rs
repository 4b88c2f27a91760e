//! Decides which pages become items: first by each page's markup and the site's rules, then by its content.

use std::collections::HashMap;

use super::boilerplate::Boilerplate;
use super::html::Block;
use super::list_pages::{is_collection, is_list, is_mostly_links};
use super::{EXCLUDED, Page};
use crate::core::fnv1a;
use crate::import::limits::{LARGE_PAGES, REDIRECT_STEPS};

const TAXONOMIES: [&str; 6] = ["tags", "tag", "categories", "category", "authors", "author"];

/// The reasons for leaving out the lists that a generator makes by itself.
pub const TAG_LISTS: &str = "tag lists";
pub const PAGINATION: &str = "pagination";

/// Whether a page becomes an item.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum PageStatus {
    Published,
    /// The page is left out, for this reason.
    Skipped(&'static str),
    /// The page is left out for this reason, and its path becomes an alias of the page at this index.
    Alias(&'static str, u32),
}

/// The page that `page` is, or that its aliases lead to, whether or not that is published.
pub fn original(statuses: &[PageStatus], mut page: u32) -> u32 {
    for _ in 0..REDIRECT_STEPS {
        let PageStatus::Alias(_, next) = statuses[page as usize] else { break };
        page = next;
    }
    page
}

/// The published page that `page` is, or that its aliases lead to.
pub fn destination(statuses: &[PageStatus], page: u32) -> Option<u32> {
    Some(original(statuses, page)).filter(|&page| statuses[page as usize] == PageStatus::Published)
}

/// Gives each page a status from its markup, the site's access rules and the globs.
///
/// The model publishes the path of an alias, so a withheld page is skipped even if it redirects.
pub fn by_markup(
    pages: &[Page],
    reason_to_withhold: impl Fn(u32) -> Option<&'static str>,
    is_included: impl Fn(u32) -> bool,
) -> Vec<PageStatus> {
    let is_front = |page: u32| pages[page as usize].file == "index.html";
    let status = |(index, page): (u32, &Page)| match (&page.redirect, &page.canonical) {
        _ if page.meta.is_too_large => PageStatus::Skipped(LARGE_PAGES),
        _ if let Some(reason) = reason_to_withhold(index) => PageStatus::Skipped(reason),
        _ if page.meta.is_ignored => PageStatus::Skipped(EXCLUDED),
        (Some(link), _) => PageStatus::Alias("redirects", link.page),
        _ if page.meta.redirect.is_some() => PageStatus::Skipped("redirects"),
        // Site generators mark their redirect pages as `noindex` too, so redirects are tested first.
        _ if page.meta.is_noindex => PageStatus::Skipped("noindex"),
        // A canonical link to the front page is ignored, since many templates wrongly put one on every page.
        (_, Some(link)) if link.page != index && !is_front(link.page) => {
            PageStatus::Alias("copies", link.page)
        }
        _ if is_error_page(page) => PageStatus::Skipped("error pages"),
        _ if !is_included(index) => PageStatus::Skipped(EXCLUDED),
        _ => PageStatus::Published,
    };
    (0..).zip(pages).map(status).collect()
}

fn is_error_page(page: &Page) -> bool {
    let is_error = |name: &str| matches!(name, "404" | "500" | "50x" | "not_found" | "not-found");
    let says_so = |title: &str| {
        let start = title.split(['|', '–', '—', '·']).next().unwrap_or("").to_lowercase();
        let words = start.replace("404", "").replace("page", "").replace(|c: char| !c.is_alphanumeric(), "");
        words == "notfound"
    };
    // Only the top level and a language's folder count. Deeper down, `404` may be the number of a post, or a
    // page about that status.
    matches!(segments(page)[..], [name] if is_error(name))
        || matches!(segments(page)[..], [lang, name] if is_error(name) && (lang.len() == 2 || page.file.ends_with("404.html")))
        || page.meta.best("title").is_some_and(says_so)
}

/// The folders of a page and its name, without `index`.
fn segments<'a>(page: &Page<'a>) -> Vec<&'a str> {
    let mut segments: Vec<&str> =
        page.file.rsplit_once('.').map_or(page.file, |(stem, _)| stem).split('/').collect();
    segments.pop_if(|last| *last == "index");
    segments
}

/// Leaves out duplicates, and pages that mostly lead to other pages. A page with `data-hushrec-body`, or that
/// an `--include` names exactly, is left out only as a duplicate.
pub fn by_content(
    pages: &[Page],
    boilerplate: &Boilerplate,
    is_included_exactly: impl Fn(&str) -> bool,
    statuses: &mut [PageStatus],
) {
    let mut is_linked = vec![false; pages.len()];
    for (index, page) in (0..).zip(pages) {
        page.links
            .iter()
            .filter(|link| link.page != index)
            .for_each(|link| is_linked[link.page as usize] = true);
    }
    let published: Vec<usize> =
        (0..pages.len()).filter(|&index| statuses[index] == PageStatus::Published).collect();
    let prose_bytes = |page: &Page| {
        boilerplate.own_blocks(page).filter(|block| !block.is_heading).map(Block::len).sum::<usize>()
    };
    let mut sizes: Vec<usize> = published
        .iter()
        .filter(|&&index| is_linked[index])
        .map(|&index| prose_bytes(&pages[index]))
        .collect();
    sizes.sort_unstable();
    let median_size = sizes.get(sizes.len() / 2).copied().unwrap_or(0);

    let own_bytes: Vec<usize> = pages.iter().map(|page| boilerplate.own_bytes(page)).collect();
    let collects_pages =
        |index: usize, min_pages| is_collection(&pages[index], index, &own_bytes, boilerplate, min_pages);

    let mut originals: HashMap<Vec<u64>, u32> = HashMap::new();
    // The first of two duplicates is kept, so a named page goes before an index that mirrors it.
    let (indexes, named): (Vec<usize>, Vec<usize>) =
        published.iter().partition(|&&index| pages[index].file.ends_with("index.html"));
    for index in named.into_iter().chain(indexes) {
        let page = &pages[index];
        let has_outgoing_links =
            page.links.iter().any(|link| link.block.is_some() && link.page as usize != index);
        let has_boilerplate = page.body.blocks.iter().any(|block| boilerplate.is_boilerplate(block));
        let own = prose_bytes(page);
        // A stub has no prose of its own, or has far less than other pages and no link leading to it.
        let is_stub =
            has_boilerplate && has_outgoing_links && (own == 0 || !is_linked[index] && own * 4 < median_size);
        let reason = match segments(page)[..] {
            _ if page.body.is_marked || is_included_exactly(page.file) => None,
            _ if page.body.blocks.is_empty() && page.meta.best("description").is_none() => Some("empty"),
            [.., "page", number] if number.parse::<u32>().is_ok() && has_outgoing_links => Some(PAGINATION),
            [.., folder] | [.., folder, _]
                if TAXONOMIES.contains(&folder)
                    && (page.body.has_overlay_link || is_mostly_links(page, boilerplate, 1)) =>
            {
                Some(TAG_LISTS)
            }
            [.., "print" | "_print"] if collects_pages(index, 1) => Some("print pages"),
            _ if is_stub => Some("stubs"),
            _ if is_list(page, boilerplate) => Some("lists"),
            _ if collects_pages(index, 3) => Some("all-in-one pages"),
            _ => None,
        };
        let text: Vec<u64> = boilerplate.own_blocks(page).map(|block| block.hash).collect();
        let title = page.meta.best("title").map(|title| fnv1a(title.bytes()));
        statuses[index] = match reason {
            Some(reason) => PageStatus::Skipped(reason),
            None if own == 0 => PageStatus::Published,
            None => match *originals.entry(text.into_iter().chain(title).collect()).or_insert(index as u32) {
                original if original as usize == index => PageStatus::Published,
                original => PageStatus::Alias("copies", original),
            },
        };
    }
}
