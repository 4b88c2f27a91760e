//! The neighbourhood formulas, against values worked out apart from this code.

use hushrec::rank::Query;

use crate::support::{after, assert_near, ids, rate, ratings, recommender, score, sessions, test, with};

/// The example of Karatzoglou's 2013 tutorial on recommender systems.
const TUTORIAL: [&str; 6] =
    ["2 . . 4 5 .", "5 . 4 . . 1", ". . 5 . 2 .", ". 1 . 5 . 4", ". . 4 . . 2", "4 5 . 1 . ."];

fn plain(similarity: &'static str) -> [(&'static str, &'static str); 2] {
    [("similarity", similarity), ("shrinkage", "0")]
}

#[test]
fn item_pearson_matches_the_tutorial() {
    let mut knn = recommender("item-knn", &plain("pearson"), &ratings(&TUTORIAL));
    for (item, similarity) in [("1", -1.0), ("2", -1.0), ("3", 0.857), ("4", 1.0), ("5", 0.0)] {
        assert_near(score(&mut knn, &after("6"), item), similarity);
    }
    let first = with(&[rate("1", 2.0), rate("4", 4.0), rate("5", 5.0)]);
    assert_near(knn.predict(&first, "6").unwrap(), 3.5);
    assert_near(knn.predict(&with(&[rate("3", 5.0), rate("5", 2.0)]), "6").unwrap(), 3.0);
    // The formula gives 0.778, which is off the scale.
    assert_near(knn.predict(&with(&[rate("1", 4.0), rate("2", 5.0), rate("4", 1.0)]), "6").unwrap(), 1.0);
    assert_eq!(knn.predict(&first, "7"), None);
}

#[test]
fn adjusted_cosine_centres_on_the_raters() {
    // The raters' means are 10/3 and 3, so the items are (2/3, 1) and (-7/3, -1).
    let mut knn = recommender("item-knn", &plain("adjusted-cosine"), &ratings(&TUTORIAL));
    assert_near(score(&mut knn, &after("6"), "3"), -23.0 / (13.0f32 * 58.0).sqrt());
}

#[test]
fn implicit_similarities_count_the_zeros() {
    // Over five visits, a is (1, 1, 1, 0, 0) and b is (1, 1, 0, 0, 0).
    let data = sessions(1, &["a b", "a b c", "a", "c", "d"]);
    // Less the visits' means (2, 3, 1, 1, 1) / 4, they are (2, 1, 3, -1, -1) / 4 and (2, 1, -1, -1, -1) / 4.
    let adjusted = 4.0 / (16.0f32 * 8.0).sqrt();
    for (measure, expected) in [
        ("cosine", 2.0 / 6.0f32.sqrt()),
        ("jaccard", 2.0 / 3.0),
        ("pearson", 2.0 / 3.0),
        ("adjusted-cosine", adjusted),
    ] {
        assert_near(score(&mut recommender("item-knn", &plain(measure), &data), &after("a"), "b"), expected);
    }
    let mut shrunk = recommender("item-knn", &[("similarity", "jaccard"), ("shrinkage", "2")], &data);
    assert_near(score(&mut shrunk, &after("a"), "b"), 1.0 / 3.0);
}

#[test]
fn user_knn_predicts_from_the_nearest_raters() {
    // The query (5, 1) agrees with the first rater, whose mean is 4, and opposes the second, whose mean is 2.
    let data = ratings(&["5 3 5 3", "1 3 2 2"]);
    let query = with(&[rate("1", 5.0), rate("2", 1.0)]);
    assert_near(recommender("user-knn", &plain("pearson"), &data).predict(&query, "3").unwrap(), 3.5);
    let nearest_only = [("similarity", "pearson"), ("neighbours", "1")];
    assert_near(recommender("user-knn", &nearest_only, &data).predict(&query, "3").unwrap(), 4.0);
}

#[test]
fn user_knn_sums_the_similarities_of_those_who_chose_an_item() {
    let mut knn = recommender("user-knn", &[], &sessions(1, &["a b c", "a c d e", "f c"]));
    assert_near(score(&mut knn, &after("a b"), "c"), 2.0 / 6.0f32.sqrt() + 1.0 / 8.0f32.sqrt());
}

#[test]
fn session_knn_follows_the_newest_event() {
    let mut knn = recommender("session-knn", &[("recency", "0")], &sessions(1, &["a x", "b y"]));
    assert_eq!(ids(&mut knn, &after("a b")), ["y", "x"]);
    assert_eq!(ids(&mut knn, &after("b a")), ["x", "y"]);
    let undecayed = Query { decay: Some(1.0), ..after("a b") };
    assert_eq!(score(&mut knn, &undecayed, "x"), score(&mut knn, &undecayed, "y"));
}

#[test]
fn session_knn_lets_a_newer_visit_vote_more() {
    let mut knn = recommender("session-knn", &[], &sessions(1, &["a old", "a new"]));
    assert_near(score(&mut knn, &after("a"), "old") / score(&mut knn, &after("a"), "new"), 0.7);
}

#[test]
fn session_knn_samples_the_newest_visits() {
    let mut knn = recommender("session-knn", &[("sample", "1")], &sessions(1, &["a old", "a old", "a new"]));
    assert_eq!(ids(&mut knn, &after("a")), ["new", "old"]);
    assert_eq!(score(&mut knn, &after("a"), "old"), 0.0);
}

#[test]
fn inverted_neighbours_are_those_who_have_the_visitor_among_their_nearest() {
    // The twins are nearer to the visitor, but nearer still to each other. The third has nobody nearer.
    let data = sessions(1, &["a b c x", "a b c x", "d y z w"]);
    let first = |inverted| {
        let settings = [("neighbours", "1"), ("shrinkage", "0"), ("inverted", inverted)];
        ids(&mut recommender("user-knn", &settings, &data), &after("a b c d")).remove(0)
    };
    assert!(first("off") == "x" && first("on") != "x");
}
