//! The options that make something other than one list by score, and their readers.

use crate::core::{InputError, TAGS, Value};
use crate::rank::Filter;

const MAX_ROWS: f64 = 20.0;
const MAX_SLOTS: usize = 12;

#[derive(Debug, Clone)]
pub enum Arrangement<'a> {
    Shelves(Shelves<'a>),
    Plan(Plan<'a>),
    Cover(Cover<'a>),
    /// The chance that an item of the history is replaced by a random one.
    Blur(f32),
}

/// A row for each of the best values of an attribute.
#[derive(Debug, Clone, Copy)]
pub struct Shelves<'a> {
    pub by: &'a str,
    pub rows: usize,
    pub pick: Pick,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Pick {
    Personal,
    Trending,
    /// The values that the item in view lacks, and its nearest items have.
    Suggested,
}

/// One item for each slot, such that the sums of some attributes are within bounds.
#[derive(Debug, Clone)]
pub struct Plan<'a> {
    pub slots: Vec<Filter<'a>>,
    pub sums: Vec<(&'a str, [f64; 2])>,
}

/// The values of an attribute that the results should have between them.
#[derive(Debug, Clone)]
pub struct Cover<'a> {
    pub attribute: &'a str,
    pub values: Vec<&'a str>,
}

/// `atLeast`: the least share of the results that pass a filter.
#[derive(Debug, Clone)]
pub struct LeastShare<'a> {
    pub filter: Filter<'a>,
    pub share: f32,
}

impl<'a> Arrangement<'a> {
    pub(super) fn from_value(name: &str, value: &'a Value) -> Result<Self, InputError> {
        Ok(match name {
            "shelves" => Self::Shelves(Shelves::from_value(value)?),
            "plan" => Self::Plan(Plan::from_value(value)?),
            "cover" => Self::Cover(Cover::from_value(value)?),
            _ => Self::Blur(value.share(name)?),
        })
    }

    /// Adds the attributes that it reads.
    pub(super) fn attributes(&self, names: &mut Vec<&'a str>) {
        match self {
            Self::Shelves(shelves) => names.push(shelves.by),
            Self::Plan(plan) => {
                plan.slots.iter().for_each(|slot| slot.attributes(names));
                names.extend(plan.sums.iter().map(|sum| sum.0));
            }
            Self::Cover(cover) => names.push(cover.attribute),
            Self::Blur(_) => {}
        }
    }
}

impl<'a> Shelves<'a> {
    fn from_value(value: &'a Value) -> Result<Self, InputError> {
        let mut shelves = Self { by: TAGS, rows: 3, pick: Pick::Personal };
        if let Value::Text(by) = value {
            return Ok(Self { by, ..shelves });
        }
        let picks =
            [("personal", Pick::Personal), ("trending", Pick::Trending), ("suggested", Pick::Suggested)];
        for (name, value) in value.fields("shelves")? {
            match name.as_str() {
                "by" => shelves.by = value.text(name)?,
                "rows" => {
                    value.number_where(name, "from 1 to 20", |n| (1.0..=MAX_ROWS).contains(&n))?;
                    shelves.rows = value.count(name)?;
                }
                "pick" => shelves.pick = value.choice(name, &picks, "personal, trending or suggested")?,
                _ => return Err(InputError::unknown(name, "by, rows or pick")),
            }
        }
        Ok(shelves)
    }
}

impl<'a> Plan<'a> {
    fn from_value(value: &'a Value) -> Result<Self, InputError> {
        let mut plan = Self { slots: Vec::new(), sums: Vec::new() };
        for (name, value) in value.fields("plan")? {
            match (name.as_str(), value) {
                ("slots", Value::Number(_)) => {
                    plan.slots = vec![Filter::And(Vec::new()); value.count(name)?.min(MAX_SLOTS + 1)]
                }
                ("slots", _) => {
                    plan.slots = value.list(name)?.iter().map(Filter::from_value).collect::<Result<_, _>>()?
                }
                ("sums", _) => {
                    for (attribute, bounds) in value.fields(name)? {
                        match bounds.members() {
                            &[Value::Number(low), Value::Number(high)] if low <= high => {
                                plan.sums.push((attribute, [low, high]))
                            }
                            _ => {
                                return Err(InputError::expected(
                                    attribute,
                                    "the least and the greatest sum, as in [0, 60]",
                                ));
                            }
                        }
                    }
                }
                _ => return Err(InputError::unknown(name, "slots or sums")),
            }
        }
        let has_slots = (1..=MAX_SLOTS).contains(&plan.slots.len());
        has_slots
            .then_some(plan)
            .ok_or_else(|| InputError::expected("slots", "from 1 to 12 filters, or their number"))
    }
}

impl<'a> Cover<'a> {
    fn from_value(value: &'a Value) -> Result<Self, InputError> {
        let (mut attribute, mut values) = (TAGS, None);
        for (name, value) in value.fields("cover")? {
            match name.as_str() {
                "attribute" => attribute = value.text(name)?,
                "values" => {
                    values =
                        Some(value.list(name)?.iter().map(|own| own.text(name)).collect::<Result<_, _>>()?)
                }
                _ => return Err(InputError::unknown(name, "attribute or values")),
            }
        }
        Ok(Self {
            attribute,
            values: values.ok_or_else(|| InputError::expected("values", "given in a `cover`"))?,
        })
    }
}

impl<'a> LeastShare<'a> {
    pub(super) fn from_value(value: &'a Value) -> Result<Self, InputError> {
        let (mut filter, mut share) = (None, None);
        for (name, value) in value.fields("atLeast")? {
            match name.as_str() {
                "where" => filter = Some(Filter::from_value(value)?),
                "share" => share = Some(value.share(name)?),
                _ => return Err(InputError::unknown(name, "where or share")),
            }
        }
        let both = filter.zip(share).map(|(filter, share)| Self { filter, share });
        both.ok_or_else(|| InputError::expected("atLeast", "given a `where` and a `share`"))
    }
}
