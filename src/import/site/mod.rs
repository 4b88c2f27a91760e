//! Reads a folder of HTML as a catalogue.
//!
//! Each page is parsed by itself (`html.rs`, `meta.rs`). The pages are then compared, to find the site's
//! address (`links.rs`), the text that its template repeats (`boilerplate.rs`), and the pages that are worth
//! recommending (`selection.rs`). Their menus and pagers (`navigation.rs`) give the reading order and the
//! sections (`structure.rs`).

mod access;
mod base;
mod boilerplate;
mod directives;
mod headers;
mod hints;
mod html;
mod links;
mod list_pages;
mod menu;
mod meta;
mod navigation;
mod outlines;
mod pager;
mod pattern;
mod redirects;
mod selection;
mod start_tag;
mod structure;
mod titles;

use std::collections::BTreeMap;
use std::io;

pub use access::{AccessRules, HostRules};
pub use html::text_of;

use self::base::Base;
use self::boilerplate::Boilerplate;
use self::hints::Direction;
use self::html::Markup;
use self::links::{Link, Origin, Paths};
use self::menu::Menu;
use self::meta::Meta;
use self::navigation::Navigation;
use self::selection::PageStatus;
use super::tags::add_tags;
use super::{Globs, ImportError, PathSpellings, Problem};
use crate::core::{Attribute, Card, DATE, url};
use crate::dataset::Item;
use crate::math::training::parallel;

/// The reason that the summary gives for a page that a glob or `data-hushrec-ignore` leaves out.
pub const EXCLUDED: &str = "excluded";

/// How to read a site.
#[derive(Debug, Default)]
pub struct Options {
    /// Globs of files, relative to the site's root. If there are any, only the pages that match are
    /// published.
    pub include: Vec<String>,
    pub exclude: Vec<String>,
    /// The site's folder, with which a glob may start.
    pub folder: String,
    /// The URL or path that the site is served at. If unset, it is inferred from the site's own links.
    pub base: Option<String>,
    /// The text of a `_redirects` file, as Netlify and Cloudflare read it.
    pub redirects: String,
    pub rules: HostRules,
}

/// A site's published pages as items, and what was left out.
pub struct Site {
    pub items: Vec<Item>,
    /// The path that the site is served under, such as `/blog`. It is empty for a site at the root.
    pub base: String,
    /// The files that are not published, by reason.
    pub skipped: BTreeMap<&'static str, Vec<String>>,
    /// The globs that match no file.
    pub unmatched: Vec<String>,
    pub access: AccessRules,
}

/// A parsed page, with its links resolved.
struct Page<'a> {
    /// The file's path from the site's root, without a leading slash.
    file: &'a str,
    meta: Meta,
    body: html::Body,
    links: Vec<Link>,
    canonical: Option<Link>,
    redirect: Option<Link>,
    menus: Vec<Menu>,
    /// The link in each [`Direction`].
    pager: [Option<Link>; 3],
    breadcrumbs: Vec<Link>,
}

impl Page<'_> {
    /// Drops the links that lead to other sites, and points the menus at the site's pages.
    fn keep_internal_links(&mut self, origin: &Origin) {
        let page = |link: u32| {
            Some(&self.links[link as usize]).filter(|link| origin.is_internal(link)).map(|link| link.page)
        };
        self.menus.iter_mut().for_each(|menu| menu.renumber(page));
        for links in [&mut self.links, &mut self.breadcrumbs] {
            links.retain(|link| origin.is_internal(link));
        }
        for link in self.pager.iter_mut().chain([&mut self.canonical, &mut self.redirect]) {
            link.take_if(|link| !origin.is_internal(link));
        }
    }
}

