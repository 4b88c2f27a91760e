//! `manifest.json`, which names the other files of a built folder.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::files::join;
use super::{Error, Host, output};
use crate::core::Value;
use crate::core::reports::ReportSettings;
use crate::import::limits::MANIFEST_BYTES;

pub const MANIFEST: &str = "manifest.json";

/// The index of a built folder, which a page fetches first.
#[derive(Serialize, Deserialize)]
pub struct Manifest {
    /// The version that wrote the folder.
    pub hushrec: String,
    pub format: u8,
    /// The whole model, or the common file of a sharded one.
    pub model: String,
    /// The number of shards. Their names follow from the model's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shards: Option<u16>,
    /// Beside shards, the model as one file, for the queries that they cannot answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub whole: Option<String>,
    /// The relative path from the folder to the site's root, by which a page finds where the site is served.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub site: Option<String>,
    /// `full` where pages must load the full engine. It is left out for the small one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub engine: Option<String>,
    /// How devices report. It is left out if they do not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reports: Option<ReportSettings>,
    #[serde(flatten)]
    pub defaults: Defaults,
    /// The other files of the build, so that the next one knows which are its to remove.
    pub runtime: Vec<String>,
}

/// What holds for every list. It stands in the manifest, which is never cached, so a change shows at once.
#[derive(Default, Serialize, Deserialize)]
pub struct Defaults {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub query: Option<serde_json::Value>,
    /// `hushrec deny` writes it, and a new build keeps it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub deny: Vec<String>,
    /// The items that were denied at the build, whose titles and attributes the model lacks.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub withheld: Vec<String>,
    /// The published columns that are empty in every row, which a filter may name all the same.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub blank: Vec<String>,
    /// The parameters of a query that tell items apart. A page takes these for part of its address, and no other.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parameters: Vec<String>,
}

impl Defaults {
    /// The fields that a query at the time `now` gets. Denied items stay out even without the options.
    pub fn query_fields(&self, now: f64, with_options: bool) -> Value {
        self.query_json(now, with_options).into()
    }

    pub(super) fn query_json(&self, now: f64, with_options: bool) -> serde_json::Value {
        let options = self.query.as_ref().filter(|_| with_options);
        let hidden = [&self.deny[..], &self.withheld].concat();
        serde_json::json!({ "time": now, "defaults": options, "hidden": hidden, "blank": self.blank })
    }
}

impl Manifest {
    /// The manifest of the build that a new one would replace.
    pub(super) fn previous(host: &dyn Host, dir: &str) -> Result<Option<Self>, Error> {
        let path = join(dir, MANIFEST);
        // Sites have a manifest.json of their own, for installing them as an app.
        let parse =
            |bytes: Vec<u8>| serde_json::from_slice(&bytes).map_err(|_| Error::ForeignManifest(path.clone()));
        output::existing(host, &path, MANIFEST_BYTES)?.map(parse).transpose()
    }

    pub(super) fn to_json(&self) -> Result<Vec<u8>, Error> {
        serde_json::to_vec(self).map_err(|error| Error::Write { path: MANIFEST.into(), source: error.into() })
    }

    pub fn shard_paths(&self) -> impl Iterator<Item = String> {
        let stem = self.model.trim_end_matches(".bin");
        (0..self.shards.unwrap_or(0)).map(move |shard| format!("{stem}-{shard}.bin"))
    }

    pub fn files(&self) -> HashSet<String> {
        let named = self.runtime.iter().chain([&self.model]).chain(&self.whole);
        named.cloned().chain(self.shard_paths()).collect()
    }
}

/// Whether `path` is directly in one of the two folders of content-hashed files, and has such a name.
pub fn is_hashed(path: &str) -> bool {
    let name = path.strip_prefix("model/").or_else(|| path.strip_prefix("runtime/")).unwrap_or("");
    let is_hash = |part: &str| part.len() >= 12 && part.bytes().all(|byte| byte.is_ascii_hexdigit());
    name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte))
        && name.split(['-', '.']).any(is_hash)
}
