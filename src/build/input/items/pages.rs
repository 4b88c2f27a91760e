//! Reads a site's folder, and the files in it that tell a host what to serve.

use std::io::ErrorKind;

use super::ItemsError;
use crate::build::words::counts;
use crate::build::{Error, Host, Job, Step, Warning, files};
use crate::import::limits::{PAGE_BYTES, REDIRECTS_BYTES, RULES_BYTES};
use crate::import::site::{self, AccessRules, HostRules, Options, Site};
use crate::import::{Limit, Problem};
use crate::math::training::parallel;

const REDIRECTS: &str = "_redirects";
const ROBOTS: &str = "robots.txt";
const HEADERS: &str = "_headers";
pub const RULE_FILES: [&str; 3] = [REDIRECTS, ROBOTS, HEADERS];

pub fn read_site(job: Job, root: &str, options: Options, threads: Option<usize>) -> Result<Site, Error> {
    let host = job.host;
    let pages = html_files(host, root)?;
    let redirects = text(host, root, REDIRECTS, Limit::Redirects, REDIRECTS_BYTES)?.unwrap_or_default();
    let options = Options { folder: root.into(), redirects, rules: host_rules(host, root)?, ..options };
    let mut progress = job.begin(Step::ReadingPages);
    let page = |file: &str| files::read_within(host, &files::join(root, file), PAGE_BYTES);
    let read = || site::read(&pages, page, &options, job.page_cache, &mut progress);
    Ok(parallel::with_threads(threads, read)?)
}

pub fn html_files(host: &dyn Host, root: &str) -> Result<Vec<String>, Error> {
    let mut pages = files::walk_site(host, root)?;
    pages.retain(|file| files::is_html(file));
    Ok(pages)
}

/// Refuses a site of which no page is left.
pub fn check_pages(site: &Site, root: &str) -> Result<(), ItemsError> {
    let has = |reason| site.skipped.contains_key(reason);
    let (root, skipped) = (root.into(), counts(site.skipped.iter().map(|(why, files)| (*why, files.len()))));
    Err(match () {
        _ if !site.items.is_empty() => return Ok(()),
        _ if has(AccessRules::DISALLOWED) => ItemsError::Disallowed { site: root, skipped },
        _ if has(AccessRules::NOINDEX) => ItemsError::Noindex { site: root, skipped },
        _ => ItemsError::NoPages { site: root, skipped },
    })
}

/// What the owner should know of the pages that were read.
pub fn warnings(site: &Site) -> Vec<Warning> {
    let skipped = site.skipped.iter().filter(|(reason, _)| !site::is_routine(reason));
    let mut lost: Vec<(&str, usize)> = skipped.map(|(reason, files)| (*reason, files.len())).collect();
    let with_text = site.items.len() - site.without_text;
    lost.extend((site.without_text > 0).then_some(("published without text", site.without_text)));
    let pages = with_text + lost.iter().map(|(_, count)| count).sum::<usize>();
    let few = (with_text * 2 < pages).then(|| Warning::FewPages {
        with_text,
        pages,
        reasons: counts(lost.into_iter()),
    });
    let undecodable = site.undecodable.first().cloned();
    let undecodable =
        undecodable.map(|example| Warning::UndecodablePages { pages: site.undecodable.len(), example });
    few.into_iter().chain(undecodable).collect()
}

/// The folder and, if it is a part of a site, such as `public/docs`, those above it. Each comes with the path
/// from it down to `root`.
pub fn sites_around(host: &dyn Host, root: &str) -> Vec<(String, String)> {
    let root = root.replace('\\', "/");
    let root = root.trim_end_matches('/');
    let is_site = |folder: &str| host.size(&files::join(folder, "index.html")).is_ok();
    let above = root.rmatch_indices('/').map(|(at, _)| root.split_at(at));
    let above = above.take_while(|(folder, _)| !matches!(*folder, "" | ".") && !folder.ends_with(".."));
    let sites = [(root, "")].into_iter().chain(above.filter(|(folder, _)| is_site(folder)));
    sites.map(|(folder, sub_path)| (folder.into(), sub_path.into())).collect()
}

/// The rules of the nearest site that has any.
fn host_rules(host: &dyn Host, root: &str) -> Result<HostRules, Error> {
    for (folder, sub_path) in sites_around(host, root) {
        let read = |name| text(host, &folder, name, Limit::Rules, RULES_BYTES);
        let (robots, headers) = (read(ROBOTS)?, read(HEADERS)?);
        if robots.is_some() || headers.is_some() {
            let (robots, headers) = (robots.unwrap_or_default(), headers.unwrap_or_default());
            return Ok(HostRules { robots, headers, sub_path });
        }
    }
    Ok(HostRules::default())
}

/// A file's text, if there is one. One that cannot be read is an error, since it may keep pages back.
fn text(
    host: &dyn Host,
    folder: &str,
    name: &str,
    limit: Limit,
    most: usize,
) -> Result<Option<String>, Error> {
    let path = files::join(folder, name);
    let bytes = match files::read_within(host, &path, most) {
        Err(error) if error.kind() == ErrorKind::NotFound || files::is_folder(host, &path) => {
            return Ok(None);
        }
        read => read.map_err(|error| Problem::from(error).at(&path, None))?,
    };
    limit.check(bytes.len(), most).map_err(|limit| Problem::from(limit).at(&path, None))?;
    Ok(Some(encoding_rs::UTF_8.decode(&bytes).0.into()))
}
