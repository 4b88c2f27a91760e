//! Which step of a build first reads each key, so that a program can keep what the steps before it have made.

use super::Options;

const TRAINING_KEYS: &str =
    "algorithm set hybrid contextual utc-offset questions budget seed delta noisy-counts";
pub const PUBLISHING_KEYS: &str = "publish-paths publish-histories reports reports-epsilon reports-days reports-comparison \
    out inject element query lists related layout engine json";

impl Options {
    /// Those that what is read depends on.
    pub fn for_reading(&self) -> Self {
        self.for_training().without(TRAINING_KEYS)
    }

    /// Those that the trained model depends on.
    pub fn for_training(&self) -> Self {
        self.clone().without(PUBLISHING_KEYS)
    }

    fn without(mut self, keys: &str) -> Self {
        self.0.retain(|key, _| keys.split(' ').all(|other| other != *key));
        self
    }
}
