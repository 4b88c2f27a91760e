//! The scores of link prediction.
//!
//! | Method | The score of `v` for `u`, where `C` is their common neighbours |
//! |---|---|
//! | common neighbours | The size of `C` |
//! | Jaccard | That, over the count of nodes that neighbour either |
//! | Adamic-Adar | The sum over `C` of `1 / ln(degree)` |
//! | resource allocation | The sum over `C` of `1 / degree` |
//! | Katz | The sum over the walks from `u` to `v` of `beta` to the power of their length |
//! | rooted PageRank | The probability that a random walk with restarts at `u` is at `v` |
//! | local path | The walks of two steps, and a tenth of those of three |
//! | Leicht-Holme-Newman | Katz, over the product of the two degrees |
//! | PropFlow | What reaches `v` of a flow from `u` that never turns back |
//! | SimRank | How soon random walks from the two meet, in its linearised form |
//! | Money | The authority of `v` in a SALSA walk over those whom `u` reaches most |
//!
//! Money is from Gupta and others, "WTF: The Who to Follow Service at Twitter", 2013. Most others are compared in
//! Liben-Nowell and Kleinberg, "The link-prediction problem for social networks", 2007. Here the infinite sums are cut
//! off after a few steps.

use super::{LinkGraph, Method};
use crate::math::{Accumulator, Entry, largest, sort_by_index, sum_repeated, value_at};

/// Katz counts walks up to this length, and each step multiplies a walk by `KATZ_BETA`.
const KATZ_LENGTH: usize = 4;
pub(super) const KATZ_BETA: f32 = 0.005;
/// The probability that a random walk goes back to its root, and the steps after which little of it is left.
const RESTART: f32 = 0.4;
const WALK_STEPS: usize = 16;
const LOCAL_PATH_WEIGHT: f32 = 0.1;
const FLOW_DEPTH: usize = 3;
/// What each step leaves of a meeting in SimRank, and the most steps.
const SIMRANK_DECAY: f32 = 0.6;
const SIMRANK_STEPS: usize = 3;
/// Money's circle of trust, its rounds, and the share of the hubs' weight that returns to the node in each.
const HUBS: usize = 100;
const SALSA_ROUNDS: usize = 3;
const SALSA_RESTART: f32 = 0.99;

impl LinkGraph<'_> {
    fn degree(&self, node: u32) -> f32 {
        self.neighbours[node as usize].len() as f32
    }

    /// Passes each node's amount on to its neighbours, each getting `share(degree)` of it.
    fn step(&self, amounts: &[Entry], share: &dyn Fn(f32) -> f32) -> Vec<Entry> {
        let mut next = Accumulator::<f32>::default();
        next.reset(self.ids.len());
        for &(node, amount) in amounts {
            let passed = amount * share(self.degree(node));
            self.neighbours[node as usize].iter().for_each(|&other| *next.entry(other) += passed);
        }
        next.iter().collect()
    }

    /// The sum of what the first `steps` steps from a node bring.
    fn walks(&self, node: u32, start: f32, steps: usize, share: &dyn Fn(f32) -> f32) -> Vec<Entry> {
        let (mut amounts, mut total) = (vec![(node, start)], Accumulator::<f32>::default());
        total.reset(self.ids.len());
        for _ in 0..steps {
            amounts = self.step(&amounts, share);
            total.add(&amounts, 1.0);
        }
        total.iter().collect()
    }

    /// A node takes what reaches it on its shortest paths, and passes that on once.
    fn flow(&self, node: u32) -> Vec<Entry> {
        let (mut frontier, mut reached) = (vec![(node, 1.0)], Accumulator::<f32>::default());
        reached.reset(self.ids.len());
        for _ in 0..FLOW_DEPTH {
            reached.add(&frontier, 1.0);
            frontier = self.step(&frontier, &f32::recip);
            frontier.retain(|entry| reached.get(entry.0).is_none());
        }
        reached.iter().chain(frontier).collect()
    }

    /// `Σ decayᵗ P(walks of t steps from both nodes end at one node)`, by Horner's rule.
    fn meetings(&self, node: u32) -> Vec<Entry> {
        let mut walks = vec![self.step(&[(node, 1.0)], &f32::recip)];
        while walks.len() < SIMRANK_STEPS {
            walks.push(self.step(&walks[walks.len() - 1], &f32::recip));
        }
        walks.into_iter().rev().fold(Vec::new(), |later, ends| {
            let back = self.step(&[later, ends].concat(), &|_| SIMRANK_DECAY).into_iter();
            back.map(|(other, sum)| (other, sum / self.degree(other))).collect()
        })
    }

    fn authorities(&self, node: u32) -> Vec<Entry> {
        let mut circle = largest(&self.scores(node, Method::RootedPageRank), HUBS);
        sort_by_index(&mut circle);
        let mut authorities = Vec::new();
        for _ in 0..SALSA_ROUNDS {
            let mut hubs = self.step(&authorities, &|degree| (1.0 - SALSA_RESTART) / degree);
            hubs.retain(|hub| value_at(&circle, hub.0).is_some());
            // In a graph without directions, the node's own neighbours are the hubs that it trusts most.
            hubs.extend(self.step(&[(node, SALSA_RESTART)], &f32::recip));
            authorities = self.step(&hubs, &f32::recip);
        }
        authorities
    }

    pub(super) fn scores(&self, node: u32, method: Method) -> Vec<Entry> {
        let through_neighbours =
            |share: &dyn Fn(f32) -> f32| self.step(&self.step(&[(node, 1.0)], &|_| 1.0), share);
        match method {
            Method::CommonNeighbours => through_neighbours(&|_| 1.0),
            Method::Jaccard => {
                let jaccard = |(other, shared): Entry| {
                    (other, shared / (self.degree(node) + self.degree(other) - shared))
                };
                through_neighbours(&|_| 1.0).into_iter().map(jaccard).collect()
            }
            Method::AdamicAdar => through_neighbours(&|degree| libm::logf(degree.max(2.0)).recip()),
            Method::ResourceAllocation => through_neighbours(&f32::recip),
            Method::Katz => self.walks(node, 1.0, KATZ_LENGTH, &|_| KATZ_BETA),
            Method::RootedPageRank => {
                self.walks(node, RESTART, WALK_STEPS, &|degree| (1.0 - RESTART) / degree)
            }
            Method::LocalPath => {
                let two = through_neighbours(&|_| 1.0);
                sum_repeated([self.step(&two, &|_| LOCAL_PATH_WEIGHT), two].concat())
            }
            Method::LeichtHolmeNewman => {
                let katz = self.scores(node, Method::Katz).into_iter();
                katz.map(|(other, walks)| (other, walks / (self.degree(node) * self.degree(other)))).collect()
            }
            Method::PropFlow => self.flow(node),
            Method::SimRank => self.meetings(node),
            Method::Money => self.authorities(node),
            Method::Popular => (0..self.ids.len() as u32).map(|other| (other, self.degree(other))).collect(),
        }
    }
}
