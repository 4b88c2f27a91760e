//! `hushrec inspect` and `hushrec algorithms`.

use std::collections::BTreeSet;

use serde::Serialize;
use serde_json::json;

use super::args::{AlgorithmsArgs, InspectArgs};
use super::{CliError, Console};
use crate::build::{BuiltFolder, Error, Host};
use crate::core::Condition;
use crate::import::read_date;
use crate::model::{Blend, Layer, Model, Part};
use crate::rank::Query;
use crate::rerank::{Recommender, suggested_values};
use crate::train::{ALGORITHMS, Kind};

#[derive(Serialize)]
struct Item<'a> {
    id: &'a str,
    url: Option<String>,
    title: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    description: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    section: &'a str,
}

pub fn run(console: &Console, host: &dyn Host, args: &InspectArgs) -> Result<(), CliError> {
    let built = BuiltFolder::open(host, &args.dir)?;
    let (model, (bytes, page_bytes), defaults) = (built.model()?, built.sizes()?, &built.manifest.defaults);
    if let Some(attribute) = &args.suggest {
        return suggest(console, model, attribute, &defaults.withheld);
    }
    let cards = model.catalogue().cards();
    if args.items {
        let shown = (0..).zip(cards).filter(|(_, card)| !defaults.withheld.contains(&card.id));
        let mut items = shown.map(|(item, card)| Item {
            id: &card.id,
            url: model.catalogue().link(item),
            title: card.label(),
            description: &card.description,
            section: &card.section,
        });
        return items.try_for_each(|item| console.print_json(&item));
    }
    let attributes: BTreeSet<&str> =
        cards.iter().flat_map(|card| &card.attributes).map(|attribute| attribute.name.as_str()).collect();
    let mut summary = json!({
        "format": built.manifest.format,
        "algorithm": model.algorithm(),
        "bytes": bytes,
        "shards": built.manifest.shards.unwrap_or(0),
        "pageBytes": page_bytes,
        "items": cards.len(),
        "attributes": attributes,
        "layers": model.blend().layers.iter().map(describe).collect::<Vec<_>>(),
        "predictsRatings": predicts_ratings(&model),
        "holdsHistories": model.holds_histories(),
    });
    let denied: BTreeSet<&String> = defaults.deny.iter().chain(&defaults.withheld).collect();
    if !denied.is_empty() {
        summary["denied"] = json!(denied);
    }
    if let Some(reports) = &built.manifest.reports {
        summary["reports"] = json!(reports);
    }
    let extras = &model.blend().extras;
    if extras.hybrid.is_some() {
        summary["members"] = extras.members().iter().map(Model::algorithm).collect();
    }
    if extras.has_context() {
        summary["context"] = extras.conditions().into_iter().map(Condition::label).collect();
    }
    if extras.questions.is_some() {
        summary["questions"] = true.into();
    }
    console.print(&format!("{summary:#}"))
}

fn predicts_ratings(model: &Model) -> bool {
    let Blend { ratings, extras, .. } = model.blend();
    ratings.is_some()
        || extras.effects.iter().any(|effects| effects.rating_model.is_some())
        || extras.members().iter().any(predicts_ratings)
}

fn describe(layer: &Layer) -> serde_json::Value {
    let (part, unit, size) = match &layer.part {
        Part::Graph(graph) => ("graph", "edges", graph.0.entries().len()),
        Part::Factors(factors) => ("factors", "rank", factors.rank()),
        Part::Clusters(clusters) => ("clusters", "clusters", clusters.visitors().width()),
        Part::FoldIn(part) => ("fold-in", "rank", part.factors.rank()),
        Part::GlobalLocal(graphs) => ("local graphs", "clusters", graphs.locals.len()),
        Part::Traits(traits) => ("traits", "traits", traits.names.len()),
        Part::Neighbours(neighbours) => ("neighbours", "histories", neighbours.histories().height()),
    };
    json!({ "part": part, "relation": layer.relation, unit: size })
}

/// Prints a line for each item that lacks a value which it should have.
fn suggest(console: &Console, model: Model, attribute: &str, withheld: &[String]) -> Result<(), CliError> {
    let ids: Vec<String> = model.catalogue().cards().iter().map(|card| card.id.clone()).collect();
    let (mut recommender, fields) =
        (Recommender::new(Some(model)), json!({ "shelves": attribute, "count": 0 }).into());
    let invalid = |source| Error::Query { file: "--suggest".into(), line: 1, source };
    Query::default()
        .with(&fields, read_date)
        .and_then(|query| recommender.answer(&query))
        .map_err(invalid)?;
    for id in ids.iter().filter(|id| !withheld.contains(id)) {
        let values = Vec::from_iter(
            suggested_values(&mut recommender, id, attribute).into_iter().map(|value| value.0),
        );
        if !values.is_empty() {
            console.print_json(&json!({ "id": id, attribute: values }))?;
        }
    }
    Ok(())
}

pub fn algorithms(console: &Console, args: &AlgorithmsArgs) -> Result<(), CliError> {
    if args.json {
        return console.print_json(&ALGORITHMS);
    }
    for algorithm in ALGORITHMS {
        let caution = if algorithm.holds_histories { " Needs --publish-histories." } else { "" };
        console.print(&format!("{}\n  {}{caution}", algorithm.name, algorithm.about))?;
        for setting in algorithm.settings {
            let default = match setting.kind {
                Kind::Choice { options } => options[0].into(),
                _ => setting.default().map_or("from the data".into(), |default| default.to_string()),
            };
            console.print(&format!(
                "    {:<14} {} ({}) [{default}]",
                setting.key,
                setting.about,
                setting.expected()
            ))?;
        }
    }
    Ok(())
}
