//! The values that the studio's forms offer.

use serde_json::json;

use crate::build::config::PUBLISHING_KEYS;
use crate::dataset::DEFAULT_MIN_VISITORS;
use crate::import::{EVENT_ROLES, Format, ITEM_ROLES, TRANSITION_ROLES};
use crate::train::validation::Split;
use crate::train::{ALGORITHMS, BASELINE_ALGORITHM, DEFAULT_ALGORITHM};

pub fn choices() -> serde_json::Value {
    json!({
        "algorithms": ALGORITHMS,
        "defaultAlgorithm": DEFAULT_ALGORITHM,
        "baseline": BASELINE_ALGORITHM,
        "eventRoles": ([&EVENT_ROLES[..], &TRANSITION_ROLES].concat()),
        "itemRoles": ITEM_ROLES,
        "formats": Format::NAMED.map(|(name, _)| name),
        "publishingKeys": Vec::from_iter(PUBLISHING_KEYS.split(' ')),
        "splits": Split::NAMES,
        "minVisitors": DEFAULT_MIN_VISITORS,
    })
}
