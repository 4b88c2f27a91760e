use serde_json::json;

use crate::films::{SOURCES, built, club, genres, letters, numbers, with};

#[test]
fn diversity_novelty_and_serendipity_each_do_their_work_with_any_kind_of_model() {
    for algorithm in ["auto", "item-knn", "als", "content"] {
        let club = built(&format!("--algorithm {algorithm}"));
        let list = |options| club.list(with(json!({ "history": ["b0", "b1", "b2"], "count": 4 }), options));
        let plain = list(json!({}));
        assert_eq!(letters(&plain), "bbbb", "{algorithm}");
        assert_eq!(list(json!({ "diversity": 0, "novelty": 0, "serendipity": 0, "calibration": 0 })), plain);

        let varied = list(json!({ "diversity": 0.9 }));
        assert_eq!((&varied[0], genres(&varied)), (&plain[0], 3), "{algorithm}: {varied:?}");
        let sum = |list: &[String]| numbers(list).iter().sum::<usize>();
        assert!(sum(&list(json!({ "novelty": 0.8 }))) > sum(&plain), "{algorithm}");
        assert!(!letters(&list(json!({ "serendipity": 0.95 }))).contains('b'), "{algorithm}");
    }
}

#[test]
fn calibration_and_sub_profiles_give_the_smaller_interest_its_places() {
    let club = built("--algorithm item-knn");
    let query = json!({ "history": ["c0", "c1", "b0", "b1", "b2", "b3", "b4", "b5"], "count": 4 });
    let crime = |options| letters(&club.list(with(query.clone(), options))).matches('c').count();
    assert_eq!((crime(json!({})), crime(json!({ "calibration": 0.9 }))), (0, 1));
    assert!((1..=2).contains(&crime(json!({ "subProfiles": 2 }))));
    let all = club.list(with(query, json!({ "subProfiles": 3, "count": 99 })));
    assert_eq!(all.len(), 42 - 8, "what one interest has seen is seen for all");
}

#[test]
fn below_the_minimum_confidence_less_is_shown() {
    let club = built("--algorithm content");
    let list = |history, least| club.list(json!({ "history": history, "count": 30, "minConfidence": least }));
    assert_eq!(list(json!(["b0"]), 0.0).len(), 30);
    let sure = list(json!(["b0"]), 0.6);
    assert!(letters(&sure).matches('b').count() == 13 && sure.len() < 20, "{sure:?}");
    assert!(list(json!([]), 0.1).is_empty());

    let flags = format!(r#"{SOURCES} --algorithm ease --split k-fold --query {{"minConfidence":0.9}}"#);
    let figure = club.figures(&flags);
    assert!(figure("ease minConfidence 0.9", "shown") < 0.7 * figure("ease", "shown"));
    assert!(
        figure("ease minConfidence 0.9", "right") > 1.3 * figure("ease", "right"),
        "what is shown is more often right"
    );
}

#[test]
fn a_sweep_shows_the_trade_off() {
    let figure = club().figures(&format!(
        "{SOURCES} --algorithm item-knn --split k-fold --at 3 --sweep novelty --sweep diversity --sweep serendipity --sweep calibration"
    ));
    assert!(figure("item-knn novelty 0.9", "novelty") > figure("item-knn", "novelty") + 0.5);
    assert!(figure("item-knn novelty 0.9", "ndcg@3") < figure("item-knn", "ndcg@3"));
    assert!(figure("item-knn serendipity 0.9", "surprise") > figure("item-knn", "surprise") + 0.2);
    assert!(figure("item-knn calibration 0.5", "calibration") > figure("item-knn", "calibration"));
    assert!(figure("item-knn diversity 0.9", "diversity") > figure("item-knn", "diversity") + 0.3);
}

#[test]
fn a_wrong_option_is_named() {
    let club = built("--algorithm popular");
    club.refuses(json!({ "diversity": 30 }), "`diversity` must be a number from 0 to 1");
    club.refuses(json!({ "divercity": 0.3 }), "`divercity` is not known here; use item, history");
    club.refuses(json!({ "novelty": 0.3, "count": 5000 }), "`count` must be at most 1,000");
    club.fails(
        &format!(r#"eval {SOURCES} --query {{"novelty":2}}"#),
        2,
        "`novelty` must be a number from 0 to 1",
    );
}
