//! Language tags, as pages and folders spell them.

use super::super::page::Page;
use crate::core::language;
use crate::import::words::has_word;

pub fn normalised(tag: &str) -> String {
    tag.trim().to_ascii_lowercase().replace('_', "-")
}

/// A name such as `de`, `pt_BR` or `zh-Hant-TW` as a language tag.
pub fn as_tag(name: &str) -> Option<String> {
    let mut subtags = name.split(['-', '_']);
    let is_letters = |subtag: &str| subtag.bytes().all(|byte| byte.is_ascii_alphabetic());
    let is_script = |subtag: &str| has_word("hans hant latn cyrl arab", &subtag.to_ascii_lowercase());
    let is_tag = subtags.next().is_some_and(|first| matches!(first.len(), 2 | 3) && is_letters(first))
        && subtags
            .all(|subtag| subtag.len() == 2 && is_letters(subtag) || subtag == "419" || is_script(subtag));
    is_tag.then(|| normalised(name))
}

pub fn primary(tag: &str) -> &str {
    tag.split('-').next().unwrap_or(tag)
}

/// The subtag of the country that a folder is named after.
pub fn country(name: &str) -> String {
    if name.eq_ignore_ascii_case("uk") { "gb".into() } else { name.to_ascii_lowercase() }
}

/// Whether a folder's name stands for a tag's language or for its country.
pub fn names(name: &str, tag: &str) -> bool {
    as_tag(name).is_some_and(|name| {
        primary(&name) == primary(tag) || tag.split('-').skip(1).any(|subtag| subtag == country(&name))
    })
}

/// Each page's `lang`, unless the `hreflang` links among its translations give it another name.
pub fn declared(pages: &[Page]) -> Vec<Option<String>> {
    let links_to = |from: &Page, to: u32| {
        let links = from.alternates.iter().filter(|(_, link)| link.page == to);
        links.filter_map(|(tag, _)| as_tag(tag)).collect::<Vec<_>>()
    };
    let of_page = |page: &Page| {
        let lang = page.meta.locale().map(normalised);
        let mut others =
            page.alternates.iter().map(|(_, link)| link.page).filter(|&other| other != page.index);
        let Some(other) = others.next().filter(|_| page.meta.marked("lang").is_none()) else { return lang };
        // Not every template lists a page among its own alternates.
        let mut given = links_to(page, page.index);
        if given.is_empty() {
            given = links_to(&pages[other as usize], page.index);
        }
        let overrides = given.iter().all(|tag| language(tag) == language(&given[0]))
            && lang.as_ref().is_none_or(|lang| !given.iter().any(|tag| tag == lang || tag == primary(lang)));
        given.into_iter().next().filter(|_| overrides).or(lang)
    };
    pages.iter().map(of_page).collect()
}
