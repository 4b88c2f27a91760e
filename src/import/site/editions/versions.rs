//! Finds the versions of a site's docs, from parallel folders or from the owner's `version` attribute.
//!
//! The less a folder's name says, the more its pages must look like their counterparts.

use std::cell::LazyCell;
use std::collections::{BTreeMap, HashMap, HashSet};

use super::super::page::Page;
use super::super::titles::without_suffix;
use super::locales::Locale;
use super::parallel::{self, Pair};
use super::twins::title_key;
use crate::core::{Axis, Variant};
use crate::import::words::{has_word, has_word_in_any_case};

/// Folders that follow a line of releases. The first are those that readers are usually sent to.
const CHANNELS: &str = "stable current latest lts next dev devel development main master trunk head edge nightly canary beta unstable";
const USUAL_CHANNELS: [&str; 3] = ["stable", "current", "latest"];
/// Folders that repeat pages for another medium.
const MIRRORS: &str = "amp print _print m mobile embed";
/// The name of a version that has no folder, as the newest of Docusaurus does.
const ROOT_VERSION: &str = "current";

/// The words that mark a version as one to come.
const PREVIEWS: [&str; 6] = ["alpha", "beta", "rc", "dev", "pre", "snapshot"];

/// What a folder's name says.
#[derive(Clone, Copy, PartialEq)]
enum Name {
    /// Such as `v2`, `1.4`, `3.x`, `2.0-beta` or `version-3`.
    Version,
    /// Such as `latest`.
    Channel,
    /// Such as a release's code name, or `18`, which may as well be a chapter.
    Other,
}

impl Name {
    fn of(name: &str) -> Self {
        let name = name.to_ascii_lowercase();
        let mut words = name.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        let is_dotted = name.split('.').count() > 1 && name.starts_with(|c: char| c.is_ascii_digit());
        let is_labelled =
            !is_dotted && words.next().is_some_and(|word| has_word("v ver version release", word));
        let is_plain = words.all(|word| has_word("x lts final post", word) || PREVIEWS.contains(&word));
        match () {
            _ if (is_dotted || is_labelled) && is_plain && !numbers(&name).is_empty() => Self::Version,
            _ if has_word(CHANNELS, &name) => Self::Channel,
            _ => Self::Other,
        }
    }
}

fn numbers(name: &str) -> Vec<u64> {
    name.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}

/// A page's version: the folder that holds all versions of its part of the site, and the version's name.
type Version<'a> = (Vec<&'a str>, &'a str);

/// Each page's version. Takes the folder that names it out of the page's path.
pub fn take<'a>(pages: &[Page<'a>], locales: &[Locale], paths: &mut [Vec<&'a str>]) -> Vec<Option<Variant>> {
    let Layout { versions, roots, containers } = Layout::of(pages, locales, paths);
    let in_path = |path: &mut Vec<&'a str>| {
        if let Some(depth) = (0..path.len()).find(|&depth| versions.contains(&path[..=depth])) {
            let start = depth - usize::from(containers.contains(&path[..depth]));
            return Some((path[..start].to_vec(), path.drain(start..=depth).next_back()?));
        }
        let depth = (0..=path.len()).rfind(|&depth| roots.contains(&path[..depth]))?;
        Some((path[..depth].to_vec(), ROOT_VERSION))
    };
    let mut versions: Vec<Option<Version>> = paths.iter_mut().map(in_path).collect();
    if marks_are_versions(pages) {
        for (page, version) in pages.iter().zip(&mut versions).filter(|(_, version)| version.is_none()) {
            *version = page.meta.marked("version").map(|name| (Vec::new(), name));
        }
    }
    let defaults = defaults(pages, &versions);
    let variant = |(parent, name): &Version| Variant {
        axis: Axis::Version,
        name: (*name).into(),
        is_default: defaults[parent.as_slice()] == *name,
    };
    versions.iter().map(|version| version.as_ref().map(variant)).collect()
}

