//! What the studio's workers call. Results cross as JSON, and so does an error, as a [`Question`].

use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::cli::Script;
use crate::cli::CliError;
use crate::cli::studio::{self, Map, Question};
use crate::model::Model;

impl From<CliError> for JsValue {
    fn from(error: CliError) -> Self {
        json(&Question::from(error)).unwrap_or_default().into()
    }
}

fn json(value: &impl Serialize) -> Result<String, CliError> {
    serde_json::to_string(value).map_err(|error| CliError::Output(error.into()))
}

fn model(bytes: &[u8]) -> Result<Model, CliError> {
    Model::from_bytes(bytes).map_err(|source| CliError::Model { path: "the model".into(), source })
}

#[wasm_bindgen]
pub fn choices() -> String {
    studio::choices().to_string()
}

#[wasm_bindgen(js_name = mapOf)]
pub fn map_of(bytes: &[u8]) -> Result<String, CliError> {
    json(&Map::of(model(bytes)?))
}

#[wasm_bindgen]
pub struct Workbench(studio::Workbench);

#[wasm_bindgen(getter_with_clone)]
pub struct Fitted {
    #[wasm_bindgen(readonly)]
    pub bytes: Vec<u8>,
    #[wasm_bindgen(readonly)]
    pub notes: Vec<String>,
}

#[wasm_bindgen]
impl Workbench {
    pub fn create() -> Self {
        super::log_panics();
        Self(studio::Workbench::new(&Script))
    }

    pub fn preview(&self, path: &str, encoding: &str) -> Result<String, CliError> {
        json(&self.0.preview(path, encoding)?)
    }

    pub fn read(&mut self, arguments: Vec<String>) -> Result<String, CliError> {
        json(&self.0.read(arguments)?)
    }

    pub fn fit(&self, arguments: Vec<String>) -> Result<Fitted, CliError> {
        self.0.fit(arguments).map(|fitted| Fitted { bytes: fitted.bytes, notes: fitted.notes })
    }

    pub fn evaluate(&mut self, arguments: Vec<String>) -> Result<String, CliError> {
        json(&self.0.evaluate(arguments)?)
    }

    pub fn publish(&self, arguments: Vec<String>, model: &[u8]) -> Result<String, CliError> {
        self.0.publish(arguments, model)
    }
}

#[wasm_bindgen]
pub struct Player(studio::Player);

#[wasm_bindgen]
impl Player {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: &[u8]) -> Result<Player, CliError> {
        Ok(Self(studio::Player::new(model(bytes)?)))
    }

    pub fn facts(&self) -> String {
        self.0.facts().to_string()
    }

    pub fn search(&self, words: &str, count: usize) -> Result<String, CliError> {
        json(&self.0.search(words, count))
    }

    pub fn recommend(&mut self, query: &str) -> Result<String, CliError> {
        let query: serde_json::Value = serde_json::from_str(query).unwrap_or_default();
        let ranking = self.0.recommend(&query.into());
        json(&ranking.map_err(|source| CliError::Query { file: "the query".into(), line: 1, source })?)
    }
}
