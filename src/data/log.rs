//! All events, grouped into visits. Making a dataset of them applies the visitor floor to items.

use std::collections::HashSet;
use std::sync::Arc;

use super::listing::Listing;
use super::traits::ByVisitor;
use super::visits::{Row, Span};
use super::{Card, Catalogue, Dataset, Event, Order, RATE, Summary, TRAIT, Taste, VIEW, Visit, Weights};
use crate::math::{Accumulator, Entry, Rows, value_at};

/// Only the newest this many count. It bounds what a crawler can do to a model, and to a build's time.
const MAX_ITEMS_A_VISITOR: usize = 2000;

#[derive(Debug, Clone)]
pub struct Log {
    /// The owner's catalogue, or else every id of the events. Rows name items by their index in it.
    pub(super) listing: Listing,
    /// Titles and totals by item, each empty where the log gave none.
    pub(super) titles: Vec<String>,
    pub(super) totals: Vec<f32>,
    pub(super) kinds: Vec<String>,
    pub(super) rows: Vec<Row>,
    /// Oldest first.
    pub(super) spans: Vec<Span>,
    pub(super) traits: ByVisitor,
    pub(super) weights: Weights,
    pub(super) min_visitors: u32,
    pub(super) is_for_noise: bool,
    pub summary: Summary,
}

/// A visit, and those of its rows that are learnt from.
type Kept<'a> = (&'a Span, Vec<&'a Row>);

/// How many distinct visitors did what with an item.
#[derive(Clone, Copy, Default)]
struct Support {
    met: u32,
    interested: u32,
    rated: u32,
}

impl Log {
    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// The visits, oldest first.
    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    pub fn rows(&self) -> usize {
        self.rows.len()
    }

    /// A row, without its user and session.
    pub fn event(&self, row: usize) -> Event<'_> {
        let Row { item, kind, time, value, .. } = self.rows[row];
        Event {
            kind: &self.kinds[kind as usize],
            time,
            value,
            ..Event::view(&self.listing.catalogue.card(item).id)
        }
    }

    /// What a visitor has stated about themselves.
    pub fn traits(&self, visitor: u32) -> impl Iterator<Item = Event<'_>> {
        self.traits.of(visitor).map(|name| Event { kind: TRAIT, ..Event::view(name) })
    }

    /// The log of the rows whose position `keep` accepts.
    pub fn subset(&self, keep: impl Fn(usize) -> bool) -> Self {
        let (mut rows, mut spans) = (Vec::new(), Vec::new());
        for span in &self.spans {
            let start = rows.len();
            rows.extend(span.rows.clone().filter(|&row| keep(row)).map(|row| self.rows[row]));
            spans.extend((start < rows.len()).then_some(Span { rows: start..rows.len(), ..*span }));
        }
        Self { rows, spans, ..self.clone() }
    }

    /// Whether the catalogue, or else an event, has the item that an id or a page's URL means.
    pub fn knows(&self, id: &str) -> bool {
        self.listing.catalogue.find(id).is_some()
    }

    /// The id of an item of [`Self::profiles`].
    pub fn id(&self, item: u32) -> &str {
        &self.listing.catalogue.card(item).id
    }

    /// Visitors by items, with no floor: the rating, or else 1.
    pub fn profiles(&self) -> Rows {
        let all: Vec<Kept> =
            self.spans.iter().map(|span| (span, self.rows[span.rows.clone()].iter().collect())).collect();
        let items = self.listing.catalogue.len();
        let profiles =
            profiles(&all, items, |row| self.weights.taste(&self.kinds[row.kind as usize], row.value));
        let entries = |tastes: Vec<(u32, Taste)>| {
            tastes.iter().map(|(item, taste)| (*item, taste.rating.unwrap_or(1.0))).collect()
        };
        Rows::from_rows(items, profiles.into_iter().map(entries))
    }

    /// The log without the visitors whose row of [`Self::profiles`] is marked.
    pub fn without_visitors(&self, is_marked: &[bool]) -> Self {
        let spans = self.spans.iter().filter(|span| !is_marked[span.visitor as usize]).cloned().collect();
        Self { spans, ..self.clone() }
    }

    /// The log with one more visit by a new visitor for each profile: ratings if it has some, else views.
    pub fn with_visitors(&self, profiles: &[Vec<Entry>]) -> Self {
        let mut log = self.clone();
        let (first, kind) =
            (self.spans.iter().map(|span| span.visitor + 1).max().unwrap_or(0), self.kinds.len() as u32);
        let is_rated = self.summary.ratings > 0;
        log.kinds.push(if is_rated { RATE } else { VIEW }.into());
        let order = self.spans.last().map_or(Order::Set, |span| span.order);
        for (visitor, profile) in (first..).zip(profiles) {
            let row = |&(item, rating): &Entry| Row {
                user: None,
                session: None,
                item,
                kind,
                time: None,
                value: is_rated.then_some(rating),
                in_basket: false,
            };
            log.rows.extend(profile.iter().map(row));
            log.spans.push(Span { rows: log.rows.len() - profile.len()..log.rows.len(), visitor, order });
        }
        log
    }

    /// The dataset of the rows whose position `keep` accepts.
    pub fn dataset(&self, keep: impl Fn(usize) -> bool) -> Dataset {
        let rows_of =
            |span: &Span| span.rows.clone().filter(|&row| keep(row)).map(|row| &self.rows[row]).collect();
        let kept: Vec<Kept> = self.spans.iter().map(|span| (span, rows_of(span))).collect();
        let known = &self.listing.catalogue;
        let taste = |row: &Row| self.weights.taste(&self.kinds[row.kind as usize], row.value);
        let profiles = profiles(&kept, known.len(), taste);
        let support = support(&profiles, known.len());
        let floor = self.min_visitors;

        let is_published = |&item: &usize| {
            known.is_complete
                || support[item].met >= floor
                || self.totals.get(item).is_some_and(|&total| total > 0.0)
        };
        let published: Vec<usize> = (0..known.len()).filter(is_published).collect();
        let mut indices = vec![None; known.len()];
        (0..).zip(&published).for_each(|(index, &item)| indices[item] = Some(index));

        let matrix = |visitors: fn(&Support) -> u32, value: fn(Taste) -> Option<f32>| {
            let entry = |&(item, taste): &(u32, Taste)| {
                let index = indices[item as usize].filter(|_| visitors(&support[item as usize]) >= floor)?;
                Some((index, value(taste)?))
            };
            Rows::from_rows(
                published.len(),
                profiles.iter().map(|tastes| tastes.iter().filter_map(entry).collect()),
            )
        };
        let interest =
            matrix(|support| support.interested, |taste| Some(taste.interest()).filter(|&i| i > 0.0));
        let ratings = matrix(|support| support.rated, |taste| taste.rating);

        let visits_where = |counts: &dyn Fn(u32, u32) -> bool| -> Vec<Visit> {
            let visit = |(span, rows): &Kept| {
                let step = |row: &&Row| {
                    let (item, weight) = (indices[row.item as usize]?, taste(row).interest());
                    let is_view = self.kinds[row.kind as usize].eq_ignore_ascii_case(VIEW);
                    (weight > 0.0 && counts(span.visitor, item)).then_some(((item, weight), is_view))
                };
                let steps = steps(rows.iter().filter_map(step), span.order);
                Visit { visitor: span.visitor, order: span.order, steps }
            };
            kept.iter().map(visit).filter(|visit| !visit.steps.is_empty()).collect()
        };
        let is_liked = |visitor: u32, item: u32| value_at(interest.row(visitor), item).is_some();
        let mut visits = visits_where(&is_liked);
        let is_rare = |item: u32| (1..floor).contains(&support[published[item as usize]].interested);
        let mut whole_visits = if (0..published.len() as u32).any(is_rare) && known.is_complete {
            visits_where(&|visitor, item| is_rare(item) || is_liked(visitor, item))
        } else {
            Vec::new()
        };
        whole_visits.retain(|visit| visit.steps.iter().any(|step| !is_rare(step.0)));
        let is_left = |&visitor: &u32| !interest.row(visitor).is_empty() || !ratings.row(visitor).is_empty();
        let left: Vec<u32> = (0..interest.height() as u32).filter(is_left).collect();
        let (interest, ratings) =
            renumbered(&left, visits.iter_mut().chain(&mut whole_visits), [&interest, &ratings]).into();

        let rare_items = support.iter().filter(|support| (1..floor).contains(&support.met)).count();
        Dataset {
            catalogue: self.catalogue(&published),
            contents: Arc::clone(&self.listing.contents),
            totals: published.iter().filter_map(|&item| self.totals.get(item).copied()).collect(),
            weights: self.weights.clone(),
            min_visitors: floor,
            is_for_noise: self.is_for_noise,
            visits,
            whole_visits,
            interest,
            ratings,
            stated: self.traits.floored(&left, floor),
            summary: Summary { rare_items, ..self.summary.clone() },
        }
    }

    fn catalogue(&self, published: &[usize]) -> Catalogue {
        let known = &self.listing.catalogue;
        if known.is_complete {
            return known.clone();
        }
        let card = |&item: &usize| Card {
            title: self.titles.get(item).cloned().unwrap_or_default(),
            ..known.cards[item].clone()
        };
        Catalogue { cards: published.iter().map(card).collect(), ..Catalogue::default() }
    }
}

