//! Finds the regions of a site that has several editions in one language.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::super::page::Page;
use super::locales::{Locale, source};
use super::parallel::{self, Folder, Pair};
use super::tags::{country, primary};
use crate::core::{Axis, Variant, language};
use crate::import::words::has_word_in_any_case;

/// The countries that sites name a folder after, and that mostly share their language with another.
pub const COUNTRIES: &str = "us uk gb ca au nz ie in sg za ph at ch be lu mx cl co br eu";

/// Takes a folder such as `us` out of the paths, and adds it to the tags, if its pages are like those beside it.
pub fn take_countries(pages: &[Page], locales: &mut [Locale], paths: &mut [Vec<&str>]) {
    let scope = |page: u32| locales[page as usize].tag.as_deref().map(primary);
    let folders = parallel::folders(pages, paths, scope, |name| has_word_in_any_case(COUNTRIES, name));
    let is_region = |folder: &Folder| {
        let is_alike = |pair: &&Pair| parallel::share_text(pair.pages(pages), &HashSet::new());
        // One country may have pages in more languages than the other.
        [&folder.in_siblings, &folder.in_parent]
            .iter()
            .any(|pairs| pairs.iter().filter(is_alike).count() * 3 >= folder.pages)
    };
    let found: HashSet<Vec<&str>> =
        folders.iter().filter(|(_, folder)| is_region(folder)).map(|(path, _)| path.to_vec()).collect();
    for (path, locale) in paths.iter_mut().zip(locales) {
        if let Some(depth) = (0..path.len()).find(|&depth| found.contains(&path[..=depth])) {
            let (country, tag) = (country(path.remove(depth)), locale.tag.as_deref().unwrap_or("en"));
            (locale.tag, locale.is_in_path) = (Some(format!("{}-{country}", primary(tag))), true);
        }
    }
}

/// Each page's region, where its language has several. Tags alone do not show that, since one site often has both
/// `en` and `en-US`. It takes twins in one version.
pub fn of_pages(
    pages: &[Page],
    locales: &[Locale],
    groups: &[u32],
    versions: &[Option<Variant>],
) -> Vec<Option<Variant>> {
    let tagged = || {
        let real = pages.iter().zip(locales).filter(|(page, _)| page.meta.redirect.is_none());
        real.filter_map(|(page, locale)| {
            let index = page.index as usize;
            Some(((groups[index], &versions[index]), locale.tag.as_deref()?))
        })
    };
    let mut tags_of_group: HashMap<_, HashSet<&str>> = HashMap::new();
    for (group, tag) in tagged() {
        tags_of_group.entry((group, language(tag))).or_default().insert(tag);
    }
    // For each tag, its pages and how many of them have a twin in another region.
    let mut counts: BTreeMap<&str, (usize, usize)> = BTreeMap::new();
    for (group, tag) in tagged() {
        let (pages, twins) = counts.entry(tag).or_default();
        (*pages, *twins) =
            (*pages + 1, *twins + usize::from(tags_of_group[&(group, language(tag))].len() > 1));
    }
    counts.retain(|_, &mut (_, twins)| twins > 0);
    let regional: HashSet<Option<String>> = counts
        .iter()
        .filter(|(_, (pages, twins))| twins * 4 >= *pages)
        .map(|(tag, _)| language(tag))
        .collect();
    counts.retain(|tag, _| regional.contains(&language(tag)));

    let source = source(pages, locales);
    let mut defaults = HashMap::new();
    for (&tag, &(pages, _)) in &counts {
        let rank = (Some(tag) == source, !tag.contains('-'), pages, tag);
        defaults.entry(language(tag)).and_modify(|best| *best = rank.max(*best)).or_insert(rank);
    }
    let region = |locale: &Locale| {
        let tag = locale.tag.as_deref().filter(|tag| counts.contains_key(tag))?;
        Some(Variant { axis: Axis::Region, name: tag.into(), is_default: defaults[&language(tag)].3 == tag })
    };
    locales.iter().map(region).collect()
}
