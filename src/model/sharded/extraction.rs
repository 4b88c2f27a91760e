//! Extracts one item's row from a model: in a build, or on a device that has the whole model.

use std::collections::BTreeMap;

use super::item_table::ItemTable;
use super::{Row, keys};
use crate::core::{Attribute, Card, Catalogue, DATE, HIDDEN, PINNED};
use crate::math::{Accumulator, Csr, Entry, keep_largest, largest};
use crate::model::{Graph, Keywords, Model, Part, Scratch, Signal};

/// The most neighbours of a row, and the most bytes, which bound what a device keeps.
pub const MAX_NEIGHBOURS: usize = 150;
const ROW_BYTES: usize = 16_000;
/// The neighbours whose descriptions come along. Those of all would take most of a row, and few are ever shown.
const DESCRIBED: usize = 30;
/// The neighbours whose own edges come along, for the ranker's second hop.
const SECOND_HOP_SOURCES: usize = 30;
/// Finding neighbours by factors takes time with the square of the items. Above this many, factors
/// only weigh the neighbours that other layers have found.
const MAX_SEARCHED: usize = 30_000;
/// The items in the row of a stated interest.
const STATED_INTEREST_ITEMS: usize = 60;

/// Why a model has to stay in one file.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
pub enum Unshardable {
    #[error("it scores a history as a whole, and not as a sum over its items")]
    WholeHistories,
    #[error("it predicts ratings, which takes the whole model")]
    Ratings,
    #[error("it has only factors, and above {} items their rows take too long to find", MAX_SEARCHED)]
    ManyVectors,
    #[error("it is a hybrid, or has context or questions")]
    Extras,
}

pub struct RowExtractor<'a> {
    model: &'a Model,
    pub(super) layer_ids: Vec<u16>,
    /// The graph that the ranker takes two steps in.
    two_hop_graph: Option<&'a Graph>,
    aliases: BTreeMap<u32, Vec<(String, u32)>>,
}

/// Working memory.
#[derive(Default)]
pub struct Workspace {
    scores: Accumulator<f32>,
    influence: Accumulator<f32>,
    scratch: Scratch,
}

impl<'a> RowExtractor<'a> {
    pub fn new(model: &'a Model) -> Result<Self, Unshardable> {
        let layer_ids = layer_ids(model)?;
        let (layers, mut aliases) = (&model.blend.layers, BTreeMap::<_, Vec<_>>::new());
        for (alias, item) in &model.catalogue.aliases {
            aliases.entry(*item).or_default().push((alias.clone(), 0));
        }
        let two_hop_graph = model.blend.ranker.as_ref().and_then(|_| layers.first()?.part.as_graph());
        let extractor = Self { model, layer_ids, two_hop_graph, aliases };
        let can_search = layers.is_empty() || layers.iter().any(|layer| extractor.searches(&layer.part));
        if can_search { Ok(extractor) } else { Err(Unshardable::ManyVectors) }
    }

    /// The row of an item or of a stated interest.
    pub fn row_of(&self, id: &str) -> Option<Vec<u8>> {
        let Some(item) = self.model.catalogue.find(id) else {
            return self.stated(id).map(|row| row.to_bytes());
        };
        Some(self.row(item, &self.neighbours(item, &mut Workspace::default())))
    }

    /// The most popular items that match an interest such as `tags=jazz`, each with that attribute.
    fn stated(&self, interest: &str) -> Option<Row> {
        let is_meant = |attribute: &Attribute| attribute.is_stated_as(interest);
        let mut items = if interest.contains('=') { self.model.popularity.order() } else { return None };
        items.retain(|&item| self.model.catalogue.card(item).attributes.iter().any(is_meant));
        items.truncate(STATED_INTEREST_ITEMS);
        // An interest is no item, so its card is marked as one that must not be shown.
        let mut own = ItemTable { maybe_removed: vec![true], ..self.item_table(&[*items.first()?]) };
        own.catalogue.cards = vec![Card::bare(interest)];
        let others = self.item_table_with(&items, &is_meant);
        Some(Row { own, others, layers: Vec::new(), keywords: Keywords::default() })
    }

