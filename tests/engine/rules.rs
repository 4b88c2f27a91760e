use hushrec::train::{Recipe, TrainError};

use crate::support::{after, assert_near, ids, ratings, recommender, score, sessions, test};

#[test]
fn sequential_rules_weigh_by_distance_and_look_forward_only() {
    let data = sessions(1, &["a b c", "a c"]);
    let mut rules = recommender("sequential-rules", &[], &data);
    assert_near(score(&mut rules, &after("a"), "b"), 1.0 / 2.0);
    assert_near(score(&mut rules, &after("a"), "c"), (0.5 + 1.0) / 2.0);
    assert_eq!(score(&mut rules, &after("c"), "a"), 0.0);
    assert_near(
        score(&mut recommender("sequential-rules", &[("window", "1")], &data), &after("a"), "c"),
        0.5,
    );
}

#[test]
fn sequential_rules_refuse_data_with_no_order() {
    let fitted = Recipe::new("sequential-rules", &[]).unwrap().fit(&ratings(&["5 4"]), &mut |_| {});
    assert_eq!(fitted.unwrap_err(), TrainError::NoOrder);
}

#[test]
fn association_rules_have_support_confidence_and_lift() {
    let data = sessions(1, &["bread jam jam", "jam bread", "bread tea", "tea", "tea"]);
    let rule = |settings: &[_]| {
        score(&mut recommender("association-rules", settings, &data), &after("bread"), "jam")
    };
    assert_near(rule(&[("measure", "support")]), 2.0 / 5.0);
    assert_near(rule(&[]), 2.0 / 3.0);
    assert_near(rule(&[("measure", "lift")]), 5.0 / 3.0);
    for threshold in [("support", "0.5"), ("confidence", "0.7"), ("lift", "2")] {
        assert_eq!(rule(&[threshold]), 0.0);
    }
}

#[test]
fn popularity_counts_visitors_and_follows_the_trend() {
    let visits = [vec!["old"; 55], vec!["new"; 45]].concat();
    let data = sessions(1, &visits);
    assert_eq!(ids(&mut recommender("popular", &[], &data), &after("")), ["new", "old"]);
    assert_eq!(ids(&mut recommender("popular", &[("trend", "0")], &data), &after("")), ["old", "new"]);

    let reloads = sessions(1, &["shared", "shared", "mine mine mine mine"]);
    assert_eq!(ids(&mut recommender("popular", &[], &reloads), &after("")), ["shared", "mine"]);
}

#[test]
fn settings_are_checked() {
    let message = |name, setting| Recipe::new(name, &[setting]).unwrap_err().to_string();
    assert_eq!(message("svd", ("factors", "0")), "`factors` must be a whole number from 1 to 512, not `0`");
    assert_eq!(message("popular", ("factors", "8")), "`popular` has no setting `factors`; it has trend");
    assert!(message("svd", ("scaling", "NaN")).contains("a number from 0 to 2"));
    assert!(message("magic", ("factors", "8")).contains("choose one of auto, popular"));
}
