//! Item splitting and user splitting: each makes two of an item or a visitor, according to the context of the
//! events.

use std::sync::Arc;

use super::listing::{Content, Listing};
use super::{Log, Span};
use crate::core::{Card, Catalogue, virtual_item_id};

impl Log {
    /// The log with the chosen rows moved to a virtual copy of their item.
    pub fn with_item_splitting(&self, is_moved: impl Fn(usize) -> bool) -> Self {
        let Listing { catalogue, contents, .. } = &*self.listing;
        let mut is_split = vec![false; catalogue.len()];
        (0..self.rows())
            .filter(|&row| is_moved(row))
            .for_each(|row| is_split[self.rows.get(row).item as usize] = true);
        // Each card, the item that it comes from, and whether it is the virtual copy.
        let mut cards: Vec<(Card, usize, bool)> = Vec::new();
        for (item, card) in catalogue.cards().iter().enumerate() {
            cards.push((card.clone(), item, false));
            cards.extend(
                is_split[item].then(|| (Card { id: virtual_item_id(&card.id), ..card.clone() }, item, true)),
            );
        }
        cards.sort_by(|a, b| a.0.id.cmp(&b.0.id));
        let mut indices = vec![[0; 2]; catalogue.len()];
        (0..).zip(&cards).for_each(|(index, card)| indices[card.1][usize::from(card.2)] = index);

        let content = |content: &Content| {
            let mut links: Vec<u32> = content.links.iter().map(|&to| indices[to as usize][0]).collect();
            links.sort_unstable();
            let next = content.next.map(|to| indices[to as usize][0]);
            Content { links, next, ..content.clone() }
        };
        let mut listing = Listing::default();
        listing.contents = cards.iter().filter_map(|card| contents.get(card.1).map(content)).collect();
        listing.catalogue = Catalogue {
            cards: cards.into_iter().map(|card| card.0).collect(),
            is_complete: catalogue.is_complete,
            ..Catalogue::default()
        };
        let mut log =
            Self { listing: Arc::new(listing), titles: Vec::new(), totals: Vec::new(), ..self.clone() };
        let rows = Arc::make_mut(&mut log.rows);
        for position in 0..rows.len() {
            let mut row = rows.get(position);
            row.item = indices[row.item as usize][usize::from(is_moved(position))];
            rows.set(position, row);
        }
        log
    }

    /// The log with the chosen rows moved to a virtual copy of their visitor.
    pub fn with_user_splitting(&self, is_moved: impl Fn(usize) -> bool) -> Self {
        let visitors = self.spans.iter().map(|span| span.visitor + 1).max().unwrap_or(0);
        let mut log = Self { rows: Arc::default(), spans: Vec::new(), ..self.clone() };
        let rows = Arc::make_mut(&mut log.rows);
        for span in &self.spans {
            for (is_second_half, visitor) in [(false, span.visitor), (true, visitors + span.visitor)] {
                let start = rows.len();
                span.rows
                    .clone()
                    .filter(|&row| is_moved(row) == is_second_half)
                    .for_each(|row| rows.push(self.rows.get(row)));
                log.spans.extend((start < rows.len()).then_some(Span {
                    rows: start..rows.len(),
                    visitor,
                    ..*span
                }));
            }
        }
        // One person is now two visitors, and the floor is meant for people.
        log.min_visitors = self.min_visitors.saturating_mul(2) - 1;
        log
    }
}

#[cfg(test)]
mod tests {
    use crate::core::Value;
    use crate::core::{Condition, Conditions, Event};
    use crate::dataset::{DatasetBuilder, Log};

    /// U1 has T1 at home on a weekend, in the cinema on a weekend, and at home on a weekday.
    #[test]
    fn an_item_is_split_by_place_and_a_user_by_time() {
        let mut builder = DatasetBuilder::default();
        for (time, place) in [("weekend", "home"), ("weekend", "cinema"), ("weekday", "home")] {
            let context = [("time", time), ("place", place)]
                .map(|(name, value)| (name.into(), Value::Text(value.into())));
            builder.add(&Event { user: Some("U1"), context: &context, ..Event::view("T1") });
        }
        let log = builder.into_log();
        let holds = |row, name, value| {
            Conditions::new(log.event(row).context, None, 0.0).has(&Condition::new(name, value))
        };
        let items = log.with_item_splitting(|row| holds(row, "place", "home"));
        assert_eq!([0, 1, 2].map(|row| items.event(row).item == "T1"), [false, true, false]);
        let users: Log = log.with_user_splitting(|row| holds(row, "time", "weekday"));
        let halves: Vec<_> = users.spans().iter().map(|span| (span.visitor, span.rows.len())).collect();
        assert_eq!((halves, users.min_visitors), (vec![(0, 2), (1, 1)], 5));
    }
}
