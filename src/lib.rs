//! Personal recommendations for static websites, computed in the visitor's browser.
//!
//! Data flows one way. Events become a [`data::Dataset`], a trainer turns that into a
//! [`model::Model`], and a [`rank::Recommender`] answers queries from the model's bytes.
//!
//! ```
//! use hushrec::data::{DatasetBuilder, Event};
//! use hushrec::model::Model;
//! use hushrec::rank::{Query, Recommender};
//! use hushrec::train::Recipe;
//!
//! let mut events = DatasetBuilder::default();
//! for session in ["s1", "s2", "s3"] {
//!     for item in ["kettle", "teapot"] {
//!         events.add(&Event { session: Some(session), ..Event::view(item) });
//!     }
//! }
//! let bytes = Recipe::new("auto", &[])?.fit(&events.finish(), &mut |_| {})?.to_bytes();
//!
//! let mut recommender = Recommender::new(Some(Model::from_bytes(&bytes)?));
//! let query = Query { history: vec![Event::view("kettle")], ..Query::default() };
//! assert_eq!(recommender.recommend(&query).items[0].id, "teapot");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "cli")]
pub mod cli;
pub mod data;
#[cfg(feature = "train")]
pub mod eval;
#[cfg(feature = "cli")]
pub mod import;
#[cfg(feature = "stages")]
pub mod links;
pub mod math;
pub mod model;
pub mod rank;
#[cfg(feature = "train")]
pub mod spam;
#[cfg(feature = "train")]
pub mod text;
#[cfg(feature = "train")]
pub mod train;
pub mod url;
pub mod value;
#[cfg(feature = "wasm")]
pub mod wasm;
