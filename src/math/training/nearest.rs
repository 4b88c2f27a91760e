//! The nearest neighbours of dense unit vectors, by their dot product.
//!
//! Up to [`MAX_EXACT`] vectors, every pair is compared. Beyond that the search is approximate. A forest of random
//! projection trees proposes neighbours, and NN-descent improves them with the neighbours' own neighbours.
//!
//! Dasgupta and Freund (2008), "Random Projection Trees and Low Dimensional Manifolds". Dong, Charikar and Li (2011),
//! "Efficient K-Nearest Neighbor Graph Construction for Generic Similarity Measures".
//!
//! It is hand-written because the libraries' indexes depend on the order in which threads fill them.

use ndarray::{Array2, ArrayView2, Axis};

use super::lanes::{dot, widest};
use super::{parallel, tiles};
use crate::math::{Accumulator, Entry, Random, keep_largest};

const MAX_EXACT: usize = 20_000;
/// The rows of an exact search that are compared at a time.
const STRIP: usize = 128;
const TREES: usize = 16;
const MAX_LEAF: usize = 128;
/// NN-descent follows this many of each vector's nearest, and as many of those to which it is nearest.
const FOLLOWED: usize = 32;
const MAX_ROUNDS: usize = 10;
/// NN-descent stops once less than this share of the edges that it follows are new.
const SETTLED: f32 = 0.02;

#[derive(Clone)]
struct Edge {
    to: u32,
    is_new: bool,
}

pub struct Search<'a> {
    /// A row for each vector.
    pub vectors: ArrayView2<'a, f32>,
    /// How many neighbours each gets.
    pub count: usize,
    /// Whether the second may be a neighbour of the first.
    pub admits: &'a (dyn Fn(u32, u32) -> bool + Sync),
}

impl Search<'_> {
    /// Each vector's neighbours, nearest first.
    pub fn run(&self, progress: &mut dyn FnMut(f32)) -> Vec<Vec<Entry>> {
        if self.vectors.nrows() <= MAX_EXACT {
            return self.exact(progress);
        }
        let mut nearest = Search { count: self.count.max(FOLLOWED), ..*self }.approximate(progress);
        nearest.iter_mut().for_each(|row| row.truncate(self.count));
        nearest
    }

    fn exact(&self, progress: &mut dyn FnMut(f32)) -> Vec<Vec<Entry>> {
        let all: Vec<u32> = (0..self.vectors.nrows() as u32).collect();
        let strips: Vec<&[u32]> = all.chunks(STRIP).collect();
        let strip = |(): &mut (), index: u32| self.among(strips[index as usize], &all, self.vectors);
        parallel::map(strips.len(), progress, strip).into_iter().flatten().collect()
    }

    fn approximate(&self, progress: &mut dyn FnMut(f32)) -> Vec<Vec<Entry>> {
        let mut nearest = vec![Vec::new(); self.vectors.nrows()];
        let forest =
            parallel::map(TREES, &mut |done| progress(done / 4.0), |(): &mut (), tree| self.leaves(tree));
        for (tree, leaves) in forest.iter().enumerate() {
            let known = &nearest;
            let improved = parallel::each(leaves.iter().collect(), |leaf| {
                let found = self.among(leaf, leaf, self.rows(leaf).view());
                Vec::from_iter(
                    leaf.iter().zip(found).map(|(&own, found)| self.merged(&known[own as usize], found)),
                )
            });
            for (&own, row) in leaves.iter().flatten().zip(improved.into_iter().flatten()) {
                nearest[own as usize] = row;
            }
            progress((1.0 + tree as f32 / TREES as f32) / 4.0);
        }
        // Vectors of one leaf have much the same neighbours, so in this order those are mostly in the cache.
        let order = forest[0].concat();
        let mut edges = vec![Vec::new(); nearest.len()];
        for round in 0..MAX_ROUNDS {
            edges = followed(&nearest, &edges);
            let is_new = edges.iter().flatten().map(|edge| edge.is_new);
            if (is_new.clone().filter(|&is_new| is_new).count() as f32) < SETTLED * is_new.count() as f32 {
                break;
            }
            let progress = &mut |done| progress((1.0 + (round as f32 + done) / MAX_ROUNDS as f32) / 2.0);
            for (&own, row) in order.iter().zip(self.descend(&nearest, &edges, &order, progress)) {
                nearest[own as usize] = row;
            }
        }
        nearest
    }

    fn vector(&self, index: u32) -> &[f32] {
        self.vectors.row(index as usize).to_slice().unwrap_or_default()
    }

    fn rows(&self, indices: &[u32]) -> Array2<f32> {
        let values = indices.iter().map(|&index| self.vector(index)).collect::<Vec<_>>().concat();
        Array2::from_shape_vec((indices.len(), self.vectors.ncols()), values).unwrap_or_default()
    }

    fn product(&self, a: &[f32], b: u32) -> f32 {
        widest(
            #[inline(always)]
            || dot(a, self.vector(b)),
        )
    }

    /// The nearest of `others`, whose `vectors` are given, to each of `own`.
    fn among(&self, own: &[u32], others: &[u32], vectors: ArrayView2<f32>) -> Vec<Vec<Entry>> {
        let mut products = Array2::zeros((own.len(), others.len()));
        tiles::multiply(1.0, self.rows(own).view(), vectors.t(), 0.0, products.view_mut());
        let row = |(&own, products): (&u32, ndarray::ArrayView1<f32>)| {
            let all = others.iter().copied().zip(products.iter().copied());
            let mut row = all.filter(|&(other, _)| other != own && (self.admits)(own, other)).collect();
            keep_largest(&mut row, self.count);
            row
        };
        own.iter().zip(products.axis_iter(Axis(0))).map(row).collect()
    }

    fn merged(&self, known: &[Entry], mut found: Vec<Entry>) -> Vec<Entry> {
        let least = known.get(self.count - 1).map_or(f32::MIN, |entry| entry.1);
        found.retain(|entry| entry.1 > least && known.iter().all(|known| known.0 != entry.0));
        found.extend(known);
        keep_largest(&mut found, self.count);
        found
    }

    /// Splits the vectors again and again, on the plane midway between two random ones.
    fn leaves(&self, tree: u32) -> Vec<Vec<u32>> {
        let (random, mut leaves) = (&mut Random::new(tree.into()), Vec::new());
        let mut open = vec![Vec::from_iter(0..self.vectors.nrows() as u32)];
        while let Some(mut node) = open.pop() {
            if node.len() <= MAX_LEAF {
                leaves.push(node);
                continue;
            }
            let [a, b] = [(); 2].map(|()| self.vector(node[random.below(node.len())]));
            let normal: Vec<f32> = a.iter().zip(b).map(|(a, b)| a - b).collect();
            let (left, right): (Vec<u32>, Vec<u32>) =
                node.iter().partition(|&&index| self.product(&normal, index) > 0.0);
            // No plane parts equal vectors, and a tree of lopsided splits would be as slow as all pairs.
            if left.len().min(right.len()) < node.len().div_ceil(MAX_LEAF) {
                random.shuffle(&mut node);
                open.extend([node.split_off(node.len() / 2), node]);
            } else {
                open.extend([left, right]);
            }
        }
        leaves
    }

    /// One round of NN-descent. It returns the new rows in this `order`.
    fn descend(
        &self,
        nearest: &[Vec<Entry>],
        edges: &[Vec<Edge>],
        order: &[u32],
        progress: &mut dyn FnMut(f32),
    ) -> Vec<Vec<Entry>> {
        parallel::map(order.len(), progress, |seen: &mut Accumulator<()>, place| {
            let (own, known) = (order[place as usize], &nearest[order[place as usize] as usize]);
            seen.reset(nearest.len());
            known.iter().map(|entry| entry.0).chain([own]).for_each(|other| *seen.entry(other) = ());
            let first_new = seen.indices().len();
            for first in &edges[own as usize] {
                // An earlier round has tried each path of two old edges.
                let second = edges[first.to as usize].iter().filter(|second| first.is_new || second.is_new);
                second.chain([first]).for_each(|edge| *seen.entry(edge.to) = ());
            }
            let new = seen.indices()[first_new..].iter().filter(|&&other| (self.admits)(own, other));
            self.merged(known, new.map(|&other| (other, self.product(self.vector(own), other))).collect())
        })
    }
}

