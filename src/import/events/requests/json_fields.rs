//! Picks the known fields out of a JSON object in one pass. That is faster than parsing all of a line first.

use std::borrow::Cow;
use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Value as Json;

use super::field_names::{Field, FieldNames, Name};
use super::named::Fields;
use crate::import::words::match_key;

/// Objects that are not about the client's request, though their fields have the same names.
const OTHER_OBJECTS: [&str; 8] =
    ["respheaders", "responseheaders", "tls", "upstream", "server", "host", "origin", "destination"];
/// How deep in an object fields are looked for.
const MAX_DEPTH: usize = 4;
/// What an unknown enclosing key adds to a name's rank, so that `cache.status` loses to any name of the status.
const OUTER_KEY_RANK: usize = 100;

/// `None` if the text is not JSON.
pub fn parse<'a>(names: &'a FieldNames, json: &'a str) -> Option<Fields<'a>> {
    let mut walk = Walk { names, fields: Fields::new(names), path: String::new(), starts: Vec::new() };
    let mut parser = serde_json::Deserializer::from_str(json);
    (&mut walk).deserialize(&mut parser).and_then(|()| parser.end()).ok().map(|()| walk.fields)
}

struct Walk<'a> {
    names: &'a FieldNames,
    fields: Fields<'a>,
    /// The keys that lead to the current value, end to end.
    path: String,
    /// Where each of those keys starts.
    starts: Vec<usize>,
}

impl<'a> Walk<'a> {
    /// Keeps the current value if its path, or an end of it, is a known name.
    fn offer<E>(&mut self, value: impl FnOnce() -> Cow<'a, str>) -> Result<(), E> {
        let name = self.starts.iter().enumerate().find_map(|(skipped, &start)| {
            let name = self.names.find(&self.path[start..])?;
            Some(Name { rank: name.rank + skipped * OUTER_KEY_RANK, ..name })
        });
        let is_in_place =
            |name: &Name| self.starts.len() == 1 || !matches!(name.field, Field::Item | Field::Line);
        if let Some(name) = name.filter(is_in_place) {
            self.fields.set(name, value());
        }
        Ok(())
    }
}

impl<'a> DeserializeSeed<'a> for &mut Walk<'a> {
    type Value = ();

    fn deserialize<D: Deserializer<'a>>(self, parser: D) -> Result<(), D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'a> Visitor<'a> for &mut Walk<'a> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("any value")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut members: A) -> Result<(), A::Error> {
        while let Some(key) = members.next_key::<String>()? {
            let (start, key) = (self.path.len(), match_key(&key));
            if self.starts.len() == MAX_DEPTH || OTHER_OBJECTS.contains(&key.as_str()) {
                members.next_value::<IgnoredAny>()?;
                continue;
            }
            self.starts.push(start);
            self.path.push_str(&key);
            members.next_value_seed(&mut *self)?;
            self.path.truncate(start);
            self.starts.pop();
        }
        Ok(())
    }

    /// A list holds the values of a header.
    fn visit_seq<A: SeqAccess<'a>>(self, mut members: A) -> Result<(), A::Error> {
        let mut list = String::new();
        while let Some(member) = members.next_element()? {
            match member {
                Json::String(text) if list.is_empty() => list = text,
                Json::String(text) => list.extend([", ", &text]),
                _ => {}
            }
        }
        self.offer(|| list.into())
    }

    fn visit_borrowed_str<E>(self, text: &'a str) -> Result<(), E> {
        self.offer(|| text.into())
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        self.offer(|| text.to_owned().into())
    }

    fn visit_u64<E>(self, number: u64) -> Result<(), E> {
        self.offer(|| number.to_string().into())
    }

    fn visit_i64<E>(self, number: i64) -> Result<(), E> {
        self.offer(|| number.to_string().into())
    }

    fn visit_f64<E>(self, number: f64) -> Result<(), E> {
        self.offer(|| number.to_string().into())
    }

    fn visit_bool<E>(self, is_set: bool) -> Result<(), E> {
        self.offer(|| if is_set { "true" } else { "" }.into())
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        self.offer(Cow::default)
    }
}
