//! Reading time, from an event's `reading` to the score of what follows its item.

use hushrec::core::{Event, Reading, Value, Weights};
use hushrec::rank::Query;
use hushrec::rerank::Recommender;

use crate::support::{act, assert_near, model, rate, score, sessions, test, with};

fn read(seconds: f32, words: f32) -> Event<'static> {
    Event::view("a").with_reading(Some(Reading { seconds, words }))
}

/// `a` leads to `x` with a weight of 1, so the score of `x` is the interest in `a`.
fn interest(weights: Weights, events: &[Event], item: Option<&str>) -> f32 {
    let model = model("item-knn", &[], &sessions(1, &["a x", "b y"]));
    score(&mut Recommender::with_weights(Some(model), weights), &Query { item, ..with(events) }, "x")
}

fn map(fields: &[(&str, Value)]) -> Value {
    Value::Map(fields.iter().map(|(name, value)| (name.to_string(), value.clone())).collect())
}

#[test]
fn a_view_weighs_by_the_share_of_the_expected_time() {
    for (seconds, words, weight) in [
        (60.0, 460.0, 0.875),
        (0.0, 460.0, 0.25),
        (96.0, 460.0, 1.25),
        (120.0, 460.0, 1.5),
        (f32::MAX, 460.0, 1.5),
        // No page is expected to take less than 10 seconds, or more than 600.
        (5.0, 0.0, 0.875),
        (300.0, f32::MAX, 0.875),
    ] {
        assert_near(interest(Weights::default(), &[read(seconds, words)], None), weight);
    }
}

#[test]
fn the_strongest_view_counts() {
    let (bounce, whole) = (read(0.0, 460.0), read(120.0, 460.0));
    for (events, weight) in [
        ([whole, bounce], 1.5),
        ([bounce, whole], 1.5),
        ([bounce, bounce], 0.25),
        ([Event::view("a"), bounce], 1.0),
    ] {
        assert_near(interest(Weights::default(), &events, None), weight);
    }
}

#[test]
fn the_page_in_view_is_no_bounce() {
    let in_view = |events: &[Event]| interest(Weights::default(), events, Some("a"));
    assert_near(in_view(&[read(0.0, 460.0)]), in_view(&[Event::view("a")]));
}

#[test]
fn reading_time_scales_the_owners_weight_of_a_view_and_nothing_else() {
    let mut weights = Weights::default();
    weights.set("view", 2.0).unwrap();
    assert_near(interest(weights, &[read(60.0, 460.0)], None), 1.75);
    for event in [act("buy", "a"), rate("a", 4.0), Event { value: Some(3.0), ..Event::view("a") }] {
        assert_eq!(event.with_reading(Some(Reading::default())), event);
    }
}

#[test]
fn an_event_takes_a_reading_and_refuses_a_wrong_one() {
    let event = |reading| map(&[("reading", reading), ("item", Value::Text("a".into()))]);
    let (seconds, words) = (("seconds", Value::Number(60.0)), ("words", Value::Number(460.0)));
    let valid = event(map(&[seconds.clone(), words.clone()]));
    assert_eq!(Event::from_value(&valid, |_| None), Ok(read(60.0, 460.0)));
    for wrong in [
        Value::Number(60.0),
        map(&[words]),
        map(&[("seconds", Value::Number(-1.0))]),
        map(&[("seconds", Value::Number(f64::NAN))]),
        map(&[("seconds", Value::Text("60".into()))]),
        map(&[seconds.clone(), ("words", Value::Number(-1.0))]),
        map(&[seconds, ("wrods", Value::Number(1.0))]),
    ] {
        let error = Event::from_value(&event(wrong), |_| None).unwrap_err();
        assert!(error.to_string().starts_with("`reading` must be"), "{error}");
    }
}
