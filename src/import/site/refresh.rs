//! Parses `<meta http-equiv="refresh">` by the "shared declarative refresh steps" of the HTML standard.

/// A page that waits longer than this is meant to be read, as one that later signs its reader out is.
const MAX_REDIRECT_SECONDS: u32 = 30;

/// The URL that a refresh soon moves the visitor to.
pub fn redirect_target(content: &str) -> Option<&str> {
    let content = content.trim_ascii_start();
    let rest = content.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let delay = content.strip_suffix(rest).filter(|delay| !delay.is_empty())?;
    let seconds = delay.split('.').next().filter(|seconds| !seconds.is_empty()).unwrap_or("0");
    seconds.parse().ok().filter(|&seconds: &u32| seconds <= MAX_REDIRECT_SECONDS)?;

    let spaced = rest.trim_ascii_start();
    let rest = spaced.strip_prefix([';', ',']).or((spaced != rest).then_some(spaced))?.trim_ascii_start();
    let named = rest.split_once('=').filter(|(key, _)| key.trim_ascii_end().eq_ignore_ascii_case("url"));
    let url = named.map_or(rest, |(_, url)| url.trim_ascii_start());
    let quoted = ['\'', '"'].into_iter().find_map(|quote| url.strip_prefix(quote)?.split(quote).next());
    Some(quoted.unwrap_or(url).trim_ascii()).filter(|url| !url.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_legal_spelling_gives_its_target() {
        for content in [
            "0;url=/a/",
            "0 url=/a/",
            " 1.5 , URL = '/a/' ignored",
            "0; \"/a/",
            "0\n/a/",
            ".5;/a/",
            "007;Url=/a/ ",
        ] {
            assert_eq!(redirect_target(content), Some("/a/"), "{content}");
        }
        assert_eq!(redirect_target("0;/a?url=b"), Some("/a?url=b"));
        for content in
            ["5", "5;", "0;url=", "url=/a/", "0url=/a/", "-1;/a/", "600;url=/a/", "99999999999;/a/"]
        {
            assert_eq!(redirect_target(content), None, "{content}");
        }
    }
}