    pub fn items(&self) -> usize {
        self.model.catalogue.len()
    }

    fn searches(&self, part: &Part) -> bool {
        !matches!(part, Part::Factors(_)) || self.items() <= MAX_SEARCHED
    }

    /// The items that are pinned on this one's page, and then those whose scores it moves most.
    pub fn neighbours(
        &self,
        item: u32,
        Workspace { scores, influence, scratch }: &mut Workspace,
    ) -> Vec<u32> {
        let history = [Signal::view(item)];
        influence.reset(self.items());
        for layer in self.model.blend.layers.iter().filter(|layer| self.searches(&layer.part)) {
            scores.reset(self.items());
            layer.score(&history, scratch, scores);
            scores.iter().for_each(|(other, score)| *influence.entry(other) += score.abs());
        }
        if let Some(graph) = self.two_hop_graph {
            for (between, weight) in hops(graph, item) {
                influence.add(graph.0.row(between), weight * self.model.blend.layers[0].weight);
            }
        }
        let mut found: Vec<Entry> =
            influence.iter().filter(|entry| entry.0 != item && entry.1 > 0.0).collect();
        keep_largest(&mut found, MAX_NEIGHBOURS);
        let catalogue = &self.model.catalogue;
        let mut pins: Vec<u32> =
            catalogue.card(item).values(PINNED).filter_map(|id| catalogue.find(id)).collect();
        pins.retain(|&pin| pin != item);
        found.retain(|entry| !pins.contains(&entry.0));
        pins.into_iter().chain(found.iter().map(|entry| entry.0)).take(MAX_NEIGHBOURS).collect()
    }

    /// The bytes of the row with these neighbours, or with as many of the first as fit.
    pub fn row(&self, item: u32, mut neighbours: &[u32]) -> Vec<u8> {
        loop {
            let bytes = self.extract(item, neighbours).to_bytes();
            if bytes.len() <= ROW_BYTES || neighbours.is_empty() {
                return bytes;
            }
            neighbours = &neighbours[..neighbours.len() * ROW_BYTES / bytes.len()];
        }
    }

    fn extract(&self, item: u32, neighbours: &[u32]) -> Row {
        let mut items = [&[item], neighbours].concat();
        items[1..].sort_unstable();
        let mut layers = Vec::new();
        for (index, (layer, &layer_id)) in self.model.blend.layers.iter().zip(&self.layer_ids).enumerate() {
            let weights = (0..).zip(&items).map(|(place, &other)| (place, layer.part.affinity(item, other)));
            let mut edges = Csr::from_rows(items.len(), [weights.filter(|edge| edge.1 != 0.0).collect()]);
            if edges.entries().is_empty() {
                continue;
            }
            if let (0, Some(graph)) = (index, self.two_hop_graph) {
                add_second_hop(&mut edges, graph, &items);
            }
            layers.push((layer_id, edges));
        }
        let mut own = self.item_table_with(&[item], &|value| [PINNED, HIDDEN].contains(&value.name.as_str()));
        own.catalogue.aliases = self.aliases.get(&item).cloned().unwrap_or_default();
        let mut others = self.item_table(&items[1..]);
        let described = &neighbours[..neighbours.len().min(DESCRIBED)];
        let cards = others.catalogue.cards.iter_mut().zip(&items[1..]);
        cards.filter(|(_, other)| !described.contains(other)).for_each(|(card, _)| card.description.clear());
        Row { own, others, layers, keywords: self.keywords(&items) }
    }

    pub fn item_table(&self, items: &[u32]) -> ItemTable {
        self.item_table_with(items, &|_| false)
    }

