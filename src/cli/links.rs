//! `hushrec links`.

use super::args::LinksArgs;
use super::{CliError, Console, eval};
use crate::build::config::check_roles;
use crate::build::{Error, ItemsError, Job, SiteLinks, Warning, files};
use crate::import::{EDGE_ROLES, ReadOptions};
use crate::rerank::links::{Direction, LinkGraph};

pub fn run(console: &Console, job: Job, args: &LinksArgs) -> Result<(), CliError> {
    check_roles("column", &args.column, &EDGE_ROLES)?;
    let node = args.from.as_deref().or(args.to.as_deref()).unwrap_or_default();
    if files::is_folder(job.host, &args.graph) {
        let for_tables = [("column", !args.column.is_empty()), ("encoding", args.encoding.is_some())];
        if let Some((key, _)) = for_tables.into_iter().find(|(_, is_given)| *is_given) {
            return Err(Error::from(ItemsError::Unread { key, needs: "a table in place of the site" }).into());
        }
        let site = SiteLinks::read(job, &args.graph)?;
        return print(console, args, &site.edges(), site.page(node).unwrap_or(node));
    }
    let options = ReadOptions { columns: args.column.clone(), ..ReadOptions::default() };
    let (table, passed_over) = job.open_all(&args.graph, args.encoding)?.read_edges(&options)?;
    console.warn(Warning::passed_over(&passed_over).as_slice());
    let edges: Vec<(&str, &str)> = table.iter().map(|edge| (edge.from.as_str(), edge.to.as_str())).collect();
    print(console, args, &edges, node)
}

fn print(console: &Console, args: &LinksArgs, edges: &[(&str, &str)], node: &str) -> Result<(), CliError> {
    if args.eval {
        let report = crate::eval::links(edges, args.count.into(), 0).map_err(Error::from)?;
        return if args.json {
            console.print_json(&report)
        } else {
            console.print(&eval::table::links(&report))
        };
    }
    let network = LinkGraph::new(edges);
    if !network.ids().contains(&node) {
        return Err(CliError::UnknownNode(node.into()));
    }
    let direction = if args.from.is_some() { Direction::From } else { Direction::To };
    let items = network.predict(node, direction, args.method, args.count.into());
    console.print_json(&serde_json::json!({ "items": items }))
}
