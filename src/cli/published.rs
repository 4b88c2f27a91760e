//! A model in either layout.

use super::CliError;
use super::shards::Shards;
use crate::model::Model;
use crate::rank::{Query, Ranking, Recommender};

pub enum Published<'a> {
    Single(Box<Model>),
    Sharded(Box<Shards<'a>>),
}

/// Answers queries as a browser would.
pub enum Answerer<'a> {
    Single(Box<Recommender>),
    Sharded(Box<Shards<'a>>),
}

impl<'a> Published<'a> {
    pub fn ids(&self) -> Result<Vec<String>, CliError> {
        let ids = |model: &Model| model.catalogue().cards().iter().map(|card| card.id.clone()).collect();
        match self {
            Self::Single(model) => Ok(ids(model)),
            Self::Sharded(shards) => Ok(ids(&shards.joined()?.model)),
        }
    }

    pub fn answerer(self) -> Answerer<'a> {
        match self {
            Self::Single(model) => Answerer::Single(Box::new(Recommender::new(Some(*model)))),
            Self::Sharded(shards) => Answerer::Sharded(shards),
        }
    }
}

impl Answerer<'_> {
    pub fn recommend(&mut self, query: &Query) -> Result<Ranking, CliError> {
        match self {
            Self::Single(recommender) => Ok(recommender.recommend(query)),
            Self::Sharded(shards) => shards.recommend(query),
        }
    }

    pub fn interests(&mut self, query: &Query) -> Result<Vec<(String, f32)>, CliError> {
        match self {
            Self::Single(recommender) => Ok(recommender.interests(query)),
            Self::Sharded(shards) => Ok(shards.having_opened(query)?.whole().interests(query)),
        }
    }
}
