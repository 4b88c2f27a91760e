//! `hushrec.toml`.

use std::io::ErrorKind;

use serde_json::Value as Json;
use toml::{Table, Value};

use super::options::known_key;
use super::{Config, ConfigError, Options};
use crate::build::{Error, Host, files};
use crate::import::limits::CONFIG_BYTES;
use crate::import::{Limit, Problem};

pub const DEFAULT_FILE: &str = "hushrec.toml";
/// These are relative to the file, not to the working directory.
const PATHS: [&str; 7] = ["site", "events", "counts", "items", "out", "related", "noisy-counts"];
/// The keys that take a table.
const TABLES: [&str; 8] = ["element", "set", "weight", "column", "item-column", "hybrid", "query", "lists"];
/// These keys are also options of a query, and so may stand under `[query]`.
const ALSO_IN_QUERY: [&str; 2] = ["context", "seed"];
/// These are also attributes of `<hush-rec>`, and so may stand under `[element]`.
const ALSO_IN_ELEMENT: [&str; 4] = ["layout", "query", "site", "engine"];

/// The file that a configuration was read from.
#[derive(Debug, Clone)]
pub struct ConfigFile {
    pub path: String,
    /// The keys whose values came from it, so that an error about one of them can name the file.
    pub keys: Vec<&'static str>,
}

impl Config {
    /// Reads the file at `path`, or else `hushrec.toml` in the working directory if there is one.
    ///
    /// `overrides` act as the command's flags do. They replace the file's values, but add to `exclude`,
    /// `attribute`, `element`, `query`, `lists`, `set`, `weight`, `column` and `item-column`. An `algorithm` or a
    /// `hybrid` among them replaces both of those keys, and drops the file's `set`.
    pub fn load(host: &dyn Host, path: Option<&str>, overrides: Options) -> Result<Self, Error> {
        Self::load_between(host, Options::default(), path, overrides)
    }

    /// Reads the object that a plugin passes. It has the keys of `hushrec.toml`, which override the file. Its `config`
    /// names the file, or is `false` for none. Its `defaults` count where nothing else sets a key.
    pub fn of_plugin(host: &dyn Host, mut object: Json) -> Result<Self, Error> {
        let mut take = |key| {
            object.as_object_mut().and_then(|fields| fields.remove(key)).filter(|value| !value.is_null())
        };
        let (file, defaults) = (take("config"), take("defaults").map(Options::from_json).transpose()?);
        let (defaults, overrides) = (defaults.unwrap_or_default(), Options::from_json(object)?);
        match file.unwrap_or_default() {
            Json::Bool(false) => Ok(defaults.overridden_by(overrides).into_config()?),
            file => Self::load_between(host, defaults, file.as_str(), overrides),
        }
    }

    fn load_between(
        host: &dyn Host,
        defaults: Options,
        path: Option<&str>,
        overrides: Options,
    ) -> Result<Self, Error> {
        let file = path.unwrap_or(DEFAULT_FILE);
        let in_file = |source| Error::ConfigFile { file: file.into(), source };
        let bytes = match files::read_within(host, file, CONFIG_BYTES) {
            Err(error) if path.is_none() && error.kind() == ErrorKind::NotFound => {
                return Ok(defaults.overridden_by(overrides).into_config()?);
            }
            read => read.map_err(|error| in_file(ConfigError::Unreadable(error.to_string())))?,
        };
        let mut options = Options::from_toml(&decode_settings(file, &bytes)?).map_err(in_file)?;
        for (_, value) in options.0.iter_mut().filter(|(key, _)| PATHS.contains(key)) {
            resolve_paths(value, files::folder_of(file));
        }
        options.remove_replaced(&overrides);
        let file = ConfigFile { path: file.into(), keys: options.0.keys().copied().collect() };
        let options = defaults.overridden_by(options).overridden_by(overrides);
        Ok(Self { file: Some(file), ..options.into_config()? })
    }
}

/// The text of a file of settings.
pub fn decode_settings(file: &str, bytes: &[u8]) -> Result<String, Error> {
    Limit::Config.check(bytes.len(), CONFIG_BYTES).map_err(|limit| Problem::from(limit).at(file, None))?;
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text.into()),
        _ => Err(Error::ConfigFile { file: file.into(), source: ConfigError::NotUtf8 }),
    }
}

impl Options {
    /// Reads the text of a `hushrec.toml`. Its paths stay as they are written.
    pub fn from_toml(text: &str) -> Result<Self, ConfigError> {
        let table = text.parse::<Table>().map_err(|error| ConfigError::Syntax(error.to_string()))?;
        for (name, value) in &table {
            if let (Some(key), Value::Table(fields)) = (known_key(name), value) {
                check_table(key, name, fields)?;
            }
        }
        Self::from_json(to_json(Value::Table(table)))
    }
}

/// In TOML, every line after `[name]` belongs to that table, so a key that is appended to the file ends up there.
fn check_table(key: &str, name: &str, fields: &Table) -> Result<(), ConfigError> {
    let belongs = |inner: &str| {
        key == "hybrid"
            // An item may have the name of a key.
            || key == "lists" && fields.values().all(Value::is_table)
            || key == "element" && ALSO_IN_ELEMENT.contains(&inner)
            || key == "query" && ALSO_IN_QUERY.contains(&inner)
    };
    match fields
        .keys()
        .filter_map(|inner| Some((inner, known_key(inner)?)))
        .find(|(_, known)| !belongs(known))
    {
        Some((inner, _)) => Err(ConfigError::UnderTable { key: inner.clone(), table: name.into() }),
        None if TABLES.contains(&key) => Ok(()),
        None => Err(ConfigError::NoTable(name.into())),
    }
}

fn resolve_paths(value: &mut Json, folder: &str) {
    match value {
        Json::Array(paths) => paths.iter_mut().for_each(|path| resolve_paths(path, folder)),
        Json::Number(name) => *value = format!("{folder}{name}").into(),
        Json::String(path) if path != "-" && !path.starts_with('/') && !path.contains(':') => {
            path.insert_str(0, folder);
        }
        _ => {}
    }
}

fn to_json(value: Value) -> Json {
    match value {
        Value::String(text) => text.into(),
        Value::Integer(number) => number.into(),
        // JSON has no infinity or NaN, and null would leave the key unset without a word.
        Value::Float(number) if number.is_nan() => "nan".into(),
        Value::Float(number) => number.clamp(f64::MIN, f64::MAX).into(),
        Value::Boolean(flag) => flag.into(),
        Value::Datetime(date) => date.to_string().into(),
        Value::Array(members) => members.into_iter().map(to_json).collect(),
        Value::Table(fields) => fields.into_iter().map(|(name, value)| (name, to_json(value))).collect(),
    }
}
