//! Turns items and events into the dataset that trainers read, and applies the visitor floor to items.
//!
//! The *visitor floor* is the privacy rule that nothing is published about an item, or a pair of items,
//! unless at least `min_visitors` distinct people stand behind it. A *visit* is a session, and a *step* is
//! one item in it.

mod buckets;
mod builder;
mod columns;
mod context_splitting;
mod contexts;
mod counts;
mod counts_builder;
mod floor;
mod ids;
mod interactions;
mod item;
mod labels;
mod listed_paths;
mod listing;
mod log;
mod matrix;
mod part_numbers;
mod paths;
mod people;
pub mod personal;
mod reading_order;
mod sections;
mod series;
mod spans;
mod statistics;
pub mod text;
mod times;
mod titles;
mod traits;
mod transitions;
mod undo;
mod unlisted;
mod visits;

pub use buckets::Buckets;
pub use builder::{DEFAULT_MIN_VISITORS, DatasetBuilder};
pub use counts::{Counts, ItemSums, MAX_REPEATS, PairSums, Sums};
pub use counts_builder::{CountedItem, CountedPair, CountsBuilder, Place, Scope};
pub(crate) use ids::Ids;
pub use interactions::{Dataset, Summary, distinct_items};
pub use item::Item;
pub use labels::{LabelKind, labels};
pub use listed_paths::ListedPaths;
pub use listing::Content;
pub use log::{Friendship, Log};
pub use paths::{IdKinds, is_host_name, names_a_page, public_id, usual_spellings};
pub use people::{Link, canonical_user};
pub use reading_order::first_published;
pub use sections::SECTION_DEPTH;
pub use spans::Span;
pub use sprs;

pub use statistics::LogStatistics;
pub use times::DAY_SECONDS;
pub use traits::VisitorTraits;
pub use transitions::{Tally, TransitionSummary, Transitions, VIEWS_FLOOR_FACTOR};
pub use undo::UNDO;
pub use unlisted::Unlisted;
pub use visits::{Order, Visit, Visits};

pub use crate::math::training::sparse::SparseMatrix;
