//! Finds and reads the owner's files.

use std::io::{self, Read};

use fast_glob::glob_match;

use super::{Error, Host};
use crate::import::Problem;

/// The files under `root`, sorted, as paths from it. Hidden folders, `node_modules` and links to folders are left
/// out.
pub fn walk(host: &dyn Host, root: &str, max_depth: usize) -> Result<Vec<String>, Error> {
    files_under(host, root, max_depth, false)
}

/// The same, but it follows a link to another folder of the site, such as `latest`, since hosts serve both.
pub fn walk_site(host: &dyn Host, root: &str) -> Result<Vec<String>, Error> {
    files_under(host, root, usize::MAX, true)
}

fn files_under(
    host: &dyn Host,
    root: &str,
    max_depth: usize,
    follows_links: bool,
) -> Result<Vec<String>, Error> {
    let unreadable = |path: &str, error| Problem::from(error).at(path, None);
    let real_path = |folder: &str| {
        let path = join(root, folder);
        let real = host.real_path(&path).map_err(|error| unreadable(&path, error));
        real.map(|real| join(&real.replace('\\', "/"), ""))
    };
    let real_root = real_path("")?;
    let (mut files, mut folders) = (Vec::new(), vec![(String::new(), real_root.clone(), follows_links)]);
    while let Some((folder, real_folder, follows_links)) = folders.pop() {
        let path = join(root, &folder);
        for name in host.list(&path).map_err(|error| unreadable(&path, error))? {
            let child = format!("{folder}{name}");
            if !name.ends_with('/') {
                files.push(child);
            } else if !name.starts_with('.')
                && name != "node_modules/"
                && folder.matches('/').count() < max_depth
            {
                let real = real_path(&child)?;
                let is_link = real.strip_prefix(&real_folder) != Some(&name);
                // A link within a link is not followed, so no links can multiply the files without end.
                if !is_link
                    || follows_links && real.starts_with(&real_root) && !real_folder.starts_with(&real)
                {
                    folders.push((child, real, follows_links && !is_link));
                }
            }
        }
    }
    files.sort_unstable();
    Ok(files)
}

/// The files that a path, a folder or a glob names.
pub fn expand(host: &dyn Host, pattern: &str) -> Result<Vec<String>, Error> {
    let wildcard = pattern.find(['*', '?', '[', '{']).filter(|_| host.size(pattern).is_err());
    let (root, glob) = match wildcard {
        Some(at) => pattern.split_at(folder_of(&pattern[..at]).len()),
        None if is_folder(host, pattern) => (pattern, "**/[!.]*"),
        None => return Ok(vec![pattern.into()]),
    };
    let depth = if glob.contains("**") { usize::MAX } else { glob.matches('/').count() };
    let files = walk(host, root, depth)?.into_iter().filter(|file| glob_match(glob, file));
    let files: Vec<String> =
        files.map(|file| if root.is_empty() { file } else { join(root, &file) }).collect();
    if files.is_empty() { Err(Error::NoFiles(pattern.into())) } else { Ok(files) }
}

/// A file's bytes. Reading stops at one more than `most`, which shows that the file is too large.
pub fn read_within(host: &dyn Host, path: &str, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    host.open(path)?.take(most as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// What messages call the file at a path.
pub fn name_of(path: &str) -> &str {
    if path == "-" { "standard input" } else { path }
}

pub fn is_html(path: &str) -> bool {
    path.ends_with(".html") || path.ends_with(".htm")
}

pub fn is_folder(host: &dyn Host, path: &str) -> bool {
    host.list(path).is_ok()
}

/// Whether a path names a folder that has pages.
pub fn is_site(host: &dyn Host, path: &str) -> bool {
    let has_pages = |files: Vec<String>| files.iter().any(|file| file.ends_with(".html"));
    is_folder(host, path) && walk(host, path, usize::MAX).is_ok_and(has_pages)
}

pub fn join(folder: &str, path: &str) -> String {
    format!("{}/{path}", if folder.is_empty() { "." } else { folder.trim_end_matches('/') })
}

/// The folder that a path lies in, with its last slash; or empty.
pub fn folder_of(path: &str) -> &str {
    &path[..path.rfind(['/', '\\']).map_or(0, |slash| slash + 1)]
}
