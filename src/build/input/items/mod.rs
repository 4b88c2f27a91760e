//! Reads the owner's items from a site and a catalogue, and decides which of them are published.

mod catalogue;
mod editions;
mod error;
mod merge;
mod order;
pub(super) mod pages;
mod summary;

pub use editions::{EditionSummary, EditionsSummary};
pub use error::ItemsError;
pub use pages::{check_pages, read_site};
pub use summary::ItemsSummary;

use self::merge::{Pages, merge};
use crate::build::words::counts;
use crate::build::{Config, Error, Job};
use crate::core::spelling::nearest;
use crate::core::url;
use crate::dataset::{DatasetBuilder, Item};
use crate::import::site::{self, AccessRules, EXCLUDED};
use crate::import::{
    CatalogueFile, ColumnUse, Globs, PathSpellings, is_publication_date, quoted, read_date, write_date,
};

/// Lists the owner's items in `builder`. Returns what became of them, and the id of one as an example.
pub fn read(
    job: Job,
    config: &Config,
    builder: &mut DatasetBuilder,
) -> Result<(ItemsSummary, Option<String>), Error> {
    check_unused_keys(config)?;
    let options = || {
        let (include, exclude, base) = (config.include.clone(), config.exclude.clone(), config.base.clone());
        site::Options { include, exclude, base, encoding: config.encoding, ..Default::default() }
    };
    let site =
        config.site.as_ref().map(|root| read_site(job, root, options(), config.threads)).transpose()?;
    let listed = config.items.as_ref().map(|path| catalogue::read(job, config, path)).transpose()?;
    let Some(input) = config.items.as_ref().or(config.site.as_ref()) else { return Ok(Default::default()) };
    let (listed, passed_over) = listed.unwrap_or_default();

    let base = site.as_ref().map_or("", |site| &site.base);
    let rows = listed.items.iter().chain(listed.withheld.iter().map(|(row, _)| row));
    let rows = rows.filter(|_| !config.include.is_empty() || !config.exclude.is_empty());
    let names: Vec<PathSpellings> =
        rows.map(|row| PathSpellings::of_item(&row.card.id, &row.card.url, base)).collect();
    let globs = Globs::new(&config.include, &config.exclude, &[config.site.as_deref().unwrap_or("")], &names);
    let is_unmatched = |glob: &&String| site.as_ref().is_none_or(|site| site.unmatched.contains(glob));
    if let Some(glob) = globs.unmatched.iter().find(is_unmatched) {
        return Err(unmatched(job, config, glob, names)?.into());
    }

    let (mut summary, mut items, mut access) =
        (ItemsSummary { passed_over, ..ItemsSummary::default() }, Vec::new(), None);
    if let Some((site, root)) = site.zip(config.site.as_ref()) {
        // With a catalogue, the only page may be the shell of an app, or globs may leave out every page.
        let is_barred =
            [AccessRules::DISALLOWED, AccessRules::NOINDEX].iter().any(|why| site.skipped.contains_key(why));
        let serves_catalogue = site.skipped.contains_key(EXCLUDED) || !site.skipped.is_empty() && !is_barred;
        if config.items.is_none() || !serves_catalogue {
            check_pages(&site, root)?;
        }
        summary.warnings = pages::warnings(&site);
        summary.pages = site.items.len() + site.skipped.values().map(Vec::len).sum::<usize>();
        (items, summary.skipped, summary.base, access) =
            (site.items, site.skipped, site.base, Some(site.access));
        summary.host = site.host;
        builder.base = Some(summary.base.clone());
    }
    let mut left_out = add_rows(&mut items, listed, (&globs, &names), access.as_ref(), &mut summary);

    let mut is_upcoming = Vec::new();
    for item in &mut items {
        let date = due_date(item, job.host.now())?;
        is_upcoming.push(date.is_some());
        summary.upcoming.extend(date.map(|date| (item.card.id.clone(), date)));
    }
    let mut is_upcoming = is_upcoming.into_iter();
    left_out.extend(items.extract_if(.., |_| is_upcoming.next() == Some(true)));
    order::skip_left_out(&mut items, &left_out);
    let sold_out = items.iter().filter(|item| item.is_sold_out == Some(true));
    summary.sold_out = sold_out.map(|item| item.card.id.clone()).collect();
    summary.editions = EditionsSummary::of(&items);
    let listed_example = items.first().map(|item| item.card.id.clone());
    items.into_iter().for_each(|item| builder.list(item));
    // With no item listed, every id of the events would be published as one.
    if listed_example.is_none() {
        let rows = summary.skipped_rows.iter().map(|(reason, ids)| (reason.as_str(), ids.len()));
        let reasons = rows.take(10).chain([("not available yet", summary.upcoming.len())]);
        let left_out = counts(reasons.filter(|(_, count)| *count > 0));
        return Err(ItemsError::NothingPublic { input: input.clone(), left_out }.into());
    }
    Ok((summary, listed_example))
}