/// The folders that make up a site's versions.
#[derive(Default)]
struct Layout<'a> {
    versions: HashSet<Vec<&'a str>>,
    /// Those whose other pages are one more version.
    roots: HashSet<Vec<&'a str>>,
    /// Those that only hold the versions of the folder above them, such as `archive`.
    containers: HashSet<Vec<&'a str>>,
}

impl<'a> Layout<'a> {
    fn of(pages: &[Page], locales: &[Locale], paths: &[Vec<&'a str>]) -> Self {
        // A site's `lang` may be spelt differently in each version, so only a language's folder keeps pages apart.
        let locale =
            |page: u32| locales[page as usize].tag.as_deref().filter(|_| locales[page as usize].is_in_path);
        let folders = parallel::folders(pages, paths, locale, |name| !has_word_in_any_case(MIRRORS, name));
        let template = LazyCell::new(|| template_blocks(pages, paths));

        let (mut layout, mut by_parent) = (Self::default(), BTreeMap::<&[&str], Vec<&str>>::new());
        for (path, folder) in &folders {
            let Some((&name, parent)) = path.split_last() else { continue };
            let is_version = |pairs: &[Pair]| is_version(name, folder.pages, pairs, pages, &|| &*template);
            // One page of a version may share its name with an unrelated page above it, such as `about`.
            let is_root = |pairs: &[Pair]| pairs.len() * 2 >= folder.in_siblings.len() && is_version(pairs);
            if is_root(&folder.in_parent) {
                layout.roots.insert(parent.to_vec());
            } else if Name::of(name) == Name::Version && is_root(&folder.in_grandparent) {
                layout.roots.insert(parent[..parent.len() - 1].to_vec());
                layout.containers.insert(parent.to_vec());
            } else if !is_version(&folder.in_siblings) {
                continue;
            }
            by_parent.entry(parent).or_default().push(name);
        }

        let mut siblings = BTreeMap::<&[&str], Vec<&[&str]>>::new();
        for (&path, folder) in &folders {
            let Some((name, parent)) = path.split_last() else { continue };
            let found = by_parent.get(parent).map_or(&[][..], Vec::as_slice);
            let has_sibling = |kind: Name| found.iter().any(|other| other != name && Name::of(other) == kind);
            // A version that was rewritten has few counterparts, and one that never changed looks like a copy.
            let joins = match Name::of(name) {
                Name::Version => has_sibling(Name::Version),
                Name::Channel => !folder.in_siblings.is_empty() && has_sibling(Name::Version),
                Name::Other => {
                    is_most(folder.in_siblings.len(), folder.pages, 3)
                        && (has_sibling(Name::Version) || has_sibling(Name::Channel))
                }
            };
            if joins || found.binary_search(name).is_ok() {
                siblings.entry(parent).or_default().push(path);
            }
        }
        siblings.retain(|&parent, found| {
            found.len() > 1 || layout.roots.contains(parent) || layout.containers.contains(parent)
        });
        layout.versions = siblings.into_values().flatten().map(<[_]>::to_vec).collect();
        layout
    }
}

/// Whether `count` is two thirds of a folder's pages, and at least `least`.
fn is_most(count: usize, pages: usize, least: usize) -> bool {
    count >= least && count * 3 >= pages * 2
}

/// Whether a folder with this name and `size` is a version of the pages that it is paired with.
fn is_version<'t>(
    name: &str,
    size: usize,
    pairs: &[Pair],
    pages: &[Page],
    template: &dyn Fn() -> &'t HashSet<u64>,
) -> bool {
    let pairs = || pairs.iter().map(|pair| pair.pages(pages));
    let share_title = |&(a, b): &(&Page, &Page)| title_key(a) == title_key(b);
    let share_text = |pair: &(&Page, &Page)| parallel::share_text(*pair, template());
    match Name::of(name) {
        Name::Version => pairs().filter(|pair| share_title(pair) || share_text(pair)).count() * 5 >= size,
        Name::Channel => {
            let alike = pairs().filter(share_title).count();
            alike * 2 >= size && (alike > 1 || pairs().any(|pair| share_text(&pair)))
        }
        Name::Other => {
            let is_numbered = !numbers(name).is_empty();
            let is_most = |count: usize| is_most(count, size, if is_numbered { 2 } else { 3 });
            // A mere copy of a folder is no version of it.
            is_most(pairs().count())
                && is_most(pairs().filter(share_title).filter(share_text).count())
                && (is_numbered || pairs().any(|(a, b)| a.body.text != b.body.text))
        }
    }
}

