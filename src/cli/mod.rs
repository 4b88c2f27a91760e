//! The command line. It reaches the machine only through a [`Host`], so the native binary and the
//! wasm build under Node run the same code.

mod args;
mod build;
mod console;
mod error;
mod host;
mod inspect;
mod output;
mod recommend;

use clap::Parser;
pub use host::{Host, Stream};

use args::{Cli, Command};
use console::Console;
use error::CliError;

/// Runs a command, given without the program's name, and returns the exit code.
pub fn run(host: &'static dyn Host, arguments: impl IntoIterator<Item = String>) -> u8 {
    let console = Console::new(host);
    let result = match Cli::try_parse_from(std::iter::once("hushrec".into()).chain(arguments)) {
        Ok(cli) => match cli.command {
            Command::Build(args) => build::run(&console, &args),
            Command::Recommend(args) => recommend::run(&console, &args),
            Command::Inspect(args) => inspect::run(&console, &args),
            Command::Algorithms(args) => inspect::algorithms(&console, &args),
        },
        Err(usage) if usage.use_stderr() => {
            console.note(usage.to_string().trim_end());
            return error::BAD_USAGE;
        }
        Err(help) => console.print(help.to_string().trim_end()),
    };
    match result.and(console.flush()) {
        Ok(()) => 0,
        // Whoever reads the output has all they want, as `head` does.
        Err(CliError::Output(error)) if error.kind() == std::io::ErrorKind::BrokenPipe => 0,
        Err(error) => {
            console.note(&format!("error: {error}"));
            error.exit_code()
        }
    }
}
