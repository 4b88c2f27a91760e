//! Numerical building blocks that know nothing of items or visitors.

mod accumulator;
#[cfg(feature = "train")]
pub(crate) mod bits;
#[cfg(feature = "train")]
pub(crate) mod block;
#[cfg(feature = "train")]
pub mod eigen;
#[cfg(feature = "stages")]
mod gather;
#[cfg(feature = "train")]
pub mod inverse;
#[cfg(feature = "train")]
mod lanczos;
#[cfg(feature = "train")]
pub mod lanes;
#[cfg(feature = "train")]
pub(crate) mod largest;
#[cfg(feature = "train")]
pub(crate) mod parallel;
#[cfg(feature = "stages")]
mod random;
mod rows;
mod select;
pub mod similarity;
pub mod solve;
#[cfg(feature = "stages")]
pub mod statistics;
#[cfg(feature = "train")]
pub mod svd;
#[cfg(feature = "train")]
pub(crate) mod tiles;
#[cfg(feature = "train")]
pub(crate) mod triangle;
pub mod vector;

pub use accumulator::Accumulator;
#[cfg(feature = "stages")]
pub use gather::Gather;
#[cfg(feature = "stages")]
pub use random::Random;
pub use rows::{Entry, Rows, length, value_at};
pub use select::{keep_largest, keep_strongest, sort_by_index, sort_keys};
pub use vector::{add_scaled, dot};