    /// A table of these items with the attributes that a plain list needs, and those that `keeps` accepts. The
    /// others are in the whole model alone, so they take no room in a row and never go stale there.
    fn item_table_with(&self, items: &[u32], keeps: &dyn Fn(&Attribute) -> bool) -> ItemTable {
        let Model { catalogue, popularity, blend, .. } = self.model;
        let mut items = items.to_vec();
        items.sort_unstable();
        let short_card = |&item: &u32| {
            let is_shown = |value: &Attribute| value.name == DATE || value.is_price();
            catalogue
                .card(item)
                .with_attributes(|value| value.limits_showing() || is_shown(value) || keeps(value))
        };
        let cards = items.iter().map(short_card).collect();
        let priors = [popularity].into_iter().chain(blend.ranker.iter().flat_map(|ranker| &ranker.priors));
        ItemTable {
            catalogue: Catalogue { cards, ..Catalogue::default() },
            priors: priors.map(|prior| items.iter().map(|&item| prior.of(item)).collect()).collect(),
            maybe_removed: vec![false; items.len()],
        }
    }

    /// The words of the first item, and which of the others have them.
    fn keywords(&self, items: &[u32]) -> Keywords {
        let Keywords { words, by_item } = &self.model.blend.keywords;
        if by_item.height() != self.items() || by_item.row(items[0]).is_empty() {
            return Keywords::default();
        }
        let own = by_item.row(items[0]);
        // Weights only order a reason's few words, so the exponent and one bit are enough.
        let coarse = |weight: f32| f32::from_bits(weight.to_bits() & (u32::MAX << 22));
        let shared = |&item: &u32| {
            let mut theirs = by_item.row(item).iter().peekable();
            let shared_word = |(place, word): (u32, &Entry)| {
                while theirs.next_if(|their| their.0 < word.0).is_some() {}
                Some((place, coarse(theirs.next_if(|their| their.0 == word.0)?.1)))
            };
            (0..).zip(own).filter_map(shared_word).collect()
        };
        Keywords {
            words: own.iter().map(|word| words[word.0 as usize].clone()).collect(),
            by_item: Csr::from_rows(own.len(), items.iter().map(shared)),
        }
    }
}

/// Names each layer by the algorithm, its part, its relation, and how many like it came before.
fn layer_ids(model: &Model) -> Result<Vec<u16>, Unshardable> {
    if !model.blend.extras.is_empty() {
        return Err(Unshardable::Extras);
    }
    let (mut kinds, mut layer_ids) = (Vec::new(), Vec::new());
    for layer in &model.blend.layers {
        // These names are hashed into stored rows, so they must not change.
        let part = match layer.part {
            Part::Graph(_) => "graph",
            Part::Clusters(_) => "groups",
            Part::Factors(_) => "factors",
            _ => return Err(Unshardable::WholeHistories),
        };
        let kind = format!("{part} {}", layer.relation as u8);
        let earlier = kinds.iter().filter(|&other| *other == kind).count();
        layer_ids.push(keys::hash(&[&model.algorithm, &kind, &earlier.to_string()]) as u16);
        kinds.push(kind);
    }
    if model.blend.ratings.is_some() { Err(Unshardable::Ratings) } else { Ok(layer_ids) }
}

fn hops(graph: &Graph, item: u32) -> Vec<Entry> {
    largest(graph.0.row(item), SECOND_HOP_SOURCES)
}

/// Appends the edges that lead from the first item's best neighbours to any of `items`.
fn add_second_hop(edges: &mut Csr, graph: &Graph, items: &[u32]) {
    let (item, others, hops) = (items[0], &items[1..], hops(graph, items[0]));
    let placed = |&(to, weight): &Entry| {
        let place = if to == item { 0 } else { 1 + others.binary_search(&to).ok()? };
        Some((place as u32, weight))
    };
    for &between in others {
        let is_hop = hops.iter().any(|hop| hop.0 == between);
        let onward = if is_hop { graph.0.row(between) } else { &[] };
        let mut onward: Vec<Entry> = onward.iter().filter_map(placed).collect();
        onward.sort_unstable_by_key(|edge| edge.0);
        edges.push(&onward);
    }
}