/// Reads the HTML `files` of a site. `read` returns a file's bytes, and may stop once it has more than
/// [`PAGE_BYTES`](super::limits::PAGE_BYTES).
pub fn read(
    files: &[String],
    read: impl Fn(&str) -> io::Result<Vec<u8>> + Sync,
    options: &Options,
    progress: &mut dyn FnMut(f32),
) -> Result<Site, ImportError> {
    let paths = Paths::new(files);
    let pages = parallel::map(files.len(), progress, |(): &mut (), index| {
        let file = &files[index as usize];
        let bytes = read(file).map_err(|error| Problem::from(error).at(file, None))?;
        Ok(resolve_links(file, html::parse(&bytes), &paths))
    });
    let mut pages = pages.into_iter().collect::<Result<Vec<Page>, ImportError>>()?;
    let origin = Origin::of(&pages, options.base.as_deref());
    pages.iter_mut().for_each(|page| page.keep_internal_links(&origin));

    let spellings: Vec<PathSpellings> = files.iter().map(|file| PathSpellings::of_file(file)).collect();
    let globs = Globs::new(&options.include, &options.exclude, &[&options.folder, &origin.base], &spellings);
    let access = AccessRules::new(&options.rules, &options.redirects, &origin);
    let urls = links::in_site_style(&pages, &paths);
    let reason_to_withhold = |page: u32| {
        let is_excluded = globs.excludes(&spellings[page as usize]);
        access
            .reason_to_withhold_page(paths.path(page), &urls[page as usize])
            .or(is_excluded.then_some(EXCLUDED))
    };
    let mut statuses =
        selection::by_markup(&pages, reason_to_withhold, |page| globs.includes(&spellings[page as usize]));
    let boilerplate = Boilerplate::count(&pages, &statuses);
    selection::by_content(&pages, &boilerplate, |file| globs.includes_exactly(file), &mut statuses);

    let mut items = items(&pages, &statuses, &boilerplate, &paths, &urls, &origin);
    structure::add(&mut items, &pages, &statuses, &boilerplate, &paths);
    for (from, to) in redirects::aliases(&options.redirects, &paths, &origin) {
        let is_public = access.reason_to_withhold(&from).is_none()
            && !globs.excludes(&PathSpellings::of_item(&from, "", ""));
        let page = selection::destination(&statuses, to).filter(|_| is_public);
        if let Some(item) = page.and_then(|page| items.get_mut(&page)) {
            item.aliases.push(from);
        }
    }
    let mut skipped: BTreeMap<_, Vec<String>> = BTreeMap::new();
    for (page, status) in pages.iter().zip(&statuses) {
        if let PageStatus::Skipped(reason) | PageStatus::Alias(reason, _) = *status {
            skipped.entry(reason).or_default().push(page.file.into());
        }
    }
    Ok(Site {
        items: items.into_values().collect(),
        base: origin.base,
        skipped,
        unmatched: globs.unmatched,
        access,
    })
}

fn resolve_links<'a>(file: &'a str, markup: Markup, paths: &Paths) -> Page<'a> {
    let Markup { meta, body, anchors, navigation: Navigation { mut menus, pager, breadcrumbs } } = markup;
    let own = Base::new(&url::encoded(&format!("/{file}")));
    let from = meta.base.as_deref().and_then(|base| own.join(base)).map_or(own, |base| Base::new(&base));
    let resolve = |href: &str| paths.resolve(&from, href);
    let (links, link_of_anchor) =
        links::distinct(anchors.iter().map(|anchor| Some(resolve(&anchor.href)?.in_block(anchor.block))));
    let link_of = |anchor: u32| link_of_anchor[anchor as usize];
    menus.iter_mut().for_each(|menu| menu.renumber(link_of));
    let breadcrumbs =
        breadcrumbs.into_iter().filter_map(link_of).map(|link| links[link as usize].clone()).collect();
    let pager = Direction::ALL.map(|direction| resolve(pager.href(direction)?));
    let (canonical, redirect) =
        (meta.canonical.as_deref().and_then(resolve), meta.redirect.as_deref().and_then(resolve));
    Page { file, meta, body, links, canonical, redirect, menus, pager, breadcrumbs }
}

/// The published pages as items, by their index.
fn items(
    pages: &[Page],
    statuses: &[PageStatus],
    boilerplate: &Boilerplate,
    paths: &Paths,
    urls: &[String],
    origin: &Origin,
) -> BTreeMap<u32, Item> {
    let published = || {
        (0..).zip(pages).filter(|&(index, _): &(u32, _)| statuses[index as usize] == PageStatus::Published)
    };
    let shown: Vec<&Page> = published().map(|(_, page)| page).collect();
    let image = |(index, page): (u32, &Page)| origin.absolute(paths.path(index), page.meta.best("image")?);
    let images: Vec<Option<String>> = published().map(image).collect();
    let (titles, site_wide) = (titles::choose(&shown), boilerplate::SiteWideMeta::of(&shown, &images));
    let id = |page: u32| url::encoded(paths.path(page));

    let mut items = BTreeMap::new();
    for (((index, page), title), image) in published().zip(titles).zip(&images) {
        let mut item =
            Item::from(Card { title, url: urls[index as usize].clone(), ..Card::bare(&id(index)) });
        let description = page.meta.best("description").filter(|text| !site_wide.has(text));
        item.text = description.into_iter().chain(boilerplate.own_text(page)).collect::<Vec<_>>().join("\n");
        let in_text = page.links.iter().filter(|link| boilerplate.is_in_own_text(page, link));
        item.links = in_text.filter_map(|link| selection::destination(statuses, link.page)).map(id).collect();
        let keywords = page.meta.keywords.iter().filter(|tag| !site_wide.has(tag));
        add_tags(&mut item, page.meta.tags.iter().chain(keywords));
        item.set_language(page.meta.best("lang").unwrap_or(""));
        let image = image.clone().filter(|image| !site_wide.has(image));
        for (name, value) in [(DATE, page.meta.date()), ("image", image)] {
            item.card.attributes.extend(value.map(|value| Attribute::text(name, &value)));
        }
        item.card.attributes.extend(page.meta.attributes());
        items.insert(index, item);
    }
    for index in (0..pages.len() as u32).filter(|&index| statuses[index as usize] != PageStatus::Published) {
        if let Some(item) = selection::destination(statuses, index).and_then(|page| items.get_mut(&page)) {
            item.aliases.push(id(index));
        }
    }
    items
}
