//! Plans: one item for each slot, with the greatest summed score among the sets whose sums are within bounds.
//!
//! The search is depth first, with branch and bound: a branch ends where the remaining slots cannot bring a sum within
//! its bounds, or the score above the best so far.

use super::best;
use crate::rank::options::Plan;
use crate::rank::{Query, Recommendation, titles};
use crate::rerank::Recommender;

/// The candidates for each slot. Each further try is made only if no plan fits.
const CANDIDATES: [usize; 3] = [30, 150, 1000];
const MAX_STEPS: usize = 200_000;
/// Sums of prices such as 0.1 + 0.2 are off in their last digits.
const TOLERANCE: f64 = 1e-9;

struct Choice {
    /// The same for two choices that must not both be in a plan.
    key: u64,
    score: f64,
    /// Its term of each sum.
    amounts: Vec<f64>,
}

/// The list is empty if no plan fits.
pub fn arrange(recommender: &mut Recommender, query: &Query, plan: &Plan) -> Vec<Recommendation> {
    let (query, bounds) =
        (Query { fill: Some(true), ..query.clone() }, Vec::from_iter(plan.sums.iter().map(|sum| sum.1)));
    for count in CANDIDATES {
        let (mut results, mut slots, mut has_more) = (Vec::new(), Vec::new(), false);
        for filter in &plan.slots {
            let found = best(recommender, &query, filter, count);
            has_more |= found.len() == count;
            let choice = |result: Recommendation| {
                let (card, _) = recommender.item(&result.id)?;
                let amounts = plan.sums.iter().map(|sum| card.number(sum.0)).collect::<Option<_>>()?;
                let key = titles::key(if query.may_repeat_titles() { &card.id } else { card.label() });
                Some((Choice { key, score: result.score.into(), amounts }, result))
            };
            let (choices, own): (Vec<Choice>, Vec<Recommendation>) =
                found.into_iter().filter_map(choice).unzip();
            slots.push(choices);
            results.push(own);
        }
        match Search::run(&slots, &bounds) {
            Some(chosen) => {
                return results.iter_mut().zip(chosen).map(|(own, place)| own.swap_remove(place)).collect();
            }
            None if has_more => {}
            None => break,
        }
    }
    Vec::new()
}

struct Search<'a> {
    slots: &'a [Vec<Choice>],
    bounds: &'a [[f64; 2]],
    /// For the slots from each one on: their greatest score, and their least and greatest term of each sum.
    rest: Vec<(f64, Vec<[f64; 2]>)>,
    /// The position of the choice in each slot so far.
    chosen: Vec<usize>,
    best: Option<(f64, Vec<usize>)>,
    steps: usize,
}

impl<'a> Search<'a> {
    fn run(slots: &'a [Vec<Choice>], bounds: &'a [[f64; 2]]) -> Option<Vec<usize>> {
        let mut rest = vec![(0.0, vec![[0.0; 2]; bounds.len()])];
        for choices in slots.iter().rev() {
            let (mut score, mut sums) = rest[0].clone();
            score += choices.iter().map(|choice| choice.score).reduce(f64::max)?;
            for (index, [least, greatest]) in sums.iter_mut().enumerate() {
                *least += choices.iter().map(|choice| choice.amounts[index]).reduce(f64::min)?;
                *greatest += choices.iter().map(|choice| choice.amounts[index]).reduce(f64::max)?;
            }
            rest.insert(0, (score, sums));
        }
        let mut search = Self { slots, bounds, rest, chosen: Vec::new(), best: None, steps: 0 };
        search.descend(0.0, &vec![0.0; bounds.len()]);
        search.best.map(|best| best.1)
    }

    fn descend(&mut self, score: f64, sums: &[f64]) {
        let (slots, slot) = (self.slots, self.chosen.len());
        let Some(choices) = slots.get(slot) else { return self.best = Some((score, self.chosen.clone())) };
        for (place, choice) in choices.iter().enumerate() {
            let (most, ranges) = &self.rest[slot + 1];
            let can_win = self.best.as_ref().is_none_or(|best| score + choice.score + most > best.0);
            let can_fit = (0..sums.len()).all(|index| {
                let (sum, [low, high]) = (sums[index] + choice.amounts[index], self.bounds[index]);
                sum + ranges[index][0] <= high + TOLERANCE && sum + ranges[index][1] >= low - TOLERANCE
            });
            let is_new =
                || self.chosen.iter().zip(slots).all(|(&place, earlier)| earlier[place].key != choice.key);
            if can_win && can_fit && self.steps < MAX_STEPS && is_new() {
                self.steps += 1;
                self.chosen.push(place);
                self.descend(
                    score + choice.score,
                    &Vec::from_iter(sums.iter().zip(&choice.amounts).map(|(a, b)| a + b)),
                );
                self.chosen.pop();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Random;

    fn slot(choices: &[(u64, f64, f64)]) -> Vec<Choice> {
        choices.iter().map(|&(key, score, amount)| Choice { key, score, amounts: vec![amount] }).collect()
    }

    #[test]
    fn the_best_plan_need_not_have_the_best_item() {
        let mains = [(2, 0.9, 900.0), (3, 0.8, 700.0), (4, 0.5, 500.0)];
        let slots = [slot(&[(0, 0.9, 600.0), (1, 0.7, 300.0)]), slot(&mains), slot(&mains)];
        assert_eq!(Search::run(&slots, &[[1600.0, 1950.0]]), Some(vec![1, 0, 1]));
        assert_eq!(Search::run(&slots, &[[0.0, 1499.0]]), None);
    }

    #[test]
    fn it_agrees_with_brute_force() {
        let (random, mut fitting) = (&mut Random::new(1), 0);
        for _ in 0..300 {
            let mut choice = |_| Choice {
                key: random.below(12) as u64,
                score: random.unit() - 0.3,
                amounts: vec![random.below(10) as f64, random.below(10) as f64 - 3.0],
            };
            let slots: Vec<Vec<Choice>> = (0..3).map(|_| (0..5).map(&mut choice).collect()).collect();
            let bounds = [(); 2].map(|()| random.below(20) as f64).map(|low| [low, low + 4.0]);
            let score_of = |places: &[usize]| {
                let plan: Vec<&Choice> =
                    slots.iter().zip(places).map(|(slot, &place)| &slot[place]).collect();
                let is_within = |index: usize| {
                    (bounds[index][0]..=bounds[index][1])
                        .contains(&plan.iter().map(|own| own.amounts[index]).sum())
                };
                let is_distinct = (0..3).all(|slot| plan[slot].key != plan[(slot + 1) % 3].key);
                (is_distinct && is_within(0) && is_within(1))
                    .then(|| plan.iter().map(|own| own.score).sum::<f64>())
            };
            let expected =
                (0..125).filter_map(|all| score_of(&[all % 5, all / 5 % 5, all / 25])).reduce(f64::max);
            assert_eq!(Search::run(&slots, &bounds).map(|places| score_of(&places).unwrap()), expected);
            fitting += usize::from(expected.is_some());
        }
        assert!((50..250).contains(&fitting), "{fitting}");
    }
}
