//! What the studio's workers do in the browser. A [`Workbench`] reads, trains, evaluates and publishes with the
//! build library, and its [`Review`] judges the lists. A [`Player`] answers queries from a model, and a [`Map`] lays
//! out its items.
//!
//! The page itself is in `www/studio`.

mod choices;
mod duplicates;
mod items;
mod map;
mod player;
mod review;
pub mod settings;
mod ties;
mod tsne;
mod workbench;

pub use choices::choices;
pub use items::ItemView;
pub use map::Map;
pub use player::Player;
pub use review::Review;
pub use workbench::{Trained, Workbench};
