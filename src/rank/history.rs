//! The first step of a query: finds the item of each event, and sums the events up by item.

use super::models::Models;
use super::{Query, editions};
use crate::core::{Edition, Event, Feedback, IDLE_SECONDS, Weights};
use crate::math::{Entry, keep_largest, sort_by_index};
use crate::model::{History, Interaction};

/// The most unknown ids that a ranking reports.
const MAX_UNKNOWN: usize = 5000;
const SECONDS_A_DAY: f64 = 86_400.0;

/// An event, with its item if a model knows it. A trait has none.
#[derive(Debug, Clone, Copy)]
pub struct IndexedEvent<'a> {
    pub event: Event<'a>,
    pub item: Option<u32>,
}

/// One visitor's events, and what they add up to for each item.
#[derive(Debug, Clone)]
pub struct EventHistory<'a> {
    /// Oldest first.
    pub events: Vec<IndexedEvent<'a>>,
    /// A view of the query's `item`, which counts as the newest event.
    pub in_view: Option<IndexedEvent<'a>>,
    pub items: History,
    /// The edition that the list stays in, and in which each event counts. `None` keeps all editions.
    pub edition: Option<Edition<'a>>,
    weights: &'a Weights,
    half_life: f32,
}

impl<'a> EventHistory<'a> {
    pub fn of(query: &Query<'a>, models: &'a Models) -> Self {
        let empty = Self {
            events: Vec::new(),
            in_view: None,
            items: History { decay: query.decay, ..History::default() },
            edition: editions::wanted(query, models),
            weights: models.weights(),
            half_life: query.half_life,
        };
        let in_view = query.item.map(|id| empty.index(Event::view(id), models));
        empty.with_events(empty.indexed(&query.history, models), in_view)
    }

    /// Finds the item of each event. An event in another edition counts for the twin in this one.
    pub fn indexed(&self, events: &[Event<'a>], models: &Models) -> Vec<IndexedEvent<'a>> {
        events.iter().map(|&event| self.index(event, models)).collect()
    }

    fn index(&self, event: Event<'a>, models: &Models) -> IndexedEvent<'a> {
        let item = if event.is_trait() { None } else { models.find(event.item) };
        let twin = item.zip(self.edition).and_then(|(item, edition)| models.twin_in(&edition, item));
        IndexedEvent { event, item: twin.or(item) }
    }

    /// Another history, whose events are weighted and decayed like this one's.
    pub fn with_events(&self, events: Vec<IndexedEvent<'a>>, in_view: Option<IndexedEvent<'a>>) -> Self {
        let starts_in_view = in_view.is_some_and(|view| view.item.is_some());
        let items = History { interactions: Vec::new(), starts_in_view, decay: self.items.decay };
        let mut history = Self { events, in_view, items, ..*self };
        history.items.interactions = history.interactions();
        history
    }

    /// The same events, with another item in view or none.
    pub fn viewing(&self, in_view: Option<IndexedEvent<'a>>) -> Self {
        self.with_events(self.events.clone(), in_view)
    }

    pub fn item_in_view(&self) -> Option<u32> {
        self.in_view?.item
    }

    /// The items that the visitor has shown interest in, newest first.
    pub fn liked(&self) -> impl Iterator<Item = u32> {
        self.items
            .interactions
            .iter()
            .filter(|interaction| interaction.interest > 0.0)
            .map(|interaction| interaction.item)
    }

    /// What the visitor has stated about themselves, oldest first.
    pub fn traits(&self) -> impl Iterator<Item = &Event<'a>> {
        self.events.iter().map(|indexed| &indexed.event).filter(|event| event.is_trait())
    }

    /// The ids that no model knows, sorted and each once.
    pub fn unknown_ids(&self) -> Vec<String> {
        let mut ids: Vec<String> = Vec::new();
        for IndexedEvent { event, item } in self.item_events() {
            if item.is_none()
                && ids.len() < MAX_UNKNOWN
                && let Err(position) = ids.binary_search_by(|id| id.as_str().cmp(event.item))
            {
                ids.insert(position, event.item.into());
            }
        }
        ids
    }

    /// All events but the traits, with the item in view last.
    pub fn item_events(&self) -> impl Iterator<Item = &IndexedEvent<'a>> {
        self.events.iter().chain(&self.in_view).filter(|indexed| !indexed.event.is_trait())
    }

    fn interactions(&self) -> Vec<Interaction> {
        // Each event with the number of its visit, and each known item with the position of its event.
        let (mut events, mut positions): (Vec<(&Event, u32)>, Vec<Entry>) = (Vec::new(), Vec::new());
        let (mut visit, mut time, mut session) = (0, None, None);
        for IndexedEvent { event, item } in self.item_events() {
            let has_paused =
                event.time.zip(time).is_some_and(|(now, then): (f64, f64)| now - then >= IDLE_SECONDS);
            visit += u32::from(event.session.zip(session).map_or(has_paused, |(now, then)| now != then));
            (time, session) = (event.time.or(time), event.session);
            if let Some(item) = *item {
                positions.push((item, events.len() as f32));
            }
            events.push((event, visit));
        }
        sort_by_index(&mut positions);

        let (mut by_item, mut order, mut newest_time) = (Vec::new(), Vec::new(), f64::MIN);
        for of_item in positions.chunk_by(|a, b| a.0 == b.0) {
            let ((item, latest), mut feedback) = (of_item[of_item.len() - 1], Feedback::default());
            for &(_, position) in of_item {
                let event = events[position as usize].0;
                feedback.update(self.weights.feedback(event.kind, event.value));
            }
            // A page that records its view and then names itself was still opened only once.
            let is_counted_twice = self.item_in_view() == Some(item)
                && matches!(of_item, [.., before, _] if before.1 + 1.0 == latest);
            let (event, own_visit) = events[latest as usize];
            newest_time = newest_time.max(event.time.unwrap_or(f64::MIN));
            order.push((by_item.len() as u32, latest));
            by_item.push(Interaction {
                item,
                interest: feedback.interest(),
                rating: feedback.rating,
                time_decay: 1.0,
                visits_ago: visit - own_visit,
                repeats: of_item.len() as u32 - u32::from(is_counted_twice),
            });
        }
        keep_largest(&mut order, usize::MAX);
        let decayed = |&(index, latest): &Entry| {
            let days =
                events[latest as usize].0.time.map_or(0.0, |time| (newest_time - time) / SECONDS_A_DAY);
            let time_decay = libm::exp2f(-(days / f64::from(self.half_life)) as f32);
            Interaction { time_decay, ..by_item[index as usize] }
        };
        order.iter().map(decayed).collect()
    }
}
