//! Rating prediction: a baseline, and a correction from one of the model's parts.

use super::codec::{Reader, Writer};
use super::{Factors, Layer, ModelError, Part, Prior, Scratch, Signal, rated};
use crate::math::similarity::mean;
use crate::math::{Entry, sort_by_index, value_at};

/// A bias is estimated as if this many further ratings showed none.
pub const BIAS_DAMPING: f32 = 5.0;

#[derive(Debug, Clone)]
pub struct Ratings {
    pub mean: f32,
    /// How far each item's ratings lie from `mean`.
    pub item_biases: Prior,
    pub method: Method,
}

#[derive(Debug, Clone)]
pub enum Method {
    /// The item or user kNN formula, over the model's first layer.
    Neighbours,
    /// Factors of what the biases leave unexplained.
    Residuals(Factors),
}

impl Ratings {
    /// The rating that this history would give each of `items`, not yet limited to the scale.
    pub fn predict(
        &self,
        layers: &[Layer],
        history: &[Signal],
        items: &[u32],
        scratch: &mut Scratch,
    ) -> Vec<f32> {
        let item_mean = |item: u32| self.mean + self.item_biases.of(item);
        let own = rated(history);
        let mut residuals: Vec<Entry> =
            own.iter().map(|&(item, rating)| (item, rating - item_mean(item))).collect();
        sort_by_index(&mut residuals);
        let own_bias = residuals.iter().map(|entry| entry.1).sum::<f32>() / (own.len() as f32 + BIAS_DAMPING);

        let offsets: Vec<Option<f32>> = match (&self.method, layers.first().map(|layer| &layer.part)) {
            (Method::Residuals(factors), _) => {
                residuals.iter_mut().for_each(|entry| entry.1 -= own_bias);
                let profile = factors.fold_in(&residuals);
                items.iter().map(|&item| Some(own_bias + factors.project(&profile, item))).collect()
            }
            (Method::Neighbours, Some(Part::Graph(graph))) => {
                items.iter().map(|&item| weighted_mean(graph.0.row(item), &residuals)).collect()
            }
            (Method::Neighbours, Some(Part::Neighbours(users))) if !own.is_empty() => {
                let own_mean = mean(&own);
                let deviations = users.deviations(history, items, scratch).into_iter().zip(items);
                deviations.map(|(deviation, &item)| Some(own_mean + deviation? - item_mean(item))).collect()
            }
            (Method::Neighbours, _) => vec![None; items.len()],
        };
        items
            .iter()
            .zip(offsets)
            .map(|(&item, offset)| item_mean(item) + offset.unwrap_or(own_bias))
            .collect()
    }

    pub(super) fn write(&self, out: &mut Writer) {
        out.real(self.mean);
        self.item_biases.write(out);
        out.flag(matches!(self.method, Method::Residuals(_)));
        if let Method::Residuals(factors) = &self.method {
            factors.write(out);
        }
    }

    pub(super) fn read(input: &mut Reader, items: usize) -> Result<Self, ModelError> {
        let (mean, item_biases) = (input.real()?, Prior::read(input, items)?);
        let method =
            if input.flag()? { Method::Residuals(Factors::read(input, items)?) } else { Method::Neighbours };
        Ok(Self { mean, item_biases, method })
    }
}

/// `sum(similarity * value) / sum(|similarity|)` over the neighbours that have a value.
pub(super) fn weighted_mean(neighbours: &[Entry], values: &[Entry]) -> Option<f32> {
    let (mut sum, mut total) = (0.0, 0.0);
    for &(neighbour, similarity) in neighbours {
        if let Some(value) = value_at(values, neighbour) {
            sum += similarity * value;
            total += similarity.abs();
        }
    }
    (total > 0.0).then(|| sum / total)
}
