//! The one URL normaliser, for the crawler, the log readers and the browser.

use percent_encoding::percent_decode_str;

use super::fnv1a;

/// The host of an http(s) or protocol-relative URL, and what follows it. Other URLs have no host.
pub fn split_host(url: &str) -> (&str, &str) {
    for scheme in ["https://", "http://", "//"] {
        if let Some((start, rest)) = url.split_at_checked(scheme.len())
            && start.eq_ignore_ascii_case(scheme)
        {
            let end = rest.bytes().take_while(|byte| !b"/?#".contains(byte)).count();
            return rest.split_at_checked(end).unwrap_or_default();
        }
    }
    ("", url)
}

/// The page that a URL or an absolute path names: decoded, without host, query and fragment, dot
/// segments or `index.html`. `None` for anything else, such as a product's id.
pub fn page_path(url: &str) -> Option<String> {
    let (host, rest) = split_host(url);
    if host.is_empty() && !rest.starts_with('/') {
        return None;
    }
    let end = rest.bytes().take_while(|byte| !b"?#".contains(byte)).count();
    let decoded = percent_decode_str(rest.get(..end)?).decode_utf8_lossy();
    let mut path = String::from("/");
    let mut segments = decoded.split('/').peekable();
    while let Some(segment) = segments.next() {
        let is_last = segments.peek().is_none();
        match segment {
            "" | "." => {}
            "index.html" | "index.htm" if is_last => {}
            ".." => {
                path.pop();
                while path.pop().is_some_and(|character| character != '/') {}
                path.push('/');
            }
            _ if is_last => path.push_str(segment),
            _ => path.extend([segment, "/"]),
        }
    }
    Some(path)
}

/// The file of the page with this [`page_path`], from the site's root.
pub fn file_of(path: &str) -> String {
    format!("{}{}", path.trim_start_matches('/'), if path.ends_with('/') { "index.html" } else { "" })
}

/// The names and values in a URL's query, not decoded. Those that only track a campaign are left out, since
/// they never tell two pages apart.
pub fn parameters(url: &str) -> impl Iterator<Item = (&str, &str)> {
    let query = split_at_byte(split_at_byte(url, b'#').0, b'?').1;
    let pairs = query.split('&').map(|parameter| split_at_byte(parameter, b'='));
    pairs.filter(|(name, _)| !name.is_empty() && !name.starts_with("utm_") && !name.ends_with("clid"))
}

/// A hash that all spellings of a parameter share. The sum of these hashes a query, whatever its order.
pub(super) fn parameter_hash((name, value): (&str, &str)) -> u64 {
    let bytes = [name, "=", value].into_iter().flat_map(percent_decode_str);
    let hash = fnv1a(bytes.map(|byte| if byte == b'+' { b' ' } else { byte }));
    // FNV is so nearly linear that `a=1&b=2` could have the sum of `a=2&b=1`.
    hash.wrapping_mul(hash.rotate_left(32) | 1)
}

/// The text before and after the first `mark`.
fn split_at_byte(text: &str, mark: u8) -> (&str, &str) {
    let end = text.bytes().take_while(|&byte| byte != mark).count();
    (text.get(..end).unwrap_or(text), text.get(end + 1..).unwrap_or(""))
}

/// The key that all spellings of a page path have in common, since hosts serve `/a.html`, `/a` and `/a/`
/// alike.
pub fn page_key(path: &str) -> &str {
    [".html", ".htm", "/", "/index"].iter().find_map(|ending| path.strip_suffix(ending)).unwrap_or(path)
}

/// A page path as seen from a site's root, where `base` is like `/blog` or empty.
pub fn within<'a>(base: &str, path: &'a str) -> Option<&'a str> {
    match path.strip_prefix(base)? {
        "" => Some("/"),
        rest => rest.starts_with('/').then_some(rest),
    }
}

/// The page that a URL names, as seen from the root of a site that is served under `base`. A path outside the
/// base stays as it is.
pub fn site_path(url: &str, base: &str) -> Option<String> {
    let path = page_path(url)?;
    Some(within(base, &path).unwrap_or(&path).into())
}

/// The [`page_key`] of a URL's [`site_path`]. All spellings of a page have the same one.
pub fn key(url: &str, base: &str) -> Option<String> {
    site_path(url, base).map(|path| page_key(&path).into())
}

/// A site's base from its URL or path: `https://example.org/blog/` and `blog` both give `/blog`.
pub fn base_path(url: &str) -> String {
    let mut path = page_path(url).or_else(|| page_path(&["/", url].concat())).unwrap_or_default();
    if path.ends_with('/') {
        path.pop();
    }
    path
}

/// A decoded path as a link spells it. Letters of any script stay as they are, as in an IRI.
pub fn encoded(path: &str) -> String {
    let mut link = String::new();
    for character in path.chars() {
        match u8::try_from(character) {
            Ok(byte) if byte <= b' ' || b"%?#\"<>\\".contains(&byte) => {
                // The library's table of escapes would cost every page 400 bytes.
                let digit = |nibble: u8| char::from(b"0123456789ABCDEF"[usize::from(nibble)]);
                ['%', digit(byte >> 4), digit(byte & 15)].into_iter().for_each(|part| link.push(part));
            }
            _ => link.push(character),
        }
    }
    link
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_page_has_one_key() {
        for url in [
            "/posts/thé vert/",
            "/posts/thé vert",
            "/posts/th%C3%A9%20vert/index.html",
            "/posts/th%c3%a9%20vert.html?utm_source=feed#top",
            "HTTPS://example.org/posts/thé vert/?a=/b/",
            "//example.org/posts//drafts/.././thé vert.htm",
            "/../posts/thé vert/index",
        ] {
            assert_eq!(key(url, "/posts").unwrap(), "/thé vert", "{url}");
        }
    }

    #[test]
    fn ids_that_are_not_urls_are_left_alone() {
        for id in ["sku-1", "posts/a/", "mailto:a", "", "é"] {
            assert_eq!(page_path(id), None, "{id}");
        }
        assert_eq!(page_path("https://example.org?x").as_deref(), Some("/"));
    }

    #[test]
    fn a_base_is_whole_segments() {
        assert_eq!(["https://example.org/blog/", "blog", "/"].map(base_path), ["/blog", "/blog", ""]);
        assert_eq!(
            ["/blog/a", "/blog", "/blogs/a"].map(|path| within("/blog", path)),
            [Some("/a"), Some("/"), None]
        );
    }

    #[test]
    fn encoding_survives_decoding() {
        let path = "/100% c#/why?/thé.html";
        assert_eq!(page_path(&encoded(path)).as_deref(), Some(path));
    }
}
