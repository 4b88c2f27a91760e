//! Makes a dataset of a log, and in doing so applies the visitor floor to items.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Dataset, Log, Order, Summary, Visits};
use crate::core::{Card, Catalogue, Feedback, VIEW};
use crate::math::Entry;
use crate::math::training::sparse::{MatrixExt, RowBuilder, SparseMatrix};

/// How many distinct visitors did what with an item.
#[derive(Clone, Copy, Default)]
struct Support {
    visited: u32,
    interested: u32,
    rated: u32,
    /// The item's index in the dataset, if it is published.
    index: Option<u32>,
}

/// The visitors' feedback on the items that pass the floor. A visitor with none has no row, so that they do
/// not show even in a count.
struct Matrices {
    interest: SparseMatrix,
    ratings: SparseMatrix,
    /// Each row's visitor in the log.
    visitors: Vec<u32>,
}

impl Log {
    /// The dataset of the rows whose position `keep` accepts.
    pub fn dataset(&self, keep: impl Fn(usize) -> bool) -> Dataset {
        let (known, floor) = (&self.listing.catalogue, self.min_visitors);
        let mut support = self.support(&keep);
        let passes_floor: Vec<bool> = (0..known.len())
            .map(|item| {
                support[item].visited >= floor
                    || self.totals.get(item).is_some_and(|&total| total > 0.0)
                    || self.transitions.is_common(item)
            })
            .collect();
        let published: Vec<usize> =
            (0..known.len()).filter(|&item| known.is_complete || passes_floor[item]).collect();
        (0..).zip(&published).for_each(|(index, &item)| support[item].index = Some(index));
        let matrices = self.floored_matrices(&keep, &support, published.len());

        let has_rare = support.iter().any(|support| (1..floor).contains(&support.interested));
        let (visits, times) = self.visits(&keep, &support, &matrices, false);
        let whole_visits =
            (has_rare && known.is_complete).then(|| self.visits(&keep, &support, &matrices, true).0);
        let is_rare =
            |&item: &usize| (1..floor).contains(&support[item].visited) && !self.transitions.is_common(item);
        let rare_items = (0..known.len()).filter(is_rare).count();
        Dataset {
            catalogue: self.catalogue(&published),
            contents: Arc::clone(&self.listing.contents),
            totals: published.iter().filter_map(|&item| self.totals.get(item).copied()).collect(),
            transitions: self.transitions.floored(&published, |item| passes_floor[item]),
            weights: self.weights.clone(),
            min_visitors: floor,
            is_for_noise: self.is_for_noise,
            visits,
            times,
            whole_visits: whole_visits.unwrap_or_default(),
            counts: None,
            stated: self.traits.floored(&matrices.visitors, floor),
            interest: matrices.interest,
            ratings: matrices.ratings,
            summary: Summary { rare_items, ..self.summary.clone() },
            log: None,
        }
    }

    fn support(&self, keep: &impl Fn(usize) -> bool) -> Vec<Support> {
        let mut support = vec![Support::default(); self.listing.catalogue.len()];
        self.each_history(keep, |_, history| {
            for &(item, feedback) in history {
                let support = &mut support[item as usize];
                support.visited += 1;
                support.interested += u32::from(feedback.interest() > 0.0);
                support.rated += u32::from(feedback.rating.is_some());
            }
        });
        support
    }

    fn floored_matrices(&self, keep: &impl Fn(usize) -> bool, support: &[Support], items: usize) -> Matrices {
        let (mut all_interest, mut all_ratings, mut visitors) =
            (RowBuilder::new(items), RowBuilder::new(items), Vec::new());
        let (mut interest, mut ratings) = (Vec::<Entry>::new(), Vec::<Entry>::new());
        self.each_history(keep, |visitor, history: &[(u32, Feedback)]| {
            for &(item, feedback) in history {
                let Support { interested, rated, index, .. } = support[item as usize];
                let passes = |visitors: u32| index.filter(|_| visitors >= self.min_visitors);
                interest.extend(passes(interested).zip(Some(feedback.interest()).filter(|&own| own > 0.0)));
                ratings.extend(passes(rated).zip(feedback.rating));
            }
            if interest.is_empty() && ratings.is_empty() {
                return;
            }
            visitors.push(visitor);
            for (row, matrix) in [(&mut interest, &mut all_interest), (&mut ratings, &mut all_ratings)] {
                row.sort_unstable_by_key(|entry| entry.0);
                matrix.push(row);
                row.clear();
            }
        });
        Matrices { interest: all_interest.finish(), ratings: all_ratings.finish(), visitors }
    }

    /// The visits and their times, with the steps on items that remain in each visitor's interest. `with_rare`
    /// also keeps the steps on items below the floor.
    fn visits(
        &self,
        keep: &impl Fn(usize) -> bool,
        support: &[Support],
        matrices: &Matrices,
        with_rare: bool,
    ) -> (Visits, Vec<Option<f64>>) {
        let mut numbers = vec![None; matrices.visitors.last().map_or(0, |&last| last as usize + 1)];
        (0..).zip(&matrices.visitors).for_each(|(number, &visitor)| numbers[visitor as usize] = Some(number));
        let is_view: Vec<bool> = self.kinds.iter().map(|kind| kind.eq_ignore_ascii_case(VIEW)).collect();
        let (mut visits, mut steps, feedback) = (Visits::default(), Vec::<Entry>::new(), self.feedback());
        let mut times = Vec::new();
        for span in &self.spans {
            let Some(&Some(visitor)) = numbers.get(span.visitor as usize) else { continue };
            let (liked, mut has_liked) = (matrices.interest.row(visitor), false);
            steps.clear();
            for row in span.rows.clone().filter(|&row| keep(row)).map(|row| self.rows.get(row)) {
                let (Support { interested, index, .. }, weight) =
                    (support[row.item as usize], feedback(&row).interest());
                let Some(item) = index.filter(|_| weight > 0.0) else { continue };
                let is_liked = liked.get(item as usize).is_some();
                has_liked |= is_liked;
                if is_liked || with_rare && (1..self.min_visitors).contains(&interested) {
                    // Liking or buying the item in view strengthens that step; only another view is a new
                    // one.
                    match steps.last_mut() {
                        Some(last) if last.0 == item && !is_view[row.kind as usize] => {
                            last.1 = last.1.max(weight)
                        }
                        _ => steps.push((item, weight)),
                    }
                }
            }
            if span.order != Order::Sequence {
                let mut distinct = HashSet::new();
                steps.retain(|step| distinct.insert(step.0));
            }
            if has_liked {
                visits.push(visitor, span.order, steps.iter().copied());
                times.push(
                    span.rows.clone().rev().filter(|&row| keep(row)).find_map(|row| self.rows.get(row).time),
                );
            }
        }
        (visits, times)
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
