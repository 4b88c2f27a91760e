//! What every registered algorithm must do, with each option of each of its choices.

use hushrec::core::{Card, Event, Progress};
use hushrec::dataset::{Content, Dataset, Item};
use hushrec::model::Model;
use hushrec::model::sharded::partition::Sharded;
use hushrec::rank::{Query, Seen};
use hushrec::rerank::Recommender;
use hushrec::train::{ALGORITHMS, Kind, Recipe, TrainError};

use crate::support::{
    CLUSTERS, act, after, builder, checkerboard, described_checkerboard, ids, rate, ratings, sessions, test,
    with,
};

pub struct Case {
    pub name: String,
    recipe: Recipe,
}

impl Case {
    pub fn bytes(&self, data: &Dataset) -> Vec<u8> {
        self.fit(data, &mut |_| {}).to_bytes()
    }

    /// `content` refuses data with no catalogue, so it gets one that says nothing.
    fn fit(&self, data: &Dataset, progress: Progress) -> Model {
        let mut data = data.clone();
        if self.name == "content" && data.contents.is_empty() {
            data.contents = vec![Content::default(); data.catalogue.len()].into();
        }
        self.recipe.fit(&data, progress).unwrap()
    }

    pub fn recommender(&self, data: &Dataset) -> Recommender {
        Recommender::new(Some(Model::from_bytes(&self.bytes(data)).unwrap()))
    }

    pub fn holds_histories(&self) -> bool {
        self.recipe.algorithm().holds_histories
    }

    fn is_personal(&self) -> bool {
        !["popular", "forecast", "biases"].contains(&self.name.as_str())
    }
}

pub fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for algorithm in ALGORITHMS {
        cases.push(Case { name: algorithm.name.into(), recipe: Recipe::new(algorithm.name, &[]).unwrap() });
        for setting in algorithm.settings {
            let Kind::Choice { options } = setting.kind else { continue };
            for option in &options[1..] {
                let recipe = Recipe::new(algorithm.name, &[(setting.key, option)]).unwrap();
                cases.push(Case { name: format!("{} {option}", algorithm.name), recipe });
            }
        }
    }
    cases
}

/// The checkerboard with a user and times, as ratings from `rating(visitor, step)`.
pub fn rated_checkerboard(copies: usize, rating: fn(usize, usize) -> f32) -> Dataset {
    let mut builder = builder(3);
    for (visitor, items) in checkerboard().iter().enumerate() {
        for (step, item) in items.split(' ').enumerate() {
            let (user, time) = (visitor.to_string(), Some((visitor * 10 + step) as f64));
            for _ in 0..copies {
                builder.add(&Event { user: Some(&user), time, ..rate(item, rating(visitor, step)) });
            }
        }
    }
    builder.finish()
}

pub fn varied(visitor: usize, step: usize) -> f32 {
    (2 + (visitor / 7 + step * step) % 4) as f32
}

#[test]
fn recommends_the_rest_of_a_cluster() {
    let data = described_checkerboard().finish();
    for case in cases().iter().filter(|case| case.is_personal()) {
        let mut recommender = case.recommender(&data);
        for cluster in CLUSTERS {
            let history = format!("{cluster}0 {cluster}1 {cluster}2");
            // A model of the very next step knows only that one.
            let count = if case.name.starts_with("gru4rec") { 1 } else { 3 };
            let mut top = ids(&mut recommender, &Query { count, ..after(&history) });
            top.sort();
            assert_eq!(top, [3, 4, 5].map(|item| format!("{cluster}{item}"))[..count], "{}", case.name);
        }
    }
}

