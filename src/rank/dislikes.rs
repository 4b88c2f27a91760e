//! What dislikes do to the other items.
//!
//! ```text
//! against(j) = Σ over dislikes d of closeness(d, j)      for(j) = √Σ over likes l of closeness(l, j)²
//! ```
//!
//! An item loses score only where `against` exceeds `for`. After one dislike that is so for its near twins, but not
//! for the rest of a topic that the visitor has been reading. Several dislikes of a topic add up, and also weaken
//! the earlier likes that have led to them.

use crate::math::Accumulator;
use crate::model::{History, Interaction, Layer, Scratch, Signal};

/// The newest dislikes and likes that are compared. An older dislike only rules out its own item.
const MAX_COMPARED: (usize, usize) = (30, 10);
/// The same where the model has no graph, so that each of them takes a pass over all items.
const MAX_COMPARED_DENSELY: (usize, usize) = (6, 4);
/// The interest of a plain dislike, which counts as 1.
const DISLIKE_INTEREST: f32 = -2.0;
/// The share of its score that an item loses if it is the nearest to a dislike, and near to no like.
const TWIN_LOSS: f32 = 0.9;
/// The share that it loses for each further dislike that is as close.
const TOPIC_LOSS: f32 = 0.35;
/// The share of the excess that is subtracted besides, which puts an item with no score behind unrelated ones.
const OFFSET: f32 = 0.01;
/// A like leads to a dislike if their closeness is at least this share of its highest.
const LEADS_TO: f32 = 0.1;
/// How often a like's weight is halved for each dislike that it leads to, after the first.
const HALVINGS: f32 = 0.75;

/// How close one item is to the dislikes and the likes.
#[derive(Debug, Clone, Copy, Default)]
struct Closeness {
    against: f32,
    /// The closest dislike, and how close it is.
    closest: (u32, f32),
    /// That closeness as a share of the dislike's highest.
    relative: f32,
    squared_for: f32,
}

/// What a dislike has taken from an item's score.
pub struct Penalty {
    pub item: u32,
    pub dislike: u32,
    pub amount: f32,
}

/// Memory that is kept from one query to the next.
#[derive(Debug, Default)]
pub struct Dislikes {
    closeness: Accumulator<Closeness>,
    row: Accumulator<f32>,
}

impl Dislikes {
    /// Compares a model's items with a history, and weakens the likes that have led to several dislikes.
    pub fn read(&mut self, layers: &[Layer], items: usize, history: &mut History, scratch: &mut Scratch) {
        let has_graph = layers.iter().any(|layer| layer.part.as_graph().is_some());
        let (most_dislikes, most_likes) = if has_graph { MAX_COMPARED } else { MAX_COMPARED_DENSELY };
        let dislikes = history.interactions.iter().filter(|interaction| interaction.interest < 0.0);
        let dislikes: Vec<Interaction> = dislikes.take(most_dislikes).copied().collect();
        self.closeness.reset(if dislikes.is_empty() { 0 } else { items });
        if dislikes.is_empty() {
            return;
        }
        // Factors and clusters reach far beyond an item's own neighbourhood, so graphs are preferred.
        let layers: &[&Layer] =
            &layers.iter().filter(|layer| !has_graph || layer.part.as_graph().is_some()).collect::<Vec<_>>();
        for dislike in &dislikes {
            let highest = self.fill_row(layers, items, dislike.item, scratch);
            for (item, closeness) in self.row.iter().filter(|entry| entry.1 > 0.0) {
                let known = self.closeness.entry(item);
                known.against += closeness * strength(dislike);
                if closeness > known.closest.1 {
                    (known.closest, known.relative) = ((dislike.item, closeness), closeness / highest);
                }
            }
        }
        let likes = history.interactions.iter_mut().enumerate().filter(|(_, like)| like.interest > 0.0);
        for (later_likes, (position, like)) in likes.take(most_likes).enumerate() {
            // A visitor who goes on reading a topic after some dislikes has not tired of it.
            let later = dislikes.iter().take(position - later_likes);
            let highest = self.fill_row(layers, items, like.item, scratch);
            let led_to = later.filter(|dislike| self.row.of(dislike.item) >= LEADS_TO * highest);
            let repeats = led_to.map(strength).sum::<f32>() - 1.0;
            let left = libm::exp2f(-HALVINGS * repeats.max(0.0));
            like.time_decay *= left;
            for (item, closeness) in self.row.iter().filter(|entry| entry.1 > 0.0) {
                self.closeness.entry(item).squared_for += left * closeness * closeness;
            }
            // No dislike speaks against an item that the visitor has chosen.
            self.closeness.entry(like.item).squared_for = f32::MAX;
        }
    }

    /// Lowers the scores that the likes gave.
    pub fn lower(&self, scores: &mut Accumulator<f32>) -> Vec<Penalty> {
        let mut penalties = Vec::new();
        for (item, Closeness { against, closest, relative, squared_for }) in self.closeness.iter() {
            let excess = against - squared_for.sqrt();
            if excess > 0.0 {
                // Up to one dislike's worth is squared, so that being a little closer to it costs next to nothing.
                let (score, unit) = (scores.entry(item), squared_for.sqrt().max(closest.1));
                let first = relative * (against.min(unit) - squared_for.sqrt()) / unit;
                let loss = TWIN_LOSS * first * first + TOPIC_LOSS * (against / unit - 1.0).max(0.0);
                let amount = loss.min(1.0) * score.abs() + OFFSET * excess;
                *score -= amount;
                penalties.push(Penalty { item, dislike: closest.0, amount });
            }
        }
        penalties
    }

    /// Finds what one view of an item adds to the others, and returns the most.
    fn fill_row(&mut self, layers: &[&Layer], items: usize, item: u32, scratch: &mut Scratch) -> f32 {
        self.row.reset(items);
        layers.iter().for_each(|layer| layer.add_personal_scores(Signal::view(item), scratch, &mut self.row));
        *self.row.entry(item) = 0.0;
        self.row.iter().fold(f32::MIN_POSITIVE, |highest, entry| highest.max(entry.1))
    }
}

fn strength(dislike: &Interaction) -> f32 {
    dislike.interest / DISLIKE_INTEREST
}
