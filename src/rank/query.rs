use super::Filter;
use crate::data::{Event, ReadDate};
use crate::model::Relation;
use crate::value::{InputError, Value};

/// Whether an item of the history may be recommended again.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Seen {
    Exclude,
    Include,
}

impl Seen {
    pub fn from_value(value: &Value) -> Result<Self, InputError> {
        match value.text("seen") {
            Ok("include") => Ok(Self::Include),
            Ok("exclude") => Ok(Self::Exclude),
            _ => Err(InputError::expected("seen", r#""include" or "exclude""#)),
        }
    }
}

/// A question to a model. It names events and never a user, so a new visitor is the normal case.
#[derive(Debug, Clone)]
pub struct Query<'a> {
    /// The item in view. It leads the history and is never a result.
    pub item: Option<&'a str>,
    /// Oldest first.
    pub history: Vec<Event<'a>>,
    pub count: usize,
    pub seen: Seen,
    pub allow: Option<Vec<&'a str>>,
    pub deny: Vec<&'a str>,
    pub filter: Option<Filter<'a>>,
    /// The language of the results, or `any`. Unset, it is that of the item in view or last opened.
    pub lang: Option<&'a str>,
    /// The layers that lead, where a model has any. The others only order what those leave open.
    pub relation: Option<Relation>,
    /// Replaces each layer's own decay for a step of the history.
    pub decay: Option<f32>,
    /// The days after which an event counts half, measured back from the newest one.
    pub half_life: f32,
    /// The most reasons to give for a result.
    pub reasons: usize,
}

impl Default for Query<'_> {
    fn default() -> Self {
        Self {
            item: None,
            history: Vec::new(),
            count: 10,
            seen: Seen::Exclude,
            allow: None,
            deny: Vec::new(),
            filter: None,
            lang: None,
            relation: None,
            decay: None,
            half_life: 90.0,
            reasons: 3,
        }
    }
}

/// It bounds a query's time and memory.
const MAX_HISTORY: usize = 200_000;
const FIELDS: &str =
    "item, history, count, seen, allow, deny, filter, lang, relation, decay, halfLife or reasons";

impl<'a> Query<'a> {
    /// What the history states about the visitor.
    pub(super) fn stated(&self) -> Vec<&'a str> {
        self.history.iter().filter(|event| event.is_trait()).map(|event| event.item).collect()
    }

    /// This query, with the fields that `value` sets replaced.
    pub fn with(mut self, value: &'a Value, read_date: ReadDate) -> Result<Self, InputError> {
        for (name, value) in value.fields("query")? {
            let ids = || value.list(name)?.iter().map(|id| id.text(name)).collect::<Result<Vec<_>, _>>();
            match name.as_str() {
                "item" => self.item = Some(value.text(name)?),
                "history" if value.list(name)?.len() > MAX_HISTORY => {
                    return Err(InputError::expected(name, "at most 200,000 events; pass the newest"));
                }
                "history" => {
                    let events = value.list(name)?.iter().map(|event| Event::from_value(event, read_date));
                    self.history = events.collect::<Result<_, _>>()?;
                }
                "count" => self.count = value.count(name)?,
                "seen" => self.seen = Seen::from_value(value)?,
                "allow" => self.allow = Some(ids()?),
                "deny" => self.deny = ids()?,
                "filter" => self.filter = Some(Filter::from_value(value)?),
                "lang" => self.lang = Some(value.text(name)?),
                "relation" => self.relation = Some(relation(value)?),
                "decay" => {
                    let decay =
                        value.number_where(name, "a number from 0 to 1", |n| (0.0..=1.0).contains(&n))?;
                    self.decay = Some(decay as f32);
                }
                "halfLife" => {
                    self.half_life = value.number_where(name, "days, above 0", |n| n as f32 > 0.0)? as f32
                }
                "reasons" => self.reasons = value.count(name)?,
                _ => return Err(InputError::unknown(name, FIELDS)),
            }
        }
        Ok(self)
    }
}

fn relation(value: &Value) -> Result<Relation, InputError> {
    match value.text("relation") {
        Ok("next") => Ok(Relation::Next),
        Ok("together") => Ok(Relation::Together),
        Ok("content") => Ok(Relation::Content),
        _ => Err(InputError::expected("relation", r#""next", "together" or "content""#)),
    }
}
