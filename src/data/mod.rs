//! Items, events and what they mean, and the dataset that trainers read.

#[cfg(feature = "train")]
mod builder;
mod catalogue;
#[cfg(feature = "train")]
mod dataset;
mod event;
#[cfg(feature = "train")]
mod ids;
#[cfg(feature = "train")]
mod item;
#[cfg(feature = "train")]
mod listing;
#[cfg(feature = "train")]
mod log;
mod pages;
#[cfg(feature = "cli")]
mod profile;
mod taste;
#[cfg(feature = "train")]
mod traits;
#[cfg(feature = "train")]
mod visits;

#[cfg(feature = "train")]
pub use builder::{DEFAULT_MIN_VISITORS, DatasetBuilder};
pub use catalogue::{Attribute, Card, Catalogue, DATE, LANG, TAGS, language};
#[cfg(feature = "train")]
pub use dataset::{Dataset, Order, Summary, Visit, basket};
pub use event::{Event, IDLE_SECONDS, ReadDate, epoch_seconds};
#[cfg(feature = "train")]
pub use item::Item;
#[cfg(feature = "train")]
pub use listing::Content;
#[cfg(feature = "train")]
pub use log::Log;
#[cfg(feature = "cli")]
pub use profile::Profile;
pub use taste::{RATE, Scale, TRAIT, Taste, VIEW, Weights};
#[cfg(feature = "train")]
pub use traits::Stated;
#[cfg(feature = "train")]
pub use visits::Span;
