//! The owner's project, as `hushrec studio` hands it to the page.

use serde_json::json;

use crate::build::config::DEFAULT_FILE;
use crate::build::output::DEFAULT_FOLDER;
use crate::build::{Config, Error, Host, Options, deny, files, input_files};

/// Where site generators write their pages.
const USUAL_SITES: [&str; 6] = ["dist", "_site", "public", "build", "site", "out"];

/// The files that a build in the working directory would read.
pub struct Project {
    /// Other users of the machine can reach the port, so the files are served only to those who know this.
    pub key: String,
    /// The site, where `hushrec.toml` does not name it.
    site: Option<String>,
    paths: Vec<String>,
}

impl Project {
    /// `dir` counts as the site if it has pages.
    pub fn find(host: &dyn Host, dir: Option<&str>) -> Result<Option<Self>, Error> {
        let mut config = Config::load(host, None, Options::default())?;
        let has_pages = |dir: &&str| files::is_site(host, dir);
        let usual = || {
            let has = |dir: &str, file: &str| host.size(&files::join(dir, file)).is_ok();
            let built =
                USUAL_SITES.into_iter().find(|dir| has(dir, &format!("{DEFAULT_FOLDER}/manifest.json")));
            built.filter(has_pages).or_else(|| USUAL_SITES.into_iter().find(|dir| has(dir, "index.html")))
        };
        let has_input = config.site.is_some() || config.items.is_some() || !config.events.is_empty();
        let site =
            if dir.is_none() && !has_input { usual() } else { dir.filter(has_pages) }.map(String::from);
        if config.file.is_none() && site.is_none() {
            return Ok(None);
        }
        config.site = site.clone().or(config.site);
        let mut paths = [vec![DEFAULT_FILE.into(), deny::FILE.into()], input_files(host, &config)].concat();
        paths.retain(|path| host.size(path).is_ok());
        let random = || {
            getrandom::u64().map_err(|error| Error::Write {
                path: "a key".into(),
                source: std::io::Error::other(error.to_string()),
            })
        };
        Ok(Some(Self { key: format!("{:016x}{:016x}", random()?, random()?), site, paths }))
    }

    /// The body for `project/KEY`, which lists the files, or for `project/KEY/N`, which is the nth of them.
    pub fn body(&self, host: &dyn Host, path: &str) -> Option<Vec<u8>> {
        match path.strip_prefix("project/")?.strip_prefix(&self.key)? {
            "" => Some(json!({ "site": self.site, "paths": self.paths }).to_string().into()),
            file => host.read(self.paths.get(file.strip_prefix('/')?.parse::<usize>().ok()?)?).ok(),
        }
    }
}
