//! The visitor floor, for every algorithm.

use hushrec::data::{Card, Dataset, DatasetBuilder, Event};
use hushrec::model::{Model, Part, Relation};

use crate::contract::cases;
use crate::support::{add_sessions, builder, checkerboard, test};

fn crowd() -> DatasetBuilder {
    let mut builder = builder(3);
    add_sessions(&mut builder, &checkerboard());
    builder
}

/// Adds `people` users, who each walk `trail` in twenty sessions.
fn with_trail(mut builder: DatasetBuilder, people: usize, trail: &str) -> Dataset {
    for (person, visit) in (0..people).flat_map(|person| (0..20).map(move |visit| (person, visit))) {
        let (user, session) = (format!("person-{person}"), format!("{person}-{visit}"));
        for item in trail.split(' ') {
            builder.add(&Event { user: Some(&user), session: Some(&session), ..Event::view(item) });
        }
    }
    builder.finish()
}

#[test]
fn an_item_needs_three_people_however_many_visits() {
    for case in cases() {
        let is_published = |people| {
            let model = Model::from_bytes(&case.bytes(&with_trail(crowd(), people, "a0 secret"))).unwrap();
            model.catalogue().find("secret").is_some()
        };
        assert!(!is_published(2) && is_published(3), "{}", case.name);
    }
}

#[test]
fn a_listed_item_shows_nothing_of_its_few_visitors() {
    let listed = || {
        let mut builder = crowd();
        checkerboard()
            .join(" ")
            .split(' ')
            .chain(["rare", "rarer"])
            .for_each(|id| builder.list(Card::bare(id)));
        builder
    };
    for case in cases() {
        let unvisited = case.bytes(&listed().finish());
        assert!(case.bytes(&with_trail(listed(), 2, "rare rarer")) == unvisited, "{}", case.name);
        assert!(case.bytes(&with_trail(listed(), 50, "unlisted")) == unvisited, "{}", case.name);
    }
}

#[test]
fn a_pair_needs_three_people_however_many_visits() {
    for case in cases() {
        for people in [2, 3] {
            let model = Model::from_bytes(&case.bytes(&with_trail(crowd(), people, "a0 b0"))).unwrap();
            let [from, to] = ["a0", "b0"].map(|id| model.catalogue().find(id).unwrap());
            for layer in &model.blend().layers {
                if let Part::Graph(graph) = &layer.part
                    && layer.relation != Relation::Content
                {
                    assert_eq!(graph.weight(from, to) != 0.0, people == 3, "{}", case.name);
                }
            }
        }
    }
}

#[test]
fn visitor_ids_and_times_leave_no_mark() {
    let data = |prefix: &str, start: f64| {
        let mut builder = builder(3);
        for (visitor, items) in checkerboard().iter().enumerate() {
            for (step, item) in items.split(' ').enumerate() {
                let time = Some(start + (visitor * 10 + step) as f64);
                builder.add(&Event { user: Some(&format!("{prefix}{visitor}")), time, ..Event::view(item) });
            }
        }
        builder.finish()
    };
    for case in cases() {
        assert!(case.bytes(&data("someone-", 1.6e9)) == case.bytes(&data("other-", 1.7e9)), "{}", case.name);
    }
}
