//! `--inject`: writes the script and each page's list into the site's pages.

mod element;
mod headings;
mod links;
mod markup;
mod page;
mod rows;
mod site;
mod survey;

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

pub(super) use element::{Element, check_attributes};
pub(super) use headings::FILE as HEADINGS_FILE;
use serde::Serialize;
pub(super) use site::write_site;

use self::headings::Headings;
use super::config::Inject;
use super::{BuiltFolder, Config, ConfigError, Error, Host};
use crate::core::{Value, url};
use crate::rank::Recommendation;
use crate::rerank::Recommender;

/// Writes the lists of one model into pages.
pub struct Injector<'a> {
    config: &'a Config,
    recommender: Mutex<Recommender>,
    /// The fields that every query gets.
    defaults: Value,
    headings: Headings,
    /// The path of the built folder from the site's root, such as `hushrec/`.
    folder: String,
    /// The path that the site is served under, such as `/blog`, or empty.
    base: String,
}

/// What a configuration asks of `--inject`, for a plugin that renders the element itself.
#[derive(Debug, Serialize)]
pub struct Injection {
    /// Whether to, or the selector.
    inject: serde_json::Value,
    /// All attributes of the element.
    element: BTreeMap<String, String>,
}

impl Injection {
    pub fn of(config: &Config) -> Self {
        let inject = match &config.inject {
            Some(Inject::Into(selector)) => selector.clone().into(),
            inject => (*inject == Some(Inject::AfterContent)).into(),
        };
        Self { inject, element: Element::injected(&config.element).0.into_iter().collect() }
    }
}

impl<'a> Injector<'a> {
    /// Opens the folder that a build with this `config` has written, for a server that renders pages on request.
    pub fn open(host: &dyn Host, config: &'a Config) -> Result<Self, Error> {
        config.check()?;
        let built = BuiltFolder::open(host, &config.out_folder())?;
        let defaults = built.manifest.defaults.query_fields(host.now(), true);
        Self::new(host, config, Recommender::new(Some(built.model()?)), defaults)
    }

    pub(super) fn new(
        host: &dyn Host,
        config: &'a Config,
        recommender: Recommender,
        defaults: Value,
    ) -> Result<Self, Error> {
        let folder = config.out_in_site().unwrap_or_default().iter().map(|name| format!("{name}/")).collect();
        let base = url::encoded(
            recommender.published().and_then(|model| model.catalogue().base.as_deref()).unwrap_or(""),
        );
        let injector = Self {
            config,
            base,
            recommender: recommender.into(),
            defaults,
            headings: Headings::read(host)?,
            folder,
        };
        // A fault in the owner's attributes is the same on every page.
        let attributes = config.element.iter().map(|(name, value)| format!("{name}={value}"));
        let invalid =
            |advice| ConfigError::invalid("element", attributes.collect::<Vec<_>>().join(", "), advice);
        injector.list(&Element::injected(&config.element), "/", &[]).map_err(invalid)?;
        Ok(injector)
    }

    /// The page at the path `file` in the site, as a build writes it.
    pub fn page(&self, file: &str, html: &[u8]) -> Result<Vec<u8>, Error> {
        Ok(page::rewrite(self, file, html)?.0)
    }

    fn recommender(&self) -> MutexGuard<'_, Recommender> {
        self.recommender.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether the page in a file is an item, and not only another address of one.
    fn is_item(&self, file: &str) -> bool {
        let id = id_of(file);
        self.recommender().item(&id).is_some_and(|(card, _)| card.id == id)
    }

    fn list(&self, element: &Element, id: &str, taken: &[String]) -> Result<Vec<Recommendation>, String> {
        element.list(&mut self.recommender(), &self.defaults, id, taken, 0)
    }
}

fn id_of(file: &str) -> String {
    url::encoded(&url::page_path(&url::encoded(&format!("/{file}"))).unwrap_or_default())
}
