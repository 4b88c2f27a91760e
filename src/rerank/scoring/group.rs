//! Group recommendation: one list for several people.
//!
//! ```text
//! predictions:  score(i) = aggregate over members m of rating(m, i), known or predicted
//! lists:        score(i) = aggregate over members m of points(place of i in m's own list)
//! profiles:     the list of a pseudo-user, whose ratings aggregate the members' own
//! ```
//!
//! These are the three architectures of Jameson and Smyth, "Recommendation to groups", 2007, and
//! `aggregation` has the strategies. Where a model predicts no ratings, each member's normalised scores take
//! their place.

use std::collections::{BTreeMap, BTreeSet};

use super::aggregation::aggregate;
use super::{Request, Scorer, among, fusion};
use crate::core::{Event, RATE};
use crate::model::Interaction;
use crate::rank::eligibility::Eligibility;
use crate::rank::history::{EventHistory, IndexedEvent};
use crate::rank::models::{DEVICE, Models};
use crate::rank::options::{Group, Merge};
use crate::rank::reasons::{Contribution, Terms};
use crate::rank::{ReasonKind, Seen, Strategy};
use crate::rerank::candidate::{self, Candidate};
use crate::rerank::explanation;
use crate::rerank::normalise::{bounds, keep_best};

/// Some strategies compare every two items.
const MAX_ITEMS: usize = 2000;
/// Scores and places that stand in for ratings run from 1 to this.
const MAX_POINTS: f32 = 10.0;

/// Some items, and for each a row with every member's rating.
type RatingTable = (Vec<u32>, Vec<Vec<f32>>);

/// One member's request, and what their stored events say of each item.
struct Participant<'r, 'a> {
    request: Request<'r, 'a>,
    known: &'r [Interaction],
}

pub fn score<'a>(
    group: &Group<'a>,
    request: Request<'_, 'a>,
    eligibility: &Eligibility,
    scorer: &mut Scorer<'a>,
) -> Vec<Candidate<'a>> {
    let (models, visitor, seen) = (scorer.models(), request.history, request.query.seen);
    let events_of = |events: Option<&Vec<Event<'a>>>| {
        events.map_or_else(|| visitor.events.clone(), |events| visitor.indexed(events, models))
    };
    let stored: Vec<EventHistory> = group
        .members
        .iter()
        .map(|member| visitor.with_events(events_of(member.history.as_ref()), None))
        .collect();
    // Unless seen items are asked for, what one member has seen is out for all.
    let interactions =
        stored.iter().filter(|_| seen == Seen::Exclude).flat_map(|history| &history.items.interactions);
    let is_seen = &among(&interactions.map(|interaction| interaction.item).collect::<Vec<_>>());
    let eligible_for = |history: &EventHistory<'a>| {
        let eligibility = eligibility.for_history(history, seen);
        move |item| !is_seen(item) && eligibility.admits(item)
    };

    if group.merge == Merge::Profiles {
        let history = &pseudo_user(group, &stored, visitor, models);
        return scorer.score_visitor(Request { history, eligible: &eligible_for(history), ..request });
    }
    let histories: Vec<_> = stored.iter().map(|history| history.viewing(visitor.in_view)).collect();
    let checks: Vec<_> = histories.iter().map(eligible_for).collect();
    let participant = |member: usize| Participant {
        request: Request { history: &histories[member], eligible: &checks[member], reasons: 0, ..request },
        known: &stored[member].items.interactions,
    };
    let members: Vec<Participant> = (0..stored.len()).map(participant).collect();
    let table = if group.merge == Merge::Lists {
        by_places(&members, scorer)
    } else {
        by_predictions(&members, scorer)
    };
    fusion::best(candidates(group, table), request)
}

/// The items that the strategy keeps, the largest sum of ratings first, which is how ties are broken.
fn candidates<'a>(group: &Group<'a>, (items, table): RatingTable) -> Vec<Candidate<'a>> {
    let candidate = |((item, ratings), score): ((u32, &Vec<f32>), Option<f32>)| {
        let (score, total) =
            (score?, ratings.iter().map(|rating| rating.abs()).sum::<f32>().max(f32::MIN_POSITIVE));
        let shares = group.members.iter().zip(ratings).map(|(member, rating)| Contribution {
            terms: Terms::One(member.name),
            ..Contribution::new(ReasonKind::Member, DEVICE, score / total * rating.abs())
        });
        Some((Candidate::given((item, score), shares.collect()), ratings.iter().sum::<f32>()))
    };
    let mut kept: Vec<_> =
        items.into_iter().zip(&table).zip(scores(group, &table)).filter_map(candidate).collect();
    keep_best(&mut kept, usize::MAX, |entry| entry.1);
    kept.into_iter().map(|entry| entry.0).collect()
}

/// Unless a threshold is set, approval is for the upper half of all ratings, and misery is the lowest
/// quarter.
fn scores(group: &Group, table: &[Vec<f32>]) -> Vec<Option<f32>> {
    let quantile = || {
        let mut all: Vec<f32> = table.concat();
        let above = all.len() * if group.strategy == Strategy::Approval { 2 } else { 3 } / 4;
        keep_best(&mut all, above + 1, |&rating| rating);
        all.last().copied().unwrap_or(0.0)
    };
    aggregate(group.strategy, table, group.threshold.unwrap_or_else(quantile))
}

