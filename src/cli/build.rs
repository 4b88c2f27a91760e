use serde::Serialize;

use super::args::BuildArgs;
use super::layout::{self, Choice};
use super::output::{self, DEFAULT_FOLDER, Defaults};
use super::published::Published;
use super::shards::{Shards, within};
use super::sources::{self, Intake};
use super::words::counted;
use super::{CliError, Console, files, related, summary};
use crate::data::{Dataset, Summary};
use crate::import::read_date;
use crate::math::parallel;
use crate::model::Model;
use crate::rank::Query;
use crate::train::{Contextual, Recipe};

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
    layout: &'a Choice,
    seconds: Seconds,
}

#[derive(Serialize)]
struct Seconds {
    read: f64,
    fit: f64,
    write: f64,
}

pub fn run(console: &Console, args: &BuildArgs) -> Result<(), CliError> {
    let recipe = recipe(args)?;
    let started = console.host.now();
    let (data, intake) = sources::dataset(console, &args.sources, &recipe, args.counts.as_deref())?;
    let read_at = console.host.now();
    let model = fit(console, args, &recipe, &data)?;
    let fitted_at = console.host.now();

    let bytes = model.to_bytes();
    let (out, layout) = publish(console, args, &bytes, Some(&data))?;
    let report = Report {
        out: &out,
        algorithm: model.algorithm(),
        notes: &model.blend().notes,
        items: data.catalogue.len(),
        intake: &intake,
        data: &data.summary,
        bytes: layout.bytes,
        layout: &layout,
        seconds: Seconds {
            read: read_at - started,
            fit: fitted_at - read_at,
            write: console.host.now() - fitted_at,
        },
    };
    summary::warnings(&data, &intake)
        .iter()
        .chain(&layout.warnings)
        .for_each(|warning| console.note(warning));
    if args.json { console.print_json(&report) } else { console.print(&describe(&report, &data)) }
}

/// The recipe, if the flags allow its model to be published.
pub fn recipe(args: &BuildArgs) -> Result<Recipe, CliError> {
    let mut recipe = match &args.recipe.hybrid {
        Some(_) if !args.recipe.set.is_empty() => return Err(CliError::SettingOfHybrid),
        Some(hybrid) => args.recipe.completed(hybrid.clone(), &args.sources)?,
        None => args.recipe.recipe(&args.algorithm, &args.sources, |_| true)?,
    }
    .with_questions(args.questions);
    if let Some(dimensions) = args.sources.dimensions() {
        recipe = recipe.with_context(args.contextual.unwrap_or(Contextual::Auto), dimensions);
    }
    if args.counts.is_some() {
        recipe.check_counted()?;
    }
    if let Some(algorithm) = recipe.holding_histories().filter(|_| !args.publish_histories) {
        return Err(CliError::PrivateHistories(algorithm));
    }
    Ok(recipe)
}

pub fn fit(console: &Console, args: &BuildArgs, recipe: &Recipe, data: &Dataset) -> Result<Model, CliError> {
    let mut progress = console.share(&format!("Training {}", recipe.algorithm().name));
    let threads = args.sources.threads.map(usize::from);
    Ok(parallel::with_threads(threads, || recipe.fit(data, &mut progress))?)
}

/// Writes the folder, and returns its path and its layout.
pub fn publish(
    console: &Console,
    args: &BuildArgs,
    bytes: &[u8],
    data: Option<&Dataset>,
) -> Result<(String, Choice), CliError> {
    let (host, site) = (console.host, args.sources.site.as_deref());
    let usual = || site.map_or(DEFAULT_FOLDER.into(), |site| files::join(site, DEFAULT_FOLDER));
    let out = args.out.clone().unwrap_or_else(usual);
    let (sharded, layout) = layout::choose(console, args, bytes, data)?;
    // What no browser could open is never published.
    let (model, shards, published) = match &sharded {
        Some(sharded) => {
            (&sharded.common[..], &sharded.shards[..], Published::Sharded(Box::new(Shards::of(sharded)?)))
        }
        None => {
            (bytes, &[][..], Published::Single(Box::new(within("the new model", Model::from_bytes(bytes))?)))
        }
    };
    let mut defaults = Defaults { query: args.query.clone(), ..output::defaults(host, &out)? };
    let fields = defaults.at(host.now(), true);
    let query = Query::default().with(&fields, read_date).map_err(CliError::Defaults)?;
    defaults.stages = query.stages.is_some()
        || matches!(&published, Published::Single(model) if model.blend().extras.changes_lists());
    if let Some(path) = &args.related {
        related::write(host, path, published, &query)?;
    }
    output::publish(host, &out, model, shards, site.and_then(|site| way_up(site, &out)), defaults)?;
    Ok((out, layout))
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

fn describe(report: &Report, data: &Dataset) -> String {
    let Report { out, algorithm, seconds: Seconds { read, fit, write }, .. } = report;
    let (items, size) = (counted(report.items, "item"), report.bytes as f64 / 1000.0);
    let mut lines = summary::lines(data, report.intake);
    lines.extend(summary::decisions(report.notes));
    lines.extend(Some(report.layout.reason.clone()).filter(|reason| !reason.is_empty()));
    lines.push(format!("Wrote {out}: {algorithm}, {items}, {size:.1} kB, in {:.1} s", read + fit + write));
    lines.join("\n")
}
