use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::boundary::{Failure, from_js, read_date, to_js};
use crate::data::{DatasetBuilder, Event, Item, Weights};
use crate::train::{Recipe, TrainError};
use crate::value::{InputError, Value};

/// Fits a model to the events that a device stores.
#[wasm_bindgen]
pub struct Trainer {
    recipe: Recipe,
    events: DatasetBuilder,
}

#[derive(Serialize)]
struct Trained {
    algorithm: &'static str,
    events: usize,
    visits: usize,
    items: usize,
}

impl From<TrainError> for Failure {
    fn from(error: TrainError) -> Self {
        Self { code: "input", message: error.to_string() }
    }
}

#[wasm_bindgen]
impl Trainer {
    /// `options` are `algorithm`, `seed` and the algorithm's settings.
    #[wasm_bindgen(constructor)]
    pub fn new(options: &JsValue, weights: &JsValue) -> Result<Trainer, Failure> {
        super::log_panics();
        let options = from_js(options)?;
        let (mut algorithm, mut seed, mut settings) = ("auto", 0, Vec::new());
        for (key, value) in options.fields("options")? {
            match (key.as_str(), value) {
                ("algorithm", _) => algorithm = value.text(key)?,
                ("seed", _) => seed = value.count(key)? as u64,
                (key, Value::Text(text)) => settings.push((key, text.clone())),
                (key, Value::Number(number)) => settings.push((key, number.to_string())),
                _ => return Err(InputError::expected(key, "a number or a string").into()),
            }
        }
        let settings: Vec<(&str, &str)> =
            settings.iter().map(|(key, value)| (*key, value.as_str())).collect();
        let mut events = DatasetBuilder::default();
        // The model stays on the device, so there is nobody to hide from.
        events.min_visitors = 1;
        events.weights = Weights::from_value(&from_js(weights)?)?;
        Ok(Self { recipe: Recipe::new(algorithm, &settings)?.with_seed(seed), events })
    }

    pub fn list(&mut self, items: &JsValue) -> Result<(), Failure> {
        for item in from_js(items)?.list("items")? {
            self.events.list(Item::from_value(item)?);
        }
        Ok(())
    }

    pub fn add(&mut self, events: &JsValue) -> Result<(), Failure> {
        for event in from_js(events)?.list("events")? {
            self.events.add(&Event::from_value(event, read_date)?);
        }
        Ok(())
    }

    /// Returns `[bytes, { algorithm, events, visits, items }]`.
    pub fn fit(self, on_progress: &js_sys::Function) -> Result<js_sys::Array, Failure> {
        let data = self.events.finish();
        let model = self.recipe.fit(&data, &mut |done| {
            // A failed report does not harm the training.
            let _ = on_progress.call1(&JsValue::NULL, &done.into());
        })?;
        let trained = Trained {
            algorithm: self.recipe.algorithm().name,
            events: data.summary.events,
            visits: data.summary.visits,
            items: data.catalogue.len(),
        };
        Ok(js_sys::Array::of2(&js_sys::Uint8Array::from(model.to_bytes().as_slice()), &to_js(&trained)))
    }
}
