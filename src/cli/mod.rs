//! The command line: arguments in, text out. The work itself is done by [`crate::build`].
//!
//! It reaches the machine only through a [`Host`] and a [`Process`], so the native binary and `npx hushrec` run
//! the same code.

mod args;
mod build;
mod console;
mod deny;
mod diff;
mod error;
mod eval;
mod inspect;
mod links;
mod process;
mod progress_bar;
mod progress_lines;
mod recommend;
mod report_page;
mod results;
mod server;
#[cfg(feature = "wasm-cli")]
mod wasm;

use args::{Cli, Command};
use clap::Parser;
use console::Console;
use error::CliError;
pub use process::{Process, Stream};
use progress_lines::ProgressLines;
pub use server::{Response, Server};

use crate::build::{Host, Job, Progress};

/// Runs a command, given without the program's name, and returns the exit code.
pub fn run(
    host: &'static dyn Host,
    process: &'static dyn Process,
    arguments: impl IntoIterator<Item = String>,
) -> u8 {
    let console = Console::new(process);
    let (bar, lines) = (&console.progress_bar, ProgressLines::new(host.now()));
    let is_terminal = process.is_terminal(Stream::Err);
    let show = |progress: Progress| {
        if is_terminal {
            bar.show(progress);
        } else if let Some(line) = lines.line(progress, host.now()) {
            let _ = process.print(Stream::Err, &format!("{line}\n"));
        }
    };
    let job = Job::new(host).with_progress(&show);
    let result = match Cli::try_parse_from(std::iter::once("hushrec".into()).chain(arguments)) {
        Ok(cli) => dispatch(&console, host, job, cli.command),
        Err(help) if !help.use_stderr() => console.print(help.to_string().trim_end()),
        Err(usage) => Err(usage.into()),
    };
    console.exit_code(result.and(console.flush()))
}

fn dispatch(console: &Console, host: &'static dyn Host, job: Job, command: Command) -> Result<(), CliError> {
    match command {
        Command::Build(args) => build::run(console, job, &args),
        Command::Eval(args) => eval::run(console, job, &args),
        Command::Results(args) => results::run(console, job, &args),
        Command::Recommend(args) => recommend::run(console, job, &args),
        Command::Inspect(args) => inspect::run(console, job.host, &args),
        Command::Diff(args) => diff::run(console, job, &args),
        Command::Deny(args) => deny::run(console, job.host, &args),
        Command::Links(args) => links::run(console, job, &args),
        Command::Studio(args) => server::run(console, host, &args),
        Command::Algorithms(args) => inspect::algorithms(console, &args),
    }
}