/// Each vector's edges to its nearest, and to those to which it is nearest. `earlier` are those of the last round.
fn followed(nearest: &[Vec<Entry>], earlier: &[Vec<Edge>]) -> Vec<Vec<Edge>> {
    let mut backward = vec![Vec::new(); nearest.len()];
    for (own, row) in (0..).zip(nearest) {
        row.iter().take(FOLLOWED).for_each(|&(other, product)| backward[other as usize].push((own, product)));
    }
    parallel::each(backward.into_iter().enumerate().collect(), |(own, mut backward)| {
        keep_largest(&mut backward, FOLLOWED);
        let mut ends: Vec<u32> =
            nearest[own].iter().take(FOLLOWED).chain(&backward).map(|entry| entry.0).collect();
        ends.sort_unstable();
        ends.dedup();
        let is_new = |to| earlier[own].binary_search_by_key(&to, |edge| edge.to).is_err();
        ends.into_iter().map(|to| Edge { to, is_new: is_new(to) }).collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Unit vectors around 30 centres. Every tenth is a copy, and the last 200 are all the same.
    fn clustered() -> Array2<f32> {
        let random = &mut Random::new(1);
        let centres = Array2::from_shape_simple_fn((30, 24), || random.normal());
        let mut vectors =
            Array2::from_shape_fn((2000, 24), |(row, at)| centres[[row % 30, at]] + random.normal());
        for row in 1..2000 {
            let source = vectors.row(row - usize::from(row % 10 == 0 || row > 1800)).to_owned();
            vectors.row_mut(row).assign(&(&source / source.dot(&source).sqrt()));
        }
        vectors.slice_move(ndarray::s![1.., ..])
    }

    #[test]
    fn the_approximate_search_finds_nearly_all_that_the_exact_one_does() {
        let vectors = clustered();
        let search = Search { vectors: vectors.view(), count: 20, admits: &|a, b| a % 2 == b % 2 };
        let (exact, found) = (search.exact(&mut |_| {}), search.approximate(&mut |_| {}));
        let best =
            (2..1999).step_by(2).map(|other| search.product(search.vector(0), other)).fold(0.0, f32::max);
        assert!((exact[0][0].1 - best).abs() < 1e-5);
        let mut hits = 0;
        for (own, (exact, found)) in (0..).zip(exact.iter().zip(&found)) {
            let distinct = std::collections::BTreeSet::from_iter(found.iter().map(|entry| entry.0));
            assert!(
                distinct.len() == 20 && distinct.iter().all(|&other| other != own && other % 2 == own % 2)
            );
            hits += found.iter().filter(|entry| entry.1 > exact[19].1 - 1e-5).count();
        }
        assert!(hits as f32 > 0.98 * 20.0 * 1999.0, "{hits}");
    }
}
