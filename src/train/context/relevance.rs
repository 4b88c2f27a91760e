//! Tests which dimensions of a context matter.

use serde::Serialize;

use super::observations::Observations;
use crate::math::statistics::{Moments, SIGNIFICANT, chi_squared_tail};

/// The chi-squared test leaves out items that are expected less often than this in a condition, on average.
const MIN_EXPECTED: f64 = 5.0;

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Dimension {
    pub name: String,
    pub conditions: Vec<String>,
    /// The share that it explains, from 0 to 1: of what the biases leave of the ratings, or of which item is chosen.
    pub effect: f64,
    /// The chance of so large an effect if it had none.
    pub p: f64,
    pub matters: bool,
}

pub fn of(seen: &Observations) -> Vec<Dimension> {
    let mut within = vec![Moments::default(); seen.conditions.len()];
    let mut visitors: Vec<Vec<u32>> = Vec::new();
    if seen.is_rated {
        for (observation, residual) in seen.all.iter().zip(seen.residuals()) {
            seen.held(observation).iter().for_each(|&condition| within[condition as usize].add(residual));
        }
    } else {
        visitors = seen.by_item().iter().map(|positions| seen.visitors_by_condition(positions)).collect();
    }
    let mut start = 0;
    let dimension = |conditions: &[crate::data::Condition]| {
        let own = start..start + conditions.len();
        start = own.end;
        let (effect, p) = if seen.is_rated {
            of_variance(&within[own])
        } else {
            of_independence(visitors.iter().map(|counts| &counts[own.clone()]).collect())
        };
        let values = conditions.iter().map(|condition| condition.value.clone()).collect();
        Dimension {
            name: conditions[0].dimension.clone(),
            conditions: values,
            effect,
            p,
            matters: p < SIGNIFICANT,
        }
    };
    seen.conditions.chunk_by(|a, b| a.dimension == b.dimension).map(dimension).collect()
}

/// A one-way analysis of variance: eta squared, and p as for a large sample.
fn of_variance(groups: &[Moments]) -> (f64, f64) {
    let count: f64 = groups.iter().map(|group| group.count).sum();
    let mean = groups.iter().map(|group| group.count * group.mean()).sum::<f64>() / count.max(1.0);
    let between: f64 = groups.iter().map(|group| group.count * (group.mean() - mean).powi(2)).sum();
    let effect = between / (between + groups.iter().map(|group| group.scatter()).sum::<f64>()).max(1e-9);
    (effect, chi_squared_tail(effect * count, groups.len() as f64 - 1.0))
}

/// Pearson's test on a table of items by conditions: Cramér's V squared, less what chance gives, and p.
fn of_independence(mut table: Vec<&[u32]>) -> (f64, f64) {
    let sum = |counts: &[u32]| counts.iter().copied().map(f64::from).sum::<f64>();
    table.retain(|counts| sum(counts) >= MIN_EXPECTED * counts.len() as f64);
    let width = table.first().map_or(0, |counts| counts.len());
    let columns: Vec<f64> =
        (0..width).map(|column| table.iter().map(|counts| f64::from(counts[column])).sum()).collect();
    let total: f64 = columns.iter().sum();
    let distance = |counts: &&[u32]| {
        let expected = columns.iter().map(|column| (column * sum(counts) / total).max(1e-9));
        counts
            .iter()
            .zip(expected)
            .map(|(&count, expected)| (f64::from(count) - expected).powi(2) / expected)
            .sum::<f64>()
    };
    let (value, sides) = (
        table.iter().map(distance).sum::<f64>(),
        [table.len(), width].map(|side| side.saturating_sub(1) as f64),
    );
    let freedom = sides[0] * sides[1];
    ((value - freedom).max(0.0) / (total * sides[0].min(sides[1])).max(1.0), chi_squared_tail(value, freedom))
}
