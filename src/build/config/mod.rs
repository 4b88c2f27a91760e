//! The configuration of a build.
//!
//! Flags, `hushrec.toml`, the options of `hushrec/node` and the studio's forms all become [`Options`], and those
//! become one typed [`Config`]. Every check is made here, so all four give the same errors.

mod check;
mod error;
mod file;
mod options;
mod paths;
mod recipe;
mod reports;
mod stages;
mod values;

pub use check::check_roles;
pub use encoding_rs::Encoding;
pub use error::ConfigError;
pub(crate) use file::decode_settings;
pub use file::{ConfigFile, DEFAULT_FILE};
pub use options::Options;
use serde::Deserialize;
pub use stages::PUBLISHING_KEYS;
pub use values::ByteSize;
pub(crate) use values::{FromOption, lenient, named};

use super::PageRules;
use crate::core::Scale;
use crate::dataset::DEFAULT_MIN_VISITORS;
use crate::import::{DateOrder, Format};
use crate::train::Contextual;

/// What to learn from, how to learn, and where to write.
///
/// Each field is a key of `hushrec.toml` and a flag of `hushrec build`, with `-` in place of `_`. At least one of
/// `site`, `events`, `items` and `counts` must be set.
#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Config {
    /// A folder of HTML pages, as a site generator wrote it.
    #[serde(deserialize_with = "lenient")]
    pub site: Option<String>,
    /// Logs or exports, gzipped or not: files, folders or globs. `-` is standard input.
    #[serde(deserialize_with = "lenient")]
    pub events: Vec<String>,
    /// A catalogue. With one, or a site, ids that occur only in the events are left out.
    #[serde(deserialize_with = "lenient")]
    pub items: Option<String>,
    /// In place of `events`, the folder of sums that `sql/counts.sql` made of a log.
    #[serde(deserialize_with = "lenient")]
    pub counts: Option<String>,

    /// Globs. With any, only the pages and catalogue rows that match are published.
    #[serde(deserialize_with = "lenient")]
    pub include: Vec<String>,
    /// Globs of pages and catalogue rows to leave out.
    #[serde(deserialize_with = "lenient")]
    pub exclude: Vec<String>,
    /// Where the site is served, such as `https://example.org/blog/`. By default its links tell.
    #[serde(deserialize_with = "lenient")]
    pub base: Option<String>,
    /// Further columns of the catalogue to publish.
    #[serde(deserialize_with = "lenient")]
    pub attribute: Vec<String>,

    /// The format of the events. By default their first lines tell.
    #[serde(deserialize_with = "lenient")]
    pub format: Option<Format>,
    /// The events' column for each role, such as `("item", "SKU")`.
    #[serde(deserialize_with = "lenient")]
    pub column: Vec<(String, String)>,
    /// The catalogue's column for each role, such as `("id", "SKU")`.
    #[serde(deserialize_with = "lenient")]
    pub item_column: Vec<(String, String)>,
    /// The encoding of text that is not UTF-8 and has no byte order mark.
    #[serde(deserialize_with = "lenient")]
    pub encoding: Option<&'static Encoding>,
    /// How to read dates like `01/02/2026` when no other date of the file tells.
    #[serde(deserialize_with = "lenient")]
    pub date_order: Option<DateOrder>,
    /// How much each type of event counts, such as `("share", 2.0)`. A view counts 1.
    #[serde(deserialize_with = "lenient")]
    pub weight: Vec<(String, f64)>,
    /// The lowest and the highest rating. By default the data tells.
    #[serde(deserialize_with = "lenient")]
    pub rating_scale: Option<Scale>,

    /// The name of one of [`ALGORITHMS`](crate::train::ALGORITHMS). By default `auto`.
    #[serde(deserialize_with = "lenient")]
    pub algorithm: Option<String>,
    /// The algorithm's settings, such as `("factors", "32")`.
    #[serde(deserialize_with = "lenient")]
    pub set: Vec<(String, String)>,
    /// In place of `algorithm`, several as one, such as `{"weighted": ["ease", "content"]}`.
    #[serde(deserialize_with = "lenient")]
    pub hybrid: Option<serde_json::Value>,
    /// The events' columns that hold context; or `daypart`, `week`, `weekday` and `month`, which follow from the time.
    #[serde(deserialize_with = "values::comma_separated")]
    pub context: Vec<String>,
    /// How `context` is learnt. By default CAMF for ratings, and otherwise the post-filter.
    #[serde(deserialize_with = "lenient")]
    pub contextual: Option<Contextual>,
    /// How many minutes the visitors' clocks are ahead of UTC.
    #[serde(deserialize_with = "lenient")]
    pub utc_offset: i16,
    /// Also learns what to ask a newcomer.
    #[serde(deserialize_with = "lenient")]
    pub questions: bool,
    /// The largest that the model may be. What is worth least is dropped.
    #[serde(deserialize_with = "lenient")]
    pub budget: Option<ByteSize>,
    /// The seed of randomised algorithms.
    #[serde(deserialize_with = "lenient")]
    pub seed: u64,
    /// How many threads a build uses; by default all cores. The model does not depend on them.
    #[serde(deserialize_with = "lenient")]
    pub threads: Option<usize>,

    /// How many distinct visitors must stand behind a published item or pair; by default 3.
    #[serde(deserialize_with = "lenient")]
    pub min_visitors: u32,
    /// Declares the paths in the events public, where no site or catalogue says which are.
    #[serde(deserialize_with = "lenient")]
    pub publish_paths: bool,
    /// Declares the events public, which an algorithm that publishes whole histories needs.
    #[serde(deserialize_with = "lenient")]
    pub publish_histories: bool,
    /// Adds noise for user-level differential privacy. Smaller is more private.
    #[serde(deserialize_with = "lenient")]
    pub epsilon: Option<f64>,
    /// The chance that the guarantee of `epsilon` fails; by default one in a million.
    #[serde(deserialize_with = "lenient")]
    pub delta: Option<f64>,
    /// The file that keeps the noisy counts of `epsilon`. If it exists, they are used in place of the events.
    pub noisy_counts: Option<String>,
    /// Leaves out visitors whose profiles look made up.
    #[serde(deserialize_with = "lenient")]
    pub drop_fakes: bool,

    /// Has each device send a randomised answer about the lists, which `hushrec results` reads. By default off.
    #[serde(deserialize_with = "lenient")]
    pub reports: Option<bool>,
    /// The ε that one report spends; by default 2. Smaller is more private, and needs more reports.
    #[serde(deserialize_with = "lenient")]
    pub reports_epsilon: Option<f64>,
    /// A device sends at most one report in each period of this many days; by default 7.
    #[serde(deserialize_with = "lenient")]
    pub reports_days: Option<u32>,
    /// The name of the `compare()` whose winner the reports tell.
    #[serde(deserialize_with = "lenient")]
    pub reports_comparison: Option<String>,

    /// The folder to write. By default `hushrec`, inside the site if there is one.
    #[serde(deserialize_with = "lenient")]
    pub out: Option<String>,
    /// Writes the script and a list into the site's pages.
    #[serde(deserialize_with = "lenient")]
    pub inject: Option<Inject>,
    /// Further attributes of the element that `inject` writes, such as `("count", "6")`.
    #[serde(deserialize_with = "lenient")]
    pub element: Vec<(String, String)>,
    /// Options for every list, such as `{"diversity": 0.3}`. Later ones add to earlier ones.
    #[serde(deserialize_with = "lenient")]
    pub query: Vec<serde_json::Value>,
    /// What is pinned and hidden on single pages, such as `{"/a/": {"pin": ["/b/"], "hide": ["/c/"]}}`.
    #[serde(deserialize_with = "lenient")]
    pub lists: PageRules,
    /// A JSON file to write too, with each item's list for a visitor who has no history.
    #[serde(deserialize_with = "lenient")]
    pub related: Option<String>,
    /// How the model is laid out in files.
    #[serde(deserialize_with = "lenient")]
    pub layout: Layout,
    /// Which engine pages load.
    #[serde(deserialize_with = "lenient")]
    pub engine: Engine,
    /// Makes the command print its summary as JSON. The library prints nothing, and does not read it.
    #[serde(deserialize_with = "lenient")]
    pub json: bool,

    /// The file that [`Config::load`] read. The list of denied items, `hushrec.deny`, lies beside it.
    #[serde(skip)]
    pub file: Option<ConfigFile>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            site: None,
            events: Vec::new(),
            items: None,
            counts: None,
            include: Vec::new(),
            exclude: Vec::new(),
            base: None,
            attribute: Vec::new(),
            format: None,
            column: Vec::new(),
            item_column: Vec::new(),
            encoding: None,
            date_order: None,
            weight: Vec::new(),
            rating_scale: None,
            algorithm: None,
            set: Vec::new(),
            hybrid: None,
            context: Vec::new(),
            contextual: None,
            utc_offset: 0,
            questions: false,
            budget: None,
            seed: 0,
            threads: None,
            min_visitors: DEFAULT_MIN_VISITORS,
            publish_paths: false,
            publish_histories: false,
            epsilon: None,
            delta: None,
            noisy_counts: None,
            drop_fakes: false,
            reports: None,
            reports_epsilon: None,
            reports_days: None,
            reports_comparison: None,
            out: None,
            inject: None,
            element: Vec::new(),
            query: Vec::new(),
            lists: PageRules::default(),
            related: None,
            layout: Layout::Auto,
            engine: Engine::Auto,
            json: false,
            file: None,
        }
    }
}

/// Where in each page the list is written.
#[derive(Debug, Clone, PartialEq)]
pub enum Inject {
    Off,
    /// At the end of the main content.
    AfterContent,
    /// At the end of the first element that matches this CSS selector.
    Into(String),
}

/// How the model is laid out in files.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Layout {
    /// One file up to 2 MB. Shards above that, unless they would change the lists much.
    Auto,
    /// One file, which every page fetches.
    Single,
    /// Many small files, of which a page with a plain list fetches two.
    Sharded,
}

impl Layout {
    pub const NAMED: [(&'static str, Self); 3] =
        [("auto", Self::Auto), ("single", Self::Single), ("sharded", Self::Sharded)];
}

/// Which engine the pages of a site load.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Engine {
    /// The small one, unless the model or the options for every list need the full one.
    Auto,
    /// The full one, which can also read any model that was trained on the device.
    Full,
}

impl Engine {
    pub const NAMED: [(&'static str, Self); 2] = [("auto", Self::Auto), ("full", Self::Full)];
}
