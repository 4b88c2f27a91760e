//! Resolves links to the site's pages, and infers from them where the site is served and how it spells URLs.

use std::collections::{BTreeMap, HashMap};

use super::base::Base;
use super::page::Page;
use crate::core::url;

/// The most path segments that a site's base may have.
const MAX_BASE_DEPTH: usize = 4;

/// How a link to `a/index.html` or `a.html` ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ending {
    Slash,
    Bare,
    File,
}

/// A link whose path matches a page of the site. It is internal only if its `root` turns out to be the
/// site's, which [`Origin::is_internal`] decides.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Link {
    pub page: u32,
    /// The index of the block that contains the link, if that is part of the main text.
    pub block: Option<u32>,
    ending: Ending,
    /// `None` for a relative link.
    root: Option<Box<Root>>,
}

/// What an absolute link has before the page's own path.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Root {
    /// Empty for a link that starts with a slash.
    host: String,
    prefix: String,
}

impl Link {
    pub fn in_block(self, block: Option<u32>) -> Self {
        Self { block, ..self }
    }
}

/// The distinct links of a page's anchors, sorted, and the index of each anchor's link among them.
pub fn distinct(anchors: impl ExactSizeIterator<Item = Option<Link>>) -> (Vec<Link>, Vec<Option<u32>>) {
    let mut indices = vec![None; anchors.len()];
    let mut sorted: Vec<(Link, usize)> =
        anchors.enumerate().filter_map(|(anchor, link)| Some((link?, anchor))).collect();
    sorted.sort_unstable();
    let mut links = Vec::with_capacity(sorted.len());
    for (link, anchor) in sorted {
        if links.last() != Some(&link) {
            links.push(link);
        }
        indices[anchor] = Some(links.len() as u32 - 1);
    }
    (links, indices)
}

/// The path of each page, and indexes to find a page by any spelling of it.
pub struct Paths {
    paths: Vec<String>,
    by_path: HashMap<String, u32>,
    by_key: HashMap<String, u32>,
}

impl Paths {
    pub fn new(files: &[String]) -> Self {
        let path = |file: &String| url::page_path(&url::encoded(&format!("/{file}"))).unwrap_or_default();
        let paths: Vec<String> = files.iter().map(path).collect();
        let by_key = paths.iter().map(|path| url::page_key(path).into()).zip(0..).collect();
        Self { by_path: paths.iter().cloned().zip(0..).collect(), by_key, paths }
    }

    pub fn path(&self, page: u32) -> &str {
        &self.paths[page as usize]
    }

    fn find(&self, path: &str) -> Option<u32> {
        self.by_path.get(path).or_else(|| self.by_key.get(url::page_key(path))).copied()
    }

    /// The page of the site that `href` leads to, if there is one.
    pub fn resolve(&self, from: &Base, href: &str) -> Option<Link> {
        let joined = from.join(href)?;
        let path = url::page_path(&joined)?;
        let (host, spelt) = url::split_host(&joined);
        let ending = match spelt.split(['?', '#']).next()? {
            spelt if spelt.ends_with(".html") || spelt.ends_with(".htm") => Ending::File,
            _ if path.ends_with('/') => Ending::Slash,
            _ => Ending::Bare,
        };
        if host.is_empty()
            && !href.starts_with('/')
            && let Some(page) = self.find(&path)
        {
            return Some(Link { page, block: None, ending, root: None });
        }
        path.match_indices('/').take(MAX_BASE_DEPTH + 1).find_map(|(cut, _)| {
            let root = Some(Box::new(Root { host: host.to_ascii_lowercase(), prefix: path[..cut].into() }));
            Some(Link { page: self.find(&path[cut..])?, block: None, ending, root })
        })
    }
}

/// Where the site is served.
pub struct Origin {
    pub host: Option<String>,
    pub base: String,
}