#[test]
fn ten_visits_are_enough_to_tell_two_interests_apart() {
    let data = sessions(3, &["kettle teapot cups", "tent stove map"].repeat(5));
    let mut failures = Vec::new();
    for case in cases().iter().filter(|case| case.is_personal() && case.name != "content") {
        let mut recommender = case.recommender(&data);
        for (history, rest) in [("kettle", ["teapot", "cups"]), ("tent", ["stove", "map"])] {
            let first = ids(&mut recommender, &after(history)).remove(0);
            if !rest.contains(&first.as_str()) {
                failures.push(format!("{}: {first} after {history}", case.name));
            }
        }
    }
    assert!(failures.is_empty(), "{failures:?}");
}

#[test]
fn works_with_zero_one_and_two_items() {
    for case in cases() {
        let name = &case.name;
        assert!(ids(&mut case.recommender(&sessions(1, &[""])), &after("a")).is_empty(), "{name}");

        let mut one = case.recommender(&sessions(1, &["a", "a a"]));
        assert_eq!(ids(&mut one, &after("")), ["a"], "{name}");
        assert!(ids(&mut one, &after("a")).is_empty(), "{name}");

        let mut two = case.recommender(&sessions(1, &["a b"]));
        assert_eq!(ids(&mut two, &after("a")), ["b"], "{name}");
        assert_eq!(ids(&mut two, &after("b")), ["a"], "{name}");
    }
}

#[test]
fn equal_ratings_give_full_lists_and_predict_that_rating() {
    let data = rated_checkerboard(1, |_, _| 4.0);
    for case in cases() {
        let items = case.recommender(&data).recommend(&with(&[rate("a0", 4.0), rate("a1", 4.0)])).items;
        assert_eq!(items.len(), 16, "{}", case.name);
        assert!(items.iter().all(|item| item.rating.is_none_or(|rating| rating == 4.0)), "{}", case.name);
    }
}

#[test]
fn duplicate_rows_change_nothing() {
    let (once, twice) = (rated_checkerboard(1, varied), rated_checkerboard(2, varied));
    for case in cases() {
        assert!(case.bytes(&once) == case.bytes(&twice), "{}", case.name);
    }
}

#[test]
fn unknown_ids_are_skipped_and_reported() {
    let data = described_checkerboard().finish();
    for case in cases() {
        let mut recommender = case.recommender(&data);
        let ranking = recommender.recommend(&after("gone a0 new a1 gone"));
        assert_eq!(ranking.unknown, ["gone", "new"], "{}", case.name);
        assert_eq!(ranking.items, recommender.recommend(&after("a0 a1")).items, "{}", case.name);
    }
}

#[test]
fn an_empty_history_gets_the_popular_items() {
    let data = sessions(1, &["top second third", "top second", "top"]);
    for case in cases() {
        assert_eq!(
            ids(&mut case.recommender(&data), &after("")),
            ["top", "second", "third"],
            "{}",
            case.name
        );
    }
}

#[test]
fn bytes_survive_a_round_trip_and_are_reproducible() {
    for data in [described_checkerboard().finish(), rated_checkerboard(1, varied)] {
        for case in cases() {
            let bytes = case.bytes(&data);
            assert!(Model::from_bytes(&bytes).unwrap().to_bytes() == bytes, "{}", case.name);
            assert!(case.bytes(&data) == bytes, "{}", case.name);

            let query = with(&[rate("b0", 5.0), rate("b1", 3.0)]);
            let mut unwritten = Recommender::new(Some(case.fit(&data, &mut |_| {})));
            for written in case.recommender(&data).recommend(&query).items {
                let score = crate::support::score(&mut unwritten, &query, &written.id);
                assert!((score - written.score).abs() <= 0.05 * score.abs().max(0.1), "{}", case.name);
            }
        }
    }
}

