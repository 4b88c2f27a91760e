//! The model file, as `format.md` beside this file describes it.

use std::ops::Range;

use crc::{CRC_32_ISO_HDLC, Crc};
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};

use super::codec::{Reader, Writer, require};
use super::loading::{self, at_once};
use super::{
    Blend, Factors, FoldInFactors, GlobalLocalGraphs, Graph, ItemClusters, Keywords, Layer, Model,
    Neighbours, Part, Prior, Ranker, Ratings, Relation, Traits, cards,
};
use crate::core::{FULL_ENGINE, Scale, Weights};

pub(super) const MAGIC: &[u8] = b"HUSHREC\0";
/// What the writer writes. Each version only adds to the one before, so all are read alike.
pub const FORMAT_VERSION: u8 = 3;
/// A reader may skip a section whose tag is this or above.
pub(super) const OPTIONAL: u8 = 128;
const COMPRESSION_LEVEL: u8 = 4;
pub(super) const MAX_BODY_BYTES: usize = 256 << 20;
pub(super) const MAX_LAYERS: usize = 16;
const RELATIONS: [Relation; 9] = [
    Relation::Similar,
    Relation::Next,
    Relation::Together,
    Relation::Neighbours,
    Relation::Content,
    Relation::Link,
    Relation::New,
    Relation::Sequel,
    Relation::Pooled,
];

const GRAPH: u8 = 0;
const FACTORS: u8 = 1;
const NEIGHBOURS: u8 = 2;
const CLUSTERS: u8 = 3;
const FOLD_IN: u8 = 4;
const GLOBAL_LOCAL: u8 = 5;
const TRAITS: u8 = 6;

#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
pub enum ModelError {
    #[error("this is not a hushrec model; check the path, or build the model again")]
    NotAModel,
    #[error("the model has format {0}, which is newer than this hushrec; update hushrec")]
    Newer(u8),
    #[error("the model is cut short or damaged; build or upload it again")]
    Damaged,
    #[error("the model unpacks to more than 256 MiB; build it with a --budget")]
    TooLarge,
    #[error("the model has a part that the small engine lacks; use the full one")]
    NeedsFullEngine,
}

impl Model {
    pub fn to_bytes(&self) -> Vec<u8> {
        seal(MAGIC, &self.body())
    }

    pub(super) fn body(&self) -> Vec<u8> {
        let mut out = Writer::default();
        out.text(&self.algorithm);
        write_weights(&mut out, &self.weights);
        cards::write(&mut out, &self.catalogue);
        self.popularity.write(&mut out);
        write_blend(&mut out, &self.blend);
        self.blend.extras.write(&mut out);
        out.bytes
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ModelError> {
        Self::read(bytes, MAX_BODY_BYTES)
    }

    /// Reads a model of any size that this process wrote, and that no page will get whole.
    pub fn from_own_bytes(bytes: &[u8]) -> Result<Self, ModelError> {
        Self::read(bytes, usize::MAX)
    }

    fn read(bytes: &[u8], most: usize) -> Result<Self, ModelError> {
        at_once(loading::read(&unseal(MAGIC, bytes, most)?))
    }
}

/// Wraps a body as a file: the magic bytes, the version, the compressed body and a checksum.
pub(super) fn seal(magic: &[u8], body: &[u8]) -> Vec<u8> {
    // Static hosts compress text but not binary files, so the model does it itself.
    let mut file = [magic, &[FORMAT_VERSION], &compress_to_vec(body, COMPRESSION_LEVEL)].concat();
    file.extend(checksum_of(&file).to_le_bytes());
    file
}

/// The body of a file, if it is whole and unpacks to at most `most` bytes.
pub(super) fn unseal(magic: &[u8], bytes: &[u8], most: usize) -> Result<Vec<u8>, ModelError> {
    decompress_to_vec_with_limit(packed_body(magic, bytes)?, most).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => ModelError::TooLarge,
        _ => ModelError::Damaged,
    })
}

/// Where the deflated body lies in a file of this length, be it a model, a common file or a shard.
pub fn packed_range(file_len: usize) -> Range<usize> {
    let end = file_len.saturating_sub(size_of::<u32>());
    end.min(MAGIC.len() + 1)..end
}

pub(super) fn packed_body<'a>(magic: &[u8], bytes: &'a [u8]) -> Result<&'a [u8], ModelError> {
    if !bytes.starts_with(magic) {
        return Err(ModelError::NotAModel);
    }
    let (body, checksum) = bytes.split_last_chunk().ok_or(ModelError::Damaged)?;
    require(checksum_of(body) == u32::from_le_bytes(*checksum))?;
    let mut file = Reader { rest: body };
    file.bytes(magic.len())?;
    match file.byte()? {
        1..=FORMAT_VERSION => Ok(file.rest),
        0 => Err(ModelError::Damaged),
        newer => Err(ModelError::Newer(newer)),
    }
}

