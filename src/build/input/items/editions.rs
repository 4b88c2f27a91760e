//! The editions of the published items, for the summary.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::core::Axis;
use crate::dataset::Item;

/// The number of items in each language, region and version. A list is empty unless there are several.
#[derive(Debug, Clone, Default, Serialize)]
pub struct EditionsSummary {
    pub languages: Vec<EditionSummary>,
    pub regions: Vec<EditionSummary>,
    pub versions: Vec<EditionSummary>,
}

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct EditionSummary {
    pub name: String,
    pub items: usize,
    /// Whether the pages that have no region or version lead to this one. It is false for languages.
    pub is_default: bool,
}

impl EditionsSummary {
    pub(super) fn of(items: &[Item]) -> Self {
        let cards = || items.iter().map(|item| &item.card);
        let on = |axis: Axis| {
            let variants =
                cards().flat_map(|card| &card.variants).filter(move |variant| variant.axis == axis);
            counted(variants.map(|variant| (variant.name.as_str(), variant.is_default)))
        };
        let languages = counted(cards().filter_map(|card| Some((card.lang()?, false))));
        Self { languages, regions: on(Axis::Region), versions: on(Axis::Version) }
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = String> {
        let lists =
            [("languages", &self.languages), ("regions", &self.regions), ("versions", &self.versions)];
        lists.into_iter().filter(|(_, list)| !list.is_empty()).map(|(noun, list)| {
            let describe = |EditionSummary { name, items, is_default }: &EditionSummary| {
                format!("{name} ({items}{})", if *is_default { ", default" } else { "" })
            };
            let names: Vec<String> = list.iter().map(describe).collect();
            format!("Found {} {noun}, and keeps each list in one: {}", list.len(), names.join(", "))
        })
    }
}

/// The defaults come first.
fn counted<'a>(editions: impl Iterator<Item = (&'a str, bool)>) -> Vec<EditionSummary> {
    let mut counts: BTreeMap<(bool, &str), usize> = BTreeMap::new();
    editions.for_each(|(name, is_default)| *counts.entry((!is_default, name)).or_default() += 1);
    let has_several = counts.len() > 1;
    let counts = counts.into_iter().filter(|_| has_several);
    counts
        .map(|((is_other, name), items)| EditionSummary { name: name.into(), items, is_default: !is_other })
        .collect()
}
