//! Partitions a model into a common file and shards.

mod item_keys;
mod packing;

use std::collections::HashMap;

use item_keys::ItemKeys;

use super::{Common, RowExtractor, SetSketch, Unshardable};
use crate::core::{Catalogue, Edition, Progress};
use crate::math::{Csr, keep_largest};
use crate::model::{Blend, Graph, Layer, Model, Part, Prior, Ranker};

/// The common file has this many popular items, or as many as fit its bytes.
const POPULAR: usize = 100;
const COMMON_BYTES: usize = 12_000;
const MIN_POPULAR: usize = 10;
/// The nth most popular item of an edition ranks no lower than n times this among all, so that a small
/// edition gets into the common file too.
const EDITION_STRIDE: usize = 4;

/// The bytes of the files.
#[derive(Debug)]
pub struct Sharded {
    pub common: Vec<u8>,
    pub shards: Vec<Vec<u8>>,
}

impl Sharded {
    pub fn of(model: &Model, progress: Progress) -> Result<Self, Unshardable> {
        let (extractor, item_keys) = (RowExtractor::new(model)?, ItemKeys::of(&model.catalogue));
        let mut popular = popular(model);
        let mut common = Common {
            frame: frame(model),
            layer_ids: extractor.layer_ids.clone(),
            popular: extractor.item_table(&popular),
            shards: 1,
            is_literal: item_keys.is_literal,
            sketch: SetSketch::of(model.catalogue.cards()),
        };
        while common.to_bytes().len() > COMMON_BYTES && popular.len() > MIN_POPULAR {
            popular.truncate(popular.len() * 9 / 10);
            common.popular = extractor.item_table(&popular);
        }
        common.shards = packing::shard_count(&extractor, item_keys.len());
        let shards = packing::pack(&extractor, &item_keys.members(&common), progress);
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

fn frame(model: &Model) -> Model {
    let Model { catalogue: Catalogue { is_complete, base, .. }, blend, .. } = model;
    let layer = |layer: &Layer| Layer { part: Part::Graph(Graph(Csr::new(0))), ..*layer };
    let ranker =
        |ranker: &Ranker| Ranker { priors: vec![Prior(Vec::new()); ranker.priors.len()], ..ranker.clone() };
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

/// The most popular items first, with some of each edition, since a list keeps to one.
fn popular(model: &Model) -> Vec<u32> {
    let (order, mut counts) = (model.popularity.order(), HashMap::new());
    let mut places = Vec::new();
    for (rank, &item) in order.iter().enumerate() {
        let earlier: &mut usize = counts.entry(Edition::of(model.catalogue.card(item))).or_default();
        places.push((rank as u32, -(rank.min(EDITION_STRIDE * *earlier) as f32)));
        *earlier += 1;
    }
    keep_largest(&mut places, POPULAR);
    places.iter().map(|place| order[place.0 as usize]).collect()
}
