//! From a trained model to the built folder: the denied items, the pins, the options for every list and the layout.

use std::collections::{BTreeSet, HashMap};

use serde::Serialize;

use super::config::Engine;
use super::defaults::DefaultQuery;
use super::inject::{self, Injector};
use super::layout::{self, ChosenLayout};
use super::lock::Lock;
use super::manifest::Defaults;
use super::{Config, Error, Host, ItemsSummary, Job, LayoutSummary, Step, Warning, deny, output, related};
use crate::core::{Catalogue, url};
use crate::dataset::Dataset;
use crate::import::read_date;
use crate::model::{Model, ModelError};
use crate::rank::Query;
use crate::rerank::Recommender;

/// How a message names the model that is about to be published.
pub const NEW_MODEL: &str = "the new model";

/// What the last step of a build wrote.
#[derive(Debug, Clone, Serialize)]
pub struct Published {
    pub out: String,
    pub layout: LayoutSummary,
    /// The items that are kept out of every list.
    pub denied: Vec<String>,
    /// The number of pages that `--inject` has given a list.
    pub injected: usize,
    pub warnings: Vec<Warning>,
}

/// The bytes to publish, and the model that they hold. They are parsed once, for all that publishing asks of them.
pub struct NewModel {
    pub bytes: Vec<u8>,
    pub recommender: Recommender,
    /// Why a page could not read the model as one file. It may still be published as shards.
    pub too_large: Option<ModelError>,
}

/// A model with the owner's denied items, pins and options.
pub struct Prepared {
    pub model: NewModel,
    pub defaults: Defaults,
    pub warnings: Vec<Warning>,
    needs_full_engine: bool,
    needs_whole_model: bool,
}

fn denied_ids(host: &dyn Host, config: &Config) -> Result<Vec<String>, Error> {
    deny::denied_ids(host, config.file.as_ref().map(|file| file.path.as_str()), &config.out_folder())
}

pub fn prepare(
    host: &dyn Host,
    config: &Config,
    mut bytes: Vec<u8>,
    listed: &ItemsSummary,
) -> Result<Prepared, Error> {
    let (options, denied) = (DefaultQuery::merged(&config.query), denied_ids(host, config)?);
    let ((mut model, mut too_large), mut warnings) = (parse(&bytes)?, Vec::new());
    let withheld = item_ids(&model.catalogue, &[&denied[..], &options.deny].concat());
    if !withheld.is_empty() || !config.lists.is_empty() {
        let items: Vec<u32> = withheld.iter().filter_map(|id| model.catalogue.find(id)).collect();
        items.into_iter().for_each(|item| model.withhold(item));
        warnings = config.lists.apply(&mut model);
        bytes = model.to_bytes();
        (model, too_large) = parse(&bytes)?;
    }
    let (blank, parameters) =
        (blank_attributes(listed, &model.catalogue), telling_parameters(&model.catalogue));
    let defaults = Defaults { query: options.query(), deny: Vec::new(), withheld, blank, parameters };
    let fields = defaults.query_fields(host.now(), true);
    let query = Query::default().with(&fields, read_date).map_err(Error::Defaults)?;
    let needs_full_engine =
        config.engine == Engine::Full || model.needs_full_engine() || query.options.is_some();

    let mut model = NewModel { bytes, recommender: Recommender::new(Some(model)), too_large };
    warnings.extend(check_ids(&mut model.recommender, &query, &options.deny, &denied)?);
    Ok(Prepared {
        model,
        defaults,
        warnings,
        needs_full_engine,
        needs_whole_model: options.needs_whole_model(),
    })
}

