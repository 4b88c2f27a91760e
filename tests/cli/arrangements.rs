//! Shelves, plans, covers, a least share and blurred histories.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::films::{built, letters, with};
use crate::support::Workspace;

/// The first reason's terms of each result.
fn labels(answer: &Value) -> Vec<String> {
    let terms = |item: &Value| serde_json::from_value::<Vec<String>>(item["reasons"][0]["terms"].clone());
    answer["items"].as_array().unwrap().iter().map(|item| terms(item).unwrap().join("+")).collect()
}

/// A catalogue whose rows are the more popular, the earlier they stand.
fn shop(items: &str, flags: &str) -> Workspace {
    let ids: Vec<&str> = items.lines().skip(1).map(|line| line.split(',').next().unwrap()).collect();
    let visits = ids.iter().rev().zip(2..).flat_map(|(id, rank)| (0..rank * rank).map(move |own| (id, own)));
    let events: String = visits.map(|(id, own)| format!("{id}-{own},{id}\n")).collect();
    let shop = Workspace::new();
    shop.write("items.csv", items).write("events.csv", format!("user,item\n{events}"));
    shop.ok(&format!("build --items items.csv --events events.csv --algorithm popular {flags}"));
    shop
}

#[test]
fn the_first_shelf_is_of_the_visitors_own_genre_and_no_film_is_on_two() {
    let club = built("--attribute director");
    for (history, genre) in [(["a0", "a1"], "animation"), (["c0", "c1"], "crime")] {
        let answer = club.answer(json!({ "history": history, "shelves": "tags", "count": 4 }));
        let (rows, films) = (labels(&answer), crate::support::ids(&answer));
        assert_eq!((rows.len(), &rows[..4]), (12, &[genre; 4].map(String::from)[..]));
        assert!(rows.iter().zip(&films).all(|(row, film)| row[..1] == film[..1]), "{answer}");
        assert_eq!(BTreeSet::from_iter(films.into_iter().chain(history)).len(), 14);
    }
    let by_director = json!({ "history": ["b0"], "shelves": { "by": "director", "rows": 1 }, "count": 3 });
    assert_eq!(labels(&club.answer(by_director)), ["b-0"; 3]);
    club.refuses(json!({ "shelves": "studio" }), "studio");
    club.refuses(json!({ "shelves": "tags", "cover": { "values": [] } }), "the only one of");
}

#[test]
fn shelves_keep_to_the_other_options_and_need_three_items() {
    let shop = shop("id,tags\na,tea|new\nb,tea|new\nc,tea\nd,tea\ne,tent\nf,tent\ng,tent\n", "");
    assert_eq!(shop.list(json!({ "shelves": "tags" })), ["a", "b", "c", "d", "e", "f", "g"]);
    assert_eq!(shop.list(json!({ "shelves": "tags", "deny": ["a", "g"] })), ["b", "c", "d"]);
}

#[test]
fn the_trending_shelf_is_of_what_rose_lately() {
    let items: String = (0..8).map(|item| format!("i{item},{}\n", ["tea", "tent"][item / 4])).collect();
    let visit = |visit: usize| {
        let first = if visit >= 570 || visit.is_multiple_of(10) { 4 } else { 0 };
        (0..2).map(move |step| {
            format!("u{visit},i{},{}\n", first + (visit / 10 + step) % 4, visit * 3600 + step)
        })
    };
    let shop = Workspace::new();
    shop.write("items.csv", format!("id,tags\n{items}"))
        .write("events.csv", format!("user,item,time\n{}", String::from_iter((0..600).flat_map(visit))))
        .ok("build --items items.csv --events events.csv");
    let query = json!({ "history": ["i0"], "shelves": { "pick": "trending", "rows": 1 }, "count": 3 });
    assert_eq!(labels(&shop.answer(query)), ["tent"; 3]);
}

#[test]
fn a_tag_that_the_nearest_pages_have_is_suggested() {
    let page = |page: usize| {
        let (tag, text) =
            [("tea", "green leaves steep"), ("tent", "canvas pegs poles"), ("jazz", "brass swing")][page % 3];
        format!("p{page},{},{text} of the shop {page}\n", if page == 3 { "" } else { tag })
    };
    let site = Workspace::new();
    for pages in [18, 90] {
        site.write("items.csv", format!("id,tags,text\n{}", String::from_iter((0..pages).map(page))));
        site.ok("build --items items.csv");
        assert_eq!(site.json("inspect hushrec --suggest tags"), [json!({ "id": "p3", "tags": ["tea"] })]);
    }
    site.fails("inspect hushrec --suggest author", 1, "author");
}

