//! Turns held-out visits into cases: a history, and the items that truly followed it.
//!
//! Every random choice is seeded by the visit's own steps. So a line more or less in the log changes the cases of
//! one visit, and leaves all others as they were.

use std::collections::HashMap;

use crate::core::fnv1a;
use crate::dataset::{Order, Visit, Visits};
use crate::math::{Entry, Random};
use crate::model::{History, Interaction};

/// The most cases that one visit, and one visitor, may give.
const MAX_PER_VISIT: usize = 20;
const MAX_PER_VISITOR: usize = 60;
/// Later steps on one item of a visit give no cases. Real visitors do return many times, but a robot never stops.
const MAX_REPEATS: u8 = 25;
/// The earlier visits that a history holds.
const MAX_EARLIER: usize = 30;
/// A set gives one case for each this many of its items.
const ITEMS_PER_CASE: usize = 10;
/// Most visitors have shown one to three items, whatever a log of regulars suggests. So a history of more than
/// `LONG` items is often cut to that, and sometimes to a length between.
const SHORT: usize = 3;
const LONG: usize = 8;
const SHORT_CHANCE: f32 = 0.3;
const SHORTENED_CHANCE: f32 = 0.2;

pub struct Case {
    pub visitor: u32,
    /// A random number that belongs to this case.
    pub key: u64,
    pub history: History,
    pub truth: Vec<u32>,
    /// The items that are no candidates, sorted. A set or a basket has each item once, so its known items
    /// cannot be the answer.
    pub excluded: Vec<u32>,
}

/// A case that is yet to be made.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Draw {
    key: u64,
    visit: usize,
    position: usize,
}

/// At most `limit` cases from the visits at the sorted positions `held_out`.
pub fn draw(visits: &Visits, held_out: &[usize], limit: usize, seed: u64) -> Vec<Case> {
    let mut own_visits: HashMap<u32, Vec<usize>> =
        held_out.iter().map(|&index| (visits.get(index).visitor, Vec::new())).collect();
    for (index, visit) in visits.iter().enumerate() {
        own_visits.entry(visit.visitor).and_modify(|own| own.push(index));
    }
    // Visits with the same steps share a stream of random numbers, and so get different keys.
    let (mut drawn, mut streams) = (Vec::new(), HashMap::new());
    for &index in held_out {
        let Visit { visitor, order, steps } = visits.get(index);
        let first = usize::from(own_visits[&visitor][0] == index);
        let counted = without_repeats(steps);
        let positions: Vec<usize> = match order {
            Order::Sequence => counted[first..].to_vec(),
            _ if steps.len() > first => (0..steps.len().div_ceil(ITEMS_PER_CASE)).collect(),
            _ => continue,
        };
        let hash = seed ^ hash_of(counted.iter().map(|&position| &steps[position]));
        let random = streams.entry(hash).or_insert_with(|| Random::new(hash));
        let mut own: Vec<Draw> = positions
            .into_iter()
            .map(|position| Draw { key: random.bits(), visit: index, position })
            .collect();
        // The high bits order all cases below, so the low ones choose here.
        own.sort_unstable_by_key(|draw| draw.key as u32);
        drawn.extend(own.into_iter().take(MAX_PER_VISIT));
    }
    drawn.sort_unstable();
    let mut per_visitor: HashMap<u32, usize> = HashMap::new();
    drawn.retain(|draw| {
        let count = per_visitor.entry(visits.get(draw.visit).visitor).or_default();
        *count += 1;
        *count <= MAX_PER_VISITOR
    });
    drawn.truncate(limit);

    let case = |draw: Draw| {
        let own = &own_visits[&visits.get(draw.visit).visitor];
        let earlier = own[..own.partition_point(|&other| other < draw.visit)].iter().rev().take(MAX_EARLIER);
        case(draw, visits.get(draw.visit), earlier.map(|&index| visits.get(index).steps))
    };
    drawn.into_iter().map(case).filter(|case| !case.history.interactions.is_empty()).collect()
}

/// The positions of the steps that may give cases.
fn without_repeats(steps: &[Entry]) -> Vec<usize> {
    let mut repeats: HashMap<u32, u8> = HashMap::new();
    let counts = |&position: &usize| {
        let repeats = repeats.entry(steps[position].0).or_default();
        *repeats = repeats.saturating_add(1);
        *repeats <= MAX_REPEATS
    };
    (0..steps.len()).filter(counts).collect()
}

pub fn hash_of<'a>(steps: impl IntoIterator<Item = &'a Entry>) -> u64 {
    fnv1a(steps.into_iter().flat_map(|step| step.0.to_le_bytes()))
}

/// `earlier` are the visitor's earlier visits, newest first.
fn case<'a>(
    Draw { key, position, .. }: Draw,
    visit: Visit<'a>,
    earlier: impl Iterator<Item = &'a [Entry]>,
) -> Case {
    let random = &mut Random::new(key);
    let mut steps = visit.steps.to_vec();
    let known = if visit.order == Order::Sequence {
        steps.truncate(position + 1);
        position
    } else {
        random.shuffle(&mut steps);
        steps.len() - steps.len().div_ceil(5)
    };
    // An undated set has no visits. Half of its cases are cut into two at random, so that the ranker does not
    // learn to rely on that.
    let cut = if visit.order == Order::Set && random.chance(0.5) { random.below(known) } else { 0 };
    let (before, now) = steps[..known].split_at(cut);
    let mut history = history([now, before].into_iter().chain(earlier.map(|steps| -> &[Entry] { steps })));

    let len = history.interactions.len();
    let shown = match () {
        _ if len <= LONG => len,
        _ if random.chance(SHORT_CHANCE) => 1 + random.below(SHORT),
        _ if random.chance(SHORTENED_CHANCE) => libm::pow(len as f64, random.unit()).ceil() as usize,
        _ => len,
    };
    history.interactions.truncate(shown);
    let mut excluded: Vec<u32> =
        steps[..known].iter().filter(|_| visit.order != Order::Sequence).map(|step| step.0).collect();
    excluded.sort_unstable();
    let truth = steps[known..].iter().map(|step| step.0).collect();
    Case { visitor: visit.visitor, key, history, truth, excluded }
}

/// `visits` are newest first, and their steps oldest first.
fn history<'a>(visits: impl Iterator<Item = &'a [Entry]>) -> History {
    let (mut steps, mut places) = (Vec::<Interaction>::new(), HashMap::new());
    for (visits_ago, visit) in (0..).zip(visits.filter(|visit| !visit.is_empty())) {
        for &(item, interest) in visit.iter().rev() {
            let place = *places.entry(item).or_insert_with(|| {
                steps.push(Interaction {
                    item,
                    interest,
                    rating: None,
                    time_decay: 1.0,
                    visits_ago,
                    repeats: 0,
                });
                steps.len() - 1
            });
            steps[place].interest = steps[place].interest.max(interest);
            steps[place].repeats += 1;
        }
    }
    History { interactions: steps, ..History::default() }
}
