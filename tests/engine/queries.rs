//! What a query can ask for, on one small model.

use hushrec::core::{Card, Event, Weights};
use hushrec::model::Relation;
use hushrec::rank::{BaseRecommender, Exclusion, Query, ReasonKind, Seen};
use hushrec::rerank::Recommender;

use crate::support::{act, after, assert_near, ids, model, rate, result, score, sessions, test, with};

/// `a` leads to `x` and `b` to `y`, each with a weight of 1. `top` is the most popular.
fn recommender_with(weights: Weights) -> Recommender {
    let data = sessions(1, &["a x", "b y", "top", "top", "top"]);
    Recommender::with_weights(Some(model("item-knn", &[], &data)), weights)
}

fn recommender() -> Recommender {
    recommender_with(Weights::default())
}

#[test]
fn event_types_have_weights() {
    let mut weights = Weights::default();
    weights.set("share", 2.5).unwrap();
    let mut recommender = recommender_with(weights);
    let plays = Event { value: Some(std::f32::consts::E), ..act("play", "a") };
    for (event, weight) in [
        (act("view", "a"), 1.0),
        (act("like", "a"), 3.0),
        (act("Buy", "a"), 4.0),
        (rate("a", 5.0), 3.0),
        (act("share", "a"), 2.5),
        (act("unheard-of", "a"), 1.0),
        (plays, 2.0),
    ] {
        assert_near(score(&mut recommender, &with(&[act("view", "b"), event, event]), "x"), weight);
    }
    let [disliked, one_star] = [act("dislike", "a"), rate("a", 1.0)]
        .map(|event| score(&mut recommender, &with(&[act("view", "b"), event, event]), "x"));
    assert!(disliked < 0.0);
    assert_near(one_star / disliked, 1.8 / 2.0);
}

#[test]
fn interest_fades_by_steps_and_by_days() {
    let mut recommender = recommender();
    assert_near(score(&mut recommender, &Query { decay: Some(0.25), ..after("a b b") }, "x"), 0.25);

    let on = |day: f64, item| Event { time: Some(day * 86_400.0), ..Event::view(item) };
    let dated = with(&[on(0.0, "a"), on(180.0, "b")]);
    assert_near(score(&mut recommender, &dated, "x"), 0.25);
    assert_near(score(&mut recommender, &Query { half_life: f32::INFINITY, ..dated }, "x"), 1.0);
}

#[test]
fn the_item_in_view_leads_and_is_never_a_result() {
    let query = Query { item: Some("a"), seen: Seen::Include, ..with(&[act("buy", "b"), act("buy", "top")]) };
    let mut recommender = recommender();
    assert_near(score(&mut recommender, &query, "x"), 1.5 * 8.0);
    assert_eq!(ids(&mut recommender, &query), ["x", "y", "top", "b"]);
}

#[test]
fn seen_items_come_back_only_when_asked_for() {
    assert_eq!(ids(&mut recommender(), &after("a x")), ["top", "b", "y"]);
    assert_eq!(ids(&mut recommender(), &Query { seen: Seen::Include, count: 2, ..after("a x") }), ["a", "x"]);
}

#[test]
fn the_fallback_fills_up_within_the_allow_and_deny_lists() {
    let mut recommender = recommender();
    assert_eq!(ids(&mut recommender, &Query { count: 2, deny: vec!["x", "top"], ..after("a") }), ["b", "y"]);
    let allowed = Query { allow: Some(vec!["y", "a", "b", "nothing"]), deny: vec!["b"], ..after("a") };
    assert_eq!(ids(&mut recommender, &allowed), ["y"]);
    assert!(ids(&mut recommender, &Query { allow: Some(vec![]), ..after("a") }).is_empty());
    assert!(ids(&mut recommender, &Query { count: 0, ..after("a") }).is_empty());
    assert_eq!(ids(&mut recommender, &Query { count: usize::MAX, ..after("a") }).len(), 4);
}

#[test]
fn a_like_takes_back_a_dislike() {
    let history = [act("dislike", "a"), act("like", "a")];
    assert_near(score(&mut recommender(), &with(&history), "x"), 3.0);
}

#[test]
fn reasons_name_the_item_that_earned_the_score() {
    let mut recommender = recommender();
    let reasons = result(&mut recommender, &after("a b"), "x").reasons;
    assert_eq!(reasons.len(), 1);
    assert_eq!(
        (reasons[0].kind, reasons[0].item.as_deref()),
        (ReasonKind::Related(Relation::Similar), Some("a"))
    );
    assert_eq!(result(&mut recommender, &after("a"), "top").reasons[0].kind, ReasonKind::Popular);
}

#[test]
fn only_an_id_that_is_a_path_on_this_site_becomes_a_link() {
    assert_eq!(Card::bare("/posts/tides/").link(), Some("/posts/tides/"));
    for id in ["sku-1", "//other.example/", "/\\other.example", "/\t/other.example", "https://other.example/"]
    {
        assert_eq!(Card::bare(id).link(), None, "{id}");
    }
}

#[test]
fn an_excluded_history_rules_items_out_and_scores_none() {
    let history = vec![act("view", "a"), act("dislike", "top")];
    let listed = |seen| {
        let query = Query { exclude: Some(Exclusion { history: history.clone(), seen }), ..with(&[]) };
        ids(&mut recommender(), &query)
    };
    assert_eq!(listed(Seen::Exclude), ["b", "x", "y"]);
    assert_eq!(listed(Seen::Include), ["a", "b", "x", "y"]);
}

#[test]
fn the_small_engines_recommender_answers_as_the_full_one() {
    let published = model("auto", &[], &crate::support::described_checkerboard().finish());
    let mut small = BaseRecommender::with_weights(Some(published.clone()), Weights::default());
    let mut full = Recommender::new(Some(published));
    let history = [act("view", "a0"), act("dislike", "b1"), act("view", "gone"), act("like", "c2")];
    for device in [None, Some(model("item-knn", &[], &sessions(1, &["a0 own", "c2 b3"])))] {
        small.set_device_model(device.clone());
        full.set_device_model(device);
        for length in 0..=history.len() {
            let query = Query { item: Some("a1"), hidden: vec!["a0"], ..with(&history[..length]) };
            let ranking = small.recommend(&query);
            assert!(ranking.items.len() > 10);
            assert_eq!(ranking, full.recommend(&query));
        }
    }
}