#[test]
fn a_plan_fills_its_slots_within_its_sums_or_says_that_none_fits() {
    let meals =
        "id,tags,calories\nA,breakfast,600\nC,main,900\nD,main,700\nB,breakfast,300\nE,main,500\nF,main,\n";
    let shop = shop(meals, "--attribute calories");
    let slots = json!([{ "tags": "breakfast" }, { "tags": "main" }, { "tags": "main" }]);
    let within =
        |low: u32, high: u32| json!({ "plan": { "slots": slots, "sums": { "calories": [low, high] } } });
    assert_eq!(shop.list(within(0, 9000)), ["A", "C", "D"]);
    assert_eq!(shop.list(within(1850, 1950)), ["B", "C", "D"]);
    assert_eq!(shop.list(with(within(0, 1900), json!({ "deny": ["B"] }))), ["A", "D", "E"]);
    assert_eq!(shop.list(json!({ "plan": { "slots": 2, "sums": { "calories": [0, 800] } } })), ["B", "E"]);

    let outcome =
        shop.write("batch.jsonl", within(0, 1499).to_string()).run("recommend hushrec --batch batch.jsonl");
    assert_eq!((outcome.code, outcome.stdout.trim()), (0, r#"{"items":[]}"#));
    assert!(outcome.stderr.contains("no plan fits"), "{}", outcome.stderr);
    shop.refuses(within(9, 1), "the least and the greatest sum");
    shop.refuses(json!({ "plan": { "slots": 13 } }), "from 1 to 12");
    shop.refuses(json!({ "plan": { "slots": 1, "sums": { "salt": [0, 1] } } }), "salt");
}

#[test]
fn a_cover_prefers_what_is_still_lacking() {
    let shop = shop("id,tags\nW,e\nY,a|b\nX,a|b|c\nZ,d\n", "");
    let query = json!({ "cover": { "values": ["a", "b", "c", "d"] } });
    assert_eq!(shop.list(query.clone()), ["X", "Z", "Y"]);
    assert_eq!(labels(&shop.answer(query.clone())), ["a+b+c", "d", "a+b"]);
    assert_eq!(labels(&shop.answer(with(query, json!({ "history": ["Y"] })))), ["c", "d"]);
}

#[test]
fn a_least_share_of_a_third_takes_the_third_and_the_sixth_place() {
    let shop = shop("id,tags\na,\nb,\nc,\nd,\ne,\nf,\nx,local\ny,local\n", "");
    let at_least =
        |share: f64| json!({ "atLeast": { "where": { "tags": "local" }, "share": share }, "count": 6 });
    assert_eq!(shop.list(at_least(0.333)).concat(), "abxcdy");
    assert_eq!(shop.list(at_least(1.0)).concat(), "xyabcd");
    assert_eq!(shop.list(at_least(0.0)).concat(), "abcdef");
}

#[test]
fn a_blurred_history_keeps_the_taste_and_tells_no_more_when_asked_again() {
    let (club, history) = (built(""), ["b0", "b1", "b2", "b3", "b4"]);
    let blurred = |blur: f64, seed: u32| club.list(json!({ "history": history, "blur": blur, "seed": seed }));
    let (similar, random) = (blurred(0.0, 7), (1..6).flat_map(|seed| blurred(1.0, seed)).collect::<Vec<_>>());
    assert!(similar.len() > 2 && letters(&similar).chars().all(|letter| letter == 'b'), "{similar:?}");
    assert!(similar != history && similar == blurred(0.0, 7) && similar != blurred(0.0, 8));
    assert_eq!(crate::films::genres(&random), 3);
    let answer = club.answer(json!({ "history": history, "blur": 0.5, "seed": 7, "reasons": 3 }));
    assert!(
        answer["items"]
            .as_array()
            .unwrap()
            .iter()
            .all(|item| item["score"] == 0.0 && item["reasons"].is_null())
    );
    club.refuses(json!({ "history": history, "blur": 0.5 }), "a secret random number");
}
