//! GRU4Rec: a recurrent network that predicts the next item of a visit.
//!
//! ```text
//! r = σ(Wᵣ [x, h]),   z = σ(W_z [x, h]),   h' = z ∘ h + (1 - z) ∘ tanh(W [x, r ∘ h]),   score(j) = h' · qⱼ + bⱼ
//! ```
//!
//! Here `x` is the vector `q` of the latest item, and `h` is the state. Training uses session-parallel
//! mini-batches with shared negative samples, and no gradient flows to earlier steps. The losses are in
//! `sgd/loss.rs`.
//!
//! Hidasi and Karatzoglou (2018), "Recurrent Neural Networks with Top-k Gains for Session-based
//! Recommendations".
//!
//! Departures: there is one layer, and one table always serves for input and output. The weight of the
//! penalty on scores in BPR-max is fixed at 1. Visits are shuffled only a little, so that the newest are
//! learnt last.

use ndarray::{Array2, Axis, concatenate, s};

use crate::core::{Progress, span_of};
use crate::dataset::Dataset;
use crate::math::vector::{sigmoid, tanh};
use crate::math::{Random, add_scaled};
use crate::model::{Blend, FoldIn, FoldInFactors, Gru, Part, Relation};
use crate::train::sgd::{
    self, Affine, Differentiable, Output, Schedule, ScoredItems, WeightTable, activate, loss,
};
use crate::train::{
    Algorithm, TrainError, Trainer, choice, cliques, factors, help, parameters, single_layer,
};

const FACTORS: usize = 96;
const EPOCHS: usize = 6;
/// The most visits that a mini-batch steps through side by side.
const MAX_LANES: usize = 128;
/// The default decay. It cuts the history that a query's network reads off a visit or two back.
const DECAY: f32 = 0.5;

choice! {
    /// The loss of a step's prediction.
    pub enum Loss {
        CrossEntropy = "cross-entropy",
        BprMax = "bpr-max",
        Top1Max = "top1-max",
    }
}

parameters! {
    /// The parameters of `gru4rec`.
    pub struct Gru4rec {
        /// What is optimised
        loss: Loss,
        #[doc = help!(factors)]
        factors: Option<usize> { max: 512, usually: FACTORS },
        #[doc = help!(epochs)]
        iterations: Option<usize> { max: 10_000, usually: EPOCHS },
        #[doc = help!(network_rate)]
        rate: f32 { max: 1000.0, default: 0.1 },
        #[doc = help!(batch_negatives)]
        negatives: usize { max: 100_000, default: 512 },
        /// The share of inputs and outputs that training leaves out
        dropout: f32 { max: 0.9, default: 0.2 },
        /// Whether the state is carried over from a visitor's earlier visits in training
        memory: bool,
    }
}

impl Trainer for Gru4rec {
    const ALGORITHM: Algorithm = Algorithm {
        needs_order: true,
        ..Algorithm::new::<Self>(
            "gru4rec",
            "A recurrent network that reads the visit in order. Needs sessions or times.",
        )
    };

    fn fit(&self, data: &Dataset, seed: u64, progress: Progress) -> Result<Blend, TrainError> {
        let joined = self.memory.then(|| Dataset { visits: data.visits.joined(), ..data.clone() });
        let sequences =
            cliques::of_sequences(joined.as_ref().unwrap_or(data), &mut span_of(progress, 0.0, 0.02));
        let mut network = Network::new(sequences, data.catalogue.len(), self, seed);
        sgd::train(
            &mut network,
            Schedule::new(self.iterations, EPOCHS, self.rate, seed),
            &mut span_of(progress, 0.02, 1.0),
        )?;

        let Network { gates, proposal, output, scored, .. } = network;
        let gru = Gru {
            gates: factors::quantised(&gates.0.matrix()),
            proposal: factors::quantised(&proposal.0.matrix()),
        };
        let baseline = output.baseline(&Array2::zeros((1, output.vectors.width())), scored.sampler());
        let part = FoldInFactors {
            fold_in: FoldIn::Gru(gru),
            factors: factors::quantised(&output.vectors.matrix()),
            baseline,
        };
        Ok(single_layer(Part::FoldIn(Box::new(part)), Relation::Next, DECAY))
    }
}

#[derive(Clone, Copy)]
struct Click {
    from: u32,
    to: u32,
    is_first: bool,
}

#[derive(Clone)]
struct Network {
    sequences: Vec<Vec<u32>>,
    /// Each lane's visits, end to end. The longest lanes come first, so those that have not ended are always
    /// the first few.
    lanes: Vec<Vec<Click>>,
    states: Array2<f32>,
    gates: Affine,
    proposal: Affine,
    output: Output,
    scored: ScoredItems,
    loss: Loss,
    dropout: f32,
}

impl Network {
    fn new(sequences: Vec<Vec<u32>>, items: usize, parameters: &Gru4rec, seed: u64) -> Self {
        let (counts, random) = (cliques::counts(&sequences, items), &mut Random::new(seed));
        let (rank, lanes) = (
            factors::units(parameters.factors, FACTORS, &counts),
            (sequences.len() / 16).clamp(1, MAX_LANES),
        );
        let scored = ScoredItems::new(counts, parameters.negatives);
        Self {
            sequences,
            lanes: Vec::new(),
            states: Array2::zeros((lanes, rank)),
            gates: Affine::new(2 * rank, 2 * rank, random),
            proposal: Affine::new(2 * rank, rank, random),
            output: Output::new(scored.sampler(), rank, 0.3, random),
            scored,
            loss: parameters.loss,
            dropout: parameters.dropout,
        }
    }