impl Origin {
    /// The address that the owner has `given`, or else the one that most links and canonical URLs agree on.
    pub fn of(pages: &[Page], given: Option<&str>) -> Self {
        let own_url =
            |page: &Page| page.meta.canonical.as_deref().or(page.meta.best("url")).map(String::from);
        let declared: Vec<String> = pages
            .iter()
            .filter_map(own_url)
            .map(|own| url::split_host(&own).0.to_ascii_lowercase())
            .collect();
        let links = || {
            pages.iter().flat_map(|page| {
                page.links.iter().chain(&page.canonical).chain(page.alternates.iter().map(|(_, link)| link))
            })
        };
        // Any URL that ends in a slash looks like the front page under some prefix, so those are not counted.
        let roots = || {
            links()
                .filter(|link| pages[link.page as usize].file != "index.html")
                .filter_map(|link| link.root.as_deref())
        };
        let absolute = roots().filter(|root| !root.host.is_empty());
        let host =
            given.map(|given| url::split_host(given).0.to_ascii_lowercase()).filter(|host| !host.is_empty());
        let host = host
            .or_else(|| {
                commonest(declared.iter().filter(|host| !host.is_empty()))
                    .filter(|found| found.1 * 2 >= pages.len().min(20))
                    .map(|found| found.0.clone())
            })
            // Some generators write every link in full. Then their host is on most links.
            .or_else(|| {
                commonest(absolute.map(|root| &root.host))
                    .filter(|found| found.1 * 2 > links().count())
                    .map(|found| found.0.clone())
            });
        let own = roots().filter(|root| root.host.is_empty() || Some(&root.host) == host.as_ref());
        // A single stray link does not prove that the site has a base path.
        let usual = commonest(own.map(|root| &root.prefix))
            .filter(|found| found.1 >= 2 && found.1 * 4 >= pages.len());
        Self {
            base: given.map(url::base_path).or(usual.map(|found| found.0.clone())).unwrap_or_default(),
            host,
        }
    }

    pub fn is_internal(&self, link: &Link) -> bool {
        let own = self.host.as_deref().map(|host| host.trim_start_matches("www."));
        link.root.as_deref().is_none_or(|Root { host, prefix }| {
            (host.is_empty() || own == Some(host.trim_start_matches("www."))) && *prefix == self.base
        })
    }

    /// The same, but any host passes while the site's own is unknown.
    pub fn may_be_internal(&self, link: &Link) -> bool {
        self.is_internal(link)
            || self.host.is_none() && link.root.as_ref().is_some_and(|root| root.prefix == self.base)
    }

    /// An image's URL that works from any page.
    pub fn absolute(&self, page: &Page, src: &str) -> Option<String> {
        Base::of_page(&url::encoded(&format!("{}/{}", self.base, page.file)), page.meta.base.as_deref())
            .join(src)
    }
}

/// The most frequent value and its count. A tie goes to the smallest value.
pub fn commonest<T: Ord>(values: impl Iterator<Item = T>) -> Option<(T, usize)> {
    let mut counts = BTreeMap::new();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    counts.into_iter().rev().max_by_key(|entry| entry.1)
}

/// Each page's URL, spelt as in its canonical link, or else as in the links to it or to pages like it.
pub fn in_site_style(pages: &[Page], paths: &Paths) -> Vec<String> {
    let mut inbound: Vec<[usize; 3]> = vec![[0; 3]; pages.len()];
    // The endings are counted separately for files and for folders.
    let mut overall = [[0; 3]; 2];
    let is_folder = |page: u32| paths.path(page).ends_with('/');
    for link in pages
        .iter()
        .flat_map(|page| page.links.iter().chain(&page.canonical))
        .filter(|link| paths.path(link.page) != "/")
    {
        inbound[link.page as usize][link.ending as usize] += 1;
        overall[usize::from(is_folder(link.page))][link.ending as usize] += 1;
    }
    let usual = |counts: [usize; 3]| {
        let endings = [Ending::File, Ending::Bare, Ending::Slash].into_iter();
        endings.filter(|&ending| counts[ending as usize] > 0).max_by_key(|&ending| counts[ending as usize])
    };
    let spell = |(index, page): (u32, &Page)| {
        let canonical = page.canonical.as_ref().filter(|link| link.page == index).map(|link| link.ending);
        let ending =
            canonical.or(usual(inbound[index as usize])).or(usual(overall[usize::from(is_folder(index))]));
        let path = paths.path(index);
        url::encoded(&match ending {
            Some(Ending::File) => format!("/{}", page.file),
            Some(Ending::Slash) => format!("{}/", url::page_key(path)),
            Some(Ending::Bare) if path != "/" => url::page_key(path).into(),
            _ => path.into(),
        })
    };
    (0..).zip(pages).map(spell).collect()
}
