//! What depends on the days of a log: `forecast` and `fade`.

use serde_json::json;

use crate::support::Workspace;

/// Monday, 1 January 2024, at noon.
const START: usize = 1_704_110_400;
const DAY: usize = 86_400;

/// `visits(day)` gives the items of each of that day's visits. Every visit has a visitor of its own.
fn logged(days: usize, visits: impl Fn(usize) -> Vec<&'static str>) -> Workspace {
    let mut log = String::from("user,item,time\n");
    for day in 0..days {
        for (visit, items) in visits(day).into_iter().enumerate() {
            items.split(' ').for_each(|item| log += &format!("{day}-{visit},{item},{}\n", START + day * DAY));
        }
    }
    let shop = Workspace::new();
    shop.write("events.csv", log);
    shop
}

fn first_on(shop: &Workspace, time: &str, utc_offset: i32) -> String {
    shop.list(json!({ "time": time, "utcOffset": utc_offset })).remove(0)
}

#[test]
fn the_forecast_follows_the_weekday_on_the_visitors_clock() {
    let shop = logged(70, |day| [vec!["bread"; 6], vec!["fish"; if day % 7 == 4 { 16 } else { 1 }]].concat());
    shop.ok("build --events events.csv --algorithm forecast");
    assert_eq!(first_on(&shop, "2024-03-14T22:00:00Z", 0), "bread");
    assert_eq!(first_on(&shop, "2024-03-14T22:00:00Z", 180), "fish");
    assert_eq!(first_on(&shop, "2024-03-15T12:00:00Z", 0), "fish");
}

#[test]
fn the_forecast_follows_the_month_once_the_log_is_longer_than_a_year() {
    let candles = |day: usize| vec!["candles"; if (335..366).contains(&(day % 366)) { 20 } else { 1 }];
    let shop = logged(690, |day| [vec!["bread"; 4], candles(day)].concat());
    shop.ok("build --events events.csv --algorithm forecast");
    assert_eq!(first_on(&shop, "2025-11-25T12:00:00Z", 0), "bread");
    assert_eq!(first_on(&shop, "2025-12-02T12:00:00Z", 0), "candles");
}

#[test]
fn the_forecast_shows_nothing_of_the_days_of_fewer_than_three_visitors() {
    let with_two_on = |own: usize| {
        let old = |day: usize| if day < 7 { vec!["rare"] } else { Vec::new() };
        let two = |day: usize| vec!["rare"; if day == own { 1 } else { 0 }];
        logged(70, |day| [vec!["bread"; 6], old(day), two(day)].concat())
            .model("--events events.csv --algorithm forecast")
    };
    assert!(with_two_on(65) == with_two_on(69));
}

#[test]
fn with_fade_a_new_habit_outweighs_an_old_one() {
    let shop = logged(400, |day| match day {
        0..30 => vec!["phone cable"],
        392.. => vec!["phone charger"],
        _ => Vec::new(),
    });
    for algorithm in ["ease", "item-knn", "als"] {
        let after_phone = |flags: &str| {
            shop.ok(&format!("build --events events.csv --algorithm {algorithm} {flags}"));
            shop.list(json!({ "history": ["phone"] })).remove(0)
        };
        assert_eq!([after_phone(""), after_phone("--set fade=30")], ["cable", "charger"], "{algorithm}");
    }
}
