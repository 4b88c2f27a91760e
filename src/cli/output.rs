//! The folder that `build` writes and the other commands read.

use std::io::{self, ErrorKind, Read};

use crc::{CRC_64_XZ, Crc};
use serde::{Deserialize, Serialize};

use super::files::{self, join};
use super::{CliError, Host};
use crate::import::limits::MANIFEST_BYTES;
use crate::model::{FORMAT_VERSION, Model};

pub const DEFAULT_FOLDER: &str = "hushrec";
const MANIFEST: &str = "manifest.json";
/// Ends the name of a file that is not yet in place.
const DRAFT: &str = ".hushrec-draft";
const NAME_HASH: Crc<u64> = Crc::<u64>::new(&CRC_64_XZ);

#[derive(Serialize, Deserialize)]
struct Manifest {
    /// The version that wrote the folder.
    hushrec: String,
    format: u8,
    model: String,
    /// The way from here to the root of the crawled site, by which a page finds where that is served.
    #[serde(skip_serializing_if = "Option::is_none")]
    site: Option<String>,
    /// The other files of the build, so that the next one knows which are its to remove.
    runtime: Vec<String>,
}

impl Manifest {
    fn files(&self) -> impl Iterator<Item = &str> {
        self.runtime.iter().chain([&self.model]).map(String::as_str)
    }

    fn lists(&self, path: &str) -> bool {
        self.files().any(|file| file == path)
    }
}

/// Writes a model and the runtime. Each file appears whole, and the manifest, which points at the
/// model, comes last: whenever this stops, the folder holds a working build.
pub fn publish(host: &dyn Host, dir: &str, model: &[u8], site: Option<String>) -> Result<(), CliError> {
    let previous = previous_manifest(host, dir)?;
    let mut files =
        host.package_files("site/").map_err(|source| CliError::Write { path: dir.into(), source })?;
    // The entry script has a fixed name and points at the others, so it follows them.
    files.sort_by_key(|(path, _)| (!path.contains('/'), path.clone()));
    let manifest = Manifest {
        hushrec: env!("CARGO_PKG_VERSION").into(),
        format: FORMAT_VERSION,
        model: format!("model/{:016x}.bin", NAME_HASH.checksum(model)),
        site,
        runtime: files.iter().map(|(path, _)| path.clone()).collect(),
    };
    let json = serde_json::to_vec(&manifest).map_err(|error| CliError::Output(error.into()))?;

    let runtime = files.iter().map(|(path, bytes)| (path.as_str(), bytes.as_slice()));
    let mut changed = Vec::new();
    for (name, bytes) in [(manifest.model.as_str(), model)].into_iter().chain(runtime) {
        let path = join(dir, name);
        match existing(host, &path, bytes.len())? {
            Some(found) if found == bytes => {}
            Some(_) if !previous.as_ref().is_some_and(|previous| previous.lists(name)) => {
                return Err(CliError::ForeignFile(path));
            }
            _ => changed.push((path, bytes)),
        }
    }
    changed.push((join(dir, MANIFEST), &json));
    put(host, &changed)?;

    let outdated = previous.iter().flat_map(Manifest::files);
    for path in outdated.filter(|path| is_hashed(path) && !manifest.lists(path)) {
        // The new build works with or without it.
        let _ = host.remove(&join(dir, path));
    }
    for folder in ["", "model", "runtime"] {
        remove_drafts(host, &join(dir, folder), "");
    }
    Ok(())
}

/// Tells from its bytes whether a file is of the kind that is about to be written.
pub type IsOwn = fn(Box<dyn Read>) -> bool;

/// A single file takes the place of no file but an empty one or one of its kind.
pub fn check_replaceable(host: &dyn Host, path: &str, is_own: IsOwn) -> Result<(), CliError> {
    if existing(host, path, 0)?.is_some_and(|start| !start.is_empty()) && !host.open(path).is_ok_and(is_own) {
        return Err(CliError::ForeignFile(path.into()));
    }
    Ok(())
}

