//! Reduces a query's events to one taste for each item, newest first.

use super::Query;
use super::sources::{Source, Sources};
use crate::data::{Event, Taste};
use crate::math::{Accumulator, keep_largest};
use crate::model::Signal;

const SECONDS_A_DAY: f64 = 86_400.0;
/// The item in view weighs at least this share of all the rest, however long the history.
const CURRENT_SHARE: f32 = 0.5;

/// What the history says about one item.
#[derive(Debug, Clone, Copy, Default)]
pub struct Trace {
    pub taste: Taste,
    /// Where its latest event stands in the history.
    position: u32,
    time: Option<f64>,
}

pub struct History {
    /// Slots and their traces, newest first.
    pub traces: Vec<(u32, Trace)>,
    /// The slot of the item in view.
    pub current: Option<u32>,
    /// The ids that no model knows, each once.
    pub unknown: Vec<String>,
    newest_time: f64,
    half_life: f32,
    decay: Option<f32>,
}

impl History {
    pub fn new(query: &Query, sources: &Sources, traces: &mut Accumulator<Trace>) -> Self {
        traces.reset(sources.slots());
        let mut unknown: Vec<&str> = Vec::new();
        let current = query.item.map(Event::view);
        for (position, event) in (0..).zip(query.history.iter().chain(&current)) {
            let Some(slot) = sources.find(event.item) else {
                if let Err(place) = unknown.binary_search(&event.item) {
                    unknown.insert(place, event.item);
                }
                continue;
            };
            let trace = traces.entry(slot);
            trace.taste.update(sources.weights().taste(event.kind, event.value));
            (trace.position, trace.time) = (position, event.time);
        }
        let mut order = traces.iter().map(|(slot, trace)| (slot, trace.position as f32)).collect();
        keep_largest(&mut order, usize::MAX);
        Self {
            traces: order.iter().filter_map(|&(slot, _)| Some((slot, traces.get(slot)?))).collect(),
            current: query.item.and_then(|id| sources.find(id)),
            unknown: unknown.into_iter().map(String::from).collect(),
            newest_time: traces.iter().filter_map(|(_, trace)| trace.time).fold(f64::MIN, f64::max),
            half_life: query.half_life,
            decay: query.decay,
        }
    }

    /// The history as a layer of `source` reads it. Interest fades; a dislike does not.
    pub fn signals(&self, source: &Source, decay: f32) -> Vec<Signal> {
        let mut signals = Vec::new();
        let mut step_weight = 1.0;
        for &(slot, trace) in &self.traces {
            let Some(item) = source.item(slot) else { continue };
            let (interest, rating) = (trace.taste.interest(), trace.taste.rating);
            let mut recency = 1.0;
            if interest > 0.0 {
                let days = trace.time.map_or(0.0, |time| (self.newest_time - time) / SECONDS_A_DAY);
                recency = step_weight * libm::exp2f(-(days / f64::from(self.half_life)) as f32);
                step_weight *= self.decay.unwrap_or(decay);
            }
            if interest * recency != 0.0 || rating.is_some() {
                signals.push(Signal { item, interest, recency, rating });
            }
        }
        if let [first, rest @ ..] = signals.as_mut_slice()
            && Some(first.item) == self.current.and_then(|slot| source.item(slot))
            && first.interest > 0.0
        {
            let rest: f32 = rest.iter().map(|signal| signal.weight().max(0.0)).sum();
            first.interest = first.interest.max(CURRENT_SHARE * rest);
        }
        signals
    }
}
