//! Reads a site, a catalogue and logs into one log, and says what became of them.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use super::args::SourceArgs;
use super::words::counts;
use super::{CliError, Console, files};
use crate::data::{Attribute, Dataset, DatasetBuilder, Item, Log, Summary};
use crate::import::limits::{PAGE_BYTES, REDIRECTS_BYTES};
use crate::import::{
    CountsReader, Edge, EventReader, Hints, Limit, Problem, Tally, read_date, read_items, site,
};
use crate::math::parallel;
use crate::train::Recipe;
use crate::{spam, url};

/// What was read.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Intake {
    pub pages: usize,
    /// The files of the site that are not published, by the reason.
    pub skipped: BTreeMap<&'static str, Vec<String>>,
    pub base: String,
    /// Drafts and hidden products of the catalogue.
    pub hidden_items: usize,
    /// The visitors that `--drop-fakes` left out.
    pub fakes: usize,
    /// One availability attribute that holds no date.
    #[serde(skip)]
    pub undated: Option<String>,
    #[serde(flatten)]
    pub tally: Tally,
}

/// What `build` learns from: the events, or else the `counts` that were made of them.
pub fn dataset(
    console: &Console,
    args: &SourceArgs,
    recipe: &Recipe,
    counts: Option<&str>,
) -> Result<(Dataset, Intake), CliError> {
    let Some(pattern) = counts else {
        return read(console, args).map(|(log, intake)| (recipe.dataset(&log, |_| true), intake));
    };
    let (builder, intake, listed_example) = read_listing(console, args)?;
    let mut reader = CountsReader::new(builder);
    for path in files::expand(console.host, pattern)? {
        reader.read(console.input(&path, args.encoding)?)?;
    }
    let (data, tally) = reader.finish(pattern)?;
    check_events(&data.summary, &tally, listed_example, pattern)?;
    Ok((data, Intake { tally, ..intake }))
}

pub fn read(console: &Console, args: &SourceArgs) -> Result<(Log, Intake), CliError> {
    read_with_friends(console, args, &[])
}

pub fn read_with_friends(
    console: &Console,
    args: &SourceArgs,
    friends: &[Edge],
) -> Result<(Log, Intake), CliError> {
    let (mut builder, mut intake, listed_example) = read_listing(console, args)?;
    friends.iter().for_each(|edge| builder.add_friend(&edge.from, &edge.to, edge.trust));
    let hints = Hints {
        format: args.format,
        columns: args.column.clone(),
        date_order: args.date_order,
        context: args.context.clone(),
    };
    let mut reader = EventReader::new(builder, hints);
    for pattern in &args.events {
        for path in files::expand(console.host, pattern)? {
            reader.read(console.input(&path, args.encoding)?)?;
        }
    }
    let (mut log, tally) = reader.finish()?;
    if args.drop_fakes {
        let fakes = spam::Scores::of(&log.profiles()).fakes();
        intake.fakes = fakes.iter().filter(|&&is_fake| is_fake).count();
        log = log.without_visitors(&fakes);
    }
    check_events(&log.summary, &tally, listed_example, &args.events.join(", "))?;
    Ok((log, Intake { tally, ..intake }))
}

/// Refuses files that leave nothing to learn from.
fn check_events(
    summary: &Summary,
    tally: &Tally,
    listed_example: Option<String>,
    files: &str,
) -> Result<(), CliError> {
    match (listed_example, &summary.unlisted_example) {
        (None, _) if summary.events == 0 => Err(CliError::NoEvents {
            files: files.into(),
            dropped: counts(tally.dropped.iter().map(|(reason, rows)| (*reason, *rows))),
        }),
        (Some(item), Some(event)) if summary.unlisted_events == summary.events => {
            Err(CliError::NoMatch { event: event.clone(), item })
        }
        _ => Ok(()),
    }
}

