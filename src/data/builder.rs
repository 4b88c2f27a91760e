//! Turns events into a dataset, and applies the visitor floor to items.

use std::collections::{BTreeMap, HashSet};

use super::ids::Ids;
use super::visits::{self, Row, Span};
use super::{Card, Catalogue, Dataset, Event, RATE, Scale, Summary, Taste, VIEW, Visit, Weights};
use crate::math::{Accumulator, Entry, Rows, value_at};

pub const DEFAULT_MIN_VISITORS: u32 = 3;

#[derive(Debug)]
pub struct DatasetBuilder {
    pub weights: Weights,
    /// How many distinct visitors must stand behind anything that a model says about items.
    pub min_visitors: u32,
    cards: Option<BTreeMap<String, Card>>,
    users: Ids,
    sessions: Ids,
    items: Ids,
    kinds: Ids,
    rows: Vec<Row>,
}

impl Default for DatasetBuilder {
    fn default() -> Self {
        Self {
            weights: Weights::default(),
            min_visitors: DEFAULT_MIN_VISITORS,
            cards: None,
            users: Ids::default(),
            sessions: Ids::default(),
            items: Ids::default(),
            kinds: Ids::default(),
            rows: Vec::new(),
        }
    }
}

/// How many distinct visitors did what with an item.
#[derive(Clone, Copy, Default)]
struct Support {
    met: u32,
    interested: u32,
    rated: u32,
}

impl DatasetBuilder {
    pub fn add(&mut self, event: &Event) {
        self.rows.push(Row {
            user: event.user.map(|user| self.users.number(user)),
            session: event.session.map(|session| self.sessions.number(session)),
            item: self.items.number(event.item),
            kind: self.kinds.number(event.kind),
            time: event.time,
            value: event.value,
        });
    }

    /// How many events have been added.
    pub fn events(&self) -> usize {
        self.rows.len()
    }

    /// Dates the `event`th event, whose time could not be read when it was added.
    pub fn set_time(&mut self, event: usize, time: Option<f64>) {
        if let Some(row) = self.rows.get_mut(event) {
            row.time = time;
        }
    }

    /// Lists an item. Once any is listed, ids that occur only in events are left out.
    pub fn list(&mut self, card: Card) {
        self.cards.get_or_insert_default().insert(card.id.clone(), card);
    }

    pub fn listed(&self, id: &str) -> Option<&Card> {
        self.cards.as_ref()?.get(id)
    }

    pub fn finish(mut self) -> Dataset {
        let events = self.rows.len();
        let (ids, kinds) = (self.items.names(), self.kinds.names());
        let is_listed: Vec<bool> =
            ids.iter().map(|id| self.cards.is_none() || self.listed(id).is_some()).collect();
        let unlisted_events = self.rows.iter().filter(|row| !is_listed[row.item as usize]).count();

        let rating = |row: &Row| row.value.filter(|_| kinds[row.kind as usize].eq_ignore_ascii_case(RATE));
        let ratings: Vec<f32> = self.rows.iter().filter_map(rating).collect();
        let rating_count = ratings.len();
        self.weights.scale = self.weights.scale.or_else(|| usual_scale(ratings));

        let spans = visits::split(&mut self.rows, self.users.len(), self.sessions.len());
        let taste = |row: &Row| self.weights.taste(kinds[row.kind as usize], row.value);
        let profiles = profiles(&self.rows, &spans, ids.len(), taste);
        let support = support(&profiles, ids.len());
        let floor = self.min_visitors.max(1);

        let is_complete = self.cards.is_some();
        let cards = self.cards.unwrap_or_else(|| {
            let common = ids.iter().zip(&support).filter(|(_, support)| support.met >= floor);
            common.map(|(&id, _)| (id.into(), Card::bare(id))).collect()
        });
        let catalogue = Catalogue { cards: cards.into_values().collect(), is_complete };
        let indices: Vec<Option<u32>> = ids.iter().map(|id| catalogue.find(id)).collect();

        let matrix = |visitors: fn(&Support) -> u32, value: fn(Taste) -> Option<f32>| {
            let entry = |&(item, taste): &(u32, Taste)| {
                let index = indices[item as usize].filter(|_| visitors(&support[item as usize]) >= floor)?;
                Some((index, value(taste)?))
            };
            Rows::from_rows(
                catalogue.len(),
                profiles.iter().map(|tastes| tastes.iter().filter_map(entry).collect()),
            )
        };
        let interest =
            matrix(|support| support.interested, |taste| Some(taste.interest()).filter(|&i| i > 0.0));
        let ratings = matrix(|support| support.rated, |taste| taste.rating);

        let visit = |span: &Span| {
            let step = |row: &Row| {
                let (item, weight) = (indices[row.item as usize]?, taste(row).interest());
                let counts = weight > 0.0 && value_at(interest.row(span.visitor), item).is_some();
                counts.then(|| ((item, weight), kinds[row.kind as usize].eq_ignore_ascii_case(VIEW)))
            };
            let steps = steps(self.rows[span.rows.clone()].iter().filter_map(step), span.is_ordered);
            Visit { visitor: span.visitor, is_ordered: span.is_ordered, steps }
        };
        let visits = spans.iter().map(visit).filter(|visit| !visit.steps.is_empty()).collect();
        let (visits, interest, ratings) = without_empty_visitors(visits, &interest, &ratings);

        let summary = Summary {
            events,
            visitors: profiles.len(),
            visits: spans.len(),
            ratings: rating_count,
            unlisted_events,
            rare_items: support
                .iter()
                .zip(is_listed)
                .filter(|(support, listed)| *listed && support.met < floor)
                .count(),
            unweighted_types: kinds
                .iter()
                .filter(|kind| self.weights.of(kind).is_none())
                .map(|&k| k.into())
                .collect(),
        };
        Dataset { catalogue, weights: self.weights, min_visitors: floor, visits, interest, ratings, summary }
    }
}

