//! Finds each page's language and region, from its `hreflang`, its `lang` and its folder.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::super::page::Page;
use super::{commonest, parallel};
use crate::core::{Axis, Variant, language};
use crate::import::words::has_word;

/// The languages that a folder's name alone can show. Codes such as `uk` and `ca` more often name a country.
const FOLDER_LANGUAGES: &str = "ar bg bn cs da de el en es et fa fi fil fr he hi hr hu id it ja ko lt lv ms nb nl no \
    pl pt ro ru sk sl sr sv th tr vi zh";
const UNDETERMINED: &str = "und";
const X_DEFAULT: &str = "x-default";

pub struct Locale {
    /// A language tag in lower case, such as `pt-br`.
    pub tag: Option<String>,
    /// Whether the page's path names it.
    pub is_in_path: bool,
}

/// Each page's locale. Takes the folder or the suffix that names it out of the page's path.
pub fn take(pages: &[Page], paths: &mut [Vec<&str>]) -> Vec<Locale> {
    let declared: Vec<Option<String>> = pages.iter().map(declared).collect();
    let is_locale = |name: &str| as_tag(name).is_some_and(|tag| has_word(FOLDER_LANGUAGES, primary(&tag)));
    // Many templates say `lang="en"` on every page. The folder is trusted where its pages are translations that
    // declare the same as their originals.
    let is_undeclared = |folder: &parallel::Folder| {
        let count = |pairs: &[parallel::Pair]| {
            pairs
                .iter()
                .filter(|pair| declared[pair.page as usize] == declared[pair.counterpart as usize])
                .count()
        };
        count(&folder.in_siblings).max(count(&folder.in_parent)) * 2 >= folder.pages
    };
    let folders = parallel::folders(pages, paths, |_| (), is_locale);
    let undeclared: HashSet<Vec<&str>> =
        folders.iter().filter(|(_, folder)| is_undeclared(folder)).map(|(path, _)| path.to_vec()).collect();

    let locale = |(path, tag): (&mut Vec<&str>, Option<String>)| {
        if let Some(depth) = (0..path.len()).find(|&depth| undeclared.contains(&path[..=depth])) {
            return Locale { tag: as_tag(path.remove(depth)), is_in_path: true };
        }
        let is_named = |name: &str| tag.as_deref().is_some_and(|tag| names(name, tag));
        let depth = path.iter().position(|name| is_named(name));
        let stem = path.last().and_then(|name| name.rsplit_once('.')).filter(|(_, suffix)| is_named(suffix));
        if let Some(depth) = depth {
            // A folder such as `en-gb` is more exact than `lang="en"`.
            let named = as_tag(path.remove(depth)).filter(|named| named.contains('-'));
            return Locale { tag: named.or(tag), is_in_path: true };
        } else if let Some((stem, _)) = stem {
            path.pop();
            path.extend((stem != "index").then_some(stem));
        }
        Locale { tag, is_in_path: stem.is_some() }
    };
    let mut locales: Vec<Locale> = paths.iter_mut().zip(declared).map(locale).collect();
    name_original(pages, paths, &mut locales);
    locales
}

/// Gives a language to the pages that declare none, if they are the originals of the translations beside them.
/// They would otherwise be in the lists of every language.
fn name_original(pages: &[Page], paths: &[Vec<&str>], locales: &mut [Locale]) {
    let real =
        || pages.iter().zip(paths).zip(&*locales).filter(|((page, _), _)| page.meta.redirect.is_none());
    let translated: HashSet<&Vec<&str>> =
        real().filter(|(_, locale)| locale.is_in_path).map(|((_, path), _)| path).collect();
    let untagged = || real().filter(|((_, path), locale)| locale.tag.is_none() && !path.is_empty());
    let originals = untagged().filter(|((_, path), _)| translated.contains(path)).count();
    if originals * 4 > untagged().count() {
        let has_english =
            locales.iter().filter_map(|locale| locale.tag.as_deref()).any(|tag| primary(tag) == "en");
        let tag = if has_english { UNDETERMINED } else { "en" };
        locales.iter_mut().for_each(|locale| _ = locale.tag.get_or_insert_with(|| tag.into()));
    }
}

/// A page's `lang`, unless its `hreflang` links give it another name among its translations.
fn declared(page: &Page) -> Option<String> {
    let lang = page.meta.locale().map(normalised);
    let (own, others): (Vec<_>, Vec<_>) =
        page.alternates.iter().partition(|(_, link)| link.page == page.index);
    let own: Vec<String> = own.iter().filter_map(|(tag, _)| as_tag(tag)).collect();
    let is_one_language = own.iter().all(|tag| language(tag) == language(&own[0]));
    let overrides = is_one_language
        && !others.is_empty()
        && page.meta.marked("lang").is_none()
        && lang.as_ref().is_none_or(|lang| !own.iter().any(|tag| tag == lang || tag == primary(lang)));
    own.into_iter().next().filter(|_| overrides).or(lang)
}

fn normalised(tag: &str) -> String {
    tag.trim().to_ascii_lowercase().replace('_', "-")
}

/// A name such as `de`, `pt_BR` or `zh-Hant-TW` as a language tag.
fn as_tag(name: &str) -> Option<String> {
    let mut subtags = name.split(['-', '_']);
    let is_letters = |subtag: &str| subtag.bytes().all(|byte| byte.is_ascii_alphabetic());
    let is_script = |subtag: &str| has_word("hans hant latn cyrl arab", &subtag.to_ascii_lowercase());
    let is_tag = subtags.next().is_some_and(|first| matches!(first.len(), 2 | 3) && is_letters(first))
        && subtags
            .all(|subtag| subtag.len() == 2 && is_letters(subtag) || subtag == "419" || is_script(subtag));
    is_tag.then(|| normalised(name))
}

fn primary(tag: &str) -> &str {
    tag.split('-').next().unwrap_or(tag)
}

/// Whether a folder's name stands for a tag's language or for its country.
fn names(name: &str, tag: &str) -> bool {
    let Some(name) = as_tag(name) else { return false };
    let country = if name == "uk" { "gb" } else { &name };
    primary(&name) == primary(tag) || tag.split('-').skip(1).any(|subtag| subtag == country)
}

/// The tag that the site is translated from: that of `x-default`, or else the one that the canonical links of others
/// lead to, or else the one that has no folder, or else English, or else the commonest.
pub fn source<'a>(pages: &[Page], locales: &'a [Locale]) -> Option<&'a str> {
    let tag = |locale: &'a Locale| locale.tag.as_deref();
    let defaults = pages.iter().flat_map(|page| &page.alternates).filter(|(tag, _)| tag == X_DEFAULT);
    let outside = || {
        locales.iter().zip(pages).filter(|(locale, page)| !locale.is_in_path && page.meta.redirect.is_none())
    };
    let canonical = |page: &Page| {
        let target = tag(&locales[page.canonical_page(pages)? as usize]);
        target.filter(|_| target != tag(&locales[page.index as usize]))
    };
    let english = || locales.iter().filter_map(tag).filter(|tag| primary(tag) == "en");
    commonest(defaults.filter_map(|(_, link)| tag(&locales[link.page as usize])))
        .or_else(|| commonest(pages.iter().filter_map(canonical)))
        .or_else(|| commonest(outside().filter_map(|(locale, _)| tag(locale))))
        .or_else(|| commonest(english()))
        .or_else(|| commonest(locales.iter().filter_map(tag)))
}

/// Each page's region, where its language has several. Tags alone do not show that, since one site often has both
/// `en` and `en-US`. It takes twins in one version.
pub fn regions(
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
