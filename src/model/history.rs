//! A history in one model's item indices, as the runtime and the ranker's trainer both make it.

use crate::math::Entry;

/// The item in view weighs at least this many times all the rest, however long the history.
const IN_VIEW_LEAD: f32 = 1.5;
/// The gap between two visits decays a history as much as this many items.
pub(super) const STEPS_BETWEEN_VISITS: usize = 4;
/// A weight that has decayed below this is dropped, so that long histories cost no more.
const MIN_WEIGHT: f32 = 1e-3;

/// What a history says about one item.
#[derive(Debug, Clone, Copy)]
pub struct Interaction {
    pub item: u32,
    /// Below zero for a dislike.
    pub interest: f32,
    pub rating: Option<f32>,
    /// From 1 for the newest event towards 0, by the time that has passed.
    pub time_decay: f32,
    /// 0 for the visit under way.
    pub visits_ago: u32,
    /// The count of its events.
    pub repeats: u32,
}

#[derive(Debug, Clone, Default)]
pub struct History {
    /// Each item once, newest first.
    pub interactions: Vec<Interaction>,
    /// The first interaction is the item in view.
    pub starts_in_view: bool,
    /// Replaces each layer's own decay.
    pub decay: Option<f32>,
}

/// An interaction with its weight in one layer, after that layer's decay.
#[derive(Debug, Clone, Copy)]
pub struct Signal {
    pub item: u32,
    /// Below zero for a dislike.
    pub interest: f32,
    /// From 1 for the newest event towards 0.
    pub recency: f32,
    pub rating: Option<f32>,
}

impl Signal {
    /// One fresh view of an item.
    pub fn view(item: u32) -> Self {
        Self { item, interest: 1.0, recency: 1.0, rating: None }
    }

    pub fn weight(&self) -> f32 {
        self.interest * self.recency
    }
}

impl History {
    /// The history as a layer with this decay reads it. A dislike does not decay.
    pub fn signals(&self, decay: f32) -> Vec<Signal> {
        let decay = self.decay.unwrap_or(decay);
        let mut signals = Vec::new();
        let (mut position_weight, mut visit) = (1.0, None);
        for &Interaction { item, interest, rating, time_decay, visits_ago, .. } in &self.interactions {
            let mut recency = 1.0;
            if interest > 0.0 {
                if visit.replace(visits_ago).is_some_and(|later| later != visits_ago) {
                    (0..STEPS_BETWEEN_VISITS).for_each(|_| position_weight *= decay);
                }
                recency = if position_weight < MIN_WEIGHT { 0.0 } else { position_weight * time_decay };
                position_weight *= decay;
            }
            if interest * recency != 0.0 || rating.is_some() {
                signals.push(Signal { item, interest, recency, rating });
            }
        }
        if let [first, rest @ ..] = signals.as_mut_slice()
            && self.starts_in_view
            && first.interest > 0.0
        {
            let rest: f32 = rest.iter().map(|signal| signal.weight().max(0.0)).sum();
            first.interest = first.interest.max(IN_VIEW_LEAD * rest);
        }
        signals
    }

    /// The same, scaled so that the weights add up to 1.
    pub fn normalised_signals(&self, decay: f32) -> Vec<Signal> {
        let mut signals = self.signals(decay);
        let total: f32 = signals.iter().map(Signal::weight).sum();
        signals.iter_mut().for_each(|signal| signal.interest /= total.max(f32::MIN_POSITIVE));
        signals
    }

    /// The same without its dislikes. With `keeps_ratings`, a low rating stays, and shows no interest.
    pub fn without_dislikes(&self, keeps_ratings: bool) -> Self {
        let starts_in_view =
            self.starts_in_view && self.interactions.first().is_some_and(|first| first.interest > 0.0);
        let mut rest = Self { interactions: Vec::new(), starts_in_view, decay: self.decay };
        for &interaction in &self.interactions {
            if interaction.interest > 0.0 || keeps_ratings && interaction.rating.is_some() {
                rest.interactions
                    .push(Interaction { interest: interaction.interest.max(0.0), ..interaction });
            }
        }
        rest
    }
}

/// The rated items of a history, with their ratings.
pub(super) fn rated(history: &[Signal]) -> Vec<Entry> {
    history.iter().filter_map(|signal| Some((signal.item, signal.rating?))).collect()
}
