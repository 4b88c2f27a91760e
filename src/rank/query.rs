//! The one type of query, and its reader.

use std::sync::Arc;

use super::{Filter, Options, Wanted};
use crate::core::{Conditions, Context, Event, FULL_ENGINE, InputError, ReadDate, Value, read_time};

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

/// A history that only rules items out, as the query's own does, and is not scored.
#[derive(Debug, Clone)]
pub struct Exclusion<'a> {
    pub history: Vec<Event<'a>>,
    pub seen: Seen,
}

impl<'a> Exclusion<'a> {
    fn from_value(value: &'a Value, read_date: ReadDate) -> Result<Self, InputError> {
        let mut exclusion = Self { history: Vec::new(), seen: Seen::Exclude };
        for (name, value) in value.fields("exclude")? {
            match name.as_str() {
                "history" => exclusion.history = read_history(value, read_date)?,
                "seen" => exclusion.seen = Seen::from_value(value)?,
                _ => return Err(InputError::unknown(name, "history or seen")),
            }
        }
        Ok(exclusion)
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
    /// The ids in `deny` that a person wrote, whose spelling is checked.
    pub spell_checked: Vec<&'a str>,
    /// The ids in `deny` that come from `hushrec deny`. No reason may name them either.
    pub hidden: Vec<&'a str>,
    pub exclude: Option<Exclusion<'a>>,
    pub filter: Option<Filter<'a>>,
    /// Attributes that the catalogue has a column for, though no item has a value in it.
    pub empty_attributes: Vec<&'a str>,
    /// A page whose edition the results stay in. Unset, it is the item in view or else the one last opened.
    pub edition: Option<&'a str>,
    /// The language of the results, in place of that page's. `any` keeps all editions.
    pub lang: Option<&'a str>,
    /// The tie that the results are to have with the history.
    pub relation: Option<Wanted>,
    /// Whether other items fill up a short list. Unset, they do unless `relation` asks for related ones.
    pub fill: Option<bool>,
    /// Replaces each layer's own decay: what is left of an item's weight after each later item.
    pub decay: Option<f32>,
    /// The days after which an event counts half, measured back from the newest one.
    pub half_life: f32,
    /// The most reasons to give for a result.
    pub reasons: usize,
    /// When it is asked, in seconds since 1970. Without it, availability dates are not checked.
    pub time: Option<f64>,
    /// The seconds by which the visitor's clock is ahead of UTC.
    pub utc_offset: f64,
    /// What only the full engine answers: re-rankers, rules, context, groups and friends.
    pub options: Option<Arc<Options<'a>>>,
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
            spell_checked: Vec::new(),
            hidden: Vec::new(),
            exclude: None,
            filter: None,
            empty_attributes: Vec::new(),
            edition: None,
            lang: None,
            relation: None,
            fill: None,
            decay: None,
            half_life: 90.0,
            reasons: 3,
            time: None,
            utc_offset: 0.0,
            options: None,
        }
    }
}

/// It bounds a query's time and memory.
const MAX_HISTORY: usize = 200_000;

pub(super) fn read_history(value: &Value, read_date: ReadDate) -> Result<Vec<Event<'_>>, InputError> {
    let events = value.list("history")?;
    if events.len() > MAX_HISTORY {
        return Err(InputError::expected("history", "at most 200,000 events; pass the newest"));
    }
    events.iter().map(|event| Event::from_value(event, read_date)).collect()
}

impl<'a> Query<'a> {
    /// The fields that shards answer as the whole model does, apart from the history and the ids to leave
    /// out.
    pub const FIELDS_FOR_SHARDS: [&'static str; 8] =
        ["seen", "relation", "fill", "decay", "halfLife", "reasons", "time", "utcOffset"];

    /// Whether a list takes items that nothing in the history leads to.
    pub fn is_filled(&self) -> bool {
        self.fill.unwrap_or(matches!(self.relation, None | Some(Wanted::Next)))
    }

    /// A caller who names the items that may come gets all of them.
    pub fn may_repeat_titles(&self) -> bool {
        self.allow.is_some()
    }

    /// What the history states about the visitor.
    pub fn traits(&self) -> Vec<&'a str> {
        self.history.iter().filter(|event| event.is_trait()).map(|event| event.item).collect()
    }

