//! Collects items and events, in any order, and matches them up.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::columns::{Columns, Row};
use super::contexts::Contexts;
use super::ids::Ids;
use super::listing::Listing;
use super::traits::{ByVisitor, Statements};
use super::{Dataset, Event, Friendship, Item, Log, RATE, Scale, Summary, Weights, spans};
use crate::text::hash;

pub const DEFAULT_MIN_VISITORS: u32 = 3;

#[derive(Debug)]
pub struct DatasetBuilder {
    pub weights: Weights,
    /// How many distinct visitors must stand behind anything that a model says about items.
    pub min_visitors: u32,
    /// For differential privacy: nothing that others did may change how one person's events are read.
    /// So the floor is left to the noise, and no rating scale, title or total is taken from the log.
    pub is_for_noise: bool,
    /// Set for a crawled site: the path that it is served under.
    pub base: Option<String>,
    listed: BTreeMap<String, Item>,
    events: Events,
}

#[derive(Debug, Default)]
struct Events {
    users: Ids,
    sessions: Ids,
    items: Ids,
    kinds: Ids,
    rows: Columns,
    /// For each item, the titles that the log gives it and the visitors behind each.
    titles: BTreeMap<u32, BTreeMap<String, HashSet<u64>>>,
    totals: Vec<(u32, f32)>,
    statements: Statements,
    contexts: Contexts,
    friendships: Vec<Friendship>,
}

impl Default for DatasetBuilder {
    fn default() -> Self {
        Self {
            weights: Weights::default(),
            min_visitors: DEFAULT_MIN_VISITORS,
            is_for_noise: false,
            base: None,
            listed: BTreeMap::new(),
            events: Events::default(),
        }
    }
}

impl DatasetBuilder {
    /// Lists an item. Once any is listed, ids that occur only in events are left out.
    pub fn list(&mut self, item: impl Into<Item>) {
        let item = item.into();
        self.listed.insert(item.card.id.clone(), item);
    }

    pub fn has_catalogue(&self) -> bool {
        !self.listed.is_empty()
    }

    pub fn add(&mut self, event: &Event) {
        self.push(event, false);
    }

    /// Adds a line of an order or basket.
    pub fn add_to_basket(&mut self, event: &Event) {
        self.push(event, true);
    }

    fn push(&mut self, event: &Event, in_basket: bool) {
        let events = &mut self.events;
        let user = event.user.map(|user| events.users.number(user));
        let session = event.session.map(|session| events.sessions.number(session));
        if event.is_trait() {
            return events.statements.add(user, session, event.item);
        }
        events.rows.push(Row {
            user,
            session,
            item: events.items.number(event.item),
            kind: events.kinds.number(event.kind),
            time: event.time,
            value: event.value,
            context: events.contexts.number(event.context),
            in_basket,
        });
    }

    /// Notes what a log calls an item. The title serves to find it in the catalogue, or in place of one.
    pub fn add_title(&mut self, item: &str, title: &str, visitor: Option<&str>) {
        let titles = self.events.titles.entry(self.events.items.number(item)).or_default();
        titles.entry(title.into()).or_default().insert(hash(&visitor.unwrap_or("").to_lowercase()));
    }

    /// Adds an item's distinct visitors in some period, from a source that has only totals.
    pub fn add_total(&mut self, item: &str, visitors: f32) {
        self.events.totals.push((self.events.items.number(item), visitors));
    }

    /// Notes that a user trusts another, which only an evaluation reads.
    pub fn add_friend(&mut self, user: &str, friend: &str, trust: f32) {
        let [visitor, friend] = [user, friend].map(|user| self.events.users.number(user));
        self.events.friendships.push(Friendship { visitor, friend, trust });
    }

    /// How many events have been added.
    pub fn events(&self) -> usize {
        self.events.rows.len()
    }

    pub fn time(&self, event: usize) -> Option<f64> {
        self.events.rows.get(event).time
    }

    /// For a reader that learns only later how to read its times.
    pub fn set_time(&mut self, event: usize, time: Option<f64>) {
        let rows = &mut self.events.rows;
        if event < rows.len() {
            rows.set(event, Row { time, ..rows.get(event) });
        }
    }

