//! Item factors whose fold-in is more than a sum: a regression, the nearest centroid, topics or a network.
//!
//! ```text
//! user = fold_in(history)        score(i) = user . v(i) + baseline(i)
//! ```
//!
//! Each fold-in gives the user vector as a sum of one term for each item of the history, so all are scored
//! and explained alike. Only the fold-in for ratings reads a low rating.

mod dense;
mod gru;
mod ridge;
mod topics;

pub use dense::Dense;
pub use gru::Gru;
pub use ridge::RidgeRegression;

use super::codec::{Reader, Writer, require};
use super::layer::State;
use super::{Attribution, Factors, LayerInput, ModelError, Prior, Signal};
use crate::math::{Accumulator, Entry, add_scaled, keep_largest};

/// The work of a fold-in grows with the square of the rank, or its cube.
const MAX_RANK: usize = 512;

/// An item of the history, and what it adds to the user vector.
type Term = (u32, Vec<f32>);

/// A history that has been folded in.
pub(super) struct FoldedIn {
    terms: Vec<Term>,
    /// How far above the items' means the visitor rates. Only the fold-in of ratings has one.
    bias: f32,
}

#[derive(Debug, Clone)]
pub struct FoldInFactors {
    pub fold_in: FoldIn,
    pub factors: Factors,
    /// An item's score where the history adds nothing.
    pub baseline: Prior,
}

#[derive(Debug, Clone)]
pub enum FoldIn {
    /// An item's confidence is `1 + alpha * interest`. The factors are whitened.
    ImplicitAls {
        alpha: f32,
    },
    Ridge(RidgeRegression),
    /// k-means: each factor is a cluster's centroid, and the nearest alone counts.
    NearestCentroid,
    Dense(Dense),
    Gru(Gru),
    /// Each factor is a topic, and an item's vector has its chance in each.
    Topics {
        alpha: f32,
    },
}

impl FoldInFactors {
    pub(super) fn fold_in(&self, history: &[Signal]) -> FoldedIn {
        let liked = history.iter().filter(|signal| signal.weight() > 0.0);
        let entries: Vec<Entry> = liked.map(|signal| (signal.item, signal.weight())).collect();
        let terms = match &self.fold_in {
            FoldIn::Ridge(regression) => return regression.fold_in(self, history, true),
            _ if entries.is_empty() => Vec::new(),
            FoldIn::ImplicitAls { alpha } => ridge::implicit_als(&self.factors, *alpha, &entries),
            FoldIn::NearestCentroid => self.nearest_centroid(&entries),
            FoldIn::Dense(dense) => dense.terms(&self.factors, &entries),
            FoldIn::Gru(gru) => gru.terms(&self.factors, &entries),
            FoldIn::Topics { alpha } => topics::terms(&self.factors, *alpha, &entries),
        };
        FoldedIn { terms, bias: 0.0 }
    }

    /// The user vector is 1 for the centroid whose dot product with the history is largest, and 0 for the
    /// others.
    fn nearest_centroid(&self, history: &[Entry]) -> Vec<Term> {
        let mut products: Vec<Entry> = (0..).zip(self.factors.fold_in(history)).collect();
        keep_largest(&mut products, 1);
        let Some(&(cluster, total)) = products.first().filter(|best| best.1 > 0.0) else {
            return Vec::new();
        };
        let term = |&(item, weight): &Entry| {
            let mut vector = vec![0.0; self.factors.rank()];
            vector[cluster as usize] = weight * self.factors.vector(item)[cluster as usize] / total;
            (item, vector)
        };
        history.iter().map(term).collect()
    }

    fn user_vector(&self, user: &FoldedIn) -> Vec<f32> {
        let mut vector = vec![0.0; self.factors.rank()];
        user.terms.iter().for_each(|term| add_scaled(&mut vector, 1.0, &term.1));
        vector
    }

    /// The part of an item's score that no item of the history gives. With no history popularity
    /// decides, except that ratings have a baseline of their own.
    pub(super) fn baseline(&self, history: &[Signal], item: u32) -> f32 {
        if self.is_cold_start(history) { 0.0 } else { self.baseline.of(item) }
    }