    /// The loss of the states as predictions of `targets`, and the gradients at them.
    fn predict(&mut self, states: &Array2<f32>, targets: &[u32], random: &mut Random) -> (f32, Array2<f32>) {
        self.scored.draw(targets, random);
        let loss_of: loss::Loss = match self.loss {
            Loss::CrossEntropy => loss::cross_entropy,
            Loss::BprMax => loss::bpr_max,
            Loss::Top1Max => loss::top1_max,
        };
        // The log-Q correction applies only to the cross-entropy.
        let (scored, corrects) = (&self.scored, self.loss == Loss::CrossEntropy);
        self.output.backpropagate(states, &scored.items, |lane, scores| {
            let (own, last) = (scored.column(targets[lane]), scores.len() - 1);
            let target = scores[own];
            add_scaled(scores, f32::from(corrects), &scored.corrections);
            scores.swap(own, last);
            let (loss, gradient) = loss_of(target, &mut scores[..last]);
            scores[last] = gradient;
            scores.swap(own, last);
            loss
        })
    }
}

impl Differentiable for Network {
    /// Visits stay roughly in their order, so that the newest are learnt last.
    fn start_epoch(&mut self, _: f32, random: &mut Random) -> usize {
        let count = self.sequences.len();
        let mut order: Vec<(usize, usize)> =
            (0..count).map(|sequence| (sequence + random.below(count / 4 + 2), sequence)).collect();
        order.sort_unstable();
        self.lanes = vec![Vec::new(); self.states.nrows()];
        for (_, sequence) in order {
            let clicks = self.sequences[sequence].windows(2).enumerate();
            let clicks = clicks.map(|(step, pair)| Click { from: pair[0], to: pair[1], is_first: step == 0 });
            self.lanes
                .iter_mut()
                .min_by_key(|lane| lane.len())
                .into_iter()
                .for_each(|lane| lane.extend(clicks.clone()));
        }
        self.lanes.sort_by_key(|lane| std::cmp::Reverse(lane.len()));
        self.lanes[0].len()
    }

    fn backpropagate(&mut self, index: usize, random: &mut Random) -> f32 {
        let clicks: Vec<Click> = self.lanes.iter().map_while(|lane| lane.get(index).copied()).collect();
        let (inputs, targets): (Vec<u32>, Vec<u32>) =
            clicks.iter().map(|click| (click.from, click.to)).unzip();
        let (lanes, rank) = (clicks.len(), self.states.ncols());
        let mut before = self.states.slice(s![..lanes, ..]).to_owned();
        for (mut state, _) in before.axis_iter_mut(Axis(0)).zip(&clicks).filter(|(_, click)| click.is_first) {
            state.fill(0.0);
        }
        let [input_mask, output_mask] = [(); 2].map(|()| sgd::dropout((lanes, rank), self.dropout, random));

        let input = self.output.vectors.gather(&inputs) * &input_mask;
        let at_gates = concatenate![Axis(1), input, before];
        let gates = activate(self.gates.forward(&at_gates), sigmoid);
        let (reset, update) = gates.view().split_at(Axis(1), rank);
        let at_proposal = concatenate![Axis(1), input, &reset * &before];
        let proposal = activate(self.proposal.forward(&at_proposal), tanh);
        let after = &proposal + &update * (&before - &proposal);
        let (loss, gradients) = self.predict(&(&after * &output_mask), &targets, random);
        self.states.slice_mut(s![..lanes, ..]).assign(&after);

        // The state before this step counts as given, so no gradient goes further back.
        let gradients = gradients * output_mask;
        let into_proposal = &gradients * (1.0 - &update) * (1.0 - &proposal * &proposal);
        let from_proposal = self.proposal.backward(&at_proposal, into_proposal.view());
        let (to_input, to_reset) = from_proposal.view().split_at(Axis(1), rank);
        let into_gates = concatenate![Axis(1), &to_reset * &before, gradients * (&before - &proposal)];
        let from_gates = self.gates.backward(&at_gates, (into_gates * &gates * (1.0 - &gates)).view());
        self.output
            .vectors
            .scatter(inputs, ((&to_input + &from_gates.slice(s![.., ..rank])) * input_mask).view());
        loss
    }

    fn tables(&mut self) -> Vec<&mut WeightTable> {
        vec![&mut self.gates.0, &mut self.proposal.0, &mut self.output.vectors, &mut self.output.biases]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gradients_agree_with_finite_differences() {
        let sequences: Vec<Vec<u32>> =
            (0..32).map(|sequence| (0..5).map(|step| (sequence + 2 * step) % 7).collect()).collect();
        for loss in [Loss::CrossEntropy, Loss::BprMax, Loss::Top1Max] {
            let parameters = Gru4rec { loss, factors: Some(3), negatives: 4, ..Gru4rec::default() };
            sgd::check_gradients(Network::new(sequences.clone(), 7, &parameters, 0));
        }
    }
}
