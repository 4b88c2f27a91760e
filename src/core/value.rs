//! The JSON-like input that callers pass, whether as a JavaScript object or as a line of JSON.
//!
//! Queries are read from this tree and not by derived code. That gives one reader for both sources,
//! refuses misspelt keys in both, and keeps the page's wasm small.

#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    Null,
    Flag(bool),
    Number(f64),
    Text(String),
    List(Vec<Value>),
    /// Fields that are null or undefined are left out.
    Map(Vec<(String, Value)>),
}

/// A caller's value that is not what its field takes.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum InputError {
    #[error("`{field}` must be {expected}")]
    Expected { field: String, expected: &'static str },
    #[error("`{field}` is not known here; use {known}")]
    UnknownField { field: String, known: &'static str },
    #[error("no item has the attribute `{name}`; {}a catalogue's column is published with --attribute", or_else(.nearest))]
    NoAttribute { name: String, nearest: String },
    #[error("no item has the id `{id}`; did you mean `{nearest}`?")]
    MisspeltId { id: String, nearest: String },
    #[error("`{0}` is not known to the small engine; use the full one")]
    NeedsFullEngine(String),
}

fn or_else(nearest: &str) -> String {
    if nearest.is_empty() { String::new() } else { ["did you mean `", nearest, "`? If not, "].concat() }
}

impl InputError {
    pub(crate) fn expected(field: &str, expected: &'static str) -> Self {
        Self::Expected { field: field.into(), expected }
    }

    pub(crate) fn unknown(field: &str, known: &'static str) -> Self {
        Self::UnknownField { field: field.into(), known }
    }
}

impl Value {
    pub fn text(&self, field: &str) -> Result<&str, InputError> {
        match self {
            Self::Text(text) => Ok(text),
            _ => Err(InputError::expected(field, "a string")),
        }
    }

    pub fn flag(&self, field: &str) -> Result<bool, InputError> {
        if let Self::Flag(flag) = self {
            Ok(*flag)
        } else {
            Err(InputError::expected(field, "true or false"))
        }
    }

    pub fn list(&self, field: &str) -> Result<&[Value], InputError> {
        match self {
            Self::List(values) => Ok(values),
            _ => Err(InputError::expected(field, "a list")),
        }
    }

    pub fn fields(&self, field: &str) -> Result<&[(String, Value)], InputError> {
        match self {
            Self::Map(fields) => Ok(fields),
            _ => Err(InputError::expected(field, "an object")),
        }
    }

    pub fn number(&self, field: &str) -> Result<f64, InputError> {
        self.number_where(field, "a finite number", f64::is_finite)
    }

    pub fn number_where(
        &self,
        field: &str,
        expected: &'static str,
        valid: fn(f64) -> bool,
    ) -> Result<f64, InputError> {
        match *self {
            Self::Number(number) if valid(number) => Ok(number),
            _ => Err(InputError::expected(field, expected)),
        }
    }

    /// A number from 0 to 1.
    pub fn share(&self, field: &str) -> Result<f32, InputError> {
        Ok(self.number_where(field, "a number from 0 to 1", |n| (0.0..=1.0).contains(&n))? as f32)
    }

    /// The members of a list, or else this value alone.
    pub fn members(&self) -> &[Value] {
        if let Self::List(members) = self { members } else { std::slice::from_ref(self) }
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        let Self::Map(fields) = self else { return None };
        fields.iter().find(|field| field.0 == name).map(|field| &field.1)
    }

    /// The option that this string names. `expected` lists them.
    pub fn choice<T: Copy>(
        &self,
        field: &str,
        options: &[(&str, T)],
        expected: &'static str,
    ) -> Result<T, InputError> {
        let named = options.iter().find(|option| self.text(field) == Ok(option.0));
        named.map(|option| option.1).ok_or_else(|| InputError::expected(field, expected))
    }

    pub fn count(&self, field: &str) -> Result<usize, InputError> {
        Ok(self.number_where(field, "a whole number, 0 or more", |n| n >= 0.0 && n == n.trunc())? as usize)
    }
}

/// Short enough for a label: JSON without its quotes and outer braces.
impl std::fmt::Display for Value {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let inner =
            |value: &Self| if let Self::Map(_) = value { format!("{{{value}}}") } else { value.to_string() };
        match self {
            Self::Null => write!(out, "null"),
            Self::Flag(flag) => write!(out, "{flag}"),
            Self::Number(number) => write!(out, "{number}"),
            Self::Text(text) => write!(out, "{text}"),
            Self::List(members) => {
                write!(out, "[{}]", members.iter().map(inner).collect::<Vec<_>>().join(", "))
            }
            Self::Map(fields) => {
                let fields = fields.iter().map(|(name, value)| format!("{name} {}", inner(value)));
                write!(out, "{}", fields.collect::<Vec<_>>().join(", "))
            }
        }
    }
}

#[cfg(feature = "build")]
impl From<serde_json::Value> for Value {
    fn from(json: serde_json::Value) -> Self {
        use serde_json::Value as Json;
        match json {
            Json::Null => Self::Null,
            Json::Bool(flag) => Self::Flag(flag),
            Json::Number(number) => number.as_f64().map_or(Self::Null, Self::Number),
            Json::String(text) => Self::Text(text),
            Json::Array(members) => Self::List(members.into_iter().map(Self::from).collect()),
            Json::Object(fields) => {
                let given = fields.into_iter().filter(|(_, value)| !value.is_null());
                Self::Map(given.map(|(name, value)| (name, value.into())).collect())
            }
        }
    }
}
