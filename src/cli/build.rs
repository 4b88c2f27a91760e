use serde::Serialize;

use super::args::{BuildArgs, Layout};
use super::{CliError, Console, output};
use crate::data::{Dataset, DatasetBuilder, Summary};
use crate::import::{EventReader, read_items};
use crate::model::Model;
use crate::train::Recipe;

const PROGRESS_STEPS: u64 = 1000;

#[derive(Serialize)]
struct Report<'a> {
    out: &'a str,
    algorithm: &'a str,
    items: usize,
    #[serde(flatten)]
    data: &'a Summary,
    bytes: usize,
    seconds: Seconds,
}

#[derive(Serialize)]
struct Seconds {
    read: f64,
    fit: f64,
    write: f64,
}

pub fn run(console: &Console, args: &BuildArgs) -> Result<(), CliError> {
    let settings: Vec<(&str, &str)> =
        args.set.iter().map(|(key, value)| (key.as_str(), value.as_str())).collect();
    let recipe = Recipe::new(&args.algorithm, &settings)?.with_seed(args.seed);
    if recipe.algorithm().holds_histories && !args.publish_histories {
        return Err(CliError::PrivateHistories(recipe.algorithm().name));
    }
    if args.layout == Layout::Sharded {
        return Err(CliError::Sharded);
    }

    let started = console.host.now();
    let data = read(console, args)?;
    let read_at = console.host.now();
    let model = fit(console, &recipe, &data, args.threads)?;
    let fitted_at = console.host.now();
    let bytes = model.to_bytes();
    output::publish(console.host, &args.out, &bytes)?;

    let report = Report {
        out: &args.out,
        algorithm: model.algorithm(),
        items: data.catalogue.len(),
        data: &data.summary,
        bytes: bytes.len(),
        seconds: Seconds {
            read: read_at - started,
            fit: fitted_at - read_at,
            write: console.host.now() - fitted_at,
        },
    };
    warn(console, &data);
    if args.json { console.print_json(&report) } else { console.print(&describe(&report, &data)) }
}

fn read(console: &Console, args: &BuildArgs) -> Result<Dataset, CliError> {
    let mut builder = DatasetBuilder::default();
    builder.min_visitors = args.min_visitors;
    builder.weights.scale = args.rating_scale;
    for (kind, weight) in &args.weight {
        builder.weights.set(kind, *weight).map_err(CliError::Weight)?;
    }
    if let Some(path) = &args.items {
        read_items(console.input(path, args.encoding)?, &mut builder)?;
    }
    let mut reader = EventReader::new(builder, args.date_order);
    for path in &args.events {
        reader.read(console.input(path, args.encoding)?)?;
    }
    if reader.untyped_values > 0 {
        console.note(
            "note: values without a `type` count as amounts, such as plays. \
             If they are ratings, name the column `rating`",
        );
    }
    let first_item = reader.first_item.take();
    let data = reader.finish()?;
    match (first_item, data.catalogue.cards().first()) {
        (None, None) => Err(CliError::NoEvents(args.events.join(", "))),
        (Some(event), Some(card)) if data.summary.unlisted_events == data.summary.events => {
            Err(CliError::NoMatch { event, item: card.id.clone() })
        }
        _ => Ok(data),
    }
}

fn fit(console: &Console, recipe: &Recipe, data: &Dataset, threads: Option<u16>) -> Result<Model, CliError> {
    let bar = console.progress(&format!("Training {}", recipe.algorithm().name), PROGRESS_STEPS);
    let fit = || recipe.fit(data, &mut |done| bar.set_position((done * PROGRESS_STEPS as f32) as u64));
    Ok(crate::math::parallel::with_threads(threads.map(usize::from), fit)?)
}

fn warn(console: &Console, data: &Dataset) {
    let Summary { events, unweighted_types, .. } = &data.summary;
    if *events > 0 && data.visits.is_empty() {
        console.note(&format!(
            "warning: no item interests {} distinct visitors yet, so the model has learnt nothing from the events. \
             If they are public, lower --min-visitors",
            data.min_visitors
        ));
    }
    if !unweighted_types.is_empty() {
        let shown = unweighted_types[..unweighted_types.len().min(10)].join(", ");
        console.note(&format!("note: these types count as views until you give them a --weight: {shown}"));
    }
}

fn describe(report: &Report, data: &Dataset) -> String {
    let Summary { events, visitors, visits, ratings, unlisted_events, rare_items, .. } = *report.data;
    let scale = data.weights.scale.unwrap_or_default();
    let Seconds { read, fit, write } = report.seconds;
    let lines = [
        (events > 0).then(|| format!("Read {events} events: {visitors} visitors, {visits} visits")),
        (ratings > 0).then(|| format!("  {ratings} are ratings from {} to {}", scale.low(), scale.high())),
        (unlisted_events > 0)
            .then(|| format!("  {unlisted_events} are left out, as the catalogue lacks their item")),
        (rare_items > 0).then(|| {
            format!(
                "  {rare_items} items have fewer than {} visitors; their events stay private",
                data.min_visitors
            )
        }),
        Some(format!(
            "Wrote {}: {}, {} items, {:.1} kB, in {:.1} s",
            report.out,
            report.algorithm,
            report.items,
            report.bytes as f64 / 1000.0,
            read + fit + write
        )),
    ];
    lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
}
