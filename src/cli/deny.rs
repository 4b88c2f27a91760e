//! The short list of items that no page shows.

use super::args::DenyArgs;
use super::{CliError, Console, output};

/// Every page view fetches them.
const MAX_DENIED: usize = 200;

pub fn run(console: &Console, args: &DenyArgs) -> Result<(), CliError> {
    let dir = output::locate(console.host, &args.dir);
    let catalogue = output::load(console.host, &dir)?.model.catalogue;
    let mut defaults = output::defaults(console.host, &dir)?;
    for given in &args.ids {
        let known = catalogue.find(given).map(|item| &catalogue.card(item).id);
        let (id, before) = (known.unwrap_or(given), defaults.deny.len());
        defaults.deny.retain(|denied| denied != id);
        if !args.remove {
            defaults.deny.push(known.ok_or_else(|| CliError::UnknownItem(given.clone()))?.clone());
        } else if defaults.deny.len() == before {
            console.note(&format!("note: `{given}` was not on the list"));
        }
    }
    if defaults.deny.len() > MAX_DENIED && !args.remove {
        return Err(CliError::ManyDenied(MAX_DENIED));
    }
    let denied = defaults.deny.clone();
    if !args.ids.is_empty() {
        output::set_defaults(console.host, &dir, defaults)?;
    }
    denied.iter().try_for_each(|id| console.print(id))
}
