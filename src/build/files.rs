//! Finds and reads the owner's files.

use std::io::{self, Read};

use fast_glob::glob_match;

use super::{Error, Host};
use crate::import::Problem;

/// The files under `root`, sorted, as paths from it. Hidden folders and `node_modules` are left out.
pub fn walk(host: &dyn Host, root: &str, max_depth: usize) -> Result<Vec<String>, Error> {
    let (mut files, mut folders) = (Vec::new(), vec![String::new()]);
    while let Some(folder) = folders.pop() {
        let path = join(root, &folder);
        for name in host.list(&path).map_err(|error| Problem::from(error).at(&path, None))? {
            if !name.ends_with('/') {
                files.push(format!("{folder}{name}"));
            } else if !name.starts_with('.')
                && name != "node_modules/"
                && folder.matches('/').count() < max_depth
            {
                folders.push(format!("{folder}{name}"));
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

pub fn is_folder(host: &dyn Host, path: &str) -> bool {
    host.list(path).is_ok()
}

pub fn join(folder: &str, path: &str) -> String {
    format!("{}/{path}", if folder.is_empty() { "." } else { folder.trim_end_matches('/') })
}

/// The folder that a path lies in, with its last slash; or empty.
pub fn folder_of(path: &str) -> &str {
    &path[..path.rfind(['/', '\\']).map_or(0, |slash| slash + 1)]
}
