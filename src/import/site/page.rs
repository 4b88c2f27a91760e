//! A parsed page, with its links resolved to the other pages of the site.

use super::base::Base;
use super::body::Body;
use super::hints::Direction;
use super::html::Markup;
use super::links::{self, Link, Origin, Paths};
use super::menu::Menu;
use super::meta::Meta;
use super::navigation::Navigation;
use crate::core::url;
use crate::import::limits::REDIRECT_STEPS;

pub struct Page<'a> {
    /// Its position among the site's pages.
    pub index: u32,
    /// The file's path from the site's root, without a leading slash.
    pub file: &'a str,
    pub meta: Meta,
    pub body: Body,
    pub links: Vec<Link>,
    pub canonical: Option<Link>,
    /// Each `hreflang` with its link.
    pub alternates: Vec<(String, Link)>,
    pub redirect: Option<Link>,
    pub menus: Vec<Menu>,
    /// The link in each [`Direction`].
    pub pager: [Option<Link>; 3],
    pub breadcrumbs: Vec<Link>,
}

impl<'a> Page<'a> {
    pub fn new(index: u32, file: &'a str, markup: Markup, paths: &Paths) -> Self {
        let Markup { mut meta, body, anchors, navigation } = markup;
        let Navigation { mut menus, pager, breadcrumbs } = navigation;
        let from = Base::of_page(&url::encoded(&format!("/{file}")), meta.base.as_deref());
        let resolve = |href: &str| paths.resolve(&from, href);
        meta.finish(&|url| resolve(url).is_some_and(|link| link.page == index));
        let (links, link_of_anchor) =
            links::distinct(anchors.iter().map(|anchor| Some(resolve(&anchor.href)?.in_block(anchor.block))));
        let link_of = |anchor: u32| link_of_anchor[anchor as usize];
        menus.iter_mut().for_each(|menu| menu.renumber(link_of));
        let breadcrumbs =
            breadcrumbs.into_iter().filter_map(link_of).map(|link| links[link as usize].clone()).collect();
        let pager = Direction::ALL.map(|direction| resolve(pager.href(direction)?));
        let (canonical, redirect) =
            (meta.canonical.as_deref().and_then(resolve), meta.redirect.as_deref().and_then(resolve));
        let alternates = std::mem::take(&mut meta.alternates).into_iter();
        let alternates = alternates.filter_map(|(tag, href)| Some((tag, resolve(&href)?))).collect();
        Self { index, file, meta, body, links, canonical, alternates, redirect, menus, pager, breadcrumbs }
    }

    /// Drops the links that lead to other sites, and points the menus at the site's pages.
    pub fn keep_internal_links(&mut self, origin: &Origin) {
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
        self.alternates.retain(|(_, link)| origin.may_be_internal(link));
        // A page that reloads itself is no redirect.
        if self.redirect.take_if(|link| link.page == self.index).is_some() {
            self.meta.redirect = None;
        }
    }

    /// The folders of the page and its name, without `index`.
    pub fn segments(&self) -> Vec<&'a str> {
        let mut segments: Vec<&str> =
            self.file.rsplit_once('.').map_or(self.file, |(stem, _)| stem).split('/').collect();
        segments.pop_if(|last| *last == "index");
        segments
    }

    /// Whether its name or a folder says that it is for printing.
    pub fn is_named_print(&self) -> bool {
        self.file.split(|c: char| !c.is_alphabetic()).any(|word| matches!(word, "print" | "printable"))
    }

    /// The other page that its canonical link leads to, after any redirects.
    pub fn canonical_page(&self, pages: &[Page]) -> Option<u32> {
        let redirect = |&page: &u32| Some(pages[page as usize].redirect.as_ref()?.page);
        let chain = std::iter::successors(Some(self.canonical.as_ref()?.page), redirect);
        let end = chain.take(REDIRECT_STEPS).last()?;
        (end != self.index && redirect(&end).is_none()).then_some(end)
    }

    /// The links in its own text that lead to other pages.
    pub fn own_links(&self) -> impl Iterator<Item = &Link> {
        let is_own = |block: u32| !self.body.blocks[block as usize].is_boilerplate;
        self.links.iter().filter(move |link| link.page != self.index && link.block.is_some_and(is_own))
    }
}
