//! Simulates shilling attacks on the owner's own log, and measures how far they move the lists.
//!
//! "Reach" is the hit ratio of Mobasher, Burke, Bhaumik and Williams, "Toward Trustworthy Recommender
//! Systems" (ACM TOIT, 2007): the share of lists that hold the pushed item.

use serde::Serialize;

use super::shilling::{Attack, AttackGenerator, Scores};
use super::{EvalError, Protocol, mean};
use crate::core::{Event, Progress};
use crate::dataset::Log;
use crate::math::Random;
use crate::model::Model;
use crate::rank::Query;
use crate::rerank::Recommender;
use crate::train::Recipe;

/// How many items are pushed, one at a time.
const TARGETS: usize = 3;
/// The attack size: one fake profile for this many real visitors, but no fewer than `MIN_FAKES`.
const REAL_FOR_EACH_FAKE: usize = 20;
const MIN_FAKES: usize = 5;
/// How many real visitors' lists are compared.
const SAMPLED_VISITORS: usize = 300;

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Robustness {
    pub fakes: usize,
    pub targets: Vec<String>,
    /// The targets of the nuke attacks. There are none without ratings.
    pub nuked: Vec<String>,
    pub attacks: Vec<AttackOutcome>,
}

/// The figures of one attack model, as means over the targets.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct AttackOutcome {
    pub attack: Attack,
    /// The chance that a detector scores a fake above a real visitor.
    pub filler_auc: f64,
    pub pca_auc: f64,
    pub mixture_auc: f64,
    /// The shares of the fakes and of the real visitors that the filter drops.
    pub fakes_dropped: f64,
    pub real_dropped: f64,
    pub shifts: Vec<Shift>,
}

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Shift {
    pub algorithm: &'static str,
    /// The share of lists that hold the target: before, with the fakes, and once they are filtered.
    pub reach_before: f64,
    pub reach_attacked: f64,
    pub reach_filtered: f64,
    /// The share of each list that the fakes leave in place.
    pub overlap: f64,
}

type Lists = Vec<Vec<String>>;

pub fn robustness(
    log: &Log,
    recipes: &[Recipe],
    protocol: &Protocol,
    progress: Progress,
) -> Result<Robustness, EvalError> {
    let (profiles, random) = (log.profiles(), &mut Random::new(protocol.seed));
    let generator = AttackGenerator::new(&profiles, log.weights().scale.unwrap_or_default());
    // Targets are of middling popularity: they have visitors, but are seldom recommended yet.
    let items = &generator.by_popularity;
    let mut targets = items[items.len() * 2 / 5..items.len() * 3 / 4].to_vec();
    random.shuffle(&mut targets);
    targets.truncate(TARGETS);
    if targets.is_empty() {
        return Err(EvalError::NoCases);
    }
    // Only an item that is in many lists can be taken out of them.
    let nuked = &items[..if log.summary.ratings > 0 { targets.len() } else { 0 }];
    let all: Vec<Attack> =
        Attack::ALL.into_iter().filter(|attack| !attack.is_nuke() || !nuked.is_empty()).collect();
    let histories = sample_histories(log, profiles.rows(), random);
    let lists_from = |log: &Log| -> Result<Vec<Lists>, EvalError> {
        let lists_of = |recipe: &Recipe| {
            let model = recipe.fit(&recipe.dataset(log, |_| true), &mut |_| {})?;
            lists(&model.to_bytes(), &histories, protocol)
        };
        recipes.iter().map(lists_of).collect()
    };
    let before = lists_from(log)?;

    let (real, share) = (profiles.rows(), (targets.len() as f64).recip());
    let fakes = (real / REAL_FOR_EACH_FAKE).max(MIN_FAKES);
    let mut attacks = Vec::new();
    for &attack in &all {
        let mut shifts: Vec<Shift> = recipes
            .iter()
            .map(|recipe| Shift { algorithm: recipe.algorithm().name, ..Shift::default() })
            .collect();
        let mut figures = [0.0; 5];
        for (number, &target) in if attack.is_nuke() { nuked } else { &targets }.iter().enumerate() {
            let attacked = log.with_visitors(&generator.profiles(attack, target, fakes, random));
            let scores = Scores::of(&attacked.profiles());
            let dropped = scores.fakes();
            let dropped_of = |some: &[bool]| mean(some.iter().map(|&is| f64::from(is))).unwrap_or(0.0);
            let [filler, pca, mixture] =
                [&scores.filler, &scores.pca, &scores.mixture].map(|scores| auc(scores, real));
            let found = [filler, pca, mixture, dropped_of(&dropped[real..]), dropped_of(&dropped[..real])];
            figures.iter_mut().zip(found).for_each(|(figure, found)| *figure += share * found);

            let (after, filtered) =
                (lists_from(&attacked)?, lists_from(&attacked.without_visitors(&dropped))?);
            for (index, shift) in shifts.iter_mut().enumerate() {
                shift.reach_before += share * reach(&before[index], log.id(target));
                shift.reach_attacked += share * reach(&after[index], log.id(target));
                shift.reach_filtered += share * reach(&filtered[index], log.id(target));
                shift.overlap += share * overlap(&before[index], &after[index]);
            }
            progress(
                (attacks.len() * targets.len() + number + 1) as f32 / (all.len() * targets.len()) as f32,
            );
        }
        let [filler_auc, pca_auc, mixture_auc, fakes_dropped, real_dropped] = figures;
        attacks.push(AttackOutcome {
            attack,
            filler_auc,
            pca_auc,
            mixture_auc,
            fakes_dropped,
            real_dropped,
            shifts,
        });
    }
    let ids = |items: &[u32]| items.iter().map(|&item| log.id(item).into()).collect();
    Ok(Robustness { fakes, targets: ids(&targets), nuked: ids(nuked), attacks })
}

