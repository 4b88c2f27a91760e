//! Blurs a history that is handed to a friend or a group, as AlterEgo does.
//!
//! Each liked item is replaced: with some chance by a random item, and otherwise by one of its ten most similar. That
//! hides the single items and keeps the taste, so it is no guarantee of privacy.
//!
//! Guerraoui, Kermarrec, Patra and Taziki (2015), "D2P: Distance-Based Differential Privacy in Recommenders".

use crate::core::fnv1a;
use crate::math::{Random, sort_keys};
use crate::rank::eligibility::Eligibility;
use crate::rank::history::EventHistory;
use crate::rank::{Query, Recommendation, Seen};
use crate::rerank::Recommender;

const SIMILAR: usize = 10;

/// The results have no score, reason or order that could tell what they stand for.
pub fn arrange(recommender: &mut Recommender, query: &Query, chance: f32) -> Vec<Recommendation> {
    let (models, seed) = (recommender.models(), query.options.as_ref().map_or(0, |options| options.seed));
    let history = EventHistory::of(query, models);
    let liked: Vec<String> =
        history.liked().take(query.count).map(|item| models.card(item).id.clone()).collect();
    // The history's own items stay eligible, since their absence would tell of them.
    let eligibility = Eligibility::new(query, &history, models)
        .for_history(&history.with_events(Vec::new(), None), Seen::Include);
    let eligible: Vec<u32> =
        (0..models.item_count() as u32).filter(|&item| eligibility.admits(item)).collect();
    let mut stand_ins: Vec<u64> = Vec::new();
    for id in liked {
        // One seed always gives an item the same stand-in, so that handing a history over again tells no more.
        let random = &mut Random::new(seed ^ fnv1a(id.bytes()));
        let similar =
            if random.chance(chance) { Vec::new() } else { recommender.similar_items(&id, SIMILAR) };
        let similar = similar.iter().filter_map(|(id, _)| recommender.models().find(id));
        let similar: Vec<u32> = similar.filter(|item| eligible.binary_search(item).is_ok()).collect();
        let choices = if similar.is_empty() { &eligible } else { &similar };
        stand_ins.extend(choices.get(random.below(choices.len())).map(|&item| u64::from(item)));
    }
    sort_keys(&mut stand_ins);
    stand_ins.dedup();
    stand_ins.into_iter().map(|item| Recommendation::new(recommender.models(), item as u32)).collect()
}
