use serde_json::{Value, json};

use crate::films::{SOURCES, built, club, letters};
use crate::support::Workspace;

fn hybrid(design: Value) -> Workspace {
    built(&format!("--hybrid {design}"))
}

fn after_b0(club: &Workspace, count: usize) -> Vec<String> {
    club.list(json!({ "history": ["b0"], "count": count }))
}

#[test]
fn weights_move_the_list_from_one_member_to_the_other() {
    let weighted = |weight: f64| {
        after_b0(&hybrid(json!({ "weighted": ["popular", { "algorithm": "ease", "weight": weight }] })), 3)
    };
    assert_eq!(weighted(1000.0), after_b0(&built("--algorithm ease"), 3));
    assert_eq!(letters(&weighted(1000.0)), "bbb");
    assert_ne!(letters(&weighted(0.001)), "bbb");
}

#[test]
fn fitted_weights_favour_the_better_member() {
    let club = club();
    let ratings = std::fs::read_to_string(club.path("ratings.csv")).unwrap();
    let copies: String =
        (0..3).flat_map(|copy| ratings.lines().skip(1).map(move |line| format!("{copy}{line}\n"))).collect();
    club.write("ratings.csv", ratings + &copies);
    let summary =
        club.ok(&format!(r#"build {SOURCES} --hybrid {{"weighted":["popular","ease"],"fit":true}}"#));
    let weights = summary
        .lines()
        .find_map(|line| line.strip_prefix("The model has the fitted weights popular "))
        .unwrap();
    let (popular, ease) = weights.split_once(", ease ").unwrap();
    assert!(ease.parse::<f32>().unwrap() > popular.parse().unwrap(), "{weights}");
}

#[test]
fn tuning_prints_no_settings_for_a_hybrid() {
    let outcome = club()
        .run(&format!(r#"eval {SOURCES} --algorithm ease --hybrid {{"mixed":["ease","popular"]}} --tune"#));
    let printed: Vec<&str> = outcome.stdout.lines().filter(|line| line.starts_with("algorithm = ")).collect();
    assert_eq!(printed, [r#"algorithm = "ease""#]);
    assert!(outcome.stderr.contains("leaves a hybrid as it is"), "{}", outcome.stderr);
}

#[test]
fn switching_goes_by_the_history_and_the_context() {
    let club = club();
    let config = r#"
        [[hybrid.switching]]
        algorithm = "content"
        when = { or = [{ history = { lt = 2 } }, { mood = "curious" }] }
        [[hybrid.switching]]
        algorithm = "svd"
        factors = 3
    "#;
    club.write("hushrec.toml", config).ok(&format!("build {SOURCES}"));
    let kind = |query: Value| {
        club.answer(crate::films::with(query, json!({ "reasons": 1 })))["items"][0]["reasons"][0]["kind"]
            .clone()
    };
    assert_eq!(kind(json!({ "history": ["b0"] })), "content");
    assert_eq!(kind(json!({ "history": ["b0", "b1"] })), "similar");
    assert_eq!(kind(json!({ "history": ["b0", "b1"], "context": { "mood": "curious" } })), "content");
    assert!(
        club.ok(&format!("build {SOURCES} --algorithm ease")).contains(": ease,"),
        "the command line stands above the file"
    );
}

#[test]
fn a_condition_that_holds_is_final_and_a_member_without_one_may_hand_on() {
    let club = hybrid(
        json!({ "switching": [{ "algorithm": "popular", "when": { "history": { "lt": 3 } } }, "ease"] }),
    );
    assert_eq!(after_b0(&club, 5), after_b0(&built("--algorithm popular"), 5));

    let films = std::fs::read_to_string(club.path("films.csv")).unwrap();
    club.write("films.csv", films + "new,crime film,crime,c-0,1,60\n");
    club.ok(&format!(r#"build {SOURCES} --hybrid {{"switching":["ease","content"]}}"#));
    assert_eq!(letters(&club.list(json!({ "history": ["new"], "count": 4 }))), "cccc");
    assert_eq!(after_b0(&club, 5), after_b0(&built("--algorithm ease"), 5));
}

#[test]
fn mixed_lists_take_turns_and_a_cascade_orders_the_first_ones_best() {
    let (popular, ease) =
        (after_b0(&built("--algorithm popular"), 41), after_b0(&built("--algorithm ease"), 6));
    let mixed = after_b0(&hybrid(json!({ "mixed": ["ease", "popular"] })), 2);
    assert_eq!(mixed, [&ease[0], popular.iter().find(|&id| *id != ease[0]).unwrap()].map(String::clone));
    let cascade = after_b0(&hybrid(json!({ "cascade": ["ease", "popular"], "keep": 5 })), 6);
    let scores = built("--algorithm popular").answer(json!({ "history": ["b0"], "count": 41 }));
    let popularity = |id: &String| {
        scores["items"][popular.iter().position(|other| other == id).unwrap()]["score"].as_f64()
    };
    // Equally popular items keep the first member's order.
    let mut by_popularity = ease[..5].to_vec();
    by_popularity.sort_by(|a, b| popularity(b).partial_cmp(&popularity(a)).unwrap());
    assert_eq!((&cascade[..5], &cascade[5]), (&by_popularity[..], &ease[5]));
}

#[test]
fn through_the_trainers_content_brings_in_an_item_that_nobody_has_met() {
    for design in [
        json!({ "combination": "item-knn" }),
        json!({ "augmentation": ["content", "item-knn"], "add": 14 }),
        json!({ "meta": ["content", { "algorithm": "svd", "factors": 4 }] }),
    ] {
        let club = club();
        let films = std::fs::read_to_string(club.path("films.csv")).unwrap();
        club.write("films.csv", films + "new,crime film,crime,c-0,1,60\n");
        let list = |flags: &str| {
            club.ok(&format!("build {SOURCES} {flags}"));
            letters(&club.list(json!({ "history": ["new"], "count": 4 })))
        };
        assert_ne!(list("--algorithm item-knn"), "cccc");
        assert_eq!(list(&format!("--hybrid {design}")), "cccc", "{design}");
    }
}

#[test]
fn made_up_visitors_lift_no_ones_pair_over_the_floor() {
    let workspace = Workspace::new();
    let crowd: String =
        (0..9).map(|user| format!("u{user},{0}1\nu{user},{0}2\n", ["a", "b", "c"][user % 3])).collect();
    workspace.write("items.csv", "id,tags\na1,x\na2,\nb1,x\nb2,\nc1,\nc2,\n");
    let weight = |pair: &str| {
        workspace.write("events.csv", format!("user,item\n{crowd}{pair}"));
        workspace.ok(r#"build --events events.csv --items items.csv --hybrid {"combination":"item-knn"}"#);
        workspace.answer(json!({ "history": ["a1"], "allow": ["b1"] }))["items"][0]["score"].clone()
    };
    assert_eq!(weight("one,a1\none,b1\n"), weight("one,a1\nother,b1\n"));
}

#[test]
fn a_hybrid_keeps_filters_ratings_budgets_and_the_rule_on_histories() {
    let design = r#"{"weighted":["mf",{"mixed":["content","ease"]}]}"#;
    let club = built(&format!("--hybrid {design}"));
    let answer = club.answer(json!({ "history": ["b0"], "filter": { "tags": "crime" }, "count": 99 }));
    assert_eq!(crate::support::ids(&answer).len(), 14);
    assert!(answer["items"][0]["rating"].is_f64());
    let whole = club.model(&format!("{SOURCES} --hybrid {design}")).len();
    assert!(
        club.model(&format!("{SOURCES} --hybrid {design} --budget {}", whole - 300)).len() <= whole - 300
    );
    let fails =
        |flags: &str, code, message| club.fails(&format!("build {SOURCES} --hybrid {flags}"), code, message);
    fails(
        r#"{"mixed":["ease",{"cascade":["svd","user-knn"]}]}"#,
        2,
        "`user-knn` writes every visitor's history",
    );
    fails(r#"{"mixed":["ease"]}"#, 2, "`mixed` must be a list of 2 to 16 algorithms");
    fails(r#"{"blend":["ease","svd"]}"#, 2, "one of weighted, switching");
    fails(r#"{"mixed":["ease",{"algorithm":"svd","when":{}}]}"#, 2, "`when` must be a number or a string");
    fails(&format!("{design} --set factors=2"), 2, "--set does not reach into a hybrid");
    fails(&format!("{design} --layout sharded"), 2, "cannot be sharded");
    fails(&format!("{design} --epsilon 1"), 2, "no form with differential privacy");
    let figure = club.figures(&format!("{SOURCES} --algorithm ease --hybrid {design} --split k-fold"));
    assert!(figure("hybrid", "ndcg@10") > figure("popular", "ndcg@10"));
}

#[test]
fn a_profile_carries_over_to_another_catalogue_through_its_tags() {
    let club = built("--algorithm ease");
    let carried = club.ok("recommend hushrec --history c0,c1,c2,b0 --interests");
    assert_eq!(
        serde_json::from_str::<Value>(&carried).unwrap()["history"][0],
        json!({ "item": "tags=crime", "type": "trait", "value": 1.0 })
    );
    let books = Workspace::new();
    books
        .write("items.csv", "id,tags\natlas,maps\nlife,Biopic\nmurder,Crime\n")
        .ok("build --items items.csv");
    assert_eq!(books.list(serde_json::from_str(&carried).unwrap()), ["murder", "life", "atlas"]);
}

#[test]
fn with_adapt_the_member_that_foresaw_the_visitors_choices_gains_weight() {
    let club = hybrid(json!({ "weighted": [{ "algorithm": "popular", "weight": 4 }, "ease"] }));
    let list =
        |history: &[&str], adapt: bool| club.list(json!({ "history": history, "adapt": adapt, "count": 4 }));
    let history = ["b0", "b1", "b2", "b3", "b4", "b5", "b6", "b7", "b8"];
    let own_genre = |adapt| letters(&list(&history, adapt)).matches('b').count();
    assert!(own_genre(true) > own_genre(false), "{:?}", list(&history, true));
    assert_eq!(list(&history[..1], true), list(&history[..1], false));
}
