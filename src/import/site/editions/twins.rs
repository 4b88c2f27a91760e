//! Groups the pages that are one page in different editions.

use std::collections::{HashMap, HashSet};
use std::num::NonZeroU32;

use super::super::meta::Source;
use super::super::page::Page;
use super::super::titles::without_suffix;
use super::locales::Locale;
use crate::core::{Variant, fnv1a, language};

/// A page's title, without what changes with its version: the site's name and any number.
pub fn title_key(page: &Page) -> String {
    let titles = page.meta.all("title");
    let title = titles.iter().find(|title| title.0 == Source::Head).or(titles.first());
    title.map_or("", |title| without_suffix(title.1)).chars().filter(|c| c.is_alphabetic()).collect()
}

/// For each page, one page that stands for it and all its twins.
///
/// Twins have the same path in their editions. A page that has none by its path, as when it was moved or its name
/// translated, may join others by `hreflang`, by its canonical link or by its title.
pub fn groups(
    pages: &[Page],
    paths: &[Vec<&str>],
    locales: &[Locale],
    versions: &[Option<Variant>],
) -> Vec<u32> {
    let edition = |page: u32| (locales[page as usize].tag.as_deref(), versions[page as usize].as_ref());
    let real = || pages.iter().filter(|page| page.meta.redirect.is_none());
    let mut groups: Vec<u32> = (0..pages.len() as u32).collect();
    if real().map(|page| edition(page.index)).collect::<HashSet<_>>().len() < 2 {
        return groups;
    }
    let (mut by_path, mut sizes, mut members) = (HashMap::new(), vec![0; pages.len()], HashSet::new());
    let mut by_title: HashMap<_, Vec<u32>> = HashMap::new();
    let title = |page: &'_ Page| {
        let title = page.meta.best("title").map(|title| without_suffix(title).to_owned())?;
        Some((edition(page.index).0.and_then(language), title))
    };
    for page in real() {
        let group = *by_path.entry(&paths[page.index as usize]).or_insert(page.index);
        groups[page.index as usize] = group;
        sizes[group as usize] += 1;
        members.insert((group, edition(page.index)));
        title(page).into_iter().for_each(|title| by_title.entry(title).or_default().push(page.index));
    }
    // A title that one edition has twice, such as "Overview", names no page.
    by_title
        .retain(|_, same| same.iter().map(|&page| edition(page)).collect::<HashSet<_>>().len() == same.len());

    for page in real() {
        let leads_back =
            |&other: &u32| pages[other as usize].alternates.iter().any(|(_, link)| link.page == page.index);
        // Templates send an untranslated page to each language's front page, so the link must be mutual.
        let translations = page.alternates.iter().map(|(_, link)| link.page).filter(leads_back);
        let canonical = page.canonical_page(pages).filter(|&other| !paths[other as usize].is_empty());
        let titled = title(page).and_then(|title| by_title.get(&title)).into_iter().flatten().copied();
        let own = groups[page.index as usize];
        let mut others = translations.chain(canonical).chain(titled).map(|other| groups[other as usize]);
        if sizes[own as usize] == 1
            && let Some(group) = others.find(|&group| members.insert((group, edition(page.index))))
        {
            groups[page.index as usize] = group;
            sizes[group as usize] += 1;
        }
    }
    groups
}

/// The number of each page that has twins. It is a hash of their path, so that it is the same in the next build.
pub fn numbers(groups: &[u32], paths: &[Vec<&str>]) -> Vec<Option<NonZeroU32>> {
    let mut sizes = vec![0; groups.len()];
    groups.iter().for_each(|&group| sizes[group as usize] += 1);
    let mut taken = HashSet::from([0]);
    let number = |(path, &size): (&Vec<&str>, &usize)| {
        let hash = (size > 1).then(|| fnv1a(path.join("/").bytes()) as u32)?;
        NonZeroU32::new((0..).map(|step| hash.wrapping_add(step)).find(|&number| taken.insert(number))?)
    };
    let numbers: Vec<Option<NonZeroU32>> = paths.iter().zip(&sizes).map(number).collect();
    groups.iter().map(|&group| numbers[group as usize]).collect()
}
