//! The types that every layer shares: items, events, URLs, input values and progress.

mod catalogue;
mod context;
mod edition;
mod event;
mod feedback;
mod hash;
mod pages;
mod progress;
mod reading;
pub mod reports;
pub mod spelling;
pub mod url;
mod value;

pub use catalogue::{
    Attribute, Bound, CURRENCY, Card, Catalogue, DATE, HIDDEN, LANG, PINNED, PRICE, REGULAR_PRICE, SOLD_OUT,
    TAGS, language,
};
pub use context::{Condition, Conditions, DERIVED, MONTH, original_id, virtual_item_id};
pub use edition::{Axis, Edition, Variant};
pub use event::{Context, Event, IDLE_SECONDS, ReadDate, epoch_seconds, read_context, read_time};
pub use feedback::{Feedback, LIKE, RATE, Scale, TRAIT, VIEW, Weights};
pub use hash::fnv1a;
pub use progress::{Progress, part_of, span_of};
pub use reading::Reading;
pub use value::{InputError, Value};

/// False in the small engine that every page loads. That engine refuses query options and the model parts
/// that the default algorithm never makes, so the compiler leaves out whatever this guards.
pub const FULL_ENGINE: bool = cfg!(feature = "full");
