//! The folder that `build` writes and the other commands read.

use std::collections::HashSet;
use std::io::{self, ErrorKind, Read};

use crc::{CRC_64_XZ, Crc};
use serde::{Deserialize, Serialize};

use super::files::{self, join};
use super::published::Published;
use super::shards::{File, Joined, Shards, within};
use super::{CliError, Host};
use crate::import::limits::MANIFEST_BYTES;
use crate::model::{Model, version_of};
use crate::value::Value;

pub const DEFAULT_FOLDER: &str = "hushrec";
const MANIFEST: &str = "manifest.json";
/// Ends the name of a file that is not yet in place.
const DRAFT: &str = ".hushrec-draft";
const ENTRY: &str = "hushrec.js";
/// The package's entry script for a sharded folder. It does not start to fetch the default engine.
const SHARDED_ENTRY: &str = "hushrec-sharded.js";
const NAME_HASH: Crc<u64> = Crc::<u64>::new(&CRC_64_XZ);

#[derive(Serialize, Deserialize)]
struct Manifest {
    /// The version that wrote the folder.
    hushrec: String,
    format: u8,
    /// The whole model, or the common file of a sharded one.
    model: String,
    /// How many there are. Their names follow from the model's.
    #[serde(skip_serializing_if = "Option::is_none")]
    shards: Option<u16>,
    /// The way from here to the root of the crawled site, by which a page finds where that is served.
    #[serde(skip_serializing_if = "Option::is_none")]
    site: Option<String>,
    #[serde(flatten)]
    defaults: Defaults,
    /// The other files of the build, so that the next one knows which are its to remove.
    runtime: Vec<String>,
}

/// What holds for every list. It stands in the manifest, which is never cached, so a change shows at once.
#[derive(Default, Serialize, Deserialize)]
pub struct Defaults {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub query: Option<serde_json::Value>,
    /// `hushrec deny` writes it, and a new build keeps it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub deny: Vec<String>,
    /// The model or the options need the stages, so a page need not try a smaller engine first.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stages: bool,
}

impl Defaults {
    /// As a query's fields, for one that is asked at `now`.
    pub fn at(&self, now: f64, with_options: bool) -> Value {
        let options = self.query.as_ref().filter(|_| with_options);
        serde_json::json!({ "time": now, "defaults": options, "deny": self.deny }).into()
    }
}

impl Manifest {
    fn files(&self) -> HashSet<String> {
        let shards = (0..self.shards.unwrap_or(0)).map(|shard| shard_path(&self.model, shard));
        self.runtime.iter().chain([&self.model]).cloned().chain(shards).collect()
    }
}

fn shard_path(model: &str, shard: u16) -> String {
    format!("{}-{shard}.bin", model.trim_end_matches(".bin"))
}

/// Writes a model and the runtime. Each file appears whole, and the manifest, which points at the
/// model, comes last: whenever this stops, the folder holds a working build.
pub fn publish(
    host: &dyn Host,
    dir: &str,
    model: &[u8],
    shards: &[Vec<u8>],
    site: Option<String>,
    defaults: Defaults,
) -> Result<(), CliError> {
    let previous = previous_manifest(host, dir)?.as_ref().map(Manifest::files).unwrap_or_default();
    let mut files =
        host.package_files("site/").map_err(|source| CliError::Write { path: dir.into(), source })?;
    let sharded_entry = files.extract_if(.., |(path, _)| path == SHARDED_ENTRY).next();
    if let Some((_, script)) = sharded_entry.filter(|_| !shards.is_empty()) {
        files.retain(|(path, _)| path != ENTRY);
        files.push((ENTRY.into(), script));
    }
    // The entry script has a fixed name and points at the others, so it follows them.
    files.sort_by_key(|(path, _)| (!path.contains('/'), path.clone()));
    // One hash names all of the model's files, since a manifest has no room for a name for each.
    let mut hash = NAME_HASH.digest();
    [model].into_iter().chain(shards.iter().map(Vec::as_slice)).for_each(|bytes| hash.update(bytes));
    let manifest = Manifest {
        hushrec: env!("CARGO_PKG_VERSION").into(),
        format: version_of(model),
        model: format!("model/{:016x}.bin", hash.finalize()),
        shards: u16::try_from(shards.len()).ok().filter(|&shards| shards > 0),
        site,
        defaults,
        runtime: files.iter().map(|(path, _)| path.clone()).collect(),
    };
    let json = serde_json::to_vec(&manifest).map_err(|error| CliError::Output(error.into()))?;

    let shards = (0..).zip(shards).map(|(shard, bytes)| (shard_path(&manifest.model, shard), &bytes[..]));
    let runtime = files.iter().map(|(path, bytes)| (path.clone(), &bytes[..]));
    let mut changed = Vec::new();
    for (name, bytes) in shards.chain([(manifest.model.clone(), model)]).chain(runtime) {
        let path = join(dir, &name);
        match existing(host, &path, bytes.len())? {
            Some(found) if found == bytes => {}
            Some(_) if !previous.contains(&name) => {
                return Err(CliError::ForeignFile(path));
            }
            _ => changed.push((path, bytes)),
        }
    }
    changed.push((join(dir, MANIFEST), &json));
    put(host, &changed)?;

    for path in previous.difference(&manifest.files()).filter(|path| is_hashed(path)) {
        // The new build works with or without it.
        let _ = host.remove(&join(dir, path));
    }
    for folder in ["", "model", "runtime"] {
        remove_drafts(host, &join(dir, folder), "");
    }
    Ok(())
}