/// A builder with the settings and the owner's items, and the id of one of those.
fn read_listing(
    console: &Console,
    args: &SourceArgs,
) -> Result<(DatasetBuilder, Intake, Option<String>), CliError> {
    let mut builder = DatasetBuilder::default();
    builder.min_visitors = args.min_visitors;
    builder.is_for_noise = args.epsilon.is_some();
    builder.weights.scale = args.rating_scale;
    for (kind, weight) in &args.weight {
        builder.weights.set(kind, *weight).map_err(CliError::Weight)?;
    }
    let mut intake = Intake::default();
    let mut items = Vec::new();
    if let Some(root) = &args.site {
        let (include, exclude, base) = (args.include.clone(), args.exclude.clone(), args.base.clone());
        let site = read_site(
            console,
            root,
            site::Options { include, exclude, base, ..Default::default() },
            args.threads,
        )?;
        intake =
            Intake { pages: site.items.len() + site.skipped.values().map(Vec::len).sum::<usize>(), ..intake };
        (items, intake.skipped, intake.base) = (site.items, site.skipped, site.base);
        builder.base = Some(intake.base.clone());
    }
    if let Some(path) = &args.items {
        let hints =
            Hints { columns: args.item_column.clone(), date_order: args.date_order, ..Hints::default() };
        let (listed, hidden) = read_items(console.input(path, args.encoding)?, &hints)?;
        intake.hidden_items = hidden;
        merge(&mut items, listed, &intake);
    }
    let listed_example = items.first().map(|item| item.card.id.clone());
    for mut item in items {
        let unread = item.read_availability(read_date).map(|value| (value.name.clone(), value.text.clone()));
        if let Some((name, text)) = unread.filter(|_| intake.undated.is_none()) {
            intake.undated = Some(format!("`{name}` of `{}` is `{}`", item.card.id, text.escape_debug()));
        }
        builder.list(item);
    }
    Ok((builder, intake, listed_example))
}

pub fn read_site(
    console: &Console,
    root: &str,
    options: site::Options,
    threads: Option<u16>,
) -> Result<site::Site, CliError> {
    let host = console.host;
    let mut pages = files::walk(host, root, usize::MAX)?;
    pages.retain(|file| file.ends_with(".html") || file.ends_with(".htm"));
    let path = files::join(root, "_redirects");
    let redirects = files::read_within(host, &path, REDIRECTS_BYTES).unwrap_or_default();
    Limit::Redirects
        .check(redirects.len(), REDIRECTS_BYTES)
        .map_err(|limit| Problem::from(limit).at(&path, None))?;
    let options = site::Options { redirects: encoding_rs::UTF_8.decode(&redirects).0.into(), ..options };
    let mut progress = console.share("Reading pages");
    let page = |file: &str| files::read_within(host, &files::join(root, file), PAGE_BYTES);
    let read = || site::read(&pages, page, &options, &mut progress);
    let site = parallel::with_threads(threads.map(usize::from), read)?;
    if site.items.is_empty() {
        let skipped = counts(site.skipped.iter().map(|(why, files)| (*why, files.len())));
        return Err(CliError::NoPages { site: root.into(), skipped });
    }
    Ok(site)
}

/// A catalogue's row for a page of the site adds to that page, and cannot bring back a skipped one.
fn merge(items: &mut Vec<Item>, listed: Vec<Item>, intake: &Intake) {
    let key = |link: &str| {
        let path = url::page_path(link)?;
        Some(url::page_key(url::within(&intake.base, &path).unwrap_or(&path)).to_owned())
    };
    let skipped = intake.skipped.values().flatten().map(|file| (url::encoded(&format!("/{file}")), None));
    let published = items.iter().enumerate().flat_map(|(index, item)| {
        item.aliases.iter().chain([&item.card.id]).map(move |id| (id.clone(), Some(index)))
    });
    let pages: HashMap<String, Option<usize>> =
        skipped.chain(published).filter_map(|(id, index)| Some((key(&id)?, index))).collect();
    // For each page and name, the values of the last row that has any.
    let mut given: BTreeMap<usize, BTreeMap<String, Vec<Attribute>>> = BTreeMap::new();
    for mut row in listed {
        let Some(&page) = key(&row.card.url).or_else(|| key(&row.card.id)).and_then(|key| pages.get(&key))
        else {
            // The base is put before every link of a site's model.
            if let Some(path) = url::within(&intake.base, &row.card.url).filter(|_| !intake.base.is_empty()) {
                row.card.url = path.into();
            }
            items.push(row);
            continue;
        };
        let Some(index) = page else { continue };
        let (page, values) = (&mut items[index], given.entry(index).or_default());
        row.card.attributes.iter().for_each(|value| _ = values.remove(&value.name));
        row.card
            .attributes
            .into_iter()
            .for_each(|value| values.entry(value.name.clone()).or_default().push(value));
        if !row.card.title.is_empty() {
            page.card.title = row.card.title;
        }
        page.text.extend(["\n", &row.text]);
        page.links.extend(row.links);
        page.vector = row.vector;
        page.names.extend(row.names.into_iter().chain([row.card.id]));
    }
    for (index, values) in given {
        let attributes = &mut items[index].card.attributes;
        attributes.retain(|own| !values.contains_key(&own.name));
        attributes.extend(values.into_values().flatten());
    }
}