/// Writes a single file, whole or not at all.
pub fn replace(host: &dyn Host, path: &str, bytes: &[u8], is_own: IsOwn) -> Result<(), CliError> {
    check_replaceable(host, path, is_own)?;
    put(host, &[(path.into(), bytes)])?;
    let (folder, name) = path.split_at(path.rfind(['/', '\\']).map_or(0, |slash| slash + 1));
    remove_drafts(host, folder, &format!("{name}."));
    Ok(())
}

/// The built folder that `dir` is or, as a site, holds.
pub fn locate(host: &dyn Host, dir: &str) -> String {
    let within = join(dir, DEFAULT_FOLDER);
    let is_built = |dir: &str| matches!(previous_manifest(host, dir), Ok(Some(_)));
    if !is_built(dir) && is_built(&within) { within } else { dir.into() }
}

/// The model of a built folder, and its size in bytes.
pub fn load(host: &dyn Host, dir: &str) -> Result<(Model, usize), CliError> {
    load_with_bytes(host, dir).map(|(model, bytes)| (model, bytes.len()))
}

pub fn load_with_bytes(host: &dyn Host, dir: &str) -> Result<(Model, Vec<u8>), CliError> {
    let no_model = |path: &str, cause: String| CliError::NoModel { path: path.into(), cause };
    let read =
        |path: &str| host.read(path).map_err(|error| no_model(path, format!("cannot be read: {error}")));
    let path = join(dir, MANIFEST);
    let manifest =
        serde_json::from_slice(&read(&path)?).ok().filter(|manifest: &Manifest| is_hashed(&manifest.model));
    let path = join(dir, &manifest.ok_or_else(|| no_model(&path, "not a hushrec manifest".into()))?.model);
    let bytes = read(&path)?;
    Ok((Model::from_bytes(&bytes).map_err(|source| CliError::Model { path, source })?, bytes))
}

fn previous_manifest(host: &dyn Host, dir: &str) -> Result<Option<Manifest>, CliError> {
    let path = join(dir, MANIFEST);
    // Sites have a manifest.json of their own, for installing them as an app.
    let parse =
        |bytes: Vec<u8>| serde_json::from_slice(&bytes).map_err(|_| CliError::ForeignManifest(path.clone()));
    existing(host, &path, MANIFEST_BYTES)?.map(parse).transpose()
}

/// The start of the file that writing to `path` would replace.
fn existing(host: &dyn Host, path: &str, most: usize) -> Result<Option<Vec<u8>>, CliError> {
    match files::read_within(host, path, most) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(Some).map_err(|source| CliError::Write { path: path.into(), source }),
    }
}

/// Whether `path` is directly in one of the two folders of content-hashed files, and has such a name.
fn is_hashed(path: &str) -> bool {
    let name = path.strip_prefix("model/").or_else(|| path.strip_prefix("runtime/")).unwrap_or("");
    let is_hash = |part: &str| part.len() >= 12 && part.bytes().all(|byte| byte.is_ascii_hexdigit());
    name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte))
        && name.split(['-', '.']).any(is_hash)
}

/// Writes all files as drafts before it moves any into place, in order. So a full disk changes nothing.
fn put(host: &dyn Host, files: &[(String, &[u8])]) -> Result<(), CliError> {
    // The name is random so that two builds at once do not write into one file.
    let mark = getrandom::u32().unwrap_or(0);
    let draft = |path: &str| format!("{path}.{mark:08x}{DRAFT}");
    let each = |step: &dyn Fn(&str, &[u8]) -> io::Result<()>| {
        files.iter().try_for_each(|(path, bytes)| {
            step(path, bytes).map_err(|source| CliError::Write { path: path.clone(), source })
        })
    };
    each(&|path, bytes| host.write(&draft(path), bytes))
        .and_then(|()| each(&|path, _| host.rename(&draft(path), path)))
        .inspect_err(|_| files.iter().for_each(|(path, _)| _ = host.remove(&draft(path))))
}

/// Removes what killed builds have left, which would otherwise be deployed with the site.
fn remove_drafts(host: &dyn Host, folder: &str, prefix: &str) {
    let names = host.list(&join(folder, "")).unwrap_or_default();
    for name in names.iter().filter(|name| name.starts_with(prefix) && name.ends_with(DRAFT)) {
        let _ = host.remove(&join(folder, name));
    }
}
