use serde::Serialize;

use super::eligibility::Eligibility;
use super::history::{History, Trace};
use super::sources::{Source, Sources};
use super::{Query, Reason, reasons};
use crate::data::{Card, Weights};
use crate::math::{Accumulator, Entry, keep_largest};
use crate::model::{Model, Scratch};

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Recommendation {
    pub id: String,
    pub score: f32,
    pub title: String,
    pub url: Option<String>,
    /// The predicted rating, from a model that has learnt ratings.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating: Option<f32>,
    pub reasons: Vec<Reason>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Ranking {
    pub items: Vec<Recommendation>,
    /// The ids of the history that were skipped because no model knows them.
    pub unknown: Vec<String>,
}

/// Ranks with a published model, a model trained on the device, or both.
#[derive(Debug, Default)]
pub struct Recommender {
    sources: Sources,
    traces: Accumulator<Trace>,
    verdicts: Accumulator<bool>,
    scores: Scores,
}

#[derive(Debug, Default)]
struct Scores {
    /// One source's scores, by item.
    own: Accumulator<f32>,
    /// The blend of all sources, by slot.
    total: Accumulator<f32>,
    scratch: Scratch,
}

impl Recommender {
    pub fn new(published: Option<Model>) -> Self {
        Self::with_weights(published, Weights::default())
    }

    /// A recommender whose `weights` stand above those that the models were built with.
    pub fn with_weights(published: Option<Model>, weights: Weights) -> Self {
        Self { sources: Sources::new(published, None, weights), ..Self::default() }
    }

    pub fn set_device_model(&mut self, model: Option<Model>) {
        self.sources = std::mem::take(&mut self.sources).with_device(model);
    }

    /// The weights to train with on this device.
    pub fn weights(&self) -> Weights {
        self.sources.owner_weights()
    }

    /// The card and the link of the item that an id or a page's URL means.
    pub fn item(&self, id: &str) -> Option<(&Card, Option<String>)> {
        self.sources.find(id).map(|slot| (self.sources.card(slot), self.sources.link(slot)))
    }

    pub fn recommend(&mut self, query: &Query) -> Ranking {
        let sources = &self.sources;
        let history = History::new(query, sources, &mut self.traces);
        let eligibility = Eligibility::new(query, &history, sources, &mut self.verdicts);
        let (results, scales) = self.scores.best(sources, &history, &eligibility, query.count);

        let scratch = &mut self.scores.scratch;
        let reasons = reasons::explain(&results, query.reasons, &history, sources, &scales, scratch);
        let slots: Vec<u32> = results.iter().map(|result| result.0).collect();
        let ratings = predict(sources, &history, &slots, scratch);
        let items = results.iter().zip(reasons).zip(ratings).map(|((&(slot, score), reasons), rating)| {
            let card = sources.card(slot);
            let url = sources.link(slot);
            Recommendation { id: card.id.clone(), score, title: card.label().into(), url, rating, reasons }
        });
        Ranking { items: items.collect(), unknown: history.unknown }
    }

    /// The rating that the query's history would give `id`, where a model has learnt its ratings.
    pub fn predict(&mut self, query: &Query, id: &str) -> Option<f32> {
        let history = History::new(query, &self.sources, &mut self.traces);
        predict(&self.sources, &history, &[self.sources.find(id)?], &mut self.scores.scratch).pop()?
    }
}

impl Scores {
    /// The best `count` slots with their scores, and the weight that each source had in them.
    fn best(
        &mut self,
        sources: &Sources,
        history: &History,
        eligibility: &Eligibility,
        count: usize,
    ) -> (Vec<Entry>, Vec<f32>) {
        self.total.reset(sources.slots());
        let is_blend = sources.list().len() > 1;
        let scales: Vec<f32> = sources
            .list()
            .iter()
            .map(|source| self.add_layers(source, history, eligibility, is_blend))
            .collect();
        for source in sources.list() {
            self.add_fallback(source, eligibility, count);
        }
        let mut results: Vec<Entry> = self.total.iter().collect();
        for (source, scale) in sources.list().iter().zip(&scales) {
            let weight = scale * source.model.blend.popularity_weight;
            for (slot, score) in &mut results {
                *score += source.item(*slot).map_or(0.0, |item| weight * source.model.popularity(item));
            }
        }
        results.iter_mut().filter(|result| !result.1.is_finite()).for_each(|result| result.1 = 0.0);
        keep_largest(&mut results, count);
        (results, scales)
    }

    /// Adds what the source makes of the history, and returns the weight that it was given. Models
    /// score on different scales, so in a blend each one's strongest eligible score is made 1.
    fn add_layers(
        &mut self,
        source: &Source,
        history: &History,
        eligibility: &Eligibility,
        is_blend: bool,
    ) -> f32 {
        let model = &source.model;
        self.own.reset(model.catalogue.len());
        for layer in &model.blend.layers {
            layer.score(&history.signals(source, layer.decay), &mut self.scratch, &mut self.own);
        }
        let by_slot = self.own.iter().map(|(item, score)| (source.slot(item), score));
        let candidates: Vec<Entry> = by_slot.filter(|&(slot, _)| eligibility.admits(slot)).collect();
        let strongest =
            candidates.iter().fold(model.blend.popularity_weight, |most, entry| most.max(entry.1.abs()));
        let is_personal = !candidates.is_empty();
        let scale = if is_blend && is_personal && strongest.is_normal() { 1.0 / strongest } else { 1.0 };
        for (slot, score) in candidates {
            *self.total.entry(slot) += scale * score;
        }
        scale
    }

    /// Adds the `count` most popular eligible items that are not yet candidates. No other can win.
    fn add_fallback(&mut self, source: &Source, eligibility: &Eligibility, mut count: usize) {
        for slot in source.popular.iter().map(|&item| source.slot(item)) {
            if count == 0 {
                break;
            }
            if self.total.get(slot).is_none() && eligibility.admits(slot) {
                self.total.entry(slot);
                count -= 1;
            }
        }
    }
}

/// Each slot's rating, from the first source that knows the item and has learnt ratings.
fn predict(sources: &Sources, history: &History, slots: &[u32], scratch: &mut Scratch) -> Vec<Option<f32>> {
    let scale = sources.weights().scale.unwrap_or_default();
    let mut predictions = vec![None; slots.len()];
    for source in sources.list() {
        let blend = &source.model.blend;
        let Some(ratings) = &blend.ratings else { continue };
        let items: Vec<u32> = slots.iter().filter_map(|&slot| source.item(slot)).collect();
        let predicted = ratings.predict(&blend.layers, &history.signals(source, 1.0), &items, scratch);
        let known = predictions.iter_mut().zip(slots).filter(|&(_, &slot)| source.item(slot).is_some());
        for ((prediction, _), rating) in known.zip(predicted) {
            prediction.get_or_insert(scale.limit(rating));
        }
    }
    predictions
}
