use serde_json::{Value, json};

use crate::films::{built, numbers};
use crate::support::{Workspace, ring};

#[test]
fn a_course_goes_on_step_by_step_and_never_repeats() {
    let workspace = Workspace::new();
    workspace.write("events.csv", ring(120)).ok("build --events events.csv --algorithm sequential-rules");
    let list =
        workspace.list(json!({ "history": ["page3"], "item": "page4", "sequence": true, "count": 99 }));
    assert_eq!(list, [5, 6, 7, 8, 9, 10, 11, 0, 1, 2].map(|page| format!("page{page}")));
}

#[test]
fn a_playlist_takes_small_steps_in_an_attribute_within_the_rules() {
    let club = built("--algorithm ease");
    let playlist = |smoothness| {
        club.list(json!({ "history": ["b0"], "count": 6, "atMost": { "director": 3 }, "sequence": { "by": "tempo", "smoothness": smoothness } }))
    };
    let leaps = |list: Vec<String>| {
        let tempos: Vec<usize> =
            [0].into_iter().chain(numbers(&list)).map(|number| number * 37 % 100).collect();
        tempos.windows(2).map(|pair| pair[0].abs_diff(pair[1])).sum::<usize>()
    };
    assert!(3 * leaps(playlist(0.9)) < leaps(playlist(0.0)));
    assert!(
        playlist(0.0).iter().filter(|id| id.starts_with('b') && id[1..].parse::<u8>().unwrap() < 7).count()
            <= 3
    );
}

#[test]
fn things_are_due_by_their_own_intervals() {
    let club = built("--algorithm popular");
    let day = |day: f64| 1.8e9 + day * 86_400.0;
    let habits: [(&str, &str, &[f64]); 5] = [
        ("a0", "buy", &[0.0, 7.0, 7.001, 14.0, 21.0]),
        ("a1", "buy", &[-20.0, 10.0]),
        ("a2", "buy", &[20.0]),
        ("a3", "buy", &[0.0, 1.0, 2.0]),
        ("a4", "view", &[10.0, 19.0]),
    ];
    let events = habits.iter().flat_map(|&(item, kind, days)| {
        days.iter().map(move |&at| json!({ "item": item, "type": kind, "time": day(at) }))
    });
    let history: Vec<Value> = events.collect();
    let due =
        |at: f64, due: Value| club.list(json!({ "history": history, "time": day(at), "due": due })).join(" ");
    assert_eq!(due(23.0, json!(true)), "");
    assert_eq!(due(28.0, json!(true)), "a0 a4");
    assert_eq!(due(28.0, json!("buy")), "a0");
    assert_eq!(due(40.0, json!("buy")), "a1 a0");
    assert_eq!(
        club.list(json!({ "history": history, "time": day(28.0), "due": true, "deny": ["a0"] })),
        ["a4"]
    );
}