/// Every member's rating of each item that is among the best for any member: their own rating, or else the
/// predicted one. If some item has neither, normalised scores are used throughout.
fn by_predictions<'a>(members: &[Participant<'_, 'a>], scorer: &mut Scorer<'a>) -> RatingTable {
    let best = members.iter().map(|member| candidate::items(&scorer.score_visitor(member.request.widened())));
    let items = round_robin(&best.collect::<Vec<_>>());
    let (mut ratings, mut points) = (Vec::<Option<Vec<f32>>>::new(), Vec::<Vec<f32>>::new());
    for Participant { request, known } in members {
        let allowed: Vec<u32> = items.iter().copied().filter(|&item| (request.eligible)(item)).collect();
        let eligible = &among(&allowed);
        let list = scorer.score_visitor(Request { eligible, count: allowed.len(), ..*request });

        let (mut rated, mut scored) = (BTreeMap::new(), BTreeMap::new());
        scored.extend(candidate::items(&list).into_iter().zip(fusion::normalised(&list)));
        let predicted =
            candidate::items(&list).into_iter().zip(explanation::ratings(&list, scorer.workspace));
        for (item, rating) in
            predicted.chain(known.iter().map(|interaction| (interaction.item, interaction.rating)))
        {
            rated.extend(rating.map(|rating| (item, rating)));
        }
        ratings.push(items.iter().map(|item| rated.get(item).copied()).collect());
        points.push(
            items.iter().map(|item| 1.0 + (MAX_POINTS - 1.0) * scored.get(item).unwrap_or(&0.0)).collect(),
        );
    }
    let by_member = ratings.into_iter().collect::<Option<Vec<_>>>().unwrap_or(points);
    let table =
        (0..items.len()).map(|item| by_member.iter().map(|ratings| ratings[item]).collect()).collect();
    (items, table)
}

/// The union of the members' own lists. The first place in one gives 10 points, and no place gives 1.
fn by_places<'a>(members: &[Participant<'_, 'a>], scorer: &mut Scorer<'a>) -> RatingTable {
    let lists: Vec<Vec<u32>> =
        members.iter().map(|member| candidate::items(&scorer.score_visitor(member.request))).collect();
    let points = |list: &Vec<u32>, item: u32| {
        let place = list.iter().position(|&listed| listed == item);
        place.map_or(1.0, |place| MAX_POINTS - (MAX_POINTS - 1.0) * place as f32 / list.len() as f32)
    };
    let items = round_robin(&lists);
    let table = items.iter().map(|&item| lists.iter().map(|list| points(list, item)).collect()).collect();
    (items, table)
}

/// The history of one person who rates what any member knows as the group would.
fn pseudo_user<'a>(
    group: &Group,
    members: &[EventHistory<'a>],
    visitor: &EventHistory<'a>,
    models: &'a Models,
) -> EventHistory<'a> {
    let scale = models.weights().scale.unwrap_or_default();
    let (mut known, mut ratings) = (Vec::new(), Vec::new());
    for interactions in members.iter().map(|member| &member.items.interactions) {
        known.push(interactions.iter().map(|interaction| interaction.item).collect());
        let rating = |interaction: &Interaction| {
            (interaction.item, interaction.rating.unwrap_or_else(|| scale.rating_for(interaction.interest)))
        };
        ratings.push_mut(BTreeMap::new()).extend(interactions.iter().map(rating));
    }
    // A member who does not know an item is taken to agree with those who do.
    let row = |item: &u32| {
        let given: Vec<f32> = ratings.iter().filter_map(|by_item| by_item.get(item).copied()).collect();
        let mean = given.iter().sum::<f32>() / given.len() as f32;
        ratings.iter().map(|by_item| by_item.get(item).copied().unwrap_or(mean)).collect()
    };
    let items = round_robin(&known);
    let table: Vec<Vec<f32>> = items.iter().map(row).collect();
    let (scores, (lowest, highest)) = (scores(group, &table), bounds(&table.concat()));
    let (least, most) = bounds(&scores.iter().flatten().copied().collect::<Vec<_>>());
    let as_rating = |score: Option<f32>| match (score, group.strategy) {
        (None, _) => scale.low(),
        (Some(sum), Strategy::Additive | Strategy::AverageWithoutMisery) => sum / members.len() as f32,
        (Some(rating), Strategy::LeastMisery | Strategy::MostPleasure | Strategy::Dictatorship) => rating,
        (Some(points), _) if most > least => lowest + (highest - lowest) * (points - least) / (most - least),
        _ => highest,
    };
    let rated = items.into_iter().zip(scores).rev().map(|(item, score)| IndexedEvent {
        event: Event { kind: RATE, value: Some(as_rating(score)), ..Event::view(&models.card(item).id) },
        item: Some(item),
    });
    let traits = members.iter().flat_map(|member| &member.events).filter(|indexed| indexed.event.is_trait());
    let mut history = visitor.with_events(traits.copied().chain(rated).collect(), visitor.in_view);
    // The members' events have no order among each other, so none decays.
    history.items.decay.get_or_insert(1.0);
    history
}

/// At most `MAX_ITEMS` distinct items, taken from each list in turn.
fn round_robin(lists: &[Vec<u32>]) -> Vec<u32> {
    let (longest, mut distinct) = (lists.iter().map(Vec::len).max().unwrap_or(0), BTreeSet::new());
    let all = (0..longest).flat_map(|place| lists.iter().filter_map(move |list| list.get(place).copied()));
    all.filter(|&item| distinct.insert(item)).take(MAX_ITEMS).collect()
}
