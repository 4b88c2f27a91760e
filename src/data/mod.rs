//! Items, events and what they mean, and the dataset that trainers read.

#[cfg(feature = "train")]
mod builder;
mod catalogue;
#[cfg(feature = "train")]
mod dataset;
mod event;
#[cfg(feature = "train")]
mod ids;
mod taste;
#[cfg(feature = "train")]
mod visits;

#[cfg(feature = "train")]
pub use builder::{DEFAULT_MIN_VISITORS, DatasetBuilder};
pub use catalogue::{Attribute, Card, Catalogue, TAGS};
#[cfg(feature = "train")]
pub use dataset::{Dataset, Summary, Visit};
pub use event::{Event, ReadDate, epoch_seconds};
pub use taste::{RATE, Scale, Taste, VIEW, Weights};
