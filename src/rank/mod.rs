//! Queries, and the steps that answer one from a model's layers.
//!
//! The steps are, in order: [`history`], [`eligibility`], [`scores`] and [`reasons`]. [`BaseRecommender`]
//! runs just these, which is all that the small engine does. The re-rankers build on the same steps.

mod base;
mod dislikes;
pub mod editions;
pub mod eligibility;
mod filter;
pub mod history;
pub mod models;
pub mod options;
pub mod page_rules;
mod query;
pub mod ratings;
pub mod reasons;
mod relations;
mod results;
pub mod scores;
pub mod spelling;
mod stated_interests;
pub mod titles;

pub use base::BaseRecommender;
pub use filter::Filter;
pub use options::{Options, Person, Strategy};
pub use query::{Exclusion, Query, Seen};
pub use relations::Wanted;
pub use results::{Ranking, Reason, ReasonKind, Recommendation};
