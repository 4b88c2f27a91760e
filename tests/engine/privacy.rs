//! The visitor floor, for every algorithm.

use hushrec::core::{Card, Event};
use hushrec::dataset::{Dataset, DatasetBuilder};
use hushrec::model::{Model, Part, Relation};

use crate::contract::cases;
use crate::support::{add_sessions, builder, checkerboard, model, test};

fn crowd() -> DatasetBuilder {
    let mut builder = builder(3);
    add_sessions(&mut builder, &checkerboard());
    builder
}

/// Adds `people` users, who each repeat `history` in twenty sessions.
fn with_history(mut builder: DatasetBuilder, people: usize, history: &str) -> Dataset {
    for (person, visit) in (0..people).flat_map(|person| (0..20).map(move |visit| (person, visit))) {
        let (user, session) = (format!("person-{person}"), format!("{person}-{visit}"));
        for item in history.split(' ') {
            builder.add(&Event { user: Some(&user), session: Some(&session), ..Event::view(item) });
        }
    }
    builder.finish()
}

#[test]
fn an_item_needs_three_people_however_many_visits() {
    for case in cases() {
        let is_published = |people| {
            let model = Model::from_bytes(&case.bytes(&with_history(crowd(), people, "a0 secret"))).unwrap();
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
        assert!(case.bytes(&with_history(listed(), 2, "rare rarer")) == unvisited, "{}", case.name);
        assert!(case.bytes(&with_history(listed(), 50, "unlisted")) == unvisited, "{}", case.name);
    }
}

#[test]
fn a_pair_needs_three_people_however_many_visits() {
    for case in cases() {
        for people in [2, 3] {
            let model = Model::from_bytes(&case.bytes(&with_history(crowd(), people, "a0 b0"))).unwrap();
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
        // A forecast knows the weekdays.
        let later = if case.name == "forecast" { 1.6e9 + 165.0 * 7.0 * 86_400.0 } else { 1.7e9 };
        assert!(case.bytes(&data("someone-", 1.6e9)) == case.bytes(&data("other-", later)), "{}", case.name);
    }
}

/// The crowd, and a person for each history, who repeats it in twenty visits.
fn with_people(histories: &[&str]) -> Dataset {
    let mut builder = crowd();
    for (person, history) in histories.iter().enumerate() {
        for (visit, item) in (0..20).flat_map(|visit| history.split(' ').map(move |item| (visit, item))) {
            let (user, session) = (format!("person-{person}"), format!("{person}-{visit}"));
            builder.add(&Event { user: Some(&user), session: Some(&session), ..Event::view(item) });
        }
    }
    // The newest visits are the crowd's, so that no trend tells the two logs apart.
    add_sessions(&mut builder, &[checkerboard(), checkerboard(), checkerboard()].concat());
    builder.finish()
}

#[test]
fn no_part_shows_which_items_one_person_put_together() {
    // Each item has the same visitors in both. Only who had which with which differs.
    let (planted, swapped) = (with_people(&["a0 b0", "a3 c0"]), with_people(&["a0 c0", "a3 b0"]));
    for case in cases().iter().filter(|case| !case.holds_histories()) {
        let [planted, swapped] =
            [&planted, &swapped].map(|data| Model::from_bytes(&case.bytes(data)).unwrap());
        let items = 0..planted.catalogue().len() as u32;
        for (ours, theirs) in planted.blend().layers.iter().zip(&swapped.blend().layers) {
            for (from, to) in items.clone().flat_map(|from| items.clone().map(move |to| (from, to))) {
                let difference = ours.part.affinity(from, to) - theirs.part.affinity(from, to);
                assert!(difference.abs() < 1e-6, "{}: {from} to {to} differs by {difference}", case.name);
            }
        }
    }
}

#[test]
fn one_more_visitor_seldom_changes_the_counts_that_are_published() {
    let data = |visitors: usize| {
        let mut builder = builder(3);
        add_sessions(&mut builder, &vec!["a c"; 300]);
        add_sessions(&mut builder, &vec!["a b"; visitors]);
        builder.finish()
    };
    for algorithm in ["auto", "popular", "sequential-rules", "association-rules", "item-knn", "ease"] {
        let published = |visitors| {
            let model = model(algorithm, &[], &data(visitors));
            let edges = model.blend().layers.iter().map(|layer| layer.part.affinity(0, 1));
            edges.chain([model.popularity(1)]).collect::<Vec<_>>()
        };
        let deploys: Vec<Vec<f32>> = (100..116).map(published).collect();
        let changes = deploys.windows(2).filter(|pair| pair[0] != pair[1]).count();
        assert!(changes <= 5, "{algorithm} shows {changes} of 15 steps");
    }
}
