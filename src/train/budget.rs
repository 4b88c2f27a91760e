//! Prunes a model until its file fits a number of bytes.
//!
//! Every edge and factor gets an importance, and a bisection finds the lowest threshold at which the model
//! fits. An item of which the log says nothing always keeps the start of its list by content.

use super::{TrainError, rounding};
use crate::math::{Csr, Entry, Random, largest, value_at};
use crate::model::{Factors, FoldIn, Graph, ItemClusters, Keywords, Layer, Model, Part, Relation};

/// The steps of the bisection.
const SEARCH_STEPS: usize = 10;
/// The range of the threshold, as powers of two of an edge's share in its layer's importance.
const LOG_THRESHOLDS: (f32, f32) = (-30.0, 1.0);
/// One factor of one item takes about this many edges' bytes.
const FACTOR_EDGES: f32 = 0.2;
/// How much of its list by content such an item keeps: the first of these that fits.
const COLD_START_EDGES: [usize; 3] = [5, 3, 1];

/// The model with its least useful edges and factors dropped, as few as will do.
pub fn shrink(model: Model, budget: usize) -> Result<Model, TrainError> {
    let whole = model.to_bytes().len();
    if whole <= budget {
        return Ok(model);
    }
    let (mut low, mut high) = LOG_THRESHOLDS;
    let mut least = whole;
    let fitting = COLD_START_EDGES.into_iter().find_map(|edges| {
        let smallest = pruned(&model, f32::INFINITY, edges);
        least = smallest.to_bytes().len();
        (least <= budget).then_some((smallest, edges))
    });
    let (mut best, edges) = fitting.ok_or(TrainError::OverBudget { least })?;
    for _ in 0..SEARCH_STEPS {
        let threshold = low.midpoint(high);
        let candidate = pruned(&model, libm::exp2f(threshold), edges);
        if candidate.to_bytes().len() <= budget {
            (best, high) = (candidate, threshold);
        } else {
            low = threshold;
        }
    }
    best.blend.notes.push(format!("was thinned out from {:.1} kB to fit the budget", whole as f32 / 1000.0));
    Ok(best)
}

/// The model without the edges and factors whose importance is below `threshold`.
fn pruned(model: &Model, threshold: f32, cold_start_edges: usize) -> Model {
    let mut model = with_pruned_layers(model, threshold, cold_start_edges);
    for member in model.blend.extras.hybrid.iter_mut().flat_map(|hybrid| &mut hybrid.members) {
        *member = pruned(member, threshold, cold_start_edges);
    }
    model
}

fn with_pruned_layers(whole: &Model, threshold: f32, cold_start_edges: usize) -> Model {
    let mut model = whole.clone();
    let items = model.catalogue.len();
    // How often a history has each item. An item without visitors still gets a little.
    let usual = (0..items as u32).map(|item| model.popularity(item)).sum::<f32>() / items as f32;
    let traffic: Vec<f32> =
        (0..items as u32).map(|item| model.popularity(item) + usual.max(1e-6) / 4.0).collect();

    let truncate = |factors: &mut Factors| {
        // The k-th factor's importance is assumed to fall as 1 / k.
        let total = 1.0 + libm::logf(factors.rank().max(1) as f32);
        *factors = factors.truncated((threshold * total * FACTOR_EDGES * items as f32).recip() as usize);
    };

    let mut previous: Option<Csr> = None;
    for Layer { part, relation, .. } in &mut model.blend.layers {
        let pattern = previous.take().filter(|_| *relation == Relation::Next);
        match part {
            Part::Graph(Graph(rows)) => {
                let kept = match pattern {
                    // This graph reuses the sparsity pattern of the one before it, so it keeps the same
                    // edges.
                    Some(kept) => rows.filtered(&|from, (to, _)| value_at(kept.row(from), to).is_some()),
                    None => {
                        let important = important_edges(rows, &traffic, threshold);
                        match relation {
                            Relation::Content => with_cold_start(&important, rows, whole, cold_start_edges),
                            // These few edges are the only way to a new item.
                            Relation::New => rows.clone(),
                            _ => important,
                        }
                    }
                };
                previous = Some(kept.clone());
                *rows = kept;
            }
            Part::Clusters(clusters) => {
                *clusters =
                    ItemClusters::new(important_edges(clusters.visitors(), &vec![1.0; items], threshold))
            }
            Part::Factors(factors) => truncate(factors),
            Part::Traits(traits) => {
                truncate(&mut traits.items);
                traits.vectors = traits.vectors.truncated(traits.items.rank());
            }
            Part::FoldIn(part) => match &mut part.fold_in {
                FoldIn::ImplicitAls { .. } => truncate(&mut part.factors),
                FoldIn::Ridge(regression) => {
                    truncate(&mut part.factors);
                    regression.implicit =
                        regression.implicit.as_ref().map(|implicit| implicit.truncated(part.factors.rank()));
                }
                // Their factors have no order, and none can go without training again.
                FoldIn::NearestCentroid | FoldIn::Dense(_) | FoldIn::Gru(_) | FoldIn::Topics { .. } => {}
            },
            Part::GlobalLocal(graphs) => {
                for Graph(rows) in graphs.locals.iter_mut().chain([&mut graphs.global]) {
                    *rows = important_edges(rows, &traffic, threshold);
                }
            }
            Part::Neighbours(_) => {}
        }
    }
    if threshold * items as f32 > 0.1 {
        model.blend.keywords = Keywords::default();
    }
    model
}

/// The rows that are `kept`, but at least the `count` best edges of `all` for an item with no edge from the log.
fn with_cold_start(kept: &Csr, all: &Csr, model: &Model, count: usize) -> Csr {
    let is_own = |layer: &&Layer| !layer.relation.is_from_catalogue() && layer.relation != Relation::Pooled;
    let of_log: Vec<&Graph> =
        model.blend.layers.iter().filter(is_own).filter_map(|layer| layer.part.as_graph()).collect();
    let row = |item: u32| {
        let is_cold = of_log.iter().all(|graph| graph.0.row(item).iter().all(|edge| edge.0 == item));
        let row = if is_cold && kept.row(item).len() < count { all } else { kept }.row(item);
        largest(row, count.max(kept.row(item).len()))
    };
    Csr::from_rows(all.width(), (0..all.height() as u32).map(row))
}

/// An edge's importance is its weight times how often its row is read.
fn important_edges(rows: &Csr, traffic: &[f32], threshold: f32) -> Csr {
    let importance = |from: u32, (to, weight): Entry| {
        // Many edges have one weight, and would otherwise all go at once.
        let jitter = 1.0 + 0.2 * Random::new(u64::from(from) << 32 | u64::from(to)).unit() as f32;
        traffic[from as usize] * weight.abs() * jitter
    };
    let total: f64 = rows.map(importance).entries().iter().map(|entry| f64::from(entry.1)).sum();
    let least = threshold * rounding::weight(total as f32, 4.0);
    rows.filtered(&|from, entry| importance(from, entry) >= least)
}
