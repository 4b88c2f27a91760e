//! The options that a build gives every list: those of `--query` and of `[query]`.

use serde_json::{Map, Value, json};

use crate::rank::Query;

/// These fields are concatenated, as they do between a page's query and the manifest's.
const LISTS: [&str; 6] = ["deny", "skip", "pin", "boost", "bury", "atMost"];

pub struct DefaultQuery {
    /// All fields but `deny`, which is kept apart since it holds even for a query with `defaults: false`.
    fields: Map<String, Value>,
    pub deny: Vec<String>,
}

impl DefaultQuery {
    /// Later queries add to the rules and filters of earlier ones, and replace their other fields.
    pub fn merged(queries: &[Value]) -> Self {
        let mut fields = Map::new();
        let given = queries.iter().filter_map(Value::as_object).flatten().filter(|field| !field.1.is_null());
        for (name, value) in given {
            let merged = match fields.remove(name) {
                Some(earlier) if name == "filter" => json!({ "and": [earlier, value] }),
                Some(earlier) if LISTS.contains(&name.as_str()) => {
                    [members(&earlier), members(value)].concat().into()
                }
                _ => value.clone(),
            };
            fields.insert(name.clone(), merged);
        }
        let deny = fields.remove("deny").unwrap_or_default();
        Self { fields, deny: members(&deny).iter().filter_map(Value::as_str).map(String::from).collect() }
    }

    pub fn needs_whole_model(&self) -> bool {
        self.fields.keys().any(|name| !Query::FIELDS_FOR_SHARDS.contains(&name.as_str()))
    }

    /// All fields as one query.
    pub fn with_deny(mut self) -> Value {
        self.fields.extend((!self.deny.is_empty()).then(|| ("deny".into(), self.deny.into())));
        self.fields.into()
    }

    pub fn query(&self) -> Option<Value> {
        (!self.fields.is_empty()).then(|| self.fields.clone().into())
    }
}

fn members(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}
