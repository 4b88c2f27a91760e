//! `hushrec diff`.

mod distance;
mod movement;
mod text;

use super::args::DiffArgs;
use super::{CliError, Console, output};
use movement::Movement;

pub fn run(console: &Console, args: &DiffArgs) -> Result<(), CliError> {
    let load = |dir: &str| {
        output::load(console.host, &output::locate(console.host, dir)).map(|built| (built.model, built.bytes))
    };
    let (old, new) = (load(&args.old)?, load(&args.new)?);
    let movement =
        Movement::between(old, new, args.count.into(), args.show, &mut console.share("Comparing lists"));
    let printed =
        if args.json { console.print_json(&movement) } else { console.print(&text::describe(&movement)) };
    // The verdict stands even where nobody reads the output.
    let printed = printed.and(console.flush());
    match args.max_change {
        Some(most) if movement.change > most => {
            Err(CliError::TooMuchChange { change: movement.change, most })
        }
        _ => printed,
    }
}
