//! A layer: one part of a model with its weight, and how it scores and explains a history.

use serde::Serialize;

use super::fold_in::FoldedIn;
use super::neighbours::Nearest;
use super::{
    ClusterAssignment, Factors, FoldInFactors, GlobalLocalGraphs, Graph, ItemClusters, Neighbours, Signal,
    Traits,
};
use crate::core::FULL_ENGINE;
use crate::math::similarity::Overlap;
use crate::math::{Accumulator, add_scaled};

#[derive(Debug, Clone)]
pub struct Layer {
    pub part: Part,
    pub relation: Relation,
    pub weight: f32,
    /// The factor by which an item's weight in the history falls for each other item that came after it.
    pub decay: f32,
}

/// The small engine has only the first three.
#[derive(Debug, Clone)]
pub enum Part {
    Graph(Graph),
    Factors(Factors),
    Clusters(ItemClusters),
    Neighbours(Box<Neighbours>),
    FoldIn(Box<FoldInFactors>),
    GlobalLocal(Box<GlobalLocalGraphs>),
    Traits(Box<Traits>),
}

impl Part {
    /// What one item alone adds to the score of another. User-based and session-based kNN have no such
    /// number.
    pub fn affinity(&self, from: u32, to: u32) -> f32 {
        match self {
            Self::Graph(graph) => graph.weight(from, to),
            Self::Factors(factors) => factors.affinity(from, to),
            Self::Clusters(clusters) => clusters.affinity(from, to),
            _ if !FULL_ENGINE => 0.0,
            Self::Neighbours(_) => 0.0,
            Self::FoldIn(part) => part.affinity(from, to),
            Self::GlobalLocal(graphs) => graphs.global.weight(from, to),
            Self::Traits(traits) => traits.items.affinity(from, to),
        }
    }

    pub fn as_graph(&self) -> Option<&Graph> {
        if let Self::Graph(graph) = self { Some(graph) } else { None }
    }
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
    /// Alike in words, tags, section, links or vectors.
    Content,
    /// Linked from it.
    Link,
    /// Like it in content, and too new to have visitors.
    New,
    /// The author put it next in the reading order.
    Sequel,
    /// Often in a visit or basket with items that have its tag, category or brand.
    Pooled,
}

impl Relation {
    /// Whether it is known without any log.
    pub fn is_from_catalogue(self) -> bool {
        matches!(self, Self::Content | Self::Link | Self::New | Self::Sequel)
    }
}

/// Working memory that is kept from one query to the next.
pub type Scratch = Accumulator<Overlap>;

/// Receives `(position of the result, item of the history, amount)`.
pub type Attribution<'a> = &'a mut dyn FnMut(usize, u32, f32);

/// A history, and what a layer has worked out from it. Scores, reasons and ratings all start from this.
pub struct LayerInput {
    pub(super) signals: Vec<Signal>,
    pub(super) state: State,
}

pub(super) enum State {
    /// The part is a sum over the history's items.
    None,
    Nearest(Nearest),
    FoldedIn(FoldedIn),
    Assigned(ClusterAssignment),
}

impl Layer {
    /// Does the costly step of a part that reads a history as a whole: a search for neighbours, a fold-in, or
    /// the choice of a cluster.
    pub fn input(&self, signals: Vec<Signal>, scratch: &mut Scratch) -> LayerInput {
        LayerInput { state: self.state(&signals, scratch), signals }
    }

    fn state(&self, history: &[Signal], scratch: &mut Scratch) -> State {
        match &self.part {
            _ if !FULL_ENGINE => State::None,
            Part::Neighbours(part) => State::Nearest(part.nearest(history, scratch)),
            Part::FoldIn(part) => State::FoldedIn(part.fold_in(history)),
            Part::GlobalLocal(part) => State::Assigned(part.assign_signals(history)),
            Part::Graph(_) | Part::Factors(_) | Part::Clusters(_) | Part::Traits(_) => State::None,
        }
    }

    /// Adds this layer's scores of a history to `scores`.
    pub fn score(&self, history: &[Signal], scratch: &mut Scratch, scores: &mut Accumulator<f32>) {
        self.score_with(history, &self.state(history, scratch), scores);
    }

    /// Adds what one signal gives the items beyond their [baselines](Self::baseline).
    pub fn add_personal_scores(&self, signal: Signal, scratch: &mut Scratch, scores: &mut Accumulator<f32>) {
        self.score(&[signal], scratch, scores);
        if let Part::FoldIn(part) = &self.part
            && FULL_ENGINE
        {
            add_scaled(scores.all(part.baseline.0.len()), -self.weight, &part.baseline.0);
        }
    }

    /// Adds the scores of an input that is kept to explain the scores.
    pub fn add_scores(&self, input: &LayerInput, scores: &mut Accumulator<f32>) {
        self.score_with(&input.signals, &input.state, scores);
    }

    fn score_with(&self, history: &[Signal], state: &State, scores: &mut Accumulator<f32>) {
        match (&self.part, state) {
            (Part::Graph(part), _) => part.score(history, self.weight, scores),
            (Part::Factors(part), _) => part.score(history, self.weight, scores),
            (Part::Clusters(part), _) => part.score(history, self.weight, scores),
            _ if !FULL_ENGINE => {}
            (Part::Traits(part), _) => part.items.score(history, self.weight, scores),
            (Part::Neighbours(part), State::Nearest(nearest)) => part.score(nearest, self.weight, scores),
            (Part::FoldIn(part), State::FoldedIn(user)) => part.score(history, user, self.weight, scores),
            (Part::GlobalLocal(part), &State::Assigned(assignment)) => {
                part.score(history, assignment, self.weight, scores)
            }
            // The input was made by a layer of another kind, which callers never do.
            _ => {}
        }
    }

    /// The part of an item's score that no item of the history gives.
    pub fn baseline(&self, input: &LayerInput, item: u32) -> f32 {
        match &self.part {
            Part::FoldIn(part) if FULL_ENGINE => self.weight * part.baseline(&input.signals, item),
            _ => 0.0,
        }
    }

    /// Attributes the scores of `results` to the items of the history. With the baseline, the amounts add up
    /// to the score.
    pub fn explain(&self, input: &LayerInput, results: &[u32], attribute: Attribution) {
        let attribute: Attribution =
            &mut |result, item, amount| attribute(result, item, amount * self.weight);
        match (&self.part, &input.state) {
            _ if !FULL_ENGINE => {}
            (Part::Neighbours(part), State::Nearest(nearest)) => {
                return part.explain(nearest, results, attribute);
            }
            (Part::FoldIn(part), State::FoldedIn(user)) => return part.explain(user, results, attribute),
            (Part::GlobalLocal(part), &State::Assigned(assignment)) => {
                return part.explain(&input.signals, assignment, results, attribute);
            }
            _ => {}
        }
        for (position, &result) in results.iter().enumerate() {
            for signal in &input.signals {
                attribute(position, signal.item, signal.weight() * self.part.affinity(signal.item, result));
            }
        }
    }
}
