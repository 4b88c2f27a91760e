//! The commands and their flags.

mod config;
mod parsers;
mod results;

use clap::{ArgGroup, Args, Parser, Subcommand};
pub use config::{BuildArgs, EvalArgs};
use encoding_rs::Encoding;
use parsers::{from_text, named, share};
pub use results::ResultsArgs;

use crate::rank::Seen;
use crate::rerank::links::Method;

/// Personal recommendations for static websites, computed in the visitor's browser.
#[derive(Parser)]
#[command(name = "hushrec", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Train a model, and write it with the runtime to a folder that any host can serve
    Build(Box<BuildArgs>),
    /// Rank items from a built folder, as the browser would
    Recommend(RecommendArgs),
    /// Show what a built folder publishes
    Inspect(InspectArgs),
    /// Measure algorithms on events that they have not seen
    Eval(Box<EvalArgs>),
    /// Read the devices' reports in logs or exports, and print the click rate and the winner of a comparison
    Results(Box<ResultsArgs>),
    /// Say how far the lists moved between two built folders
    Diff(DiffArgs),
    /// Keep items out of every list of a built folder, with no new build
    Deny(DenyArgs),
    /// Predict the links that a graph or a site lacks: whom to follow, or which pages should link here
    Links(LinksArgs),
    /// Open this project in the studio, to check and mend its lists in a browser
    Studio(StudioArgs),
    /// List the algorithms and their settings
    Algorithms(AlgorithmsArgs),
}

#[derive(Args)]
#[command(group(ArgGroup::new("query").required(true)))]
pub struct RecommendArgs {
    /// The folder that `build` wrote
    pub dir: String,
    /// Item ids, oldest first
    #[arg(long, value_name = "A,B,C", group = "query", allow_hyphen_values = true)]
    pub history: Option<String>,
    /// One JSON query a line; `-` is standard input
    #[arg(long, value_name = "FILE", group = "query")]
    pub batch: Option<String>,
    /// The length of a list
    #[arg(long, value_name = "N", default_value_t = 10)]
    pub count: usize,
    /// Whether items of the history may come back
    #[arg(long, value_name = "include|exclude", default_value = "exclude", value_parser = from_text::<Seen>)]
    pub seen: Seen,
    /// The most reasons to give for a result
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub reasons: usize,
    /// Print the history's favourite tags in place of a list, as a query for another catalogue
    #[arg(long)]
    pub interests: bool,
}

#[derive(Args)]
pub struct DenyArgs {
    /// The folder that `build` wrote, or a site that holds it
    pub dir: String,
    /// Ids or URLs. With none, the list is only printed
    pub ids: Vec<String>,
    /// Take them off the list
    #[arg(long, requires = "ids")]
    pub remove: bool,
    /// The settings that `build` is given; hushrec.deny lies beside them [default: in this folder]
    #[arg(long, value_name = "FILE")]
    pub config: Option<String>,
}

#[derive(Args)]
#[command(group(ArgGroup::new("subject").required(true)))]
pub struct LinksArgs {
    /// A table of edges with the columns `from` and `to`, or a site's folder
    pub graph: String,
    /// Whom this node should link to, or follow
    #[arg(long, value_name = "ID", group = "subject")]
    pub from: Option<String>,
    /// Who should link to this node
    #[arg(long, value_name = "ID", group = "subject")]
    pub to: Option<String>,
    /// Instead, hide a fifth of the edges and measure how well each method finds them
    #[arg(long, group = "subject", conflicts_with = "method")]
    pub eval: bool,
    /// How links are scored
    #[arg(long, default_value = Method::default().name(), value_parser = named(&Method::NAMED))]
    pub method: Method,
    /// The length of a list
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..))]
    pub count: u16,
    /// The table's column for a role, such as from=fan; by number where there is no header
    #[arg(long, value_name = "ROLE=NAME", value_parser = from_text::<(String, String)>)]
    pub column: Vec<(String, String)>,
    /// The encoding of a table that is not UTF-8 and has no byte order mark, such as windows-1252
    #[arg(long, value_name = "NAME", value_parser = from_text::<&'static Encoding>)]
    pub encoding: Option<&'static Encoding>,
    /// Print the figures of --eval as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct InspectArgs {
    /// The folder that `build` wrote
    pub dir: String,
    /// Print each published item as a line of JSON
    #[arg(long)]
    pub items: bool,
    /// Print the values of this attribute, such as tags, that each item lacks and its nearest items have
    #[arg(long, value_name = "ATTRIBUTE", conflicts_with = "items")]
    pub suggest: Option<String>,
}

#[derive(Args)]
pub struct DiffArgs {
    /// The folder that `build` wrote before, or a site that holds it
    pub old: String,
    /// The one to take its place
    pub new: String,
    /// The length of the lists to compare
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..=1000))]
    pub count: u16,
    /// How many to show of the lists that moved most
    #[arg(long, value_name = "N", default_value_t = 5)]
    pub show: usize,
    /// Exit with 3 if the lists moved by more than this, such as 30%
    #[arg(long, value_name = "SHARE", value_parser = share)]
    pub max_change: Option<f64>,
    /// Print the figures as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct StudioArgs {
    /// The site, or a folder that `build` wrote [default: what hushrec.toml names]
    pub dir: Option<String>,
    /// The port on 127.0.0.1 [default: any that is free]
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    pub port: u16,
}

#[derive(Args)]
pub struct AlgorithmsArgs {
    /// Print them as JSON
    #[arg(long)]
    pub json: bool,
}
