//! A trained model: a few kinds of part, which all algorithms compile to, and their bytes.
//!
//! Each part's writer and reader stand side by side in its file.

mod cards;
mod codec;
mod factors;
mod format;
mod graph;
mod keywords;
mod neighbours;
mod prior;
mod quantise;
mod ratings;

pub use factors::Factors;
pub use format::{FORMAT_VERSION, ModelError};
pub use graph::Graph;
pub use keywords::Keywords;
pub use neighbours::{Neighbourhood, Neighbours};
pub use prior::Prior;
pub use ratings::{BIAS_DAMPING, Method, Ratings};
use serde::Serialize;

use crate::data::{Catalogue, Weights};
use crate::math::similarity::Overlap;
use crate::math::{Accumulator, Entry};

#[derive(Debug, Clone)]
pub struct Model {
    pub(crate) algorithm: String,
    pub(crate) catalogue: Catalogue,
    pub(crate) weights: Weights,
    /// Breaks ties and fills short lists. Items without visitors are below zero, the newest highest.
    pub(crate) popularity: Prior,
    pub(crate) blend: Blend,
}

/// What a trainer makes. An item's score is the weighted sum of the layers and of its popularity.
#[derive(Debug, Clone, Default)]
pub struct Blend {
    pub layers: Vec<Layer>,
    pub popularity_weight: f32,
    pub ratings: Option<Ratings>,
    pub keywords: Keywords,
}

#[derive(Debug, Clone)]
pub struct Layer {
    pub part: Part,
    pub relation: Relation,
    pub weight: f32,
    /// What is left of an item's weight in the history for each other item that came after it.
    pub decay: f32,
}

#[derive(Debug, Clone)]
pub enum Part {
    Graph(Graph),
    Factors(Factors),
    Neighbours(Box<Neighbours>),
}

/// How a result relates to the history, as a reason shows it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Relation {
    /// The same people like both.
    Similar,
    /// Often opened after it.
    Next,
    /// Often in the same visit or basket.
    Together,
    /// Chosen by people or in visits that resemble this history.
    Neighbours,
    /// Alike in words, tags, links or vectors.
    Content,
    /// Linked from it.
    Link,
}

/// A history as parts read it, in one model's item indices.
#[derive(Debug, Clone, Copy)]
pub struct Signal {
    pub item: u32,
    /// Below zero for a dislike.
    pub interest: f32,
    /// From 1 for the newest event towards 0.
    pub recency: f32,
    pub rating: Option<f32>,
}

impl Signal {
    pub fn weight(&self) -> f32 {
        self.interest * self.recency
    }
}

/// The rated items of a history, with their ratings.
fn rated(history: &[Signal]) -> Vec<Entry> {
    history.iter().filter_map(|signal| Some((signal.item, signal.rating?))).collect()
}

/// Working memory that is kept from one query to the next.
pub type Scratch = Accumulator<Overlap>;

/// Receives `(position of the result, item of the history, amount)`.
pub type Credit<'a> = &'a mut dyn FnMut(usize, u32, f32);

impl Layer {
    /// Adds this layer's scores to `scores`.
    pub fn score(&self, history: &[Signal], scratch: &mut Scratch, scores: &mut Accumulator<f32>) {
        match &self.part {
            Part::Graph(graph) => graph.score(history, self.weight, scores),
            Part::Factors(factors) => factors.score(history, self.weight, scores),
            Part::Neighbours(neighbours) => neighbours.score(history, self.weight, scratch, scores),
        }
    }

    /// Splits the scores of `results` among the items of the history. The amounts add up to the score.
    pub fn explain(&self, history: &[Signal], results: &[u32], scratch: &mut Scratch, credit: Credit) {
        let credit: Credit = &mut |result, item, amount| credit(result, item, amount * self.weight);
        match &self.part {
            Part::Graph(graph) => credit_pairs(history, results, &|from, to| graph.weight(from, to), credit),
            Part::Factors(factors) => credit_pairs(history, results, &|a, b| factors.affinity(a, b), credit),
            Part::Neighbours(neighbours) => neighbours.explain(history, results, scratch, credit),
        }
    }
}

fn credit_pairs(history: &[Signal], results: &[u32], pair: &dyn Fn(u32, u32) -> f32, credit: Credit) {
    for (position, &result) in results.iter().enumerate() {
        for signal in history {
            credit(position, signal.item, signal.weight() * pair(signal.item, result));
        }
    }
}

impl Model {
    pub fn algorithm(&self) -> &str {
        &self.algorithm
    }

    pub fn catalogue(&self) -> &Catalogue {
        &self.catalogue
    }

    /// From 0, for an item with no visitors, to 1.
    pub fn popularity(&self, item: u32) -> f32 {
        self.popularity.of(item).max(0.0)
    }

    /// Tells a crawled site's model the URL or path at which the site is really served.
    pub fn serve_at(&mut self, root: &str) {
        if let Some(base) = &mut self.catalogue.base {
            *base = crate::url::base_path(root);
        }
    }

    pub fn blend(&self) -> &Blend {
        &self.blend
    }

    /// Whether the model holds individual visits or users.
    pub fn holds_histories(&self) -> bool {
        self.blend.layers.iter().any(|layer| matches!(layer.part, Part::Neighbours(_)))
    }
}
