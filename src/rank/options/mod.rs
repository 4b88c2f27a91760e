//! The options of a query that only the full engine answers, and their readers. The `rerank` module acts on
//! them.

mod arrangements;
mod people;
mod rules;

pub use arrangements::{Arrangement, Cover, LeastShare, Pick, Plan, Shelves};
pub use people::{Friends, Group, Merge, Person, Strategy, TrustUse};
pub use rules::{Boost, Pin, Preference, Quota, Rules, TradeOff};

use std::mem::discriminant;

use crate::core::{Context, Event, InputError, ReadDate, Value, read_context};

/// Greedy re-ranking takes time with the square of the count.
const MAX_COUNT: usize = 1000;
const MAX_SUB_PROFILES: f64 = 10.0;
/// Every field of a query that a caller may give, as an error lists them.
pub const FIELDS: &str = "item, history, count, seen, allow, deny, skip, filter, edition, lang, relation, fill, decay, \
    halfLife, reasons, time, utcOffset, diversity, novelty, serendipity, calibration, subProfiles, minConfidence, \
    pin, boost, bury, atMost, atLeast, tradeOff, shelves, plan, cover, context, group, friends, blur, adapt, sequence, \
    due, ask or seed";

#[derive(Debug, Clone, Default)]
pub struct Options<'a> {
    /// The weight of maximal marginal relevance (MMR). This and the next four run from 0 to 1.
    pub diversity: f32,
    pub novelty: f32,
    pub serendipity: f32,
    pub calibration: f32,
    pub min_confidence: f32,
    /// The most clusters of the history that get a list of their own.
    pub sub_profiles: usize,
    pub rules: Rules<'a>,
    pub least_share: Option<LeastShare<'a>>,
    pub arrangement: Option<Arrangement<'a>>,
    /// Whether a hybrid's weights follow the history.
    pub adapts: bool,
    pub context: Option<Context<'a>>,
    pub group: Option<Group<'a>>,
    pub friends: Option<Friends<'a>>,
    pub sequence: Option<Sequence<'a>>,
    pub due: Option<Due<'a>>,
    pub ask: Option<Elicitation>,
    /// For [`Elicitation::Random`] and [`Arrangement::Blur`].
    pub seed: u64,
}

/// Each result continues those before it, as in a playlist.
#[derive(Debug, Clone, Copy)]
pub struct Sequence<'a> {
    /// How much a small step from the item before counts.
    pub smoothness: f32,
    /// The numeric attribute that steps are measured in. Without one, it is the items' similarity.
    pub by: Option<&'a str>,
}

/// Asks for what the visitor has at regular intervals, and is due again.
#[derive(Debug, Clone, Copy)]
pub struct Due<'a> {
    /// The type of the events that count. Without one, all do that show interest.
    pub kind: Option<&'a str>,
}

/// The strategy of preference elicitation, which chooses the items that a newcomer is asked about.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Elicitation {
    Tree,
    PopularityEntropy,
    Entropy0,
    Helf,
    Popular,
    Random,
    /// What those who know the answered items know too.
    Personal,
}

impl<'a> Options<'a> {
    pub(super) fn set(
        &mut self,
        name: &str,
        value: &'a Value,
        read_date: ReadDate,
    ) -> Result<(), InputError> {
        match name {
            "diversity" => self.diversity = value.share(name)?,
            "novelty" => self.novelty = value.share(name)?,
            "serendipity" => self.serendipity = value.share(name)?,
            "calibration" => self.calibration = value.share(name)?,
            "minConfidence" => self.min_confidence = value.share(name)?,
            "subProfiles" => {
                value.number_where(name, "from 1 to 10", |n| (1.0..=MAX_SUB_PROFILES).contains(&n))?;
                self.sub_profiles = value.count(name)?;
            }
            "pin" | "boost" | "bury" | "atMost" | "tradeOff" => self.rules.add(name, value)?,
            "atLeast" => self.least_share = Some(LeastShare::from_value(value)?),
            "shelves" | "plan" | "cover" | "blur" => {
                let arrangement = Arrangement::from_value(name, value)?;
                if self
                    .arrangement
                    .as_ref()
                    .is_some_and(|earlier| discriminant(earlier) != discriminant(&arrangement))
                {
                    return Err(InputError::expected(name, "the only one of shelves, plan, cover and blur"));
                }
                self.arrangement = Some(arrangement);
            }
            "adapt" => self.adapts = value.flag(name)?,
            "context" => self.context = Some(read_context(value)?),
            "group" => self.group = Some(Group::from_value(value, read_date)?),
            "friends" => self.friends = Some(Friends::from_value(value, read_date)?),
            "sequence" => self.sequence = Sequence::from_value(value)?,
            "due" => self.due = Due::from_value(value)?,
            "ask" => self.ask = Some(Elicitation::from_value(value)?),
            "seed" => self.seed = value.count(name)? as u64,
            _ => return Err(InputError::unknown(name, FIELDS)),
        }
        Ok(())
    }

