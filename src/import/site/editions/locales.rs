//! Finds each page's language, from its `hreflang`, its `lang` and its folder.

use std::collections::{BTreeMap, HashMap};

use super::super::page::Page;
use super::commonest;
use super::parallel::{self, Folder, MAX_DEPTH, Pair};
use super::regions::COUNTRIES;
use super::tags::{as_tag, declared, names, primary};
use crate::core::language;
use crate::dataset::text::{language_of, reads_as};
use crate::import::words::has_word;

const UNDETERMINED: &str = "und";
const X_DEFAULT: &str = "x-default";

pub struct Locale {
    /// The language tag of the part of the site that the page is in, in lower case, such as `pt-br`.
    pub tag: Option<String>,
    /// Whether the page's path names it.
    pub is_in_path: bool,
    /// The language that the page declares, where that is not its folder's.
    pub other_language: Option<String>,
}

/// Each page's locale. Takes the folder or the suffix that names it out of the page's path.
pub fn take(pages: &[Page], paths: &mut [Vec<&str>]) -> Vec<Locale> {
    let declared = declared(pages);
    let in_folders: Vec<Vec<&str>> = paths.iter().map(|path| suffix_as_folder(path)).collect();
    let mut members: BTreeMap<&[&str], Vec<&Page>> = BTreeMap::new();
    for (page, path) in pages.iter().zip(&in_folders).filter(|(page, _)| page.meta.redirect.is_none()) {
        for depth in (0..path.len().min(MAX_DEPTH + 1)).filter(|&depth| as_tag(path[depth]).is_some()) {
            members.entry(&path[..=depth]).or_default().push(page);
        }
    }
    let parallel = parallel::folders(pages, &in_folders, |_| (), |name| as_tag(name).is_some());
    let found = members.iter().filter_map(|(&path, members)| {
        let candidate = Candidate { name: path.last()?, members, parallel: parallel.get(path) };
        Some((path, candidate.tag(pages, &declared)?))
    });
    let folders: HashMap<&[&str], FolderTag> = found.collect();

    let locale = |((path, in_folder), own): ((&mut Vec<_>, &Vec<_>), &Option<String>)| {
        let depths =
            || (0..in_folder.len()).filter_map(|depth| Some((depth, folders.get(&in_folder[..=depth])?)));
        let Some((_, folder)) = depths().next_back() else {
            return Locale { tag: own.clone(), is_in_path: false, other_language: None };
        };
        path.clone_from(in_folder);
        depths().rev().for_each(|(depth, _)| _ = path.remove(depth));
        let own = own.as_deref().filter(|_| folder.is_declared);
        let other_language = own.and_then(language).filter(|own| Some(own) != language(&folder.tag).as_ref());
        Locale { tag: Some(folder.tag.clone()), is_in_path: true, other_language }
    };
    let mut locales: Vec<Locale> = paths.iter_mut().zip(&in_folders).zip(&declared).map(locale).collect();
    name_originals(pages, &mut locales);
    locales
}

/// Makes a folder of a suffix that may be a language's, so that `a/b.de` is found as `de/a/b` would be.
fn suffix_as_folder<'a>(path: &[&'a str]) -> Vec<&'a str> {
    let parts = path.split_last().and_then(|(name, folders)| Some((folders, name.rsplit_once('.')?)));
    match parts.filter(|(_, (_, suffix))| as_tag(suffix).is_some()) {
        Some((folders, ("index", suffix))) => [&[suffix], folders].concat(),
        Some((folders, (stem, suffix))) => [&[suffix], folders, &[stem]].concat(),
        None => path.to_vec(),
    }
}

struct FolderTag {
    tag: String,
    /// Whether its pages name it. Otherwise their `lang` is only the template's.
    is_declared: bool,
}

/// A folder whose name may be a language's. It may as well be a department's, as `it` and `hr` often are.
struct Candidate<'a> {
    name: &'a str,
    members: &'a [&'a Page<'a>],
    parallel: Option<&'a Folder>,
}

impl Candidate<'_> {
    fn tag(&self, pages: &[Page], declared: &[Option<String>]) -> Option<FolderTag> {
        let name = as_tag(self.name)?;
        let tags = || self.members.iter().filter_map(|page| declared[page.index as usize].as_deref());
        let pairs = self.parallel.map_or(&[][..], |folder| folder.most_pairs());
        let is_parallel = pairs.len() * 2 >= self.parallel.map_or(1, |folder| folder.pages);
        let usual = commonest(tags());
        let named = commonest(tags().filter(|tag| names(&name, tag)));
        if let Some(tag) = named.filter(|_| is_parallel || usual.is_some_and(|usual| names(&name, usual))) {
            // A folder such as `en-gb` is more exact than `lang="en"`.
            return Some(FolderTag {
                tag: if name.contains('-') { name } else { tag.into() },
                is_declared: true,
            });
        }

        let (lang, usual) = (primary(&name), usual.map(primary));
        let is_translated = |page: &&&Page| {
            let text = &page.body.text;
            reads_as(lang, text) == Some(true) && language_of(usual.unwrap_or("en"), text) == lang
        };
        // Stop words do not show Chinese or Thai, but another script than the original's does.
        let is_in_other_script = |pair: &&Pair| {
            let (page, counterpart) = pair.pages(pages);
            !is_mostly_ascii(&page.body.text) && is_mostly_ascii(&counterpart.body.text)
        };
        let is_fallback = |pair: &&Pair| {
            let (page, counterpart) = pair.pages(pages);
            page.meta.heading() == counterpart.meta.heading()
                && parallel::share_text((page, counterpart), &Default::default())
        };
        let is_language = self.members.iter().filter(is_translated).count() * 4 >= self.members.len()
            || is_parallel && pairs.iter().filter(is_in_other_script).count() * 4 >= pairs.len()
            || is_parallel
                && reads_as(lang, "").is_some()
                && !has_word(COUNTRIES, lang)
                && pairs.iter().filter(is_fallback).count() * 2 > pairs.len();
        is_language.then_some(FolderTag { tag: name, is_declared: false })
    }
}

fn is_mostly_ascii(text: &str) -> bool {
    text.bytes().filter(u8::is_ascii).count() * 3 > text.len() * 2
}

/// Gives a language to the pages that declare none on a site with translations. They would otherwise be in the
/// lists of every language.
fn name_originals(pages: &[Page], locales: &mut [Locale]) {
    if !locales.iter().any(|locale| locale.is_in_path) {
        return;
    }
    let untagged = pages.iter().zip(&*locales).filter(|(_, locale)| locale.tag.is_none());
    let guess = |text: &str| {
        Some(language_of("en", text))
            .filter(|&lang| lang != "en" || is_mostly_ascii(text))
            .unwrap_or(UNDETERMINED)
    };
    let tag = commonest(
        untagged.filter(|(page, _)| page.meta.redirect.is_none()).map(|(page, _)| guess(&page.body.text)),
    );
    locales
        .iter_mut()
        .filter(|locale| locale.tag.is_none())
        .for_each(|locale| locale.tag = tag.map(String::from));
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
