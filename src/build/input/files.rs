//! Names the files that a build would read, without reading them.

use super::items::pages::{RULE_FILES, sites_around};
use crate::build::manifest::MANIFEST;
use crate::build::{Config, Host, files};

/// Some of them may not exist. A path that names nothing is left for the build to report.
pub fn input_files(host: &dyn Host, config: &Config) -> Vec<String> {
    let patterns =
        config.events.iter().chain(&config.items).chain(&config.counts).filter(|path| *path != "-");
    let mut paths: Vec<String> =
        patterns.flat_map(|path| files::expand(host, path).unwrap_or_default()).collect();
    if let Some(root) = &config.site {
        let pages =
            files::walk_site(host, root).unwrap_or_default().into_iter().filter(|file| files::is_html(file));
        paths.extend(pages.map(|page| files::join(root, &page)));
        for (folder, _) in sites_around(host, root) {
            paths.extend(RULE_FILES.iter().chain(&["index.html"]).map(|name| files::join(&folder, name)));
        }
    }
    paths.extend(config.noisy_counts.iter().cloned().chain([files::join(&config.out_folder(), MANIFEST)]));
    paths.sort_unstable();
    paths.dedup();
    paths
}