/// The scale of all but the most extreme ratings, so that one typing slip does not stretch it and
/// turn every other rating into a dislike.
fn usual_scale(mut ratings: Vec<f32>) -> Option<Scale> {
    ratings.sort_by(f32::total_cmp);
    let (&lowest, outliers) = (ratings.first()?, ratings.len() / 100);
    // Scales that start at 0 or 0.5 are common, however seldom their lowest mark is given.
    let low = if lowest >= 0.0 { lowest } else { ratings[outliers] };
    Some(Scale::usual_for(low, ratings[ratings.len() - 1 - outliers]))
}

/// Each visitor's taste for each item that they met.
fn profiles(
    rows: &[Row],
    spans: &[Span],
    items: usize,
    taste: impl Fn(&Row) -> Taste,
) -> Vec<Vec<(u32, Taste)>> {
    let mut by_visitor: Vec<&Span> = spans.iter().collect();
    by_visitor.sort_by_key(|span| span.visitor);
    let mut tastes = Accumulator::<Taste>::default();
    let profile = |visits: &[&Span]| {
        tastes.reset(items);
        for row in visits.iter().flat_map(|span| &rows[span.rows.clone()]) {
            tastes.entry(row.item).update(taste(row));
        }
        tastes.iter().collect()
    };
    by_visitor.chunk_by(|a, b| a.visitor == b.visitor).map(profile).collect()
}

fn support(profiles: &[Vec<(u32, Taste)>], items: usize) -> Vec<Support> {
    let mut support = vec![Support::default(); items];
    for &(item, taste) in profiles.iter().flatten() {
        let support = &mut support[item as usize];
        support.met += 1;
        support.interested += u32::from(taste.interest() > 0.0);
        support.rated += u32::from(taste.rating.is_some());
    }
    support
}

/// Liking or buying the item in view strengthens that step; only another view is a new one.
fn steps(events: impl Iterator<Item = (Entry, bool)>, is_ordered: bool) -> Vec<Entry> {
    let mut steps: Vec<Entry> = Vec::new();
    for ((item, weight), is_view) in events {
        match steps.last_mut() {
            Some(last) if last.0 == item && !is_view => last.1 = last.1.max(weight),
            _ => steps.push((item, weight)),
        }
    }
    if !is_ordered {
        let mut met = HashSet::new();
        steps.retain(|step| met.insert(step.0));
    }
    steps
}

/// Visitors of whom nothing is left must not show in a model even as a number.
fn without_empty_visitors(
    mut visits: Vec<Visit>,
    interest: &Rows,
    ratings: &Rows,
) -> (Vec<Visit>, Rows, Rows) {
    let (mut kept_interest, mut kept_ratings) = (Rows::new(interest.width()), Rows::new(ratings.width()));
    let mut numbers = Vec::new();
    for (interest, ratings) in interest.iter().zip(ratings.iter()) {
        numbers.push(kept_interest.height() as u32);
        if !interest.is_empty() || !ratings.is_empty() {
            kept_interest.push(interest);
            kept_ratings.push(ratings);
        }
    }
    visits.iter_mut().for_each(|visit| visit.visitor = numbers[visit.visitor as usize]);
    (visits, kept_interest, kept_ratings)
}
