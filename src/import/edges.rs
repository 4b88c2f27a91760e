//! Reads a table of edges: friendships, follows or links.

use super::limits::{EVENT_BYTES, EVENTS, Limit};
use super::room::Room;
use super::row::{Columns, Row};
use super::table::{self, Header};
use super::{Hints, ImportError, Input, Problem, read_number};

pub const EDGE_ROLES: [&str; 3] = ["from", "to", "trust"];
const USUAL: [&str; 3] =
    ["from source user userid follower", "to target friend friendid followee follows", "trust"];
const NEEDS: &str = "a table of edges needs the columns `from` and `to`, or `user` and `friend`";

#[derive(Debug, PartialEq)]
pub struct Edge {
    pub from: String,
    pub to: String,
    /// From 0 to 1.
    pub trust: f32,
}

/// Sorted, and each once. Of those that differ only in trust, the last stands.
pub fn read_edges(input: Input, hints: &Hints) -> Result<Vec<Edge>, ImportError> {
    let is_header =
        |columns: &Columns| columns.assign(EDGE_ROLES, USUAL, hints)[..2].iter().all(Option::is_some);
    let header = if hints.has_no_header() { Header::Numbered } else { Header::Found(&is_header, NEEDS) };
    let (file, mut edges, mut room) = (input.name.clone(), Vec::new(), Room::default());
    table::read(input, &header, &mut |row| {
        let edge = edge(row, hints)?;
        Limit::Events.check(edges.len() + 1, EVENTS)?;
        room.take(2 * EVENT_BYTES + edge.from.len() + edge.to.len())?;
        edges.push(edge);
        Ok(())
    })?;
    edges.reverse();
    edges.sort_by(|a, b| (&a.from, &a.to).cmp(&(&b.from, &b.to)));
    edges.dedup_by(|a, b| (&a.from, &a.to) == (&b.from, &b.to));
    if edges.is_empty() { Err(Problem::NoEdges.at(&file, None)) } else { Ok(edges) }
}

fn edge(row: &Row, hints: &Hints) -> Result<Edge, Problem> {
    let positions = row.columns.assign(EDGE_ROLES, USUAL, hints);
    row.columns.check(&positions, hints)?;
    let id = |role: usize, name| match row.at(positions[role]) {
        Some(id) if id.contains('\n') => Err(Problem::OpenQuote),
        id => id.map(String::from).ok_or(Problem::Missing(name)),
    };
    let trust = |text| {
        let number = read_number(text, row.has_decimal_commas).filter(|number| (0.0..=1.0).contains(number));
        number.ok_or_else(|| Problem::cell(row.name(positions[2]), text, "a number from 0 to 1"))
    };
    let trust = row.at(positions[2]).map_or(Ok(1.0), trust)? as f32;
    Ok(Edge { from: id(0, "the start of the edge")?, to: id(1, "the end of the edge")?, trust })
}
