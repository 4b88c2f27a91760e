//! Numerical building blocks that know nothing of items or visitors.

mod accumulator;
mod dot;
#[cfg(feature = "train")]
mod eigen;
#[cfg(feature = "train")]
pub(crate) mod parallel;
#[cfg(feature = "train")]
mod random;
mod rows;
mod select;
pub mod similarity;
#[cfg(feature = "train")]
pub mod solve;
#[cfg(feature = "train")]
pub mod svd;

pub use accumulator::Accumulator;
pub use dot::dot;
#[cfg(feature = "train")]
pub use random::Random;
pub use rows::{Entry, Rows, value_at};
pub use select::{keep_largest, keep_strongest, sort_by_index, sort_keys};
