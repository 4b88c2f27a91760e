//! A model in either layout.

use super::CliError;
use super::shards::Shards;
use crate::model::Model;
use crate::rank::{Query, Ranking, Recommender};

pub enum Published<'a> {
    Single(Box<Model>),
    Sharded(Box<Shards<'a>>),
}

pub type Recommend<'a> = Box<dyn FnMut(&Query) -> Result<Ranking, CliError> + 'a>;

impl<'a> Published<'a> {
    pub fn ids(&self) -> Result<Vec<String>, CliError> {
        let ids = |model: &Model| model.catalogue().cards().iter().map(|card| card.id.clone()).collect();
        match self {
            Self::Single(model) => Ok(ids(model)),
            Self::Sharded(shards) => Ok(ids(&shards.joined()?.model)),
        }
    }

    /// Answers queries as a browser would.
    pub fn recommender(self) -> Recommend<'a> {
        match self {
            Self::Single(model) => {
                let mut recommender = Recommender::new(Some(*model));
                Box::new(move |query| Ok(recommender.recommend(query)))
            }
            Self::Sharded(mut shards) => Box::new(move |query| shards.recommend(query)),
        }
    }
}
