//! The settings that the nearest-neighbour trainers share.

use super::{Kind, Setting, Settings};
use crate::math::similarity::{Measure, Similarity};

pub const SIMILARITY: Setting = Setting::choice("similarity", "How two are compared", &Measure::NAMES);

pub const SHRINKAGE: Setting = Setting {
    key: "shrinkage",
    about: "A similarity from n shared entries counts n / (n + shrinkage). Unset: 50 for centred ratings, else 0",
    kind: Kind::Number { max: 1e6, default: None },
};

/// Centred ratings are compared over shared entries alone, where any two are perfectly correlated.
const RATINGS_SHRINKAGE: f64 = 50.0;

pub fn similarity(settings: &Settings, has_ratings: bool) -> Similarity {
    let measure = Measure::ALL[settings.whole(&SIMILARITY)];
    let usual = if has_ratings && measure.is_centred() { RATINGS_SHRINKAGE } else { 0.0 };
    Similarity { measure, shrinkage: settings.optional(&SHRINKAGE).unwrap_or(usual) as f32 }
}
