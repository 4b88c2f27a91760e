use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use super::boundary::{Failure, from_js, read_date, to_js};
use super::engine::{item_of, read_model, weights_of};
use crate::data::Weights;
use crate::model::sharded::{Census, Common, KEPT_ROWS, Row, Shard};
use crate::rank::{Query, ShardedRecommender};

/// An `Engine` for a sharded model. The page fetches and keeps the rows, and hands them over.
#[wasm_bindgen]
pub struct ShardedEngine {
    recommender: ShardedRecommender,
    root: Option<String>,
}

#[wasm_bindgen]
impl ShardedEngine {
    #[wasm_bindgen(constructor)]
    pub fn new(common: &[u8], root: Option<String>, weights: &JsValue) -> Result<ShardedEngine, Failure> {
        let (common, weights) = (served(common, &root)?, Weights::from_value(&from_js(weights)?)?);
        Ok(Self { recommender: ShardedRecommender::new(common, weights), root })
    }

    #[wasm_bindgen(js_name = setCommon)]
    pub fn set_common(&mut self, common: &[u8]) -> Result<(), Failure> {
        self.recommender.set_common(served(common, &self.root)?);
        Ok(())
    }

    #[wasm_bindgen(js_name = shardOf)]
    pub fn shard_of(&self, id: &str) -> u16 {
        self.recommender.common().shard_of(id)
    }

    /// `[item, row]` for what `id` means, or `[]` if the shard has no such row.
    #[wasm_bindgen(js_name = rowIn, unchecked_return_type = "[string, Uint8Array] | []")]
    pub fn row_in(&self, shard: &[u8], id: &str) -> Result<Vec<JsValue>, Failure> {
        let shard = Shard::from_bytes(shard, self.recommender.common())?;
        let Some(row) = shard.row(id) else { return Ok(Vec::new()) };
        Ok(vec![Row::from_bytes(row)?.id().into(), Uint8Array::from(row).into()])
    }

    pub fn census(&self) -> Vec<u8> {
        self.recommender.common().census().to_bytes()
    }

    /// A row that was kept under another census, or nothing if its item is gone or it cannot be read.
    pub fn carried(&self, row: &[u8], census: &[u8]) -> Option<Vec<u8>> {
        Row::carried(row, &Census::from_bytes(census).ok()?, self.recommender.common().census()).ok()?
    }

    #[wasm_bindgen(getter, js_name = keptRows)]
    pub fn kept_rows(&self) -> usize {
        KEPT_ROWS
    }

    /// Skips any that cannot be read: the next visit to its item replaces it.
    #[wasm_bindgen(js_name = setRows)]
    pub fn set_rows(&mut self, rows: Vec<Uint8Array>) {
        self.recommender
            .set_rows(rows.iter().filter_map(|row| Row::from_bytes(&row.to_vec()).ok()).collect());
    }

    #[wasm_bindgen(js_name = setDeviceModel)]
    pub fn set_device_model(&mut self, file: Option<Vec<u8>>, body: Option<Vec<u8>>) -> Result<(), Failure> {
        self.recommender.set_device_model(read_model(file, body)?);
        Ok(())
    }

    pub fn recommend(&mut self, query: &JsValue) -> Result<JsValue, Failure> {
        let value = from_js(query)?;
        Ok(to_js(&self.recommender.recommend(&Query::default().with(&value, read_date)?)))
    }

    pub fn predict(&mut self, query: &JsValue, id: &str) -> Result<Option<f32>, Failure> {
        let value = from_js(query)?;
        Ok(self.recommender.whole().predict(&Query::default().with(&value, read_date)?, id))
    }

    pub fn item(&mut self, id: &str) -> JsValue {
        item_of(self.recommender.knowing(id), id)
    }

    pub fn weights(&mut self) -> JsValue {
        weights_of(self.recommender.whole())
    }
}

fn served(common: &[u8], root: &Option<String>) -> Result<Common, Failure> {
    let mut common = Common::from_bytes(common)?;
    root.iter().for_each(|root| common.serve_at(root));
    Ok(common)
}
