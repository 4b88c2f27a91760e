use std::collections::BTreeMap;

use serde::Serialize;

use super::args::{BuildArgs, Layout};
use super::sources::{self, Intake, counts};
use super::{CliError, Console, files, output};
use crate::data::{Dataset, Summary};
use crate::math::parallel;
use crate::model::Model;
use crate::rank::{Query, Recommender};

#[derive(Serialize)]
struct Report<'a> {
    out: &'a str,
    algorithm: &'a str,
    /// What the trainer decided.
    notes: &'a [String],
    items: usize,
    #[serde(flatten)]
    intake: &'a Intake,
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

#[derive(Serialize)]
struct Related {
    id: String,
    title: String,
    url: Option<String>,
}

pub fn run(console: &Console, args: &BuildArgs) -> Result<(), CliError> {
    let recipe = args.recipe.recipe(&args.algorithm, &args.sources, |_| true)?;
    if recipe.algorithm().holds_histories && !args.publish_histories {
        return Err(CliError::PrivateHistories(recipe.algorithm().name));
    }
    if args.layout == Layout::Sharded {
        return Err(CliError::Sharded);
    }
    let site = args.sources.site.as_deref();
    let out = args
        .out
        .clone()
        .unwrap_or_else(|| site.map_or("hushrec".into(), |site| files::join(site, "hushrec")));

    let started = console.host.now();
    let (data, intake) =
        sources::read(console, &args.sources).map(|(log, intake)| (log.dataset(|_| true), intake))?;
    let read_at = console.host.now();
    let mut progress = console.share(&format!("Training {}", recipe.algorithm().name));
    let threads = args.sources.threads.map(usize::from);
    let model = parallel::with_threads(threads, || recipe.fit(&data, &mut progress))?;
    drop(progress);
    let fitted_at = console.host.now();

    let bytes = model.to_bytes();
    // What no browser could open is never published.
    let published = Model::from_bytes(&bytes)
        .map_err(|source| CliError::Model { path: "the new model".into(), source })?;
    if let Some(path) = &args.related {
        output::replace(console.host, path, &related(published)?)?;
    }
    output::publish(console.host, &out, &bytes, site.and_then(|site| way_up(site, &out)))?;

    let report = Report {
        out: &out,
        algorithm: model.algorithm(),
        notes: &model.blend().notes,
        items: data.catalogue.len(),
        intake: &intake,
        data: &data.summary,
        bytes: bytes.len(),
        seconds: Seconds {
            read: read_at - started,
            fit: fitted_at - read_at,
            write: console.host.now() - fitted_at,
        },
    };
    warn(console, &data, &intake);
    if args.json { console.print_json(&report) } else { console.print(&describe(&report, &data)) }
}

/// The way from the output folder up to the site's root, if it lies within the site.
fn way_up(site: &str, out: &str) -> Option<String> {
    let segments = |path: &'_ str| -> Vec<String> {
        path.split(['/', '\\']).filter(|segment| !matches!(*segment, "" | ".")).map(String::from).collect()
    };
    let (site, below) = (segments(site), segments(out));
    let below = below.strip_prefix(&site[..]).filter(|below| !below.iter().any(|segment| segment == ".."))?;
    (!site.is_empty() || !out.starts_with('/')).then(|| format!("./{}", "../".repeat(below.len())))
}

/// Each item's list for a visitor with no history.
fn related(model: Model) -> Result<Vec<u8>, CliError> {
    let ids: Vec<String> = model.catalogue().cards().iter().map(|card| card.id.clone()).collect();
    let mut recommender = Recommender::new(Some(model));
    let mut list = |id: &str| -> Vec<Related> {
        let items = recommender.recommend(&Query { item: Some(id), reasons: 0, ..Query::default() }).items;
        items.into_iter().map(|item| Related { id: item.id, title: item.title, url: item.url }).collect()
    };
    let lists: BTreeMap<&str, Vec<Related>> = ids.iter().map(|id| (id.as_str(), list(id))).collect();
    serde_json::to_vec(&lists).map_err(|error| CliError::Output(error.into()))
}

fn warn(console: &Console, data: &Dataset, intake: &Intake) {
    let Summary { visits, unweighted_types, .. } = &data.summary;
    if *visits > 0 && data.visits.is_empty() {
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
    intake.tally.notes.iter().for_each(|note| console.note(&format!("note: {note}")));
}

fn describe(report: &Report, data: &Dataset) -> String {
    let Summary { events, visitors, visits, ratings, unlisted_events, rare_items, .. } = *report.data;
    let Intake { pages, skipped, base, hidden_items, fakes, tally } = report.intake;
    let scale = data.weights.scale.unwrap_or_default();
    let Seconds { read, fit, write } = report.seconds;
    let formats = tally.formats.keys().copied().collect::<Vec<_>>().join(", ");
    let matched = 100.0 * (events - unlisted_events) as f64 / events as f64;

    let mut lines = Vec::new();
    let mut say = |is_so: bool, line: String| lines.extend(is_so.then_some(line));
    say(*pages > 0, format!("Read {pages} pages, served under {base}/"));
    for (reason, files) in skipped {
        say(true, format!("  skipped {reason}: {}, such as {}", files.len(), files[0]));
    }
    say(*hidden_items > 0, format!("Left out {hidden_items} drafts and hidden items of the catalogue"));
    say(
        !formats.is_empty(),
        format!(
            "Read {} rows ({formats}): {events} events, {visitors} visitors, {visits} visits",
            tally.rows
        ),
    );
    let dropped = counts(tally.dropped.iter().map(|(reason, rows)| (*reason, *rows)));
    say(!dropped.is_empty(), format!("  dropped {} rows{dropped}", tally.dropped.values().sum::<usize>()));
    say(*fakes > 0, format!("  left out {fakes} visitors whose profiles look made up"));
    say(ratings > 0, format!("  {ratings} are ratings from {} to {}", scale.low(), scale.high()));
    let example =
        report.data.unlisted_example.as_ref().map_or(String::new(), |id| format!("; `{id}` does not"));
    say(
        events > 0 && !data.contents.is_empty(),
        format!("  {matched:.1}% of the events match an item{example}"),
    );
    say(
        rare_items > 0,
        format!(
            "  {rare_items} items have fewer than {} visitors; their events stay private",
            data.min_visitors
        ),
    );
    let (out, algorithm, items, size) =
        (report.out, report.algorithm, report.items, report.bytes as f64 / 1000.0);
    report.notes.iter().for_each(|note| say(true, format!("The model {note}")));
    say(
        true,
        format!("Wrote {out}: {algorithm}, {items} items, {size:.1} kB, in {:.1} s", read + fit + write),
    );
    lines.join("\n")
}
