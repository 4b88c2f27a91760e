//! Ranks from the rows of a sharded model that a device has.

use super::{Query, Ranking, Recommender};
use crate::data::Weights;
use crate::model::Model;
use crate::model::sharded::{Assembled, Assembly, Common, Directory, Row};

/// A query reads only the rows of its own history, so no other row changes its answer.
#[derive(Debug)]
pub struct ShardedRecommender {
    common: Common,
    weights: Weights,
    device: Option<Model>,
    rows: Vec<Row>,
    directory: Directory,
    /// The last query's, since a page's next one mostly has the same history.
    latest: Option<Selection>,
}

#[derive(Debug)]
struct Selection {
    /// Whether it has each of the rows.
    chosen: Vec<bool>,
    recommender: Recommender,
    doubted: Vec<String>,
}

impl ShardedRecommender {
    /// `weights` stand above those that the model was built with.
    pub fn new(common: Common, weights: Weights) -> Self {
        Self {
            common,
            weights,
            device: None,
            rows: Vec::new(),
            directory: Directory::default(),
            latest: None,
        }
    }

    pub fn common(&self) -> &Common {
        &self.common
    }

    /// Moves on to another build. Its rows must follow, by [`Self::set_rows`].
    pub fn set_common(&mut self, common: Common) {
        self.common = common;
        let rows = std::mem::take(&mut self.rows);
        self.set_rows(rows);
    }

    /// The newest come first. Those of an earlier build must have been [`Row::carried`].
    pub fn set_rows(&mut self, rows: Vec<Row>) {
        (self.directory, self.latest) = (Directory::new(&rows, self.common.base()), None);
        self.rows = rows;
    }

    pub fn set_device_model(&mut self, model: Option<Model>) {
        (self.device, self.latest) = (model, None);
    }

    pub fn recommend(&mut self, query: &Query) -> Ranking {
        let Selection { recommender, doubted, .. } = self.select(self.rows_of(query));
        let mut query = query.clone();
        query.deny.extend(doubted.iter().map(String::as_str));
        recommender.recommend(&query)
    }

    /// A recommender that knows `id` if any row does, for all but lists.
    pub fn knowing(&mut self, id: &str) -> &mut Recommender {
        let latest = self.latest.as_ref().filter(|latest| latest.recommender.item(id).is_some());
        let chosen = latest.map_or_else(|| vec![true; self.rows.len()], |latest| latest.chosen.clone());
        &mut self.select(chosen).recommender
    }

    /// A recommender that knows every card on the device, for all but lists.
    pub fn whole(&mut self) -> &mut Recommender {
        &mut self.select(vec![true; self.rows.len()]).recommender
    }

    fn rows_of(&self, query: &Query) -> Vec<bool> {
        // The card of an allowed item may be in any row.
        let mut chosen = vec![query.allow.is_some(); self.rows.len()];
        let ids = query.history.iter().filter(|event| !event.is_trait()).map(|event| event.item);
        ids.chain(query.item).filter_map(|id| self.directory.find(id)).for_each(|row| chosen[row] = true);
        chosen
    }

    fn select(&mut self, chosen: Vec<bool>) -> &mut Selection {
        self.latest.take_if(|latest| latest.chosen != chosen);
        self.latest.get_or_insert_with(|| {
            let mut assembly = Assembly::new(&self.common);
            self.rows.iter().zip(&chosen).filter(|row| *row.1).for_each(|row| assembly.add(row.0));
            let Assembled { model, doubted } = assembly.finish();
            let mut recommender = Recommender::with_weights(Some(model), self.weights.clone());
            if self.device.is_some() {
                recommender.set_device_model(self.device.clone());
            }
            Selection { chosen, recommender, doubted }
        })
    }
}
