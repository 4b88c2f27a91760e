//! Every page's list as a first visitor will see it, and what is wrong with those lists.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::ties::{Ties, WEAK};
use crate::build::{Config, Error, InputSummary, Preview, Warning};
use crate::core::{Attribute, Catalogue, Progress};
use crate::import::exact_glob;
use crate::rank::{Reason, Recommendation};

/// Pages are named by their positions in `pages`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Review {
    /// The places in a list.
    pub count: usize,
    pub pages: Vec<Page>,
    /// The pages in each group of near duplicates.
    pub duplicates: Vec<Vec<u32>>,
    /// The id of the item that each id or URL in the key `lists` means.
    pub ids: BTreeMap<String, String>,
    /// The names of the attributes that are published.
    pub attributes: BTreeSet<String>,
    /// The fields that the built folder gives every query.
    pub defaults: serde_json::Value,
    pub input: InputSummary,
    pub warnings: Vec<Warning>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Page {
    pub id: String,
    pub title: String,
    pub description: String,
    pub section: String,
    /// What `exclude` takes to leave it out. There is none for an item that only a log names.
    pub glob: Option<String>,
    /// Whether it is denied or sold out, so that no list should show it.
    pub is_withdrawn: bool,
    pub list: Vec<Listed>,
    /// The mean strength of the list's places, where an empty one has 0.
    pub strength: f32,
    /// Whether at least half of its places are empty or weak.
    pub is_weak: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Listed {
    pub page: u32,
    pub reasons: Vec<Reason>,
    pub is_weak: bool,
}

impl Review {
    /// `catalogue` is that of the trained model, which still has the titles of denied items.
    pub(super) fn of(
        config: &Config,
        catalogue: &Catalogue,
        preview: &mut Preview,
        ties: &Ties,
        input: &InputSummary,
        progress: Progress,
    ) -> Result<Self, Error> {
        let (count, mut pages) = (preview.count(), Vec::new());
        // A small site cannot fill its lists.
        let places = count.min(catalogue.len().saturating_sub(1)).max(1);
        for card in catalogue.cards() {
            let results = preview.list(&card.id)?;
            let strengths: Vec<f32> = results.iter().map(|result| ties.strength(&card.id, result)).collect();
            let listed = |(result, strength): (Recommendation, &f32)| {
                Some(Listed {
                    page: catalogue.find(&result.id)?,
                    reasons: result.reasons,
                    is_weak: *strength < WEAK,
                })
            };
            let has_listing = config.site.is_some() || config.items.is_some();
            pages.push(Page {
                id: card.id.clone(),
                title: card.label().into(),
                description: card.description.clone(),
                section: card.section.clone(),
                glob: has_listing.then(|| exact_glob(&card.id, config.site.is_some())),
                is_withdrawn: preview.withheld().contains(&card.id)
                    || card.attributes.iter().any(Attribute::marks_sold_out),
                list: results.into_iter().zip(&strengths).filter_map(listed).collect(),
                strength: strengths.iter().sum::<f32>() / places as f32,
                is_weak: 2 * strengths.iter().filter(|&&strength| strength >= WEAK).count() <= places,
            });
            progress(pages.len() as f32 / catalogue.len() as f32);
        }
        let id_of = |given: &String| Some((given.clone(), catalogue.card(catalogue.find(given)?).id.clone()));
        let group = |ids: &Vec<String>| Vec::from_iter(ids.iter().filter_map(|id| catalogue.find(id)));
        let attributes = catalogue.cards().iter().flat_map(|card| &card.attributes);
        Ok(Self {
            count,
            pages,
            duplicates: ties.duplicates.iter().map(group).filter(|group| group.len() > 1).collect(),
            ids: config.lists.ids().filter_map(id_of).collect(),
            attributes: attributes.map(|attribute| attribute.name.clone()).collect(),
            defaults: preview.defaults().clone(),
            input: input.clone(),
            warnings: [&input.warnings()[..], preview.warnings()].concat(),
        })
    }
}