/// Each visitor's taste for each item that they met.
fn profiles(visits: &[Kept], items: usize, taste: impl Fn(&Row) -> Taste) -> Vec<Vec<(u32, Taste)>> {
    let mut by_visitor: Vec<&Kept> = visits.iter().collect();
    by_visitor.sort_by_key(|(span, _)| span.visitor);
    let mut profiles = vec![Vec::new(); by_visitor.last().map_or(0, |(span, _)| span.visitor as usize + 1)];
    let mut tastes = Accumulator::<Taste>::default();
    for own in by_visitor.chunk_by(|a, b| a.0.visitor == b.0.visitor) {
        tastes.reset(items);
        own.iter().flat_map(|(_, rows)| rows).for_each(|row| tastes.entry(row.item).update(taste(row)));
        let profile: Vec<_> = tastes.iter().collect();
        profiles[own[0].0.visitor as usize] =
            profile[profile.len().saturating_sub(MAX_ITEMS_A_VISITOR)..].to_vec();
    }
    profiles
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
fn steps(events: impl Iterator<Item = (Entry, bool)>, order: Order) -> Vec<Entry> {
    let mut steps: Vec<Entry> = Vec::new();
    for ((item, weight), is_view) in events {
        match steps.last_mut() {
            Some(last) if last.0 == item && !is_view => last.1 = last.1.max(weight),
            _ => steps.push((item, weight)),
        }
    }
    if order != Order::Sequence {
        let mut met = HashSet::new();
        steps.retain(|step| met.insert(step.0));
    }
    steps
}

/// Visitors of whom nothing is left must not show in a model even as a number.
fn renumbered<'a>(
    left: &[u32],
    visits: impl Iterator<Item = &'a mut Visit>,
    matrices: [&Rows; 2],
) -> [Rows; 2] {
    visits.for_each(|visit| visit.visitor = left.partition_point(|&other| other < visit.visitor) as u32);
    matrices.map(|matrix| {
        let mut kept = Rows::new(matrix.width());
        left.iter().for_each(|&visitor| kept.push(matrix.row(visitor)));
        kept
    })
}