    pub(super) fn check(&self, count: usize) -> Result<(), InputError> {
        if self.group.is_some() && self.due.is_some() {
            return Err(InputError::expected("due", "left out for a `group`"));
        }
        if matches!(self.arrangement, Some(Arrangement::Blur(_))) && self.seed == 0 {
            return Err(InputError::expected("seed", "a secret random number beside `blur`"));
        }
        let is_arranged = self.arrangement.is_some() || self.least_share.is_some();
        if count > MAX_COUNT && (self.reranks() || is_arranged || self.group.is_some() || self.ask.is_some())
        {
            return Err(InputError::expected("count", "at most 1,000 with a re-ranker, `group` or `ask`"));
        }
        Ok(())
    }

    /// Adds the attributes and the ids that the options name.
    pub(super) fn names(&self, attributes: &mut Vec<&'a str>, ids: &mut Vec<&'a str>) {
        self.rules.names(attributes, ids);
        self.arrangement.iter().for_each(|arrangement| arrangement.attributes(attributes));
        self.least_share.iter().for_each(|least| least.filter.attributes(attributes));
        attributes.extend(self.sequence.and_then(|sequence| sequence.by));
    }

    /// Whether a re-ranker chooses the places, so that the list is not in the order of its scores.
    pub fn reranks(&self) -> bool {
        [self.diversity, self.novelty, self.serendipity, self.calibration, self.min_confidence] != [0.0; 5]
            || !self.rules.is_empty()
            || self.sequence.is_some()
    }

    /// Whether the histories alone can give a list.
    pub fn needs_no_model(&self) -> bool {
        self.due.is_some() || self.friends.is_some()
    }

    /// The events of a group's members and of friends, each person's newest first.
    pub(super) fn events_of_others(&self) -> impl Iterator<Item = &Event<'a>> {
        let members = self.group.iter().flat_map(|group| &group.members);
        let people = members.chain(self.friends.iter().flat_map(|friends| &friends.profiles));
        people.flat_map(|person| person.history.iter().flatten().rev())
    }
}

impl<'a> Sequence<'a> {
    fn from_value(value: &'a Value) -> Result<Option<Self>, InputError> {
        let mut sequence = Self { smoothness: 0.3, by: None };
        if let Value::Flag(is_on) = value {
            return Ok(is_on.then_some(sequence));
        }
        for (name, value) in value.fields("sequence")? {
            match name.as_str() {
                "smoothness" => sequence.smoothness = value.share(name)?,
                "by" => sequence.by = Some(value.text(name)?),
                _ => return Err(InputError::unknown(name, "smoothness or by")),
            }
        }
        Ok(Some(sequence))
    }
}

impl<'a> Due<'a> {
    fn from_value(value: &'a Value) -> Result<Option<Self>, InputError> {
        match value {
            Value::Flag(is_on) => Ok(is_on.then_some(Self { kind: None })),
            Value::Text(kind) => Ok(Some(Self { kind: Some(kind) })),
            _ => Err(InputError::expected("due", r#"true, or a type of event such as "buy""#)),
        }
    }
}

impl Elicitation {
    fn from_value(value: &Value) -> Result<Self, InputError> {
        let named = [
            ("tree", Self::Tree),
            ("popularity-entropy", Self::PopularityEntropy),
            ("entropy0", Self::Entropy0),
            ("helf", Self::Helf),
            ("popular", Self::Popular),
            ("random", Self::Random),
            ("personal", Self::Personal),
        ];
        value.choice("ask", &named, "tree, popularity-entropy, entropy0, helf, popular, random or personal")
    }
}