/// The table is computed, not stored: it does not compress, and would cost every page a kilobyte.
fn checksum_of(bytes: &[u8]) -> u32 {
    Crc::<u32>::new(std::hint::black_box(&CRC_32_ISO_HDLC)).checksum(bytes)
}

fn write_weights(out: &mut Writer, weights: &Weights) {
    out.whole(weights.custom.len());
    for (kind, weight) in &weights.custom {
        out.text(kind);
        out.real(*weight);
    }
    out.flag(weights.scale.is_some());
    if let Some(scale) = weights.scale {
        out.real(scale.low());
        out.real(scale.high());
    }
}

fn read_weights(input: &mut Reader) -> Result<Weights, ModelError> {
    let mut weights = Weights::default();
    for _ in 0..input.count()? {
        weights.custom.push((input.text()?.into(), input.real()?));
    }
    if input.flag()? {
        let scale = Scale::new(input.real()?.into(), input.real()?.into());
        weights.scale = Some(scale.map_err(|_| ModelError::Damaged)?);
    }
    Ok(weights)
}

fn write_blend(out: &mut Writer, blend: &Blend) {
    out.real(blend.popularity_weight);
    out.whole(blend.layers.len());
    let mut previous = None;
    for layer in &blend.layers {
        out.choice(&RELATIONS, &layer.relation);
        out.real(layer.weight);
        out.real(layer.decay);
        write_part(out, &layer.part, previous);
        previous = layer.part.as_graph();
    }
    Ranker::write(blend.ranker.as_ref(), out);
    blend.keywords.write(out);
    out.flag(blend.ratings.is_some());
    if let Some(ratings) = &blend.ratings {
        ratings.write(out);
    }
}

fn write_part(out: &mut Writer, part: &Part, previous: Option<&Graph>) {
    match part {
        Part::Graph(graph) => graph.write(out.tagged(GRAPH), previous),
        Part::Factors(factors) => factors.write(out.tagged(FACTORS)),
        Part::Neighbours(neighbours) => neighbours.write(out.tagged(NEIGHBOURS)),
        Part::Clusters(clusters) => clusters.write(out.tagged(CLUSTERS)),
        Part::FoldIn(factors) => factors.write(out.tagged(FOLD_IN)),
        Part::GlobalLocal(graphs) => graphs.write(out.tagged(GLOBAL_LOCAL)),
        Part::Traits(traits) => traits.write(out.tagged(TRAITS)),
    }
}

pub(super) async fn read_layer(
    input: &mut Reader<'_>,
    items: usize,
    before: &[Layer],
) -> Result<Layer, ModelError> {
    let (relation, weight, decay) = (input.choice(&RELATIONS)?, input.real()?, input.real()?);
    require((0.0..=1.0).contains(&decay))?;
    let previous = before.last().and_then(|layer| layer.part.as_graph());
    let part = match input.byte()? {
        GRAPH => Part::Graph(Graph::read_in_steps(input, items, previous).await?),
        CLUSTERS => Part::Clusters(ItemClusters::read(input, items).await?),
        FACTORS => Part::Factors(Factors::read(input, items)?),
        _ if !FULL_ENGINE => return Err(ModelError::NeedsFullEngine),
        NEIGHBOURS => Part::Neighbours(Box::new(Neighbours::read(input, items)?)),
        FOLD_IN => Part::FoldIn(Box::new(FoldInFactors::read(input, items)?)),
        GLOBAL_LOCAL => Part::GlobalLocal(Box::new(GlobalLocalGraphs::read(input, items)?)),
        TRAITS => Part::Traits(Box::new(Traits::read(input, items)?)),
        _ => return Err(ModelError::Damaged),
    };
    Ok(Layer { part, relation, weight, decay })
}

/// Reads all that comes before the layers, and returns it with the number of layers.
pub(super) async fn read_start(input: &mut Reader<'_>) -> Result<(Model, usize), ModelError> {
    let algorithm = input.text()?.into();
    let weights = read_weights(input)?;
    let catalogue = cards::read(input).await?;
    let popularity = Prior::read(input, catalogue.len())?;
    let (blend, layers) = (Blend { popularity_weight: input.real()?, ..Blend::default() }, input.whole()?);
    // A layer takes memory in proportion to the items, however few bytes it has in the file.
    require(layers <= MAX_LAYERS)
        .map(|()| (Model { algorithm, catalogue, weights, popularity, blend }, layers))
}

/// Reads all that comes after the layers.
pub(super) fn read_end(input: &mut Reader, items: usize, blend: &mut Blend) -> Result<(), ModelError> {
    blend.ranker = Ranker::read(input, items, blend.layers.len())?;
    blend.keywords = Keywords::read(input)?;
    if input.flag()? {
        blend.ratings = Some(Ratings::read(input, items)?);
    }
    while !input.rest.is_empty() {
        let (tag, section) = (input.byte()?, input.block()?);
        if FULL_ENGINE {
            blend.extras.read(tag, section, items)?;
        } else if tag < OPTIONAL {
            return Err(ModelError::NeedsFullEngine);
        }
    }
    Ok(())
}