/// The blocks that pages of different names have.
fn template_blocks(pages: &[Page], paths: &[Vec<&str>]) -> HashSet<u64> {
    let mut names = HashMap::new();
    let blocks =
        pages.iter().zip(paths).flat_map(|(page, path)| page.body.blocks.iter().zip(std::iter::repeat(path)));
    let shared =
        blocks.filter(|(block, path)| *names.entry(block.hash).or_insert(path.last()) != path.last());
    shared.map(|(block, _)| block.hash).collect()
}

/// Whether the pages with a `version` attribute recur in other versions. Announcements of releases do not.
fn marks_are_versions(pages: &[Page]) -> bool {
    let marked: Vec<(&Page, &str)> =
        pages.iter().filter_map(|page| Some((page, page.meta.marked("version")?))).collect();
    let mut versions: HashMap<&str, HashSet<&str>> = HashMap::new();
    for &(page, version) in &marked {
        versions
            .entry(page.meta.best("title").map_or(page.file, without_suffix))
            .or_default()
            .insert(version);
    }
    let recurring: usize = versions.values().map(HashSet::len).filter(|&count| count > 1).sum();
    recurring * 4 >= marked.len().max(1)
}

/// For each folder of versions, the one that most canonical links lead to, or else the one that its name shows to
/// be the latest release, or else the one that the rest of the site links to most.
fn defaults<'v>(pages: &[Page], versions: &'v [Option<Version>]) -> HashMap<&'v [&'v str], &'v str> {
    // For each version, the canonical links that lead to it from others, and all links from outside the versions.
    let mut votes: BTreeMap<&Version, [usize; 2]> =
        versions.iter().flatten().map(|version| (version, [0; 2])).collect();
    for (page, own) in pages.iter().zip(versions) {
        let canonical = page.canonical_page(pages).map(|target| (target, 0));
        let links = page.links.iter().filter(|_| own.is_none()).map(|link| (link.page, 1));
        for (target, kind) in canonical.into_iter().chain(links) {
            if let Some(target) =
                versions[target as usize].as_ref().filter(|&target| Some(target) != own.as_ref())
            {
                votes.entry(target).or_default()[kind] += 1;
            }
        }
    }
    let mut ranked: Vec<_> = votes.into_iter().collect();
    ranked.sort_by_cached_key(|&(&(_, name), [canonicals, links])| {
        let is_preview = PREVIEWS.iter().any(|word| name.to_ascii_lowercase().contains(word));
        let channel = USUAL_CHANNELS.iter().rev().position(|&usual| usual == name);
        (canonicals, channel, !is_preview, numbers(name), links)
    });
    // The last of each folder is kept.
    ranked.into_iter().map(|((parent, name), _)| (parent.as_slice(), *name)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_alone_shows_a_version_only_if_it_is_nothing_else() {
        for name in ["v2", "V1.4", "1.4", "3.x", "0.4.0+", "2.0-beta.1", "version-3", "release_1.2", "2024.1"]
        {
            assert!(Name::of(name) == Name::Version, "{name}");
        }
        for name in ["18", "2024", "widget-v2", "1.1-basics", "version", "v", "vue3", "2024-05-01"] {
            assert!(Name::of(name) == Name::Other, "{name}");
        }
    }
}
