//! Each page's title, without the site's name.

use std::collections::HashMap;

use super::Page;
use super::meta::Source;

const SEPARATORS: [&str; 7] = [" | ", " - ", " – ", " — ", " · ", " :: ", " » "];
/// An ending on this many pages is the name of a section, however large the site.
const ALWAYS_SHARED: usize = 10;

/// Each way to cut a title in two: `(what would go, what would stay)`, the endings first.
fn cuts(title: &str) -> impl Iterator<Item = (&str, &str)> {
    let last = SEPARATORS.iter().filter_map(|mark| title.rfind(mark)).max();
    let first = SEPARATORS.iter().filter_map(|mark| title.find(mark).map(|at| at + mark.len())).min();
    let ending = last.map(|at| (&title[at..], &title[..at]));
    ending.into_iter().chain(first.map(|at| title.split_at(at)))
}

pub fn choose(pages: &[&Page]) -> Vec<String> {
    // How many pages have each whole title, ending and beginning.
    let mut counts: HashMap<&str, usize> = HashMap::new();
    for page in pages {
        let titles = page.meta.all("title");
        let mut parts: Vec<&str> =
            titles.iter().flat_map(|&(_, title)| cuts(title).map(|cut| cut.0).chain([title])).collect();
        parts.sort_unstable();
        parts.dedup();
        parts.into_iter().for_each(|part| *counts.entry(part).or_default() += 1);
    }
    let on_most = |part: &str| counts.get(part).is_some_and(|&count| count >= 2 && count * 2 > pages.len());

    let title_of = |page: &&Page| {
        let titles = page.meta.all("title");
        let is_heading = |text: &str| titles.contains(&(Source::Body, text));
        let site = page.meta.best("site");
        let is_site_name = |gone: &str| site == Some(gone.trim_matches(|c: char| !c.is_alphanumeric()));
        let shortened = |&(source, title): &(Source, &'_ str)| {
            let is_shared = |&(gone, kept): &(&str, &str)| {
                let is_ending = title.ends_with(gone);
                on_most(gone)
                    || is_site_name(gone)
                    || is_ending && (is_heading(kept) || counts[gone] >= ALWAYS_SHARED)
            };
            let cut = cuts(title).find(is_shared).filter(|_| source != Source::Owner && !is_heading(title));
            cut.map_or(title, |(_, kept)| kept).to_owned()
        };
        // Some templates give every page the site's name as its title, or as its first heading.
        let own = titles.iter().find(|&&(source, title)| source == Source::Owner || !on_most(title));
        own.or(titles.first()).map(shortened).unwrap_or_default()
    };
    pages.iter().map(title_of).collect()
}