    fn is_cold_start(&self, history: &[Signal]) -> bool {
        history.is_empty() && !matches!(self.fold_in, FoldIn::Ridge(_))
    }

    pub(super) fn affinity(&self, from: u32, to: u32) -> f32 {
        self.factors.project(&self.user_vector(&self.fold_in(&[Signal::view(from)])), to)
    }

    pub(super) fn score(
        &self,
        history: &[Signal],
        user: &FoldedIn,
        weight: f32,
        scores: &mut Accumulator<f32>,
    ) {
        if self.is_cold_start(history) {
            return;
        }
        let mut vector = self.user_vector(user);
        vector.iter_mut().for_each(|value| *value *= weight);
        self.factors.score_user(&vector, scores);
        if self.baseline.0.iter().any(|&baseline| baseline != 0.0) {
            add_scaled(scores.all(self.baseline.0.len()), weight, &self.baseline.0);
        }
    }

    pub(super) fn explain(&self, user: &FoldedIn, results: &[u32], attribute: Attribution) {
        for (item, vector) in &user.terms {
            for (position, &result) in results.iter().enumerate() {
                attribute(position, *item, self.factors.project(vector, result));
            }
        }
    }

    /// How far above each item's mean this history would rate it, where the factors are those of ratings.
    /// `scored` is the input that the same history was scored from.
    pub(super) fn rating_offsets(
        &self,
        history: &[Signal],
        scored: Option<&LayerInput>,
        items: &[u32],
    ) -> Option<Vec<f32>> {
        let FoldIn::Ridge(regression) = &self.fold_in else { return None };
        // The fold-in for a list also counts unrated events, so its result can be reused only if there are
        // none.
        let is_same = |signals: &[Signal]| {
            signals.len() == history.len() && history.iter().all(|signal| signal.rating.is_some())
        };
        let user = match scored {
            Some(LayerInput { signals, state: State::FoldedIn(user) }) if is_same(signals) => user,
            _ => &regression.fold_in(self, history, false),
        };
        let vector = self.user_vector(user);
        Some(items.iter().map(|&item| user.bias + self.factors.project(&vector, item)).collect())
    }

    pub(super) fn write(&self, out: &mut Writer) {
        self.factors.write(out);
        self.baseline.write(out);
        match &self.fold_in {
            FoldIn::ImplicitAls { alpha } => out.tagged(0).real(*alpha),
            FoldIn::Ridge(regression) => regression.write(out.tagged(1)),
            FoldIn::NearestCentroid => out.byte(2),
            FoldIn::Dense(dense) => dense.write(out.tagged(3)),
            FoldIn::Gru(gru) => gru.write(out.tagged(4)),
            FoldIn::Topics { alpha } => out.tagged(5).real(*alpha),
        }
    }

    pub(super) fn read(input: &mut Reader, items: usize) -> Result<Self, ModelError> {
        let (factors, baseline) = (Factors::read(input, items)?, Prior::read(input, items)?);
        let rank = factors.rank();
        require(rank <= MAX_RANK)?;
        let fold_in = match input.byte()? {
            0 => FoldIn::ImplicitAls { alpha: input.real()? },
            1 => FoldIn::Ridge(RidgeRegression::read(input, items, rank)?),
            2 => FoldIn::NearestCentroid,
            3 => FoldIn::Dense(Dense::read(input, items, rank)?),
            4 => FoldIn::Gru(Gru::read(input, rank)?),
            5 => FoldIn::Topics { alpha: input.real()? },
            _ => return Err(ModelError::Damaged),
        };
        Ok(Self { fold_in, factors, baseline })
    }
}

fn write_optional(out: &mut Writer, factors: Option<&Factors>) {
    out.flag(factors.is_some());
    factors.inspect(|factors| factors.write(out));
}

fn read_optional(input: &mut Reader, rows: usize, rank: usize) -> Result<Option<Factors>, ModelError> {
    input.flag()?.then(|| Factors::read_shaped(input, rows, rank)).transpose()
}
