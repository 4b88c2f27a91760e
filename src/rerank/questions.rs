//! Preference elicitation for cold start: which items to ask a newcomer about.
//!
//! The trainer ranks the items by popularity times entropy, by Entropy0 and by HELF (Rashid, Karypis and
//! Riedl, "Learning preferences of new users in recommender systems: an information theoretic approach",
//! 2008), and grows a decision tree with a branch for liked, not liked and unknown. This file reads those.
//! Where they run out, or the model has none, popular items follow, diversified by MMR.

use std::collections::{BTreeMap, BTreeSet};

use super::pipeline;
use super::scoring::Scorer;
use crate::core::Event;
use crate::math::Random;
use crate::model::extras::{Answer, Questions};
use crate::rank::eligibility::Eligibility;
use crate::rank::history::EventHistory;
use crate::rank::models::{JoinedModel, Models, PUBLISHED};
use crate::rank::options::Elicitation;
use crate::rank::reasons::Contribution;
use crate::rank::{Options, Query, Ranking, Reason, ReasonKind, Recommendation, Seen};

/// MMR's weight among the popular items.
const DIVERSITY: f32 = 0.4;
/// Those are also kept unlike this many of the items that were answered or skipped.
const MAX_ASKED: usize = 30;

/// The query's history has the answers so far, and `deny` the items that the visitor did not know.
pub fn choose(query: &Query, strategy: Elicitation, seed: u64, scorer: Scorer) -> Ranking {
    let (models, query) = (scorer.models(), Query { seen: Seen::Exclude, options: None, ..query.clone() });
    let history = EventHistory::of(&query, models);
    let (eligibility, mut distinct) = (Eligibility::new(&query, &history, models), BTreeSet::new());
    let mut items = by_strategy(strategy, seed, &history, models);
    items.retain(|&item| distinct.insert(item) && eligibility.admits(item));
    items.truncate(query.count);

    let mut questions: Vec<Recommendation> =
        items.iter().map(|&item| Recommendation::new(models, item)).collect();
    if items.len() < query.count {
        questions.extend(varied(&query, &items, strategy == Elicitation::Personal, scorer));
    }
    for (place, question) in questions.iter_mut().enumerate() {
        let score = ((place + 1) as f32).recip();
        let is_visited = models.find(&question.id).is_some_and(|item| models.popularity(item) > 0.0);
        let kind = if is_visited { ReasonKind::Popular } else { ReasonKind::Fallback };
        let reason = Reason::new(&Contribution::new(kind, PUBLISHED, score), models, &[]);
        question.reasons = vec![reason; query.reasons.min(1)];
        (question.score, question.rating, question.placed) = (score, None, true);
    }
    Ranking { items: questions, unknown: history.unknown_ids(), unmatched: Vec::new() }
}

fn by_strategy(strategy: Elicitation, seed: u64, history: &EventHistory, models: &Models) -> Vec<u32> {
    if strategy == Elicitation::Random {
        let mut items: Vec<u32> = (0..models.item_count() as u32).collect();
        Random::new(seed).shuffle(&mut items);
        return items;
    }
    let learnt =
        models.list().iter().find_map(|joined| Some((joined, joined.model.blend.extras.questions.as_ref()?)));
    let Some((model, questions)) = learnt else { return Vec::new() };
    let [popularity_entropy, entropy0, helf] = &questions.lists;
    let locals = match strategy {
        Elicitation::Tree => [&tree_path(questions, model, history, models)[..], entropy0].concat(),
        Elicitation::PopularityEntropy => popularity_entropy.clone(),
        Elicitation::Entropy0 => entropy0.clone(),
        Elicitation::Helf => helf.clone(),
        Elicitation::Popular | Elicitation::Random | Elicitation::Personal => Vec::new(),
    };
    locals.into_iter().map(|local| model.item(local)).collect()
}

/// Walks the decision tree along the answers so far. From the first unanswered question on, it follows the
/// branch for "unknown".
fn tree_path(
    questions: &Questions,
    model: &JoinedModel,
    history: &EventHistory,
    models: &Models,
) -> Vec<u32> {
    let (scale, mut answers) = (models.weights().scale.unwrap_or_default(), BTreeMap::new());
    for interaction in history.viewing(None).items.interactions {
        answers.insert(interaction.item, Answer::of(&interaction, scale));
    }
    let (mut path, mut node) = (Vec::new(), questions.tree.first());
    while let Some(question) = node {
        path.push(question.item);
        let answer = answers.get(&model.item(question.item)).copied().unwrap_or(Answer::Unknown);
        let next = question.next[answer as usize];
        node = questions.tree.get(next).filter(|_| next > 0);
    }
    path
}

/// Popular items for the places that `chosen` leaves, unlike each other and unlike what was asked before. With
/// `is_personal`, they are what goes with the answered items, whether or not the visitor liked those.
fn varied(query: &Query, chosen: &[u32], is_personal: bool, scorer: Scorer) -> Vec<Recommendation> {
    let models = scorer.models();
    let known = query.history.iter().filter(|event| is_personal && !event.is_trait());
    let history = known.map(|event| Event::view(event.item)).collect();
    let mut rest =
        Query { item: None, history, decay: Some(1.0), count: query.count - chosen.len(), ..query.clone() };
    rest.deny.extend(query.ids().chain(chosen.iter().map(|&item| models.card(item).id.as_str())));
    let asked: Vec<u32> = rest.deny.iter().rev().filter_map(|id| models.find(id)).take(MAX_ASKED).collect();
    let options = Options { diversity: DIVERSITY, ..Options::default() };
    pipeline::recommend(&rest, &options, &asked, scorer).items
}