/// Refuses a key that no input reads.
fn check_unused_keys(config: &Config) -> Result<(), ItemsError> {
    let (site, items) = ((config.site.is_some(), "a site's folder"), (config.items.is_some(), "--items"));
    let either = (site.0 || items.0, "a site's folder or --items");
    let keys = [
        ("include", !config.include.is_empty(), either),
        ("exclude", !config.exclude.is_empty(), either),
        ("base", config.base.is_some() && !names_host_of_events(config), site),
        ("item-column", !config.item_column.is_empty(), items),
        ("attribute", !config.attribute.is_empty(), items),
    ];
    let unread = keys.into_iter().find(|&(_, is_given, (is_read, _))| is_given && !is_read);
    unread.map_or(Ok(()), |(key, _, (_, needs))| Err(ItemsError::Unread { key, needs }))
}

/// Without a site, a base with no path still says which URLs in the events are the site's own.
fn names_host_of_events(config: &Config) -> bool {
    !config.events.is_empty()
        && config.host().is_some()
        && config.base.iter().all(|base| url::base_path(base).is_empty())
}

/// The error for a glob that matches no page, and none of the rows that have these `names`.
fn unmatched(
    job: Job,
    config: &Config,
    glob: &String,
    mut names: Vec<PathSpellings>,
) -> Result<ItemsError, Error> {
    if let Some(root) = &config.site {
        names.extend(pages::html_files(job.host, root)?.iter().map(|file| PathSpellings::of_file(file)));
    }
    let what = match (&config.site, &config.items) {
        (Some(_), None) => "page",
        (None, _) => "id or URL of the catalogue",
        _ => "page, and no id or URL of the catalogue",
    };
    let key = if config.exclude.contains(glob) { "exclude" } else { "include" };
    let nearest =
        nearest(glob.trim_matches(['*', '/', '.']), names.iter().flat_map(PathSpellings::with_folders))
            .map(String::from);
    Ok(ItemsError::Unmatched { key, glob: glob.clone(), what, nearest })
}

/// Adds the rows of a catalogue that may be published to the site's `items`. With globs, each row has
/// `names`. Returns the pages that the catalogue takes out.
fn add_rows(
    items: &mut Vec<Item>,
    listed: CatalogueFile,
    (globs, names): (&Globs, &[PathSpellings]),
    access: Option<&AccessRules>,
    summary: &mut ItemsSummary,
) -> Vec<Item> {
    let CatalogueFile { items: mut rows, mut withheld, columns, attributes } = listed;
    summary.attributes = attributes;
    for (name, exposure) in columns {
        match exposure {
            ColumnUse::Published | ColumnUse::Excerpted => summary.published_columns.push(name),
            ColumnUse::Compared => summary.compared_columns.push(name),
            ColumnUse::Unpublished => summary.unpublished_columns.push(name),
        }
    }
    summary.hidden_items = withheld.len();
    let pages = Pages::new(items, rows.iter(), summary);
    pages.link_by_title(items, rows.iter_mut());
    pages.link_by_title(items, withheld.iter_mut().map(|(row, _)| row));
    let (mut names, mut reasons) = (names.iter(), Vec::new());
    let is_refused = |row: &mut Item| {
        // The row of a published page need not match `include`, since the page's file did.
        let is_unwanted = |names: &PathSpellings| {
            globs.excludes(names) || !globs.includes(names) && pages.find(row).is_none()
        };
        let reason = names
            .next()
            .is_some_and(is_unwanted)
            .then_some(EXCLUDED)
            .or_else(|| pages.reason_to_withhold(row, access?));
        reasons.extend(reason.map(String::from));
        reason.is_some()
    };
    let refused: Vec<Item> = rows.extract_if(.., is_refused).collect();
    withheld.extend(refused.into_iter().zip(reasons));
    for (row, reason) in &withheld {
        summary.skipped_rows.entry(reason.clone()).or_default().push(row.card.id.clone());
    }
    let withheld: Vec<Item> = withheld.into_iter().map(|(row, _)| row).collect();
    let left_out = merge(items, rows, &withheld, &pages);
    for (page, reason) in &left_out {
        summary
            .skipped
            .entry(reason)
            .or_default()
            .push(url::file_of(&url::page_path(&page.card.id).unwrap_or_default()));
    }
    left_out.into_iter().map(|(page, _)| page).collect()
}

/// The date from which an item may be published, if that is after `now`.
fn due_date(item: &mut Item, now: f64) -> Result<Option<String>, ItemsError> {
    if let Some(value) = item.read_availability(read_date) {
        let (name, found) = (value.name.clone(), quoted(&value.text));
        return Err(ItemsError::Undated { name, item: item.card.id.clone(), found });
    }
    let published = item.card.attributes.iter().filter(|value| is_publication_date(&value.name));
    let starts = published.filter_map(|value| read_date(&value.text)).chain(item.available_from());
    let start = starts.reduce(f64::max).filter(|&start| start > now);
    Ok(start.map(|start| write_date(start).unwrap_or_else(|| "9999-12-31".into())))
}
