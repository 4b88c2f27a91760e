use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::boundary::{Failure, from_js, read_date, to_js};
use crate::data::Weights;
use crate::model::Model;
use crate::rank::{Query, Recommender};

/// What every page loads: it reads models and ranks.
#[wasm_bindgen]
pub struct Engine(Recommender);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct OwnerWeights {
    weights: Vec<(String, f32)>,
    rating_scale: Option<(f32, f32)>,
}

#[wasm_bindgen]
impl Engine {
    /// `root` is where a crawled site is served, if the page can tell.
    #[wasm_bindgen(constructor)]
    pub fn new(
        published: Option<Vec<u8>>,
        root: Option<String>,
        weights: &JsValue,
    ) -> Result<Engine, Failure> {
        let mut model = read_model(published)?;
        if let Some((model, root)) = model.as_mut().zip(root) {
            model.serve_at(&root);
        }
        Ok(Self(Recommender::with_weights(model, Weights::from_value(&from_js(weights)?)?)))
    }

    #[wasm_bindgen(js_name = setDeviceModel)]
    pub fn set_device_model(&mut self, model: Option<Vec<u8>>) -> Result<(), Failure> {
        self.0.set_device_model(read_model(model)?);
        Ok(())
    }

    pub fn recommend(&mut self, query: &JsValue) -> Result<JsValue, Failure> {
        let value = from_js(query)?;
        Ok(to_js(&self.0.recommend(&Query::default().with(&value, read_date)?)))
    }

    pub fn predict(&mut self, query: &JsValue, id: &str) -> Result<Option<f32>, Failure> {
        let value = from_js(query)?;
        Ok(self.0.predict(&Query::default().with(&value, read_date)?, id))
    }

    /// `[id, title, url, [[attribute, text]]]`, or nothing for an id that no model knows.
    pub fn item(&self, id: &str) -> JsValue {
        item_of(&self.0, id)
    }

    /// The weights to train with: `{ weights: [[type, weight]], ratingScale }`.
    pub fn weights(&self) -> JsValue {
        weights_of(&self.0)
    }
}

pub(super) fn item_of(recommender: &Recommender, id: &str) -> JsValue {
    to_js(&recommender.item(id).map(|(card, url)| {
        let attributes: Vec<_> = card.attributes.iter().map(|value| (&value.name, &value.text)).collect();
        (&card.id, card.label(), url, attributes)
    }))
}

pub(super) fn weights_of(recommender: &Recommender) -> JsValue {
    let Weights { custom, scale } = recommender.weights();
    to_js(&OwnerWeights { weights: custom, rating_scale: scale.map(|scale| (scale.low(), scale.high())) })
}

pub(super) fn read_model(bytes: Option<Vec<u8>>) -> Result<Option<Model>, Failure> {
    Ok(bytes.map(|bytes| Model::from_bytes(&bytes)).transpose()?)
}
