//! The recommender that programs use, with the memory that it keeps between queries.

use std::collections::BTreeSet;

use super::calibration::{Category, Distribution};
use super::ensemble::Ensemble;
use super::normalise::strongest;
use super::scoring::{self, Scorer};
use super::similarity::{ItemSimilarity, NeighbourCache};
use super::{arrangements, pipeline, questions};
use crate::core::{Card, InputError, TAGS, Weights};
use crate::model::Model;
use crate::rank::history::EventHistory;
use crate::rank::models::Models;
use crate::rank::scores::Workspace;
use crate::rank::{Options, Query, Ranking, spelling};

/// Answers queries from a published model, a model trained on the device, or both.
#[derive(Debug, Default)]
pub struct Recommender {
    ensemble: Ensemble,
    workspace: Workspace,
    neighbours: NeighbourCache,
}

impl Recommender {
    pub fn new(published: Option<Model>) -> Self {
        Self::with_weights(published, Weights::default())
    }

    /// `weights` override those that the models were built with.
    pub fn with_weights(published: Option<Model>, weights: Weights) -> Self {
        Self::of(Models::new(published, None, weights))
    }

    fn of(models: Models) -> Self {
        Self { ensemble: Ensemble::new(models), ..Self::default() }
    }

    pub fn set_device_model(&mut self, model: Option<Model>) {
        let mut models = std::mem::take(&mut self.ensemble.models);
        models.set_device_model(model);
        *self = Self::of(models);
    }

    pub(super) fn models(&self) -> &Models {
        &self.ensemble.models
    }

    /// The weights to train with on this device.
    pub fn weights(&self) -> Weights {
        self.ensemble.models.owner_weights()
    }

    /// The card and the link of the item that an id or a page's URL means.
    pub fn item(&self, id: &str) -> Option<(&Card, Option<String>)> {
        self.ensemble.models.describe(id)
    }

    /// The model that the site published.
    pub fn published(&self) -> Option<&Model> {
        self.ensemble.models.published()
    }

    /// [`Self::recommend`], for a query that a person wrote. It refuses an attribute that no item has, and
    /// a misspelt id.
    pub fn answer(&mut self, query: &Query) -> Result<Ranking, InputError> {
        let unmatched = spelling::check(query, &self.ensemble.models)?;
        Ok(Ranking { unmatched, ..self.recommend(query) })
    }

    pub fn recommend(&mut self, query: &Query) -> Ranking {
        if let Some(arranged) = arrangements::recommend(self, query) {
            return arranged;
        }
        let none = Options::default();
        let options = query.options.as_deref().unwrap_or(&none);
        if self.ensemble.models.list().is_empty() && options.needs_no_model() {
            let mut ids = BTreeSet::new();
            ids.extend(query.ids());
            return Self::with_weights(Some(Model::of_ids(ids)), self.weights()).recommend(query);
        }
        let similarity = ItemSimilarity::new(&self.ensemble, &mut self.neighbours);
        let scorer = Scorer::new(&self.ensemble, &mut self.workspace, similarity);
        match options.ask {
            Some(strategy) => questions::choose(query, strategy, options.seed, scorer),
            None => pipeline::recommend(query, options, &[], scorer),
        }
    }

    /// The rating that the query's history would give `id`, where a model has learnt its ratings.
    pub fn predict(&mut self, query: &Query, id: &str) -> Option<f32> {
        let models = &self.ensemble.models;
        let (item, history) = (models.find(id)?, EventHistory::of(query, models));
        scoring::models::predict(&self.ensemble, query, &history, item, &mut self.workspace)
    }

    /// The items that `id` alone leads to, without what popularity adds. The first is the most similar, with
    /// 1.
    pub fn similar_items(&mut self, id: &str, count: usize) -> Vec<(String, f32)> {
        let models = &self.ensemble.models;
        let Some(item) = models.find(id) else { return Vec::new() };
        let nearest = ItemSimilarity::new(&self.ensemble, &mut self.neighbours).nearest(item, count);
        nearest.into_iter().map(|(item, similarity)| (models.card(item).id.clone(), similarity)).collect()
    }

    /// The visitor's favourite tags as stated interests, such as `tags=jazz`, the strongest with 1. Another
    /// catalogue with the same tags reads them as traits.
    pub fn interests(&mut self, query: &Query) -> Vec<(String, f32)> {
        let models = &self.ensemble.models;
        let tag = |(category, share)| match category {
            Category::Tag(tag) => Some(([TAGS, "=", tag].concat(), share)),
            Category::Popularity(_) => None,
        };
        let distribution = Distribution::of_history(&EventHistory::of(query, models), models);
        strongest(distribution.shares().filter_map(tag).collect(), query.count)
    }
}
