//! Keys and values as one source gave them, and how a later source overrides an earlier one.

use std::collections::BTreeMap;

use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::{Value as Json, json};

use super::{Config, ConfigError};
use crate::core::spelling::nearest;

/// A later source adds to these keys. It replaces any other.
const ADDITIVE: [&str; 9] =
    ["exclude", "attribute", "element", "query", "lists", "set", "weight", "column", "item-column"];

/// The keys of a [`Config`] that one source has set. Each value has passed its key's own checks.
///
/// ```
/// use hushrec::build::Options;
/// use serde_json::json;
///
/// let config = Options::from_json(json!({ "events": "access.log", "min-visitors": 5 }))?.into_config()?;
/// assert_eq!((config.events, config.min_visitors), (vec!["access.log".to_owned()], 5));
///
/// let error = Options::from_json(json!({ "minVisitors": 5 })).unwrap_err();
/// assert_eq!(error.to_string(), "unknown key `minVisitors`; did you mean `min-visitors`?");
/// # Ok::<(), hushrec::build::ConfigError>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Options(pub(super) BTreeMap<&'static str, Json>);

impl Options {
    /// Reads an object whose keys are those of `hushrec.toml`. A key whose value is null counts as not set.
    pub fn from_json(object: Json) -> Result<Self, ConfigError> {
        let Json::Object(fields) = object else {
            return Err(ConfigError::Syntax("the options must be an object".into()));
        };
        let mut options = Self::default();
        for (name, value) in fields {
            let key = known_key(&name).ok_or_else(|| {
                let nearest = nearest(&name, Config::keys().iter().copied()).unwrap_or_default();
                ConfigError::UnknownKey { key: name, nearest }
            })?;
            if value.is_null() {
                continue;
            }
            // Reading the key alone tells which one a message is about.
            let alone = Config::deserialize(json!({ key: value }));
            alone.map_err(|advice| ConfigError::invalid(key, as_written(&value), advice))?.check_values()?;
            if options.0.insert(key, value).is_some() {
                return Err(ConfigError::RepeatedKey(key));
            }
        }
        Ok(options)
    }

    /// The configuration with these keys set, and the defaults for the others.
    pub fn into_config(self) -> Result<Config, ConfigError> {
        let object: Json = self.0.into_iter().collect();
        Config::deserialize(object).map_err(|error| ConfigError::Syntax(error.to_string()))
    }

    /// Each key with its value as it was given.
    pub fn into_values(self) -> impl Iterator<Item = (&'static str, Json)> {
        self.0.into_iter()
    }

    /// These values, changed and added to by those of `later`.
    pub(super) fn overridden_by(mut self, later: Self) -> Self {
        self.remove_replaced(&later);
        self.append(later);
        self
    }

    /// Drops the values that `later` replaces.
    pub(super) fn remove_replaced(&mut self, later: &Self) {
        // Settings belong to the algorithm that they were written for.
        let has_own_model = later.0.contains_key("algorithm") || later.0.contains_key("hybrid");
        self.0.retain(|key, _| {
            let is_replaced = later.0.contains_key(key) && !ADDITIVE.contains(key);
            let is_for_other_model = has_own_model && matches!(*key, "algorithm" | "hybrid" | "set");
            !is_replaced && !is_for_other_model
        });
    }

    /// Adds the values of `later` after any that a key has already.
    fn append(&mut self, later: Self) {
        let members = |value| if let Json::Array(members) = value { members } else { vec![value] };
        for (key, value) in later.0 {
            let value = match self.0.remove(key) {
                Some(earlier) => [earlier, value].into_iter().flat_map(members).collect(),
                None => value,
            };
            self.0.insert(key, value);
        }
    }
}

/// The key that a name spells, with `-` or with `_`.
pub(super) fn known_key(name: &str) -> Option<&'static str> {
    let name = name.replace('_', "-");
    Config::keys().iter().copied().find(|key| *key == name)
}

/// A value as a message quotes it.
fn as_written(value: &Json) -> String {
    match value {
        Json::String(text) => text.clone(),
        Json::Array(members) => members.iter().map(as_written).collect::<Vec<_>>().join(", "),
        _ => value.to_string(),
    }
}

impl Config {
    /// The keys of `hushrec.toml`. They come from the derived reader, so no list can fall behind the fields.
    pub fn keys() -> &'static [&'static str] {
        let mut keys: &[&str] = &[];
        // It always fails, once it has seen the names.
        let _ = Self::deserialize(FieldNames(&mut keys));
        keys
    }
}

/// A deserialiser that only notes the field names which a struct asks for.
struct FieldNames<'a>(&'a mut &'static [&'static str]);

impl<'de> Deserializer<'de> for FieldNames<'_> {
    type Error = de::value::Error;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Self::Error> {
        Err(de::Error::custom("there is no value"))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Self::Error> {
        *self.0 = fields;
        self.deserialize_any(visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}