    /// The `context` option, where it is given.
    pub fn context(&self) -> Option<Context<'a>> {
        self.options.as_ref()?.context
    }

    /// The conditions that hold for the query: those of its context, and those that follow from its time.
    pub fn conditions(&self) -> Conditions<'a> {
        Conditions::new(self.context().unwrap_or_default(), self.time, self.utc_offset)
    }

    /// The conditions that held for an event, by the visitor's clock.
    pub fn conditions_of<'e>(&self, event: &Event<'e>) -> Conditions<'e> {
        Conditions::new(event.context, event.time, self.utc_offset)
    }

    /// This query, with the fields that `value` sets replaced. `deny` and `filter` add to those before.
    pub fn with(mut self, value: &'a Value, read_date: ReadDate) -> Result<Self, InputError> {
        for (name, value) in value.fields("query")? {
            let ids = || value.list(name)?.iter().map(|id| id.text(name)).collect::<Result<Vec<_>, _>>();
            match name.as_str() {
                "item" => self.item = Some(value.text(name)?),
                // The page passes the build's options for every list as `defaults`, unless the query says
                // `false`.
                "defaults" if matches!(value, Value::Flag(_)) => {}
                "defaults" => {
                    for defaults in value.members() {
                        self = self.with(defaults, read_date)?;
                    }
                }
                "history" => self.history = read_history(value, read_date)?,
                "count" => self.count = value.count(name)?,
                "seen" => self.seen = Seen::from_value(value)?,
                "allow" => self.allow = Some(ids()?),
                // All three keep items out. `hidden` comes from the manifest, and only `deny` is
                // spell-checked.
                "deny" | "skip" | "hidden" => {
                    for id in ids()? {
                        self.deny.push(id);
                        match name.as_str() {
                            "deny" => self.spell_checked.push(id),
                            "hidden" => self.hidden.push(id),
                            _ => {}
                        }
                    }
                }
                "exclude" => self.exclude = Some(Exclusion::from_value(value, read_date)?),
                "filter" => self.narrow(Filter::from_value(value)?),
                "blank" => self.empty_attributes = ids()?,
                "edition" => self.edition = Some(value.text(name)?),
                "lang" => self.lang = Some(value.text(name)?),
                "relation" => self.relation = Some(Wanted::from_value(value)?),
                "fill" => self.fill = Some(value.flag(name)?),
                "decay" => self.decay = Some(value.share(name)?),
                "halfLife" => {
                    self.half_life = value.number_where(name, "days, above 0", |n| n as f32 > 0.0)? as f32
                }
                "reasons" => self.reasons = value.count(name)?,
                "time" => self.time = Some(read_time(value, read_date)?),
                "utcOffset" => {
                    self.utc_offset =
                        60.0 * value.number_where(name, "minutes, as in -300", |n| n.abs() <= 1440.0)?
                }
                _ if FULL_ENGINE => self.options_mut().set(name, value, read_date)?,
                _ => return Err(InputError::NeedsFullEngine(name.clone())),
            }
        }
        if FULL_ENGINE && let Some(options) = &self.options {
            options.check(self.count)?;
        }
        Ok(self)
    }

    /// Adds a filter to any that the query has.
    pub fn narrow(&mut self, filter: Filter<'a>) {
        self.filter = Some(Filter::And(self.filter.take().into_iter().chain([filter]).collect()));
    }

    pub fn options_mut(&mut self) -> &mut Options<'a> {
        Arc::make_mut(self.options.get_or_insert_default())
    }

    /// The ids that its histories name, each history's newest first, and then the item in view.
    pub fn ids(&self) -> impl Iterator<Item = &'a str> {
        let events = self.history.iter().rev();
        let events = events.chain(self.options.iter().flat_map(|options| options.events_of_others()));
        events.filter(|event| !event.is_trait()).map(|event| event.item).chain(self.item)
    }
}
