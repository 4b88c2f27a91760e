//! Reads a site owner's files: a folder of HTML ([`site`]), a catalogue ([`read_items`]), logs and exports of
//! events ([`EventReader`]), the sums of a very large log ([`CountsReader`]) and tables of edges
//! ([`EdgeReader`]). Any of the tables may lie in a zip archive or a workbook ([`Archive`]).
//!
//! A file's format is detected from its content, never from its name. A reader of tables needs certain
//! *roles*, such as `item` and `time`, and finds the column of each by its usual names or by
//! [`ReadOptions::columns`].

mod api_reports;
mod archive;
mod catalogue;
mod counts;
mod dates;
mod edges;
mod error;
mod events;
mod feed;
mod file_kind;
mod globs;
mod gzip;
mod input;
mod json;
pub mod limits;
mod memory;
mod numbers;
pub mod offer;
mod options;
mod preview;
mod report;
mod reports;
mod row;
pub mod site;
mod table;
mod tabs;
mod tags;
mod words;
mod workbook;

pub use archive::{Archive, Contents, EachInput};
pub use catalogue::{
    CatalogueFile, CatalogueReader, ColumnUse, ITEM_ROLES, Likeness, is_publication_date, read_items,
};
pub use counts::CountsReader;
pub use dates::{DateOrder, read_date, write_date};
pub use edges::{EDGE_ROLES, Edge, EdgeReader};
pub use error::{ImportError, Problem, quoted};
pub use events::{EVENT_ROLES, EventReader, Format, TRANSITION_ROLES};
pub use file_kind::FileKind;
pub use globs::{Globs, PathSpellings, exact_glob};
pub use input::Input;
pub use limits::Limit;
pub use numbers::read_number;
pub use options::ReadOptions;
pub use preview::{Preview, holds_events};
pub use report::ReadReport;
pub use reports::{REPORT_ROLES, Received, ReportReader, Selection};
