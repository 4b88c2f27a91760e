//! Implicit and explicit feedback: what events say about an item. Training and ranking both read events
//! through this file.

use super::{Event, InputError, Value};

pub const VIEW: &str = "view";
pub const RATE: &str = "rate";
/// The type of an event that states something about the visitor. Its `item` is that, such as `diet=vegan`.
pub const TRAIT: &str = "trait";
pub const LIKE: &str = "like";

const RATE_WEIGHT: f32 = 3.0;
const BUILT_IN: [(&str, f32); 5] =
    [(VIEW, 1.0), (LIKE, 3.0), ("dislike", -2.0), (RATE, RATE_WEIGHT), ("buy", 4.0)];
const MAX_WEIGHT: f64 = 1000.0;
/// Larger amounts count as this one, so that no event outweighs more than about a dozen others.
const MAX_AMOUNT: f32 = 1e5;
const MAX_RATING: f64 = 1e6;
/// Where on the scale a rating is neutral: 2.5 of 1 to 5, so three stars are mild interest.
const NEUTRAL: f32 = 0.375;

/// The lowest and the highest rating.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Scale {
    low: f32,
    high: f32,
}

impl Default for Scale {
    fn default() -> Self {
        Self { low: 1.0, high: 5.0 }
    }
}

impl Scale {
    pub fn new(low: f64, high: f64) -> Result<Self, InputError> {
        let scale = Self { low: low as f32, high: high as f32 };
        (-MAX_RATING <= low && scale.low < scale.high && high <= MAX_RATING)
            .then_some(scale)
            .ok_or_else(|| InputError::expected("ratingScale", "the lowest rating, then a higher one"))
    }

    /// The usual scale that holds these ratings: thumbs, or up to 5, 10 or 100.
    pub fn usual_for(lowest: f32, highest: f32) -> Self {
        if lowest <= 0.0 && highest <= 1.0 {
            return Self::new(lowest.into(), 1.0).unwrap_or_default();
        }
        let high = [5.0, 10.0, 100.0].into_iter().find(|&high| highest <= high).unwrap_or(highest);
        Self::new(lowest.min(1.0).into(), high.into()).unwrap_or_default()
    }

    pub fn low(self) -> f32 {
        self.low
    }

    pub fn high(self) -> f32 {
        self.high
    }

    /// Where a rating lies, from 0 to 1.
    pub fn position(self, rating: f32) -> f32 {
        (self.limit(rating) - self.low) / (self.high - self.low)
    }

    /// The rating that shows this much interest, by the built-in weights.
    pub fn rating_for(self, interest: f32) -> f32 {
        self.limit(self.low + (NEUTRAL + interest / RATE_WEIGHT * (1.0 - NEUTRAL)) * (self.high - self.low))
    }

    pub fn limit(self, rating: f32) -> f32 {
        rating.max(self.low).min(self.high)
    }
}

/// How much each type of event counts.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Weights {
    /// The owner's types and overrides.
    pub(crate) custom: Vec<(String, f32)>,
    /// The scale of `rate` events, where the owner or the data gave one.
    pub scale: Option<Scale>,
}

impl Weights {
    /// Reads `{ weights: { share: 2 }, ratingScale: [1, 10] }`; both are optional.
    pub fn from_value(value: &Value) -> Result<Self, InputError> {
        let mut weights = Self::default();
        for (name, value) in value.fields("options")? {
            match (name.as_str(), value) {
                ("weights", _) => {
                    for (kind, weight) in value.fields(name)? {
                        weights.set(kind, weight.number(kind)?)?;
                    }
                }
                ("ratingScale", Value::List(ends)) if ends.len() == 2 => {
                    weights.scale = Some(Scale::new(ends[0].number(name)?, ends[1].number(name)?)?);
                }
                _ => return Err(InputError::expected(name, "a list of two numbers")),
            }
        }
        Ok(weights)
    }

    pub fn set(&mut self, kind: &str, weight: f64) -> Result<(), InputError> {
        if !(-MAX_WEIGHT..=MAX_WEIGHT).contains(&weight) {
            return Err(InputError::expected(kind, "a weight from -1000 to 1000"));
        }
        self.custom.retain(|(known, _)| !known.eq_ignore_ascii_case(kind));
        self.custom.push((kind.into(), weight as f32));
        Ok(())
    }

    /// These weights, with `overrides` in their place where it has one.
    pub fn overridden_by(&self, overrides: &Self) -> Self {
        let custom = self.custom.iter().chain(&overrides.custom).cloned().collect();
        Self { custom, scale: overrides.scale.or(self.scale) }
    }

    /// The weight that the owner or hushrec gives this type.
    pub fn of(&self, kind: &str) -> Option<f32> {
        let custom = self.custom.iter().rev().map(|(name, weight)| (name.as_str(), *weight));
        custom.chain(BUILT_IN).find(|(name, _)| name.eq_ignore_ascii_case(kind)).map(|(_, weight)| weight)
    }

    /// The interest that an event shows: above 0 for positive feedback, and below 0 for negative feedback.
    pub fn interest(&self, event: &Event) -> f32 {
        self.feedback(event.kind, event.value).interest()
    }

    /// What one event says. A type with no weight counts as a view.
    pub fn feedback(&self, kind: &str, value: Option<f32>) -> Feedback {
        let weight = self.of(kind).or_else(|| self.of(VIEW)).unwrap_or(1.0);
        if let Some(rating) = value.filter(|_| kind.eq_ignore_ascii_case(RATE)) {
            let scale = self.scale.unwrap_or_default();
            let rating = scale.limit(rating);
            let explicit = weight * (scale.position(rating) - NEUTRAL) / (1.0 - NEUTRAL);
            return Feedback { implicit: 0.0, explicit: Some(explicit), rating: Some(rating) };
        }
        if weight < 0.0 || kind.eq_ignore_ascii_case(LIKE) {
            return Feedback { implicit: 0.0, explicit: Some(weight), rating: None };
        }
        // Amounts have diminishing returns, and a negative one, such as a returned order, shows no interest.
        let amount = match value {
            Some(amount) if amount > 1.0 => 1.0 + libm::logf(amount.min(MAX_AMOUNT)),
            Some(amount) => amount.max(0.0),
            None => 1.0,
        };
        Feedback { implicit: weight * amount, explicit: None, rating: None }
    }
}

/// The amount that multiplies an event's weight by `factor` in [`Weights::feedback`].
pub(super) fn amount_for(factor: f32) -> f32 {
    // The small engine has `exp2f` already.
    if factor > 1.0 { libm::exp2f((factor - 1.0) * std::f32::consts::LOG2_E) } else { factor }
}

/// What one visitor's events say about one item.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Feedback {
    /// The strongest view, purchase or the like. Repeats add nothing, so reloads are harmless.
    pub implicit: f32,
    /// The latest like, dislike or rating.
    explicit: Option<f32>,
    pub rating: Option<f32>,
}

impl Feedback {
    /// Adds an event that is later than all before it.
    pub fn update(&mut self, later: Self) {
        self.implicit = self.implicit.max(later.implicit);
        self.explicit = later.explicit.or(self.explicit);
        self.rating = later.rating.or(self.rating);
    }

    /// Above zero for interest. Below zero for a dislike, which no view or purchase outweighs.
    pub fn interest(self) -> f32 {
        match self.explicit {
            Some(explicit) if explicit < 0.0 => explicit,
            explicit => self.implicit.max(explicit.unwrap_or(0.0)),
        }
    }
}
