//! The two graphs of what visitors do within a visit.

use crate::data::{Dataset, Order, Visit};
use crate::math::{Entry, keep_largest, sort_by_index, value_at};
use crate::model::{Graph, Layer, Part, Relation};
use crate::train::pairs::{Counts, Index, Occurrence};
use crate::train::{Progress, Setting, Settings, coarse, popular};

pub const NEIGHBOURS: Setting = Setting::neighbours("Edges kept for each item in the graphs of visits", 40);
pub const WINDOW: Setting = Setting::whole("window", "Steps that a pair may span", 1000, 10);
pub const DECAY: Setting = Setting::decay(0.8);

/// An item's edges are shares of its occurrences, and of this many more.
const DAMPING: f32 = 3.0;
const RUNGS: f32 = 3.0;
const NEXT_DECAY: f32 = 0.25;
/// A next step that weighs less than this in all is left to the graph of items together.
const MIN_NEXT: f32 = 0.1;
/// The power of its visitors by which a popular item gives way, since it is found anyway.
const MODESTY: f32 = 0.2;

/// The visits whose items belong together. A user's undated set is a taste instead.
pub fn visits(data: &Dataset) -> Vec<&Visit> {
    data.visits.iter().filter(|visit| visit.order != Order::Set).collect()
}

/// Items near each other in a visit, in either order, or in one basket.
pub fn together(data: &Dataset, settings: &Settings, progress: Progress) -> Layer {
    let (window, neighbours) = (settings.whole(&WINDOW), settings.whole(&NEIGHBOURS));
    let visitors = popular::visitors_by_item(&data.visits, data);
    let rows = Index::new(data, &visits(data)).rows(
        data.min_visitors,
        progress,
        |at, pairs| {
            let reach = if at.order == Order::Sequence { window } else { at.steps.len() };
            // A line of a large order says less about the others than a line of a small one.
            let in_basket = (at.steps.len() as f32 / 2.0).sqrt().recip();
            let (first, weight) = (at.position.saturating_sub(reach), visit_weight(at));
            for (position, &(target, interest)) in (first..=at.position + reach).zip(&at.steps[first..]) {
                let distance = position.abs_diff(at.position) as f32;
                let closeness = if at.order == Order::Sequence { distance.sqrt().recip() } else { in_basket };
                if position != at.position {
                    pairs.add(target, weight * closeness * emphasis(at, interest));
                }
            }
        },
        |mut counts| {
            let worth =
                |&(target, sum): &Entry| (target, sum / libm::powf(visitors[target as usize] + 1.0, MODESTY));
            let mut best: Vec<Entry> = counts.pairs.iter().map(worth).collect();
            keep_largest(&mut best, neighbours);
            sort_by_index(&mut best);
            counts.pairs.retain(|entry| value_at(&best, entry.0).is_some());
            shares(counts)
        },
    );
    let decay = if data.has_order() { settings.number(&DECAY) } else { 1.0 };
    Layer { part: Part::Graph(Graph(rows)), relation: Relation::Together, weight: 1.0, decay }
}

/// What follows an item, among the edges of `together`, whose floor and bytes it shares.
pub fn next(data: &Dataset, settings: &Settings, together: &Layer, progress: Progress) -> Layer {
    let window = settings.whole(&WINDOW);
    let rows = Index::new(data, &visits(data)).rows(
        1,
        progress,
        |at, pairs| {
            let later = if at.order == Order::Sequence { &at.steps[at.position + 1..] } else { &[] };
            for (distance, &(target, interest)) in (1..=window).zip(later) {
                let distance = distance as f32;
                pairs.add(target, visit_weight(at) * emphasis(at, interest) / (distance * distance.sqrt()));
            }
        },
        |mut counts| {
            counts
                .pairs
                .retain(|entry| together.part.affinity(counts.item, entry.0) != 0.0 && entry.1 > MIN_NEXT);
            shares(counts)
        },
    );
    Layer { part: Part::Graph(Graph(rows)), relation: Relation::Next, weight: 1.0, decay: NEXT_DECAY }
}

/// The newest visit counts three times as much as the oldest.
fn visit_weight(at: &Occurrence) -> f32 {
    0.5 + at.newness
}

/// A purchase among views stands out; among other purchases it does not.
fn emphasis(at: &Occurrence, interest: f32) -> f32 {
    (interest / at.steps[at.position].1).sqrt().clamp(0.5, 2.0)
}

fn shares(counts: Counts) -> Vec<Entry> {
    let share = |(target, sum): Entry| (target, coarse::weight(sum / (counts.occurrences + DAMPING), RUNGS));
    counts.pairs.into_iter().map(share).collect()
}
