//! Reading times in a visitor's events: training on the device weighs them, and a build's log does not.

use hushrec::build::Device;
use hushrec::core::{Event, Weights};
use hushrec::rank::Query;
use hushrec::rerank::Recommender;
use serde_json::{Value as Json, json};

use crate::support::Workspace;

/// Two visits go on from `start`, one to `read` and the other to `left`, which gets a bounce.
fn events(read: &str, left: &str) -> Vec<Json> {
    let view = |session, item, seconds: u32| {
        let reading = json!({ "seconds": seconds, "words": 460 });
        json!({ "session": session, "item": item, "type": "view", "time": 1_767_225_600_000_u64, "reading": reading })
    };
    vec![view("1", "start", 60), view("1", read, 120), view("2", "start", 60), view("2", left, 0)]
}

#[test]
fn the_device_learns_more_from_a_page_that_was_read() {
    for (read, left) in [("a", "b"), ("b", "a")] {
        let mut device = Device::new(Weights::default(), 0).unwrap();
        device.add_events(&Json::from(events(read, left)).into()).unwrap();
        let (model, _) =
            device.train(&json!({ "algorithm": "sequential-rules" }).into(), &mut |_| {}).unwrap();
        let query = Query { history: vec![Event::view("start")], ..Query::default() };
        let list = Recommender::new(Some(model)).recommend(&query).items;
        assert_eq!([&list[0].id, &list[1].id], [read, left]);
        assert!(list[0].score > 3.0 * list[1].score, "{list:?}");
    }
}

#[test]
fn a_log_builds_the_same_model_with_and_without_reading_times() {
    let workspace = Workspace::new();
    let mut events = events("a", "b");
    workspace.write("timed.json", Json::from(events.clone()).to_string());
    for event in &mut events {
        event.as_object_mut().unwrap().remove("reading");
    }
    workspace.write("plain.json", Json::from(events).to_string());
    let model =
        |file| workspace.model(&format!("--events {file} --algorithm sequential-rules --min-visitors 1"));
    assert!(model("timed.json") == model("plain.json"));
}
