//! Measures algorithms on events that they have not seen, from the bytes that visitors would get.

mod answers;
mod baseline;
mod bootstrap;
mod fakes;
pub(crate) mod metrics;
mod robustness;
mod split;
mod tune;
mod variety;

use std::collections::BTreeMap;

pub use baseline::Baseline;
pub use bootstrap::Estimate;
pub use metrics::NAMES as ACCURACY;
pub use robustness::{Attacked, Robustness, Shift, robustness};
use serde::Serialize;
pub use split::{Case, Fold, Split};
pub use tune::{Tuned, tune};

use crate::data::Log;
use crate::model::ModelError;
use crate::rank::Seen;
use crate::train::{Progress, Recipe, TrainError, part_of};

/// Every comparison has it, since it is what an algorithm must beat to be worth its bytes.
pub const BASELINE: &str = "popular";

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum EvalError {
    #[error(transparent)]
    Train(#[from] TrainError),
    #[error(transparent)]
    Model(#[from] ModelError),
    #[error(
        "the events give no test case; that takes visitors with two or more items each. Try another split"
    )]
    NoCases,
}

/// How the lists are asked for and measured.
#[derive(Clone)]
pub struct Exam<'a> {
    /// The list lengths that accuracy is measured at. Variety is measured at the first.
    pub cuts: Vec<usize>,
    pub seen: Seen,
    pub seed: u64,
    /// Seconds on a steady clock.
    pub clock: &'a (dyn Fn() -> f64 + Sync),
}

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub cases: usize,
    /// The cases with at most two items of history, and those whose answer has an unvisited item.
    pub new_visitor_cases: usize,
    pub new_item_cases: usize,
    pub results: Vec<Outcome>,
}

/// By name, such as `ndcg@10`. A metric that the data cannot give is left out.
pub type Metrics = BTreeMap<String, Estimate>;

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Outcome {
    pub algorithm: &'static str,
    pub metrics: Metrics,
    pub new_visitors: Metrics,
    pub new_items: Metrics,
    /// The shares of the catalogue that were shown, and how unevenly, from 0 to 1.
    pub coverage: f64,
    pub gini: f64,
    pub bytes: usize,
    pub fit_seconds: f64,
    /// The median.
    pub query_ms: f64,
}

/// Fits and scores each recipe on each fold. The baseline comes first, and is added if it is missing.
pub fn evaluate(
    log: &Log,
    folds: &[Fold],
    recipes: &[Recipe],
    exam: &Exam,
    progress: Progress,
) -> Result<Report, EvalError> {
    let mut recipes = recipes.to_vec();
    let given = recipes.iter().position(|recipe| recipe.algorithm().name == BASELINE);
    let baseline = given.map_or_else(|| Recipe::new(BASELINE, &[]), |index| Ok(recipes.remove(index)))?;

    let parts = recipes.len() + 1;
    let baseline = Baseline::new(log, folds, &baseline, exam, &mut part_of(progress, 0, parts))?;
    let mut report = baseline.report().clone();
    for (index, recipe) in (1..).zip(&recipes) {
        let progress = &mut part_of(progress, index, parts);
        report.results.push(baseline.measure(log, folds, recipe, exam, progress)?);
    }
    Ok(report)
}
