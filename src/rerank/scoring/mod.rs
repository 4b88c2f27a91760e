//! The scoring step, which makes one set of scored candidates.
//!
//! Some methods by definition score several histories or models, and fuse the lists. From the outside in,
//! they are a `group`, `friends`, `sub_profiles`, the contextual `pre_filter`, and in `models` a `hybrid` and
//! the contextual `post_filter`. Each passes its [`Request`] on to the next, and most queries use none.

mod adaptation;
mod aggregation;
mod due;
mod friends;
mod fusion;
mod group;
mod hybrid;
mod item_splitting;
pub mod models;
mod post_filter;
mod pre_filter;
mod sub_profiles;

pub use fusion::weighted_fusion;

use super::candidate::{self, Candidate};
use super::ensemble::Ensemble;
use super::similarity::ItemSimilarity;
use crate::math::sort_keys;
use crate::rank::eligibility::{Eligibility, Predicate};
use crate::rank::history::EventHistory;
use crate::rank::models::Models;
use crate::rank::options::Pin;
use crate::rank::scores::Workspace;
use crate::rank::{Options, Query, titles};

/// Fusion and re-ranking choose among at least this many candidates.
pub const POOL_SIZE: usize = 100;
/// Serendipity takes at least this many of the unpersonalised list as obvious.
const MIN_UNPERSONALISED: usize = 10;

/// What to score. Its items are in the numbering of the models that receive it.
#[derive(Clone, Copy)]
pub struct Request<'r, 'a> {
    /// Only the query's options are read. Its history, count and reasons are replaced by the fields below.
    pub query: &'r Query<'a>,
    pub history: &'r EventHistory<'a>,
    pub eligible: Predicate<'r>,
    pub count: usize,
    /// The most reasons that a candidate keeps.
    pub reasons: usize,
}

impl Request<'_, '_> {
    /// The same, for enough candidates to fuse.
    fn widened(self) -> Self {
        Self { count: self.count.max(POOL_SIZE), ..self }
    }
}

/// A candidate that the owner has pinned, and the first place that it may take.
pub struct Pinned<'a> {
    pub candidate: Candidate<'a>,
    pub place: usize,
}

pub struct Scorer<'a> {
    ensemble: &'a Ensemble,
    pub workspace: &'a mut Workspace,
    pub similarity: ItemSimilarity<'a>,
}

impl<'a> Scorer<'a> {
    pub fn new(ensemble: &'a Ensemble, workspace: &'a mut Workspace, similarity: ItemSimilarity<'a>) -> Self {
        Self { ensemble, workspace, similarity }
    }

    pub fn models(&self) -> &'a Models {
        &self.ensemble.models
    }

    /// The best `count` eligible candidates with distinct titles, best first.
    pub fn score(
        &mut self,
        query: &Query<'a>,
        history: &EventHistory<'a>,
        eligibility: &Eligibility,
        count: usize,
        reasons: usize,
    ) -> Vec<Candidate<'a>> {
        let models = self.models();
        let search = |count| self.score_with_repeats(query, history, eligibility, count, reasons);
        titles::distinct(query, models, count, |candidate| candidate.item, search)
    }

    /// The same where titles may repeat, for a caller that picks a few of them.
    pub fn score_with_repeats(
        &mut self,
        query: &Query<'a>,
        history: &EventHistory<'a>,
        eligibility: &Eligibility,
        count: usize,
        reasons: usize,
    ) -> Vec<Candidate<'a>> {
        let request = Request { query, history, eligible: &|item| eligibility.admits(item), count, reasons };
        match query.options.as_deref() {
            Some(Options { group: Some(group), .. }) if !group.members.is_empty() => {
                group::score(group, request, eligibility, self)
            }
            Some(Options { due: Some(due), .. }) => due::score(*due, request, eligibility, self.models()),
            _ => self.score_visitor(request),
        }
    }

    /// Scores one person's history, with their friends' if the query has any.
    fn score_visitor(&mut self, request: Request<'_, 'a>) -> Vec<Candidate<'a>> {
        match request.query.options.as_ref().and_then(|options| options.friends.as_ref()) {
            Some(friends) => friends::score(friends, request, self),
            None => sub_profiles::score(request, self),
        }
    }

    /// The pinned items. They are scored apart, since they need not be among the best.
    pub fn pinned(&mut self, query: &Query<'a>, pins: &[Pin], history: &EventHistory<'a>) -> Vec<Pinned<'a>> {
        let (models, mut pinned) = (self.models(), Vec::<Pinned>::new());
        for pin in pins.iter().filter(|pin| pin.place < query.count) {
            let eligibility = Eligibility::new(query, history, models);
            let named = pin.item.map(|id| models.find(id).filter(|&item| eligibility.admits(item)));
            let is_meant = |item: u32| {
                named.is_none_or(|named| named == Some(item))
                    && pin.filter.as_ref().is_none_or(|filter| filter.accepts(models.card(item)))
                    && pinned.iter().all(|earlier| earlier.candidate.item != item)
            };
            // A pin needs no tie to the history.
            let (count, query) = (pin.count.min(query.count), &Query { fill: Some(true), ..query.clone() });
            for mut candidate in
                self.score(query, history, &eligibility.restricted_to(&is_meant), count, query.reasons)
            {
                candidate.mark_pinned(query.reasons);
                pinned.push(Pinned { candidate, place: pin.place });
            }
        }
        pinned
    }

    /// What a visitor with no history gets, in a list of this many places.
    pub fn unpersonalised(&mut self, places: usize) -> Vec<u32> {
        let query = &Query::default();
        let history = &EventHistory::of(query, self.models());
        let eligibility = Eligibility::new(query, history, self.models());
        let (eligible, count) = (&|item| eligibility.admits(item), places.max(MIN_UNPERSONALISED));
        let request = Request { query, history, eligible, count, reasons: 0 };
        candidate::items(&models::score(self.ensemble, request, self.workspace))
    }
}

/// A test of whether an item is one of these.
fn among(items: &[u32]) -> impl Fn(u32) -> bool + use<> {
    let mut sorted: Vec<u64> = items.iter().map(|&item| item.into()).collect();
    sort_keys(&mut sorted);
    move |item| sorted.binary_search(&item.into()).is_ok()
}
