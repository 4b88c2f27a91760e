//! Cold start from stated interests, such as `tags=jazz`, which lead a list until the history can.

use super::history::EventHistory;
use crate::math::Accumulator;
use crate::model::Model;

/// A trait that may name an attribute's value, and what it adds to an item that has it.
pub struct StatedInterest<'a> {
    pub text: &'a str,
    weight: f32,
}

impl<'a> StatedInterest<'a> {
    /// The stated interests of a history, scaled to a model whose strongest score is `strongest`. They weigh
    /// less with each item that the visitor has chosen.
    pub fn all(history: &EventHistory<'a>, strongest: f32, items_chosen: usize) -> Vec<Self> {
        let unit = if strongest > 0.0 { strongest } else { 1.0 };
        let mut interests: Vec<Self> = Vec::new();
        for event in history.traits() {
            interests.retain(|earlier| earlier.text != event.item);
            let weight = event.value.unwrap_or(1.0).clamp(-1.0, 1.0) * unit / (1 + items_chosen) as f32;
            interests.push(Self { text: event.item, weight });
        }
        interests
    }

    /// What it adds to an item's score. Of the items that match it, the popular ones gain most.
    pub fn gain(&self, model: &Model, local: u32) -> f32 {
        if model.catalogue.card(local).attributes.iter().any(|attribute| attribute.is_stated_as(self.text)) {
            self.weight * (1.0 + model.popularity(local))
        } else {
            0.0
        }
    }

    pub fn score(&self, model: &Model, scores: &mut Accumulator<f32>) {
        for local in 0..model.catalogue.len() as u32 {
            let gain = self.gain(model, local);
            if gain != 0.0 {
                *scores.entry(local) += gain;
            }
        }
    }
}
