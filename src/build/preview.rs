//! The lists that a build will show, without a folder being written.

use super::inject::Element;
use super::publishing::Prepared;
use super::{Config, ConfigError, Error, Warning};
use crate::core::Value;
use crate::rank::Recommendation;

const REASONS: usize = 2;

/// A model with the owner's rules and options, and the element that the pages have.
pub struct Preview {
    prepared: Prepared,
    element: Element,
    defaults: serde_json::Value,
    fields: Value,
}

impl Preview {
    pub(super) fn new(config: &Config, prepared: Prepared, now: f64) -> Self {
        let element =
            if config.inject.is_some() { Element::injected(&config.element) } else { Element(Vec::new()) };
        let defaults = prepared.defaults.query_json(now, true);
        Self { prepared, element, fields: defaults.clone().into(), defaults }
    }

    /// What a first visitor sees on the page of an item.
    pub fn list(&mut self, id: &str) -> Result<Vec<Recommendation>, Error> {
        let list = self.element.list(&mut self.prepared.model.recommender, &self.fields, id, &[], REASONS);
        Ok(list.map_err(|advice| ConfigError::invalid("element", "", advice))?)
    }

    /// The places in a list.
    pub fn count(&self) -> usize {
        self.element.count().unwrap_or(0)
    }

    /// The model's file.
    pub fn bytes(&self) -> &[u8] {
        &self.prepared.model.bytes
    }

    /// The fields that every query gets.
    pub fn defaults(&self) -> &serde_json::Value {
        &self.defaults
    }

    /// The ids of the denied items.
    pub fn withheld(&self) -> &[String] {
        &self.prepared.defaults.withheld
    }

    pub fn warnings(&self) -> &[Warning] {
        &self.prepared.warnings
    }
}