    /// Removes all events of these users, and returns how many there were.
    pub fn remove_users<'a>(&mut self, users: impl Iterator<Item = &'a str>) -> usize {
        let users: HashSet<u32> = users.map(|user| self.events.users.number(user)).collect();
        let before = self.events();
        if !users.is_empty() {
            self.events.rows.rewrite(|row| row.user.is_none_or(|user| !users.contains(&user)).then_some(row));
        }
        before - self.events()
    }

    pub fn finish(self) -> Dataset {
        self.into_log().dataset(|_| true)
    }

    pub fn into_log(self) -> Log {
        let Self { mut weights, mut min_visitors, is_for_noise, base, listed, events } = self;
        let Events {
            users,
            sessions,
            items,
            kinds,
            mut rows,
            mut titles,
            mut totals,
            statements,
            contexts,
            friendships,
        } = events;
        // Only their numbers matter from here on.
        let [users, sessions] = [users, sessions].map(|ids| ids.len());
        if is_for_noise {
            (min_visitors, titles, totals) = (1, BTreeMap::new(), Vec::new());
        }
        let (ids, kinds) = (items.names(), kinds.names());
        let listing = if listed.is_empty() { Listing::of_ids(&ids) } else { Listing::new(listed, base) };
        let usual_title = |id: u32| titles.get(&id)?.iter().max_by_key(|(_, visitors)| visitors.len());
        let find =
            |(number, id): (u32, &&str)| listing.find(id).or_else(|| listing.find(usual_title(number)?.0));
        let indices: Vec<Option<u32>> = (0..).zip(&ids).map(find).collect();

        let mut summary = Summary { events: rows.len() + totals.len(), ..Summary::default() };
        let mut index_of = |id: u32| {
            if indices[id as usize].is_none() {
                summary.unlisted_events += 1;
                summary.unlisted_example.get_or_insert_with(|| ids[id as usize].into());
            }
            indices[id as usize]
        };
        rows.rewrite(|row| Some(Row { item: index_of(row.item)?, ..row }));
        let totals: Vec<(u32, f32)> =
            totals.iter().filter_map(|&(id, total)| Some((index_of(id)?, total))).collect();

        let rating = |row: Row| row.value.filter(|_| kinds[row.kind as usize].eq_ignore_ascii_case(RATE));
        let ratings: Vec<f32> = rows.iter().filter_map(rating).collect();
        summary.ratings = ratings.len();
        weights.scale = weights.scale.or_else(|| usual_scale(ratings).filter(|_| !is_for_noise));
        summary.unweighted_types =
            kinds.iter().filter(|kind| weights.of(kind).is_none()).map(|&kind| kind.into()).collect();

        let (mut traits, mut has_visited) = (ByVisitor::default(), vec![false; users]);
        let (rows, spans) = spans::split(rows, users, sessions, |visitor, visit| {
            statements.credit(&mut traits, visitor, visit);
            let is_known =
                has_visited.get_mut(visitor as usize).is_some_and(|has| std::mem::replace(has, true));
            summary.visitors += usize::from(!is_known);
        });
        summary.visits = spans.len();

        let (items, min_visitors) = (listing.catalogue.len(), min_visitors.max(1));
        let mut item_titles = vec![String::new(); if listing.catalogue.is_complete { 0 } else { items }];
        for (id, index) in (0..).zip(&indices) {
            // A page's title or an order's line can name the visitor, so the floor holds for titles too.
            let title = usual_title(id).filter(|(_, visitors)| visitors.len() >= min_visitors as usize);
            if let Some((slot, (title, _))) =
                index.and_then(|index| item_titles.get_mut(index as usize)).zip(title)
            {
                slot.clone_from(title);
            }
        }
        let (totals, kinds) =
            (summed(&totals, items, min_visitors), kinds.into_iter().map(String::from).collect());
        Log {
            traits,
            contexts: Arc::new(contexts),
            friendships,
            listing: Arc::new(listing),
            titles: item_titles,
            totals,
            kinds,
            rows: Arc::new(rows),
            spans,
            weights,
            min_visitors,
            is_for_noise,
            summary,
        }
    }
}

/// Visitors of different periods may be one person, so only a period that meets the floor counts.
fn summed(totals: &[(u32, f32)], items: usize, min_visitors: u32) -> Vec<f32> {
    let mut sums = vec![0.0; if totals.is_empty() { 0 } else { items }];
    for &(item, visitors) in totals.iter().filter(|total| total.1 >= min_visitors as f32) {
        sums[item as usize] += visitors.min(1e12);
    }
    sums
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