#[test]
fn scores_are_finite_and_sorted_and_their_reasons_add_up() {
    let histories = [
        vec![Event::view("a0"), act("buy", "b1"), act("dislike", "a2"), rate("c3", 5.0), rate("c4", 1.0)],
        vec![
            rate("a0", f32::MAX),
            Event { value: Some(f32::INFINITY), time: Some(f64::MAX), ..act("play", "b0") },
        ],
        vec![act("dislike", "a0")],
    ];
    for data in [described_checkerboard().finish(), rated_checkerboard(1, varied)] {
        for case in cases() {
            let mut recommender = case.recommender(&data);
            for history in &histories {
                let items = recommender.recommend(&Query { seen: Seen::Include, ..with(history) }).items;
                assert!(items.len() >= 16 && items.is_sorted_by(|a, b| a.score >= b.score), "{}", case.name);
                for item in items {
                    let explained: f32 = item.reasons.iter().map(|reason| reason.contribution).sum();
                    assert!(!item.reasons.is_empty(), "{}", case.name);
                    assert!(
                        (explained - item.score).abs() <= 1e-3 * item.score.abs().max(1.0),
                        "{}",
                        case.name
                    );
                    assert!(item.rating.is_none_or(|rating| (1.0..=5.0).contains(&rating)), "{}", case.name);
                }
            }
        }
    }
}

#[test]
fn a_dislike_acts_at_once() {
    let data = described_checkerboard().finish();
    for case in cases() {
        let query = Query { seen: Seen::Include, ..with(&[act("dislike", "a0"), Event::view("a0")]) };
        let list = ids(&mut case.recommender(&data), &query);
        assert!(!list.contains(&"a0".into()), "{}", case.name);
        // A network's biases alone can put another item lowest.
        let last = if case.name.starts_with("gru4rec") { &list[15..] } else { &list[16..] };
        assert!(!case.is_personal() || last.iter().any(|id| id.starts_with('a')), "{}: {list:?}", case.name);
    }
}

#[test]
fn progress_rises_to_one() {
    let data = rated_checkerboard(1, varied);
    for case in cases() {
        let mut reports = Vec::new();
        case.fit(&data, &mut |done| reports.push(done));
        assert!(reports.is_sorted() && reports.last() == Some(&1.0), "{}: {reports:?}", case.name);
    }
}

#[test]
fn the_registry_knows_which_models_hold_histories() {
    let data = described_checkerboard().finish();
    for case in cases() {
        let model = Model::from_bytes(&case.bytes(&data)).unwrap();
        assert_eq!(model.holds_histories(), case.holds_histories(), "{}", case.name);
    }
}

#[test]
fn the_registry_knows_which_models_predict_ratings() {
    let data = rated_checkerboard(1, varied);
    for case in cases() {
        let predicted = case.recommender(&data).predict(&with(&[rate("a0", 4.0)]), "a1");
        assert_eq!(predicted.is_some(), case.recipe.algorithm().predicts_ratings, "{}", case.name);
    }
}

#[test]
fn the_registry_knows_which_models_can_be_sharded() {
    let data = described_checkerboard().finish();
    for case in cases() {
        let sharded = Sharded::of(&Model::from_bytes(&case.bytes(&data)).unwrap(), &mut |_| {});
        assert_eq!(sharded.is_ok(), case.recipe.algorithm().allows_shards, "{}", case.name);
    }
}

#[test]
fn the_registry_knows_which_algorithms_need_an_order() {
    let data = ratings(&["5 4", "4 5"]);
    for case in cases() {
        let is_refused = case.recipe.fit(&data, &mut |_| {}).err() == Some(TrainError::NoOrder);
        assert_eq!(is_refused, case.recipe.algorithm().needs_order, "{}", case.name);
    }
}

#[test]
fn the_registry_knows_which_algorithms_learn_without_a_log() {
    let mut builder = builder(3);
    for (id, text) in [("a", "green tea"), ("b", "canvas tent"), ("c", "steel chisel"), ("d", "green tea")] {
        builder.list(Item { text: text.into(), ..Card::bare(id).into() });
    }
    let data = builder.finish();
    for case in cases() {
        let finds_match = ids(&mut case.recommender(&data), &after("a"))[0] == "d";
        assert_eq!(finds_match, case.recipe.algorithm().learns_without_log, "{}", case.name);
    }
}
