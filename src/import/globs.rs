//! Matches the globs of `--include` and `--exclude` against a site's files or a catalogue's rows.

use fast_glob::glob_match;
use percent_encoding::percent_decode_str;

use crate::core::url;

/// The paths by which a glob can match one page or item, without slashes at either end.
pub struct PathSpellings(Vec<String>);

impl PathSpellings {
    /// A file is matched by its path, with or without the extension.
    pub fn of_file(file: &str) -> Self {
        Self(vec![file.into(), file.rsplit_once('.').map_or(file, |(stem, _)| stem).into()])
    }

    /// An item is matched by its id and its link, each as written and as a path from the site's `base`.
    pub fn of_item(id: &str, link: &str, base: &str) -> Self {
        let mut paths = Vec::new();
        for text in [id, link] {
            let path = url::page_path(text).unwrap_or_default();
            let site_path = url::site_path(text, base).unwrap_or_default();
            let spellings = [url::split_host(text).1, &path, &site_path, url::page_key(&site_path)];
            paths.extend(spellings.map(|path| path.trim_matches('/').to_owned()));
        }
        paths.retain(|path| !path.is_empty());
        paths.dedup();
        Self(paths)
    }

    /// Each path, and every folder above it.
    pub fn with_folders(&self) -> impl Iterator<Item = &str> {
        self.0
            .iter()
            .flat_map(|path| path.match_indices('/').map(|(at, _)| &path[..at]).chain([path.as_str()]))
    }

    /// Whether a glob matches one of the paths, or a folder above it.
    fn match_glob(&self, glob: &str) -> bool {
        let below = format!("{glob}/**");
        // An id may contain `*` or `[`, so the glob is also compared as plain text.
        self.with_folders().any(|path| path == glob)
            || self.0.iter().any(|path| glob_match(glob, path) || glob_match(&below, path))
    }
}

/// The `--include` and `--exclude` globs of a build.
pub struct Globs {
    /// `None` if there is no `--include`, in which case everything is included.
    include: Option<Vec<String>>,
    exclude: Vec<String>,
    /// The globs that match nothing, as they were typed.
    pub unmatched: Vec<String>,
}

impl Globs {
    /// Keeps, for each glob, the most literal interpretation that matches any of `all`. A glob may start with
    /// one of `prefixes`, such as the site's folder.
    pub fn new(include: &[String], exclude: &[String], prefixes: &[&str], all: &[PathSpellings]) -> Self {
        let mut unmatched = Vec::new();
        let mut read = |typed: &String| {
            let found = interpretations(typed, prefixes)
                .into_iter()
                .find(|glob| all.iter().any(|paths| paths.match_glob(glob)));
            unmatched.extend(found.is_none().then(|| typed.clone()));
            found
        };
        let include = (!include.is_empty()).then(|| include.iter().filter_map(&mut read).collect());
        let exclude = exclude.iter().filter_map(&mut read).collect();
        Self { include, exclude, unmatched }
    }

    pub fn includes(&self, paths: &PathSpellings) -> bool {
        self.include.as_ref().is_none_or(|globs| globs.iter().any(|glob| paths.match_glob(glob)))
    }

    pub fn excludes(&self, paths: &PathSpellings) -> bool {
        self.exclude.iter().any(|glob| paths.match_glob(glob))
    }

    /// Whether an `--include` names exactly this file, with no wildcard.
    pub fn includes_exactly(&self, file: &str) -> bool {
        self.include.iter().flatten().any(|glob| glob == file)
    }
}

/// The glob for just the item with this id, and not for the pages below it.
pub fn exact_glob(id: &str, has_site: bool) -> String {
    let path = url::page_path(id).filter(|_| has_site).map_or(id.into(), |path| url::file_of(&path));
    let escaped =
        |character: char| "*?[]{}!\\".contains(character).then_some('\\').into_iter().chain([character]);
    path.chars().flat_map(escaped).collect()
}

/// What a glob may have been meant as, the most literal first: as typed; with Windows separators, a URL's
/// host and stray quotes removed; and without each of the `prefixes`.
fn interpretations(typed: &str, prefixes: &[&str]) -> Vec<String> {
    let trimmed = |path: &str| path.trim_start_matches("./").trim_matches('/').to_owned();
    let with_slashes = |path: &str| path.replace('\\', "/");
    let plain = with_slashes(typed.trim().trim_matches(['\'', '"']));
    let plain = trimmed(&percent_decode_str(url::split_host(&plain).1).decode_utf8_lossy());
    let mut globs = vec![trimmed(typed), plain.clone()];
    for prefix in prefixes.iter().map(|prefix| trimmed(&with_slashes(prefix))) {
        // A site's folder from hushrec.toml starts with that file's folder, which the glob may leave out.
        let tails = prefix.match_indices('/').map(|(at, _)| &prefix[at + 1..]);
        let rest = |start: &str| plain.strip_prefix(start)?.strip_prefix('/').map(String::from);
        globs.extend([prefix.as_str()].into_iter().chain(tails).filter_map(rest));
    }
    globs.retain(|glob| !glob.is_empty());
    globs.dedup();
    globs
}
