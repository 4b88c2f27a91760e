//! The studio. Its page, from `www/studio`, is served by a [`Server`]. In the page's workers, a
//! [`Workbench`] reads and trains, and a [`Player`] answers from a model.

mod cards;
mod choices;
mod layout;
mod map;
mod player;
mod question;
mod server;
#[cfg(feature = "native")]
mod socket;
mod workbench;

pub use choices::choices;
pub use map::Map;
pub use player::Player;
pub use question::Question;
pub use server::{Answer, Server};
pub use workbench::Workbench;

use super::args::StudioArgs;
use super::{CliError, Console};

pub(super) fn run(console: &Console, args: &StudioArgs) -> Result<(), CliError> {
    let server = Server::new(console.host, args.dir.as_deref(), args.port)?;
    console.host.serve(server).map_err(|source| CliError::Listen { port: args.port, source })
}