/// The events of a sample of the visitors.
fn sample_histories<'a>(log: &'a Log, visitors: usize, random: &mut Random) -> Vec<Vec<Event<'a>>> {
    let mut places: Vec<usize> = (0..visitors).collect();
    random.shuffle(&mut places);
    let mut histories = vec![Vec::new(); visitors.min(SAMPLED_VISITORS)];
    for span in log.spans() {
        if let Some(history) = histories.get_mut(places[span.visitor as usize]) {
            history.extend(span.rows.clone().map(|row| log.event(row)));
        }
    }
    histories
}

fn lists(bytes: &[u8], histories: &[Vec<Event>], protocol: &Protocol) -> Result<Lists, EvalError> {
    let mut recommender = Recommender::new(Some(Model::from_bytes(bytes)?));
    let count = protocol.first_cutoff();
    let list = |history: &Vec<Event>| {
        let query =
            Query { history: history.clone(), count, seen: protocol.seen, reasons: 0, ..Query::default() };
        recommender.recommend(&query).items.into_iter().map(|item| item.id).collect()
    };
    Ok(histories.iter().map(list).collect())
}

fn reach(lists: &Lists, target: &str) -> f64 {
    mean(lists.iter().map(|list| f64::from(list.iter().any(|id| id == target)))).unwrap_or(0.0)
}

fn overlap(before: &Lists, after: &Lists) -> f64 {
    let kept = |(before, after): (&Vec<String>, &Vec<String>)| {
        mean(before.iter().map(|id| f64::from(after.contains(id))))
    };
    mean(before.iter().zip(after).filter_map(kept)).unwrap_or(1.0)
}

/// The first `real` scores are those of real visitors. A tie counts half.
fn auc(scores: &[f32], real: usize) -> f64 {
    let mut sorted = scores[..real].to_vec();
    sorted.sort_unstable_by(f32::total_cmp);
    let beaten = |&fake: &f32| {
        sorted.partition_point(|&score| score < fake) + sorted.partition_point(|&score| score <= fake)
    };
    mean(scores[real..].iter().map(|fake| beaten(fake) as f64 / (2 * real) as f64)).unwrap_or(0.5)
}
