//! Splits a model into a common file and shards.

mod cutting;
mod homes;
mod packing;

use std::collections::HashMap;

use cutting::Cutter;
use homes::Homes;

use super::{Census, Common, keys};
use crate::data::Catalogue;
use crate::math::{Rows, keep_largest};
use crate::model::{Blend, Graph, Layer, Model, Part, Prior, Ranker};
use crate::train::Progress;

/// The most that a page fetches of the model: the manifest, the common file and one shard.
pub const PAGE_BYTES: usize = 30_000;
const MANIFEST_BYTES: usize = 1000;
/// The common file has this many popular items, or as many as fit its bytes.
const POPULAR: usize = 100;
const COMMON_BYTES: usize = 12_000;
const MIN_POPULAR: usize = 10;
/// A language's most popular items stand as if this many others lay between each two, at most.
const LANGUAGE_STRIDE: usize = 4;

/// Why a model has to stay in one file.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
pub enum Unshardable {
    #[error("it scores a history as a whole, and not as a sum over its items")]
    WholeHistories,
    #[error("it predicts ratings, which takes the whole model")]
    Ratings,
    #[error(
        "it has only factors, and above {} items their rows take too long to find",
        cutting::MAX_SEARCHED
    )]
    ManyVectors,
    #[error("it is a hybrid, or has context or questions")]
    Extras,
}

/// The bytes of the files.
#[derive(Debug)]
pub struct Sharded {
    pub common: Vec<u8>,
    pub shards: Vec<Vec<u8>>,
}

impl Sharded {
    pub fn of(model: &Model, progress: Progress) -> Result<Self, Unshardable> {
        let marks = marks(model)?;
        let (cutter, homes) = (Cutter::new(model, &marks)?, Homes::of(&model.catalogue));
        let mut popular = popular(model);
        let mut common = Common {
            frame: frame(model),
            marks: marks.clone(),
            popular: cutter.excerpt(&popular),
            shards: 1,
            is_literal: homes.is_literal,
            census: Census::of(model.catalogue.cards()),
        };
        while common.to_bytes().len() > COMMON_BYTES && popular.len() > MIN_POPULAR {
            popular.truncate(popular.len() * 9 / 10);
            common.popular = cutter.excerpt(&popular);
        }
        let room = PAGE_BYTES - MANIFEST_BYTES - common.to_bytes().len().min(PAGE_BYTES / 2);
        common.shards = packing::shard_count(&cutter, homes.len(), room);
        let shards = packing::pack(&cutter, &homes.members(&common), room, progress);
        Ok(Self { common: common.to_bytes(), shards })
    }

    /// The common file and the largest shard.
    pub fn page_bytes(&self) -> usize {
        self.common.len() + self.shards.iter().map(Vec::len).max().unwrap_or(0)
    }

    pub fn bytes(&self) -> usize {
        self.common.len() + self.shards.iter().map(Vec::len).sum::<usize>()
    }
}

/// Names each layer by the algorithm, its part, its relation, and how many like it came before.
fn marks(model: &Model) -> Result<Vec<u16>, Unshardable> {
    if !model.blend.extras.is_empty() {
        return Err(Unshardable::Extras);
    }
    let (mut kinds, mut marks) = (Vec::new(), Vec::new());
    for layer in &model.blend.layers {
        let part = match layer.part {
            Part::Graph(_) => "graph",
            Part::Groups(_) => "groups",
            Part::Factors(_) => "factors",
            _ => return Err(Unshardable::WholeHistories),
        };
        let kind = format!("{part} {}", layer.relation as u8);
        let earlier = kinds.iter().filter(|&other| *other == kind).count();
        marks.push(keys::hash(&[&model.algorithm, &kind, &earlier.to_string()]) as u16);
        kinds.push(kind);
    }
    if model.blend.ratings.is_some() { Err(Unshardable::Ratings) } else { Ok(marks) }
}

fn frame(model: &Model) -> Model {
    let Model { catalogue: Catalogue { is_complete, base, .. }, blend, .. } = model;
    let layer = |layer: &Layer| Layer { part: Part::Graph(Graph(Rows::new(0))), ..*layer };
    let ranker = |ranker: &Ranker| Ranker {
        layers: ranker.layers,
        priors: vec![Prior(Vec::new()); ranker.priors.len()],
        network: ranker.network.clone(),
    };
    Model {
        algorithm: model.algorithm.clone(),
        catalogue: Catalogue { is_complete: *is_complete, base: base.clone(), ..Catalogue::default() },
        weights: model.weights.clone(),
        popularity: Prior(Vec::new()),
        blend: Blend {
            layers: blend.layers.iter().map(layer).collect(),
            popularity_weight: blend.popularity_weight,
            ranker: blend.ranker.as_ref().map(ranker),
            ..Blend::default()
        },
    }
}

/// The most popular items first, with some of each language, since a list keeps to one.
fn popular(model: &Model) -> Vec<u32> {
    let (order, mut counts) = (model.popularity.order(), HashMap::new());
    let mut places = Vec::new();
    for (rank, &item) in order.iter().enumerate() {
        let earlier: &mut usize = counts.entry(model.catalogue.card(item).lang()).or_default();
        places.push((rank as u32, -(rank.min(LANGUAGE_STRIDE * *earlier) as f32)));
        *earlier += 1;
    }
    keep_largest(&mut places, POPULAR);
    places.iter().map(|place| order[place.0 as usize]).collect()
}
