//! Trust-aware recommendation from the histories of friends.
//!
//! ```text
//! votes(i) = sum over friends f of  trust(f) similarity(visitor, f) interest(f, i)
//! score(i) = (1 - weight) model(i) + weight votes(i), each normalised
//! ```
//!
//! Trust may replace the similarity, as in Massa and Avesani, "Trust-aware recommender systems", RecSys 2007,
//! multiply it, or only filter the model's list. It is not propagated: a device knows only direct friends.

use std::collections::BTreeMap;

use super::{Request, Scorer, among, fusion, sub_profiles};
use crate::math::{Entry, keep_largest, sort_by_index};
use crate::rank::ReasonKind;
use crate::rank::history::EventHistory;
use crate::rank::models::{DEVICE, Models};
use crate::rank::options::{Friends, TrustUse};
use crate::rank::reasons::{Contribution, Terms};
use crate::rerank::candidate::Candidate;
use crate::rerank::similarity::cosine;

/// Added to the cosine, so that a friend with no item in common still counts.
const BASE_SIMILARITY: f32 = 0.05;

pub fn score<'a>(
    friends: &Friends<'a>,
    request: Request<'_, 'a>,
    scorer: &mut Scorer<'a>,
) -> Vec<Candidate<'a>> {
    let mut votes = votes(friends, request.history, scorer.models());
    let total =
        |(&item, votes): (&u32, &Vec<Contribution>)| (item, votes.iter().map(|vote| vote.amount).sum());
    let mut totals: Vec<Entry> = votes.iter().map(total).collect();
    totals.retain(|&(item, total)| total > 0.0 && (request.eligible)(item));
    if friends.trust == TrustUse::Filter {
        let eligible = &among(&totals.iter().map(|total| total.0).collect::<Vec<_>>());
        return sub_profiles::score(Request { eligible, ..request }, scorer);
    }
    keep_largest(&mut totals, request.widened().count);
    let voted = |total: Entry| Candidate::given(total, votes.remove(&total.0).unwrap_or_default());
    let by_friends = totals.into_iter().map(voted).collect();
    let by_model = sub_profiles::score(request.widened(), scorer);
    fusion::best(
        fusion::weighted(vec![(1.0 - friends.weight, by_model), (friends.weight, by_friends)]),
        request,
    )
}

/// For each item, the vote of each friend who knows it.
fn votes<'a>(
    friends: &Friends<'a>,
    history: &EventHistory<'a>,
    models: &Models,
) -> BTreeMap<u32, Vec<Contribution<'a>>> {
    let own = interests(&history.viewing(None));
    let mut votes = BTreeMap::<_, Vec<_>>::new();
    for friend in &friends.profiles {
        let events = history.indexed(friend.history.as_deref().unwrap_or_default(), models);
        let theirs = interests(&history.with_events(events, None));
        let similarity = match friends.trust {
            TrustUse::Multiply => (BASE_SIMILARITY + cosine(&own, &theirs)).max(0.0),
            TrustUse::Replace | TrustUse::Filter => 1.0,
        };
        for (item, interest) in theirs {
            let vote = Contribution::new(ReasonKind::Friend, DEVICE, friend.trust * similarity * interest);
            votes.entry(item).or_default().push(Contribution { terms: Terms::One(friend.name), ..vote });
        }
    }
    votes
}

/// Sorted by item, and scaled so that the strongest is 1 or -1.
fn interests(history: &EventHistory) -> Vec<Entry> {
    let all = &history.items.interactions;
    let strongest =
        all.iter().fold(f32::MIN_POSITIVE, |most, interaction| most.max(interaction.interest.abs()));
    let mut interests =
        all.iter().map(|interaction| (interaction.item, interaction.interest / strongest)).collect();
    sort_by_index(&mut interests);
    interests
}
