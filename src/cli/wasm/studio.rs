//! What the studio's workers call.

use clap::{ArgAction, Args, Command};
use serde_json::{Value as Json, json};
use wasm_bindgen::prelude::*;

use super::{PAGES, from_json, host, record_panics, to_json};
use crate::build::{Config, Error, Options};
use crate::cli::args::BuildArgs;
use crate::model::Model;
use crate::studio::{self, Map, Trained, settings};

fn options(json: &str) -> Result<Options, Error> {
    Ok(Options::from_json(from_json(json)?)?)
}

fn model(bytes: &[u8]) -> Result<Model, Error> {
    record_panics();
    Model::from_bytes(bytes).map_err(Error::in_model("the model"))
}

/// The flags of `build` with their help, from which the studio makes its form.
fn flags() -> Json {
    let command = BuildArgs::augment_args(Command::new("build"));
    let described = command.get_arguments().filter_map(|flag| {
        let value =
            flag.get_value_names().and_then(<[_]>::first).filter(|_| flag.get_action().takes_values());
        Some(json!({
            "key": flag.get_long().filter(|key| Config::keys().contains(key))?,
            "help": flag.get_help()?.to_string(),
            "heading": flag.get_help_heading(),
            "value": value.map(ToString::to_string),
            "isRepeated": matches!(flag.get_action(), ArgAction::Append),
        }))
    });
    described.collect()
}

#[wasm_bindgen]
pub fn choices() -> String {
    let mut choices = studio::choices();
    choices["flags"] = flags();
    choices.to_string()
}

#[wasm_bindgen(js_name = settingsText)]
pub fn settings_text(bytes: &[u8]) -> Result<String, Error> {
    settings::text_of(bytes)
}

#[wasm_bindgen(js_name = settingsOf)]
pub fn settings_of(text: &str) -> Result<String, Error> {
    Ok(to_json(&settings::settings_of(text)?))
}

#[wasm_bindgen(js_name = withSettings)]
pub fn with_settings(text: &str, wanted: &str) -> Result<String, Error> {
    settings::with_settings(text, &from_json(wanted)?)
}

#[wasm_bindgen(js_name = mapOf)]
pub fn map_of(bytes: &[u8]) -> Result<String, Error> {
    Ok(to_json(&Map::of(model(bytes)?)))
}

#[wasm_bindgen]
pub struct Workbench(studio::Workbench<'static>);

#[wasm_bindgen(getter_with_clone)]
pub struct TrainedModel {
    #[wasm_bindgen(readonly)]
    pub bytes: Vec<u8>,
    #[wasm_bindgen(readonly)]
    pub notes: Vec<String>,
    #[wasm_bindgen(readonly, js_name = noisyCounts)]
    pub noisy_counts: Option<Vec<u8>>,
    /// As JSON, if one was asked for.
    #[wasm_bindgen(readonly)]
    pub review: String,
}

impl TrainedModel {
    fn new(Trained { bytes, notes, noisy_counts }: Trained, review: String) -> Self {
        Self { bytes, notes, noisy_counts, review }
    }
}

#[wasm_bindgen]
impl Workbench {
    pub fn create() -> Self {
        record_panics();
        Self(studio::Workbench::new(host::job().with_page_cache(&PAGES)))
    }

    pub fn preview(&self, path: &str, encoding: &str) -> Result<String, Error> {
        Ok(to_json(&self.0.preview(path, encoding)?))
    }

    pub fn overview(&mut self, json: &str) -> Result<String, Error> {
        Ok(to_json(&self.0.overview(&options(json)?)?))
    }

    pub fn results(&self, json: &str) -> Result<String, Error> {
        Ok(to_json(&self.0.results(&options(json)?)?))
    }

    pub fn train(&mut self, json: &str) -> Result<TrainedModel, Error> {
        Ok(TrainedModel::new(self.0.train(&options(json)?)?, String::new()))
    }

    pub fn review(&mut self, json: &str) -> Result<TrainedModel, Error> {
        let (review, trained) = self.0.review(&options(json)?)?;
        Ok(TrainedModel::new(trained, to_json(&review)))
    }

    pub fn evaluate(&mut self, json: &str, protocol: &str) -> Result<String, Error> {
        Ok(to_json(&self.0.evaluate(&options(json)?, &from_json(protocol)?)?))
    }

    pub fn publish(&mut self, json: &str) -> Result<String, Error> {
        Ok(to_json(&self.0.publish(&options(json)?)?))
    }
}

#[wasm_bindgen]
pub struct Player(studio::Player);

#[wasm_bindgen]
impl Player {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: &[u8]) -> Result<Player, Error> {
        Ok(Self(studio::Player::new(model(bytes)?)))
    }

    pub fn description(&self) -> String {
        self.0.description().to_string()
    }

    pub fn search(&self, words: &str, count: usize) -> String {
        to_json(&self.0.search(words, count))
    }

    pub fn recommend(&mut self, query: &str) -> Result<String, Error> {
        let ranking = self.0.recommend(&from_json::<Json>(query)?.into());
        Ok(to_json(&ranking.map_err(|source| Error::Query { file: "the query".into(), line: 1, source })?))
    }
}