pub fn publish(job: Job, config: &Config, prepared: Prepared, data: &Dataset) -> Result<Published, Error> {
    let (host, out) = (job.host, config.out_folder());
    let Prepared { mut model, mut defaults, mut warnings, needs_full_engine, needs_whole_model } = prepared;
    let withheld = defaults.withheld.clone();
    let ChosenLayout { files, summary: layout, warning } =
        layout::choose(job, config, &mut model, &data.visits, needs_whole_model)?;
    warnings.extend(warning);

    let mut progress = job.begin(Step::Writing);
    if let Some(path) = &config.related {
        let fields = defaults.query_fields(host.now(), true);
        let query = Query::default().with(&fields, read_date).map_err(Error::Defaults)?;
        related::write(host, path, &mut model.recommender, &query)?;
    }
    let lock = Lock::take(host, &out)?;
    // The list is read again under the lock, since `hushrec deny` may have run meanwhile.
    let denied = denied_ids(host, config)?;
    defaults.deny =
        model.recommender.published().map_or(Vec::new(), |model| item_ids(&model.catalogue, &denied));
    let site_root = config.out_in_site().map(|below| format!("./{}", "../".repeat(below.len())));
    let fields = defaults.query_fields(host.now(), true);
    let injector =
        config.injected_site().map(|_| Injector::new(host, config, model.recommender, fields)).transpose()?;
    let needs_full_engine = needs_full_engine || layout.shards > 0;
    output::write_folder(
        host,
        &lock,
        &files,
        site_root,
        needs_full_engine,
        config.report_settings(),
        defaults,
    )?;
    drop(lock);
    progress(1.0);
    // The pages come after the folder, so that none ever names a file that is missing.
    let pages =
        injector.zip(config.injected_site()).map(|(injector, site)| inject::write_site(job, &injector, site));
    let (injected, about_pages) = pages.transpose()?.unwrap_or_default();
    warnings.extend(about_pages);
    Ok(Published { out, layout, denied: withheld, injected, warnings })
}

/// Reads a model as a page would. One that is past a page's limit is read all the same, and comes with that error.
fn parse(bytes: &[u8]) -> Result<(Model, Option<ModelError>), Error> {
    match Model::from_bytes(bytes) {
        Ok(model) => Ok((model, None)),
        Err(error) => Ok((Model::from_own_bytes(bytes).map_err(Error::in_model(NEW_MODEL))?, Some(error))),
    }
}

/// The published columns in which no item has a value.
fn blank_attributes(listed: &ItemsSummary, catalogue: &Catalogue) -> Vec<String> {
    let mut blank = listed.attributes.clone();
    for attribute in catalogue.cards().iter().flat_map(|card| &card.attributes) {
        blank.remove(&attribute.name);
    }
    blank.into_iter().collect()
}

/// The names of the parameters in the links that have more than their path to tell them from the others.
fn telling_parameters(catalogue: &Catalogue) -> Vec<String> {
    let links = || catalogue.cards().iter().filter_map(|card| card.link());
    if !links().any(|link| link.contains('?')) {
        return Vec::new();
    }
    // The front page counts from the start, whether or not it is an item.
    let mut counts = HashMap::from([(Some(String::new()), 1)]);
    links().for_each(|link| *counts.entry(url::key(link, "")).or_default() += 1);
    let shared = links().filter(|link| url::key(link, "").is_some_and(|key| counts[&Some(key)] > 1));
    let names: BTreeSet<&str> = shared.flat_map(url::parameters).map(|(name, _)| name).collect();
    names.into_iter().map(String::from).collect()
}

/// Refuses a misspelt id in the options for every list or among the denied ones, and warns of any other that is no item.
fn check_ids(
    recommender: &mut Recommender,
    query: &Query,
    denied_by_query: &[String],
    denied: &[String],
) -> Result<Vec<Warning>, Error> {
    let query =
        Query { spell_checked: denied_by_query.iter().map(String::as_str).collect(), ..query.clone() };
    let in_query = recommender.answer(&query).map_err(Error::Defaults)?.unmatched;
    let query =
        Query { spell_checked: denied.iter().map(String::as_str).collect(), count: 0, ..Query::default() };
    let invalid = |source| Error::DenyList { file: deny::FILE.into(), source };
    let in_list = recommender.answer(&query).map_err(invalid)?.unmatched;
    let in_query = in_query.into_iter().map(Warning::UnknownInQuery);
    Ok(in_query.chain(in_list.into_iter().map(Warning::UnknownDenied)).collect())
}

/// The distinct ids of the items that these ids or URLs name. One that names no item is dropped, and so not published.
fn item_ids(catalogue: &Catalogue, ids: &[String]) -> Vec<String> {
    let mut items: Vec<u32> = ids.iter().filter_map(|id| catalogue.find(id)).collect();
    items.sort_unstable();
    items.dedup();
    items.into_iter().map(|item| catalogue.card(item).id.clone()).collect()
}
