//! Dwell time: a view counts for more the more of its page was read.
//!
//! ```text
//! expected = 60 · words / 230, from 10 to 600 seconds
//! weight   = 0.25 + 1.25 · min(1, seconds / expected)
//! ```
//!
//! The constants are defaults that no data has been fitted to.

use super::{InputError, Value};

const WORDS_A_MINUTE: f32 = 230.0;
const MIN_EXPECTED_SECONDS: f32 = 10.0;
const MAX_EXPECTED_SECONDS: f32 = 600.0;
const BOUNCE_WEIGHT: f32 = 0.25;
const FULL_WEIGHT: f32 = 1.5;

/// How long a page was read, and how long it is.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Reading {
    pub seconds: f32,
    pub words: f32,
}

impl Reading {
    /// Reads `{ seconds, words }`. Without `words`, the page counts as a short one.
    pub fn from_value(value: &Value) -> Result<Self, InputError> {
        let invalid = || InputError::expected("reading", "{ seconds, words }, each a number, 0 or more");
        let (mut seconds, mut words) = (None, 0.0);
        for (name, value) in value.fields("reading")? {
            match (name.as_str(), value.number(name)) {
                ("seconds", Ok(number @ 0.0..)) => seconds = Some(number as f32),
                ("words", Ok(number @ 0.0..)) => words = number as f32,
                _ => return Err(invalid()),
            }
        }
        Ok(Self { seconds: seconds.ok_or_else(invalid)?, words })
    }

    /// What the view counts for, where one that was not timed counts for 1.
    pub fn weight(self) -> f32 {
        let expected = (60.0 * self.words / WORDS_A_MINUTE).clamp(MIN_EXPECTED_SECONDS, MAX_EXPECTED_SECONDS);
        BOUNCE_WEIGHT + (FULL_WEIGHT - BOUNCE_WEIGHT) * (self.seconds / expected).min(1.0)
    }
}
