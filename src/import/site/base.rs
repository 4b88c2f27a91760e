//! Resolves a page's relative URLs as a browser does.

use ::url::{Position, Url};

use crate::core::url::split_host;

/// The address that a page's relative URLs start from.
pub struct Base {
    /// The scheme and host as the page spells them. It is empty while the site's host is unknown.
    origin: String,
    /// The path, under a host that only stands in, since the library resolves whole URLs alone.
    path: Option<Url>,
}

impl Base {
    /// `address` is an absolute URL or path.
    pub fn new(address: &str) -> Self {
        let path = split_host(address).1;
        let origin = address.strip_suffix(path).unwrap_or_default().into();
        Self { origin, path: Url::parse(&format!("http://site.invalid{path}")).ok() }
    }

    /// The same for the page at `address`, whose `<base>` may have an `href`.
    pub fn of_page(address: &str, href: Option<&str>) -> Self {
        let own = Self::new(address);
        href.and_then(|href| own.join(href)).map_or(own, |base| Self::new(&base))
    }

    /// `href` as an absolute URL or path. `None` for `mailto:` and the like.
    pub fn join(&self, href: &str) -> Option<String> {
        if !split_host(href).0.is_empty() {
            return Some(href.into());
        } else if href.starts_with('/') {
            return Some([&self.origin, href].concat());
        }
        let base = self.path.as_ref()?;
        let joined = base.join(href).ok().filter(|joined| joined.host() == base.host())?;
        Some([&self.origin, &joined[Position::BeforePath..]].concat())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_lead_where_a_browser_goes() {
        for (address, href, expected) in [
            ("/a/b.html", "c.html", Some("/a/c.html")),
            ("/a/b.html", "../../c/?page=2", Some("/c/?page=2")),
            ("/a/b.html", "#top", Some("/a/b.html#top")),
            ("/a/b.html", "..\\c\n.html", Some("/c.html")),
            ("/a/b.html", "//example.org/c", Some("//example.org/c")),
            ("/a/b.html", "mailto:a@example.org", None),
            ("https://münchen.example", "c", Some("https://münchen.example/c")),
            ("https://example.org/a/?from=/b/", "c", Some("https://example.org/a/c")),
        ] {
            assert_eq!(Base::new(address).join(href).as_deref(), expected, "{href}");
        }
    }
}
