//! Finds a site's editions: its languages (`locales.rs`), regions (`regions.rs`) and versions (`versions.rs`), and which
//! pages are the same page in two of them (`twins.rs`).
//!
//! Generators put each edition in a folder, with the same paths below it (`parallel.rs`). Taking those folders
//! out of a page's path leaves the path that it has in every edition.

mod locales;
mod parallel;
mod regions;
mod tags;
mod twins;
mod versions;

use std::collections::HashMap;
use std::num::NonZeroU32;

use super::page::Page;
use crate::core::{Variant, language};

/// Where a page stands among the site's editions.
pub struct Placement<'a> {
    /// Its folders and its name, without `index` and without the folders of its edition.
    pub path: Vec<&'a str>,
    /// The language of its text.
    pub lang: Option<String>,
    /// The language of the part of the site that it is in. An untranslated page's text has another.
    pub site_lang: Option<String>,
    /// The language that the site is translated from.
    pub source_lang: Option<String>,
    pub variants: Vec<Variant>,
    pub twins: Option<NonZeroU32>,
    /// The number of its edition, from 0. A page that is in all editions has that of the default one.
    pub edition: usize,
}

/// The placement of each page.
pub fn find<'a>(pages: &[Page<'a>]) -> Vec<Placement<'a>> {
    let mut paths: Vec<Vec<&str>> = pages.iter().map(Page::segments).collect();
    let mut locales = locales::take(pages, &mut paths);
    regions::take_countries(pages, &mut locales, &mut paths);
    let versions = versions::take(pages, &locales, &mut paths);
    let groups = twins::groups(pages, &paths, &locales, &versions);
    let (regions, twins) =
        (regions::of_pages(pages, &locales, &groups, &versions), twins::numbers(&groups, &paths));
    let source_lang = locales::source(pages, &locales).and_then(language);

    let mut editions = HashMap::new();
    let parts = pages.iter().zip(paths).zip(locales).zip(regions.into_iter().zip(versions)).zip(twins);
    parts
        .map(|((((page, path), locale), (region, version)), twins)| {
            let site_lang = locale.tag.as_deref().and_then(language);
            let variants: Vec<Variant> = region.into_iter().chain(version).collect();
            let others: Vec<Variant> =
                variants.iter().filter(|variant| !variant.is_default).cloned().collect();
            let next = editions.len();
            let edition =
                *editions.entry((site_lang.clone().or(source_lang.clone()), others)).or_insert(next);
            let lang = page.body.lang.clone().filter(|_| page.meta.marked("lang").is_none());
            let lang = lang.or(locale.other_language).or(site_lang.clone());
            Placement { path, lang, site_lang, source_lang: source_lang.clone(), variants, twins, edition }
        })
        .collect()
}

/// The most frequent value. A tie goes to the smallest.
fn commonest<T: Ord>(values: impl Iterator<Item = T>) -> Option<T> {
    super::links::commonest(values).map(|(value, _)| value)
}
