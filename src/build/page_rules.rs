//! The key `lists`: what the owner pins and hides on single pages.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::Warning;
use super::config::{FromOption, lenient};
use crate::core::spelling::nearest;
use crate::core::{Attribute, HIDDEN, PINNED};
use crate::model::Model;

/// A row of a sharded model must have room for its page's pins.
const MAX_PINS: usize = 20;
/// The search for a misspelt id reads every item.
const MAX_WARNINGS: usize = 20;

/// The rules of some pages, by the id or URL of each.
#[derive(Debug, Clone, Default, Serialize)]
pub struct PageRules(BTreeMap<String, Rules>);

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Rules {
    #[serde(deserialize_with = "lenient", skip_serializing_if = "Vec::is_empty")]
    pin: Vec<String>,
    #[serde(deserialize_with = "lenient", skip_serializing_if = "Vec::is_empty")]
    hide: Vec<String>,
}

/// Of several tables, later ones add to earlier ones.
impl FromOption for PageRules {
    fn from_option(value: &Json) -> Result<Self, String> {
        let mut all = Self::default();
        for table in Vec::<Json>::from_option(value)? {
            let advice = |_| r#"give each page its `pin` and `hide`, as in {"/a/": {"pin": ["/b/"]}}"#;
            for (page, rules) in BTreeMap::<String, Rules>::deserialize(table).map_err(advice)? {
                let known = all.0.entry(page).or_default();
                known.pin.extend(rules.pin);
                known.hide.extend(rules.hide);
                if known.pin.len() > MAX_PINS {
                    return Err(format!("pin at most {MAX_PINS} items on a page"));
                }
            }
        }
        Ok(all)
    }
}

impl PageRules {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Every id or URL that they name.
    pub fn ids(&self) -> impl Iterator<Item = &String> {
        self.0.iter().flat_map(|(page, rules)| [page].into_iter().chain(&rules.pin).chain(&rules.hide))
    }

    /// Writes them into the pages' cards. An item that has gone only gets a warning, so that no deploy fails for it.
    pub(super) fn apply(&self, model: &mut Model) -> Vec<Warning> {
        let catalogue = &mut model.catalogue;
        for (page, Rules { pin, hide }) in &self.0 {
            let Some(page) = catalogue.find(page) else { continue };
            for (name, id) in pin.iter().map(|id| (PINNED, id)).chain(hide.iter().map(|id| (HIDDEN, id))) {
                let Some(item) = catalogue.find(id) else { continue };
                let rule = Attribute::text(name, &catalogue.card(item).id);
                let attributes = &mut catalogue.cards[page as usize].attributes;
                attributes.extend((!attributes.contains(&rule)).then_some(rule));
            }
        }
        let warning = |id: &String| {
            let nearest = nearest(id, catalogue.cards().iter().map(|card| card.id.as_str()));
            Warning::UnknownInLists { id: id.clone(), nearest: nearest.unwrap_or_default().into() }
        };
        self.ids().filter(|id| catalogue.find(id).is_none()).take(MAX_WARNINGS).map(warning).collect()
    }
}
