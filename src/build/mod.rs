//! Files in, a folder out: the one pipeline behind the command, `hushrec/node` and the studio.
//!
//! [`build`] reads a site, a catalogue and logs as a [`Config`] says, trains a model, and writes it with the
//! browser runtime to a folder that any static host can serve. It prints nothing: all that it has to say is in
//! the [`Summary`] or the [`Error`].
//!
//! ```ignore-wasm32
//! use hushrec::build::{Config, build};
//!
//! let folder = tempfile::tempdir()?;
//! let path = |name: &str| folder.path().join(name).display().to_string();
//! let orders = ["ann", "bob", "cy"].map(|user| format!("{user},kettle\n{user},teapot\n"));
//! std::fs::write(path("orders.csv"), format!("user,item\n{}", orders.concat()))?;
//!
//! let config = Config { events: vec![path("orders.csv")], out: Some(path("hushrec")), ..Config::default() };
//! let summary = build(&config)?;
//!
//! assert_eq!((summary.input.items, summary.input.counts.visitors), (2, 3));
//! assert!(folder.path().join("hushrec/hushrec.js").exists());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Config::load`] reads `hushrec.toml`. A [`Job`] reports [`Progress`], and can run on another [`Host`] than
//! the real file system. [`Pipeline`] has the single steps, for a caller that keeps the [`Inputs`] between
//! builds. [`Device`] trains on a visitor's own events, and [`evaluation`] compares algorithms.

mod built;
pub mod config;
mod defaults;
pub mod deny;
mod device;
pub mod diff;
mod error;
pub mod evaluation;
#[cfg(not(target_arch = "wasm32"))]
mod file_system;
pub(crate) mod files;
mod host;
mod inject;
mod input;
mod input_set;
mod job;
mod layout;
mod lock;
mod manifest;
mod noisy_counts;
pub(crate) mod output;
mod page_rules;
mod pipeline;
mod preview;
mod publishing;
mod related;
pub mod results;
mod summary;
mod warning;
pub(crate) mod words;

pub use built::BuiltFolder;
pub use config::{Config, ConfigError, Options};
pub use defaults::DefaultQuery;
pub use device::{Device, DeviceError, DeviceSummary};
pub use error::{Error, ErrorKind};
#[cfg(not(target_arch = "wasm32"))]
pub use file_system::FileSystem;
pub use host::Host;
pub use inject::{Injection, Injector};
pub use input::{
    EditionSummary, EditionsSummary, EventsError, InputSummary, Inputs, ItemsError, ItemsSummary, SiteLinks,
    input_files, json_lines,
};
pub use input_set::InputSet;
pub use job::{Job, Progress, Step};
pub use layout::LayoutSummary;
pub use manifest::{Defaults, Manifest};
pub use noisy_counts::NoisyCountsError;
pub use page_rules::PageRules;
pub use pipeline::Pipeline;
pub use preview::Preview;
pub use publishing::Published;
pub use summary::{Overview, Seconds, Summary, describe_notes};
pub use warning::{Level, Warning};

/// Builds on the real file system. Relative paths start at the working directory.
///
/// It follows `config` alone. To start from `hushrec.toml`, as the command does, use [`Config::load`]. To follow
/// the progress, use [`Job::build`].
#[cfg(not(target_arch = "wasm32"))]
pub fn build(config: &Config) -> Result<Summary, Error> {
    Job::new(&FileSystem::new()).build(config)
}
