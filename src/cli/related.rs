//! The file of `--related`: each item's list for a visitor with no history.

use std::collections::BTreeMap;
use std::io::BufReader;

use serde::{Deserialize, Serialize};

use super::{CliError, Host, output};
use crate::model::Model;
use crate::rank::{Query, Recommender};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Related {
    id: String,
    title: String,
    url: Option<String>,
}

type Lists = BTreeMap<String, Vec<Related>>;

pub fn write(host: &dyn Host, path: &str, model: Model) -> Result<(), CliError> {
    let ids: Vec<String> = model.catalogue().cards().iter().map(|card| card.id.clone()).collect();
    let mut recommender = Recommender::new(Some(model));
    let mut list = |id: &str| -> Vec<Related> {
        let items = recommender.recommend(&Query { item: Some(id), reasons: 0, ..Query::default() }).items;
        items.into_iter().map(|item| Related { id: item.id, title: item.title, url: item.url }).collect()
    };
    let lists: Lists = ids.iter().map(|id| (id.clone(), list(id))).collect();
    let json = serde_json::to_vec(&lists).map_err(|error| CliError::Output(error.into()))?;
    output::replace(host, path, &json, |file| {
        serde_json::from_reader::<_, Lists>(BufReader::new(file)).is_ok()
    })
}
