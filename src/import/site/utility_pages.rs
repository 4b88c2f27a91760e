//! Heuristics for the pages that a generator adds to a site: error, search and download pages.

use super::list_pages::has_article;
use super::page::Page;
use super::titles::without_suffix;
use crate::import::words::has_word;

const SEARCH_NAMES: &str =
    "search search-results suche recherche buscar busqueda busca pesquisa ricerca cerca zoeken szukaj";
/// The most text that a search page has besides its headings.
const SEARCH_BYTES: usize = 400;

/// `path` is the page's path in its edition.
pub fn is_error_page(page: &Page, path: &[&str]) -> bool {
    let is_error =
        |name: &str| matches!(name, "404" | "500" | "50x" | "not_found" | "not-found" | "_not-found");
    let says_so = |title: &str| {
        let start = title.split(['|', '–', '—', '·']).next().unwrap_or("").to_lowercase();
        let words = start.replace("404", "").replace("page", "").replace(|c: char| !c.is_alphanumeric(), "");
        words == "notfound"
    };
    // Only the top level and a language's folder count. Deeper down, `404` may be the number of a post, or a
    // page about that status.
    matches!(path, [name] if is_error(name))
        || matches!(path, [lang, name] if is_error(name) && (lang.len() == 2 || page.file.ends_with("404.html")))
        || page.meta.best("title").is_some_and(says_so) && (path.len() <= 1 || !has_article(page))
}

/// Whether a page has little besides a search field, or besides the empty element in which a script draws one.
/// A field says nothing where the site has one on every page.
pub fn is_search_page(page: &Page, path: &[&str], is_field_usual: bool) -> bool {
    let is_named = path.last().is_some_and(|name| has_word(SEARCH_NAMES, name));
    let (prose, has_field) = (page.body.prose_bytes(), page.body.has_search_field);
    match (is_named, has_field) {
        (true, true) => prose < SEARCH_BYTES,
        (true, false) => prose < SEARCH_BYTES / 8,
        (false, true) => prose < SEARCH_BYTES / 2 && !is_field_usual,
        (false, false) => false,
    }
}

/// Whether a page at the top of its edition offers the site or its subject as archives.
pub fn is_download_page(page: &Page, path: &[&str]) -> bool {
    matches!(path, ["download" | "downloads"]) && page.body.archive_links >= 2
}

/// Whether a file is a part that other pages include: Sphinx's page for one, or a template that was copied as it is.
pub fn is_fragment(page: &Page) -> bool {
    page.meta.best("title").is_some_and(|title| without_suffix(title) == "<no title>")
        || page.body.text.starts_with("{%")
}
