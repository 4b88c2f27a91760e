//! What a page asks the engine about the events that it stores, so that it needs no rules of its own.

use js_sys::JSON;
use wasm_bindgen::prelude::*;

use super::Engine;
use crate::core::{Event, InputError, RATE, Reading, Scale, VIEW, Value, Weights};
use crate::wasm::boundary::{Failure, from_js, read_date};

/// Half a star lies below the default scale, and counts as its lowest rating.
const HALF_STAR: f32 = 0.5;

#[wasm_bindgen]
impl Engine {
    /// Refuses an event that must not be stored. The error puts `path` before the name of the field.
    #[wasm_bindgen(js_name = checkEvent)]
    pub fn check_event(&mut self, event: &JsValue, path: &str) -> Result<(), Failure> {
        check(event, self.recommender.weights().scale).map_err(|mut failure| {
            // Each of these messages opens with the field's name in backticks.
            let rest = failure.message.get(1..).unwrap_or_default();
            failure.message = ["`", path, rest].concat();
            failure
        })
    }

    /// How much an event's amount or reading time speaks for its item, by which the strongest of its type is found.
    /// It goes by the built-in weights, since the store outlasts the owner's.
    pub fn strength(&self, kind: &str, value: Option<f32>, seconds: Option<f32>, words: f32) -> f32 {
        let reading = seconds.map(|seconds| Reading { seconds, words });
        let event = Event { kind, value, ..Event::view("") }.with_reading(reading);
        Weights::default().feedback(kind, event.value).implicit
    }
}

fn check(event: &JsValue, scale: Option<Scale>) -> Result<(), Failure> {
    let value = from_js(event)?;
    let event = Event::from_value(&value, read_date)?;
    for (field, text) in [("type", Some(event.kind)), ("user", event.user), ("session", event.session)] {
        if text == Some("") {
            return Err(InputError::expected(field, "a string that is not empty").into());
        }
    }
    if let Some(count) = value.get("count") {
        check_count(count, &event)?;
    }
    if event.kind.eq_ignore_ascii_case(RATE) {
        check_rating(event.value, scale)?;
    }
    Ok(())
}

/// An export has a count on the visitor's old views.
fn check_count(count: &Value, event: &Event) -> Result<(), InputError> {
    let is_own_view = event.kind == VIEW && event.user.is_none() && event.session.is_none();
    if is_own_view && count.count("count").is_ok_and(|count| count > 0) {
        return Ok(());
    }
    Err(InputError::expected("count", "a whole number above 0, on one of the visitor's own views"))
}

/// A query would take a rating beyond the scale for the best or the worst there is.
fn check_rating(rating: Option<f32>, owners_scale: Option<Scale>) -> Result<(), Failure> {
    let scale = owners_scale.unwrap_or_default();
    let lowest = owners_scale.map_or(HALF_STAR, Scale::low);
    if rating.is_some_and(|rating| lowest <= rating && rating <= scale.high()) {
        return Ok(());
    }
    let (low, high) = (text_of(scale.low()), text_of(scale.high()));
    let advice = "; for another scale, set `ratingScale`";
    Err(Failure {
        code: "input",
        message: ["`value` must be a rating from ", &low, " to ", &high, advice].concat(),
    })
}

/// JavaScript formats it, since Rust's code for that would add several kilobytes to the engine.
fn text_of(number: f32) -> String {
    JSON::stringify(&number.into()).map(String::from).unwrap_or_default()
}
