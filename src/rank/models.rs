//! The published model and the device's, joined in one numbering of items.
//!
//! In `rank` and `rerank`, an `item` is an index in that joint numbering, and a `local` index is a model's
//! own.

use crate::core::{Bound, Card, Edition, Weights};
use crate::model::{History, Interaction, Model};

/// One of the models, and how its indices map to the joint ones.
#[derive(Debug)]
pub struct JoinedModel {
    pub model: Model,
    pub is_device: bool,
    /// Its local indices, most popular first.
    pub by_popularity: Vec<u32>,
    items: Vec<u32>,
    locals: Vec<Option<u32>>,
}

impl JoinedModel {
    /// The model's name in a reason.
    pub fn name(&self) -> &'static str {
        if self.is_device { DEVICE } else { PUBLISHED }
    }

    pub fn item(&self, local: u32) -> u32 {
        self.items[local as usize]
    }

    pub fn local(&self, item: u32) -> Option<u32> {
        *self.locals.get(item as usize)?
    }

    /// The part of a history that this model knows, in its own indices.
    pub fn local_history(&self, history: &History) -> History {
        let mut local = History { decay: history.decay, ..History::default() };
        for (position, interaction) in history.interactions.iter().enumerate() {
            if let Some(item) = self.local(interaction.item) {
                local.interactions.push(Interaction { item, ..*interaction });
                local.starts_in_view |= position == 0 && history.starts_in_view;
            }
        }
        local
    }
}

/// The two values of a reason's `model`.
pub const PUBLISHED: &str = "published";
pub const DEVICE: &str = "device";

/// Items are numbered by the first model's popularity, so that of two with one score the lower index wins.
#[derive(Debug, Default)]
pub struct Models {
    list: Vec<JoinedModel>,
    /// For each item, the position of the model that gives its card, and its local index there.
    owners: Vec<(usize, u32)>,
    /// The availability dates of those items that have any.
    availability: Vec<(u32, Bound, f64)>,
    sold_out: Vec<u32>,
    /// For each item that has twins, their number in the upper 32 bits and the item in the lower 32. Sorted.
    twins: Vec<u64>,
    has_editions: bool,
    overrides: Weights,
    weights: Weights,
}

impl Models {
    pub fn new(published: Option<Model>, device: Option<Model>, overrides: Weights) -> Self {
        let mut models = Self::default();
        if let Some(model) = published {
            models.add(model, false);
        }
        if let Some(model) = device {
            models.add(model, true);
        }
        models.weights = models.weights.overridden_by(&overrides);
        Self { overrides, ..models }
    }

    pub fn set_device_model(&mut self, device: Option<Model>) {
        let Self { list, overrides, .. } = std::mem::take(self);
        let published = list.into_iter().find(|joined| !joined.is_device).map(|joined| joined.model);
        *self = Self::new(published, device, overrides);
    }

    fn add(&mut self, model: Model, is_device: bool) {
        // The published weights override those that an earlier training on the device kept.
        self.weights = model.weights.overridden_by(&self.weights);
        let by_popularity = model.popularity.order();
        let mut items = vec![0; by_popularity.len()];
        let mut locals = vec![None; self.item_count() + by_popularity.len()];
        for &local in &by_popularity {
            let card = model.catalogue.card(local);
            let item = self.find(&card.id).unwrap_or_else(|| {
                let item = self.owners.len() as u32;
                self.owners.push((self.list.len(), local));
                self.has_editions |= card.lang().is_some() || !card.variants.is_empty();
                if let Some(twins) = card.twins {
                    self.twins.push(u64::from(twins.get()) << 32 | u64::from(item));
                }
                for attribute in &card.attributes {
                    if attribute.marks_sold_out() {
                        self.sold_out.push(item);
                    }
                    if let Some(time) = attribute.number.filter(|&time| time > Bound::EARLIEST)
                        && let Some(bound) = Bound::named(&attribute.name)
                    {
                        self.availability.push((item, bound, time));
                    }
                }
                item
            });
            items[local as usize] = item;
            locals[item as usize] = Some(local);
        }
        self.twins.sort_unstable();
        self.list.push(JoinedModel { model, is_device, by_popularity, items, locals });
    }

    /// The published model comes first.
    pub fn list(&self) -> &[JoinedModel] {
        &self.list
    }

    pub fn published(&self) -> Option<&Model> {
        self.list.first().filter(|joined| !joined.is_device).map(|joined| &joined.model)
    }

    pub fn item_count(&self) -> usize {
        self.owners.len()
    }

    /// The weights that a query's events are read with.
    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// The published weights and the caller's, without what a model on the device brought.
    pub fn owner_weights(&self) -> Weights {
        self.published().map_or(&Weights::default(), |model| &model.weights).overridden_by(&self.overrides)
    }

    /// The item that an id or a page's URL means.
    pub fn find(&self, id: &str) -> Option<u32> {
        self.list.iter().find_map(|joined| Some(joined.item(joined.model.catalogue.find(id)?)))
    }

    /// Whether any item has a language, a region or a version.
    pub fn has_editions(&self) -> bool {
        self.has_editions
    }

    /// The twin that stands for an item in an edition, if the item is not in that edition itself.
    pub fn twin_in(&self, edition: &Edition, item: u32) -> Option<u32> {
        let twins = u64::from(self.card(item).twins.filter(|_| !edition.has(self.card(item)))?.get());
        let same = self.twins.iter().skip(self.twins.partition_point(|key| key >> 32 < twins));
        let mut items = same.take_while(|&key| key >> 32 == twins).map(|&key| key as u32);
        items.find(|&twin| edition.has(self.card(twin)))
    }

    /// The card and the link of that item.
    pub fn describe(&self, id: &str) -> Option<(&Card, Option<String>)> {
        self.find(id).map(|item| (self.card(item), self.link(item)))
    }

    /// The first model that knows an item, and its local index there.
    pub fn owner(&self, item: u32) -> (&JoinedModel, u32) {
        let (position, local) = self.owners[item as usize];
        (&self.list[position], local)
    }

    pub fn card(&self, item: u32) -> &Card {
        let (owner, local) = self.owner(item);
        owner.model.catalogue.card(local)
    }

    pub fn link(&self, item: u32) -> Option<String> {
        let (owner, local) = self.owner(item);
        owner.model.catalogue.link(local)
    }

    /// From 0 to 1.
    pub fn popularity(&self, item: u32) -> f32 {
        let (owner, local) = self.owner(item);
        owner.model.popularity(local)
    }

    /// The items whose availability has not begun at this time, or has ended.
    pub fn unavailable(&self, now: f64) -> impl Iterator<Item = u32> {
        let is_out = move |&&(_, bound, time): &&(u32, Bound, f64)| (now < time) == (bound == Bound::From);
        self.availability.iter().filter(is_out).map(|date| date.0)
    }

    pub fn sold_out(&self) -> &[u32] {
        &self.sold_out
    }

    /// False for an item that only the device's model knows, where the owner's catalogue is complete.
    pub fn is_offered(&self, item: u32) -> bool {
        self.owners[item as usize].0 == 0 || !self.list[0].model.catalogue.is_complete
    }
}
