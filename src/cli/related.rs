//! The file of `--related`: each item's list for a visitor with no history.

use std::collections::BTreeMap;
use std::io::BufReader;

use serde::{Deserialize, Serialize};

use super::published::Published;
use super::{CliError, Host, output};
use crate::rank::Query;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Related {
    id: String,
    title: String,
    url: Option<String>,
}

type Lists = BTreeMap<String, Vec<Related>>;

pub fn write(host: &dyn Host, path: &str, published: Published, defaults: &Query) -> Result<(), CliError> {
    let (ids, mut answerer, mut lists) = (published.ids()?, published.answerer(), Lists::new());
    for id in ids {
        let items = answerer.recommend(&Query { item: Some(&id), reasons: 0, ..defaults.clone() })?.items;
        lists.insert(
            id,
            items.into_iter().map(|item| Related { id: item.id, title: item.title, url: item.url }).collect(),
        );
    }
    let json = serde_json::to_vec(&lists).map_err(|error| CliError::Output(error.into()))?;
    output::replace(host, path, &json, |file| {
        serde_json::from_reader::<_, Lists>(BufReader::new(file)).is_ok()
    })
}