/// Those of a built folder, or none if there is no build.
pub fn defaults(host: &dyn Host, dir: &str) -> Result<Defaults, CliError> {
    Ok(previous_manifest(host, dir)?.map(|manifest| manifest.defaults).unwrap_or_default())
}

/// Rewrites the manifest alone.
pub fn set_defaults(host: &dyn Host, dir: &str, defaults: Defaults) -> Result<(), CliError> {
    let path = join(dir, MANIFEST);
    let manifest = previous_manifest(host, dir)?
        .ok_or_else(|| CliError::NoModel { path: path.clone(), cause: "it is missing".into() })?;
    let json = serde_json::to_vec(&Manifest { defaults, ..manifest })
        .map_err(|error| CliError::Output(error.into()))?;
    put(host, &[(path, &json)])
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
    let inner = join(dir, DEFAULT_FOLDER);
    let is_built = |dir: &str| matches!(previous_manifest(host, dir), Ok(Some(_)));
    if !is_built(dir) && is_built(&inner) { inner } else { dir.into() }
}

/// The model of a built folder. Shards are joined into one.
pub fn load(host: &dyn Host, dir: &str) -> Result<Joined, CliError> {
    match open(host, dir)? {
        (Published::Sharded(shards), _) => shards.joined(),
        (Published::Single(model), file) => {
            Ok(Joined { model: *model, bytes: file.len(), shards: 0, page_bytes: file.len() })
        }
    }
}

/// The same, as the bytes of one file.
pub fn one_file(host: &dyn Host, dir: &str) -> Result<Vec<u8>, CliError> {
    match open(host, dir)? {
        (Published::Sharded(shards), _) => Ok(shards.joined()?.model.to_bytes()),
        (Published::Single(_), file) => Ok(file),
    }
}

/// What a built folder publishes, and the bytes of the file that its manifest names.
pub fn open<'a>(host: &'a dyn Host, dir: &str) -> Result<(Published<'a>, Vec<u8>), CliError> {
    let no_model = |path: &str, cause: String| CliError::NoModel { path: path.into(), cause };
    let folder = dir.to_owned();
    let read = move |name: &str| -> Result<File, CliError> {
        let path = join(&folder, name);
        let bytes = host.read(&path).map_err(|error| no_model(&path, format!("cannot be read: {error}")))?;
        Ok((path, bytes.into()))
    };
    let (path, json) = read(MANIFEST)?;
    let manifest =
        serde_json::from_slice(&json).ok().filter(|manifest: &Manifest| is_hashed(&manifest.model));
    let Manifest { model, shards, .. } =
        manifest.ok_or_else(|| no_model(&path, "not a hushrec manifest".into()))?;
    let file = read(&model)?;
    let published = if shards.is_some() {
        let fetch = Box::new(move |shard| read(&shard_path(&model, shard)));
        Published::Sharded(Box::new(Shards::new(file.clone(), fetch)?))
    } else {
        Published::Single(Box::new(within(&file.0, Model::from_bytes(&file.1))?))
    };
    Ok((published, file.1.into_owned()))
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
