use serde_json::json;

use crate::films::{SOURCES, built, club, genres, letters};

#[test]
fn a_few_chosen_questions_beat_as_many_random_ones() {
    let strategies = ["tree", "popularity-entropy", "entropy0", "helf", "popular", "personal"];
    let queries: String =
        strategies.iter().chain(&["random"]).map(|name| format!(r#" --query {{"ask":"{name}"}}"#)).collect();
    let club = club();
    // Most of a catalogue is known to hardly anyone.
    let obscure: String = (0..100).map(|number| format!("x{number},,,,,\n")).collect();
    club.write("films.csv", std::fs::read_to_string(club.path("films.csv")).unwrap() + &obscure);
    let figure =
        club.figures(&format!("{SOURCES} --algorithm ease --split k-fold --at 3 --asked 3 {queries}"));
    let ndcg = |strategy: &str| figure(&format!("ease ask {strategy}"), "ndcg@3");
    assert!(ndcg("tree") > ndcg("entropy0") && ndcg("entropy0") > 1.15 * ndcg("random"));
    assert!(strategies.iter().all(|strategy| ndcg(strategy) > figure("popular", "ndcg@3")));
}

#[test]
fn the_tree_follows_the_answers_and_no_question_comes_twice() {
    let club = built("--algorithm ease --questions");
    let first = club.list(json!({ "ask": "tree", "count": 1 })).remove(0);
    let next = |answer: serde_json::Value| {
        club.list(crate::films::with(json!({ "ask": "tree", "count": 41 }), answer))
    };
    let (liked, unknown) =
        (next(json!({ "history": [{ "item": first, "type": "like" }] })), next(json!({ "deny": [first] })));
    assert_ne!(liked[..3], unknown[..3]);
    for list in [liked, unknown] {
        assert_eq!(list.iter().chain([&first]).collect::<std::collections::BTreeSet<_>>().len(), 42);
    }
}

#[test]
fn a_model_without_questions_asks_about_popular_items_that_differ() {
    let club = built("--algorithm ease");
    let questions = club.list(json!({ "ask": "tree", "count": 3 }));
    let third =
        club.list(json!({ "ask": "tree", "count": 1, "history": [questions[0]], "deny": [questions[1]] }));
    assert_eq!(third, questions[2..], "one at a time gives the same");
    assert!(
        genres(&questions) == 3 && crate::films::numbers(&questions).iter().all(|&number| number < 5),
        "{questions:?}"
    );
}

#[test]
fn stated_interests_lead_until_the_history_can() {
    for algorithm in ["auto", "popular", "als"] {
        let club = built(&format!("--algorithm {algorithm}"));
        let stated = json!({ "item": "tags=Crime", "type": "trait" });
        let answer = club.answer(json!({ "history": [stated], "count": 5, "reasons": 1 }));
        assert!(crate::support::ids(&answer).iter().all(|id| id.starts_with('c')), "{algorithm}");
        assert_eq!(answer["items"][0]["reasons"][0]["terms"], json!(["tags=Crime"]));
        if algorithm != "popular" {
            assert_eq!(
                letters(
                    &club
                        .list(json!({ "history": [stated, "b0", "b1", "b2", "b3", "b4", "b5"], "count": 1 }))
                ),
                "b",
                "{algorithm}"
            );
        }
    }
}

#[test]
fn after_a_dislike_alone_the_popular_items_of_other_kinds_lead() {
    for algorithm in ["auto", "ease", "als", "svd", "item-knn"] {
        let club = built(&format!("--algorithm {algorithm}"));
        let list = club.list(json!({ "history": [{ "item": "b0", "type": "dislike" }], "count": 4 }));
        let is_popular = crate::films::numbers(&list).iter().all(|&number| number < 5);
        assert!(is_popular && !letters(&list).contains('b'), "{algorithm}: {list:?}");
    }
}
