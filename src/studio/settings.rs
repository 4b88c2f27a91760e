//! Reads `hushrec.toml` for the studio's forms, and writes their changes back with the file's comments kept.

use serde_json::{Map, Value as Json};
use toml_edit::{DocumentMut, InlineTable, Item, Table, TableLike, Value};

use crate::build::config::{DEFAULT_FILE, FromOption, decode_settings};
use crate::build::{ConfigError, DefaultQuery, Error, Options};

const LISTS: [&str; 5] = ["events", "include", "exclude", "attribute", "context"];
const PAIRS: [&str; 5] = ["set", "weight", "column", "item-column", "element"];

/// The text of the file.
pub fn text_of(bytes: &[u8]) -> Result<String, Error> {
    decode_settings(DEFAULT_FILE, bytes)
}

/// The file's keys, each in one form, whichever of the allowed forms it was written in.
pub fn settings_of(text: &str) -> Result<Map<String, Json>, Error> {
    let options =
        Options::from_toml(text).map_err(|source| Error::ConfigFile { file: DEFAULT_FILE.into(), source })?;
    let config = options.clone().into_config()?;
    let normalised = |(key, value): (&str, Json)| {
        let value = match key {
            "query" => DefaultQuery::merged(&config.query).with_deny(),
            "lists" => serde_json::to_value(&config.lists).unwrap_or(value),
            "hybrid" => config.hybrid.clone().unwrap_or(value),
            _ if LISTS.contains(&key) => Vec::<String>::from_option(&value).map_or(value, Json::from),
            _ if PAIRS.contains(&key) && !value.is_object() => {
                Vec::<(String, String)>::from_option(&value).map_or(value, Json::from_iter)
            }
            _ => value,
        };
        (key.to_owned(), value)
    };
    Ok(options.into_values().map(normalised).collect())
}

/// The text, changed only where its settings differ from those `wanted`.
pub fn with_settings(text: &str, wanted: &Map<String, Json>) -> Result<String, Error> {
    Options::from_json(wanted.clone().into())?;
    let mut document: DocumentMut = text.parse().map_err(|error| ConfigError::Syntax(format!("{error}")))?;
    let old = settings_of(text)?;
    for key in old.keys().filter(|key| key.contains('-') && old.get(*key) != wanted.get(*key)) {
        document.remove(&key.replace('-', "_"));
    }
    patch(document.as_table_mut(), &old, wanted, &|key, value| item_of(value, table_depth(key)));
    Ok(document.to_string())
}

/// How many levels of a key's value get a `[header]`.
fn table_depth(key: &str) -> usize {
    if key == "lists" { 2 } else { 1 }
}

fn patch(
    table: &mut dyn TableLike,
    old: &Map<String, Json>,
    wanted: &Map<String, Json>,
    new_item: &dyn Fn(&str, &Json) -> Item,
) {
    old.keys().filter(|key| !wanted.contains_key(*key)).for_each(|key| _ = table.remove(key));
    for (key, value) in wanted.iter().filter(|&(key, value)| old.get(key) != Some(value)) {
        match (table.get_mut(key), old.get(key), value) {
            (Some(Item::Table(inner)), Some(Json::Object(old)), Json::Object(wanted)) => {
                patch(inner, old, wanted, &|_, value| item_of(value, table_depth(key) - 1));
            }
            (Some(Item::Value(known)), _, _) => {
                let comment = known.decor().clone();
                *known = value_of(value);
                *known.decor_mut() = comment;
            }
            _ => _ = table.insert(key, new_item(key, value)),
        }
    }
}

fn item_of(value: &Json, table_depth: usize) -> Item {
    let Some(fields) = value.as_object().filter(|_| table_depth > 0) else { return value_of(value).into() };
    let mut table =
        Table::from_iter(fields.iter().map(|(name, value)| (name, item_of(value, table_depth - 1))));
    table.set_implicit(true);
    table.into()
}

fn value_of(value: &Json) -> Value {
    match value {
        Json::Null => "".into(),
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => number.as_i64().map_or(number.as_f64().unwrap_or(0.0).into(), Value::from),
        Json::String(text) => text.into(),
        Json::Array(members) => members.iter().map(value_of).collect(),
        Json::Object(fields) => {
            let fields = fields.iter().filter(|(_, value)| !value.is_null());
            InlineTable::from_iter(fields.map(|(name, value)| (name, value_of(value)))).into()
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn changed(text: &str, change: impl Fn(&mut Json)) -> String {
        let mut wanted = Json::from(settings_of(text).unwrap());
        change(&mut wanted);
        let text = with_settings(text, wanted.as_object().unwrap()).unwrap();
        assert_eq!(Json::from(settings_of(&text).unwrap()), wanted, "{text}");
        text
    }

    #[test]
    fn a_change_leaves_the_other_lines_and_the_comments() {
        let text =
            "# Ours\nsite = 'public' # built\nmin_visitors = 5\n\n[query]\n# varied\ndiversity = 0.2\n";
        assert_eq!(changed(text, |_| {}), text);
        let pinned = changed(text, |all| {
            (all["site"], all["seed"], all["query"]["novelty"]) = (json!("dist"), json!(3), json!(0.5));
            all["lists"] = json!({ "/a \"b\"/": { "pin": ["/c/"] } });
        });
        assert_eq!(
            pinned,
            "# Ours\nsite = \"dist\" # built\nmin_visitors = 5\nseed = 3\n\n[query]\n# varied\ndiversity = 0.2\n\
             novelty = 0.5\n\n[lists.'/a \"b\"/']\npin = [\"/c/\"]\n"
        );
        assert!(
            changed(&pinned, |all| all["lists"]["/d/"] = json!({ "hide": ["/c/"] }))
                .ends_with("[lists.\"/d/\"]\nhide = [\"/c/\"]\n")
        );
        assert!(!changed(text, |all| all["min-visitors"] = json!(4)).contains("min_visitors"));
    }

    #[test]
    fn every_form_of_a_key_can_be_changed() {
        for text in [
            "set = ['a=1']\nquery = '{\"novelty\":0.1}'\nexclude = 'x'",
            "set = { a = '1' }\nexclude = ['x']\n[[query]]\nnovelty = 0.1\n",
            "set.a = '1'\r\nquery.novelty = 0.1\r\nexclude = 'x'\r\n",
        ] {
            let text = changed(text, |all| {
                (all["set"]["b"], all["query"]["deny"]) = (json!("2"), json!(["y"]));
                all["exclude"].as_array_mut().unwrap().push(json!("z"));
            });
            let expected = json!({ "set": { "a": "1", "b": "2" }, "query": { "novelty": 0.1, "deny": ["y"] }, "exclude": ["x", "z"] });
            assert_eq!(Json::from(settings_of(&text).unwrap()), expected);
        }
    }
}
