//! The recommender of the small engine.

use super::eligibility::Eligibility;
use super::history::EventHistory;
use super::models::Models;
use super::scores::Workspace;
use super::{Query, Ranking, page_rules, ratings, reasons, scores, spelling, titles};
use crate::core::{Card, InputError, Weights};
use crate::model::Model;

/// Ranks by the scores of the models' layers alone. It reads no [`Query::options`], hybrid or context
/// model, which the small engine refuses before they get here. Other programs want the full `Recommender`.
#[derive(Debug, Default)]
pub struct BaseRecommender {
    models: Models,
    workspace: Workspace,
}

impl BaseRecommender {
    /// `weights` override those that the models were built with.
    pub fn with_weights(published: Option<Model>, weights: Weights) -> Self {
        Self { models: Models::new(published, None, weights), workspace: Workspace::default() }
    }

    pub fn set_device_model(&mut self, model: Option<Model>) {
        self.models.set_device_model(model);
    }

    /// The weights to train with on this device.
    pub fn weights(&self) -> Weights {
        self.models.owner_weights()
    }

    /// The card and the link of the item that an id or a page's URL means.
    pub fn item(&self, id: &str) -> Option<(&Card, Option<String>)> {
        self.models.describe(id)
    }

    /// The model that the site published.
    pub fn published(&self) -> Option<&Model> {
        self.models.published()
    }

    /// [`Self::recommend`], after [`spelling::check`].
    pub fn answer(&mut self, query: &Query) -> Result<Ranking, InputError> {
        let unmatched = spelling::check(query, &self.models)?;
        Ok(Ranking { unmatched, ..self.recommend(query) })
    }

    pub fn recommend(&mut self, query: &Query) -> Ranking {
        let Self { models, workspace } = self;
        let history = EventHistory::of(query, models);
        let eligibility = Eligibility::new(query, &history, models);
        let eligible = &|item| eligibility.admits(item);
        let mut breakdowns = Vec::new();
        let search = |count| {
            let best;
            (best, breakdowns) = scores::best(models, &history, eligible, query, count, workspace);
            best
        };
        let best = titles::distinct(query, models, query.count, |result| result.0, search);

        let items: Vec<u32> = best.iter().map(|result| result.0).collect();
        let reasons = reasons::explain(models, &breakdowns, &items, query.reasons, workspace);
        let ratings = ratings::predict(models, &history.items, &breakdowns, &items, workspace);
        let mut ranking = Ranking::new(query, &history, models, &best, &reasons, &ratings);
        page_rules::place_pins(&mut ranking, query, &history, models);
        ranking
    }

    /// The rating that the query's history would give `id`, where a model has learnt its ratings.
    pub fn predict(&mut self, query: &Query, id: &str) -> Option<f32> {
        let (history, item) = (EventHistory::of(query, &self.models), self.models.find(id)?);
        ratings::predict(&self.models, &history.items, &[], &[item], &mut self.workspace).pop()?
    }
}
