//! The folder that `build` writes and the other commands read.

use std::io::ErrorKind;

use crc::{CRC_64_XZ, Crc};
use serde::{Deserialize, Serialize};

use super::files::join;
use super::{CliError, Host};
use crate::model::{FORMAT_VERSION, Model};

const MANIFEST: &str = "manifest.json";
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

/// Writes a model and the runtime. Each file appears whole, and the manifest, which points at the
/// model, comes last: whenever this stops, the folder holds a working build.
pub fn publish(host: &dyn Host, dir: &str, model: &[u8], site: Option<String>) -> Result<(), CliError> {
    let previous = previous_manifest(host, dir)?;
    let mut files = host.runtime_files().map_err(|source| CliError::Write { path: dir.into(), source })?;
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

    replace(host, &join(dir, &manifest.model), model)?;
    for (path, bytes) in &files {
        replace(host, &join(dir, path), bytes)?;
    }
    replace(host, &join(dir, MANIFEST), &json)?;

    let outdated =
        previous.into_iter().flat_map(|previous| previous.runtime.into_iter().chain([previous.model]));
    for path in
        outdated.filter(|path| is_hashed(path) && *path != manifest.model && !manifest.runtime.contains(path))
    {
        // The new build works with or without it.
        let _ = host.remove(&join(dir, &path));
    }
    Ok(())
}

/// The model of a built folder, and its size in bytes.
pub fn load(host: &dyn Host, dir: &str) -> Result<(Model, usize), CliError> {
    let no_model = |path: &str, cause: String| CliError::NoModel { path: path.into(), cause };
    let read =
        |path: &str| host.read(path).map_err(|error| no_model(path, format!("cannot be read: {error}")));
    let path = join(dir, MANIFEST);
    let manifest =
        serde_json::from_slice(&read(&path)?).ok().filter(|manifest: &Manifest| is_hashed(&manifest.model));
    let path = join(dir, &manifest.ok_or_else(|| no_model(&path, "not a hushrec manifest".into()))?.model);
    let bytes = read(&path)?;
    Ok((Model::from_bytes(&bytes).map_err(|source| CliError::Model { path, source })?, bytes.len()))
}

fn previous_manifest(host: &dyn Host, dir: &str) -> Result<Option<Manifest>, CliError> {
    let path = join(dir, MANIFEST);
    match host.read(&path) {
        // Sites have a manifest.json of their own, for installing them as an app.
        Ok(bytes) => serde_json::from_slice(&bytes).map(Some).map_err(|_| CliError::ForeignManifest(path)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(source) => Err(CliError::Write { path, source }),
    }
}

/// Whether `path` is a file directly in one of the two folders of content-hashed files.
fn is_hashed(path: &str) -> bool {
    let name = path.strip_prefix("model/").or_else(|| path.strip_prefix("runtime/"));
    name.is_some_and(|name| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte)))
}

/// Writes a file so that it is either whole or as it was.
pub fn replace(host: &dyn Host, path: &str, bytes: &[u8]) -> Result<(), CliError> {
    // The name is random so that two builds at once do not write into one file.
    let draft = format!("{path}.{:08x}.tmp", getrandom::u32().unwrap_or(0));
    host.write(&draft, bytes).and_then(|()| host.rename(&draft, path)).map_err(|source| {
        let _ = host.remove(&draft);
        CliError::Write { path: path.into(), source }
    })
}
