//! Reads a table of edges: friendships, follows or links.

use super::limits::{EVENT_BYTES, EVENTS, Limit};
use super::memory::MemoryGuard;
use super::row::{Columns, Row, one_line};
use super::table::{self, Header};
use super::{ImportError, Input, Problem, ReadOptions, read_number};

/// The roles that a column of a table of edges can have.
pub const EDGE_ROLES: [&str; 3] = ["from", "to", "trust"];
/// The usual column names of each role, the best first.
const USUAL_NAMES: [&str; 3] =
    ["from source user userid follower", "to target friend friendid followee follows", "trust"];
const HEADER_HELP: &str = "a table of edges needs the columns `from` and `to`, or `user` and `friend`";

/// A directed, weighted edge between two ids.
#[derive(Debug, PartialEq)]
pub struct Edge {
    pub from: String,
    pub to: String,
    /// The edge's weight, from 0 to 1.
    pub trust: f32,
}

/// Reads any number of tables of edges into one list.
pub struct EdgeReader<'a> {
    options: &'a ReadOptions,
    edges: Vec<Edge>,
    memory: MemoryGuard,
}

impl<'a> EdgeReader<'a> {
    pub fn new(options: &'a ReadOptions) -> Self {
        Self { options, edges: Vec::new(), memory: MemoryGuard::default() }
    }

    /// Whether the input has the columns of edges.
    pub fn fits(input: &Input, options: &ReadOptions) -> bool {
        table::has_header(input, &Header::new(options, &|columns| is_header(columns, options), HEADER_HELP))
    }

    pub fn read(&mut self, input: Input) -> Result<(), ImportError> {
        let options = self.options;
        table::read(
            input,
            &Header::new(options, &|columns| is_header(columns, options), HEADER_HELP),
            &mut |row| {
                let edge = edge(row, options)?;
                Limit::Events.check(self.edges.len() + 1, EVENTS)?;
                self.memory.add(2 * EVENT_BYTES + edge.from.len() + edge.to.len())?;
                self.edges.push(edge);
                Ok(())
            },
        )
    }

    /// Returns the edges sorted and without duplicates. Of several rows for one edge, the last gives its trust.
    /// An error calls the files `name`.
    pub fn finish(self, name: &str) -> Result<Vec<Edge>, ImportError> {
        let mut edges = self.edges;
        edges.reverse();
        edges.sort_by(|a, b| (&a.from, &a.to).cmp(&(&b.from, &b.to)));
        edges.dedup_by(|a, b| (&a.from, &a.to) == (&b.from, &b.to));
        if edges.is_empty() { Err(Problem::NoEdges.at(name, None)) } else { Ok(edges) }
    }
}

fn is_header(columns: &Columns, options: &ReadOptions) -> bool {
    columns.assign(EDGE_ROLES, USUAL_NAMES, options)[..2].iter().all(Option::is_some)
}

fn edge(row: &Row, options: &ReadOptions) -> Result<Edge, Problem> {
    let positions = row.columns.assign(EDGE_ROLES, USUAL_NAMES, options);
    row.columns.check(&positions, options)?;
    let id = |role: usize, name| {
        one_line(row.at(positions[role]).ok_or(Problem::Missing(name))?).map(String::from)
    };
    let trust = |text| {
        let number = read_number(text, row.has_decimal_commas).filter(|number| (0.0..=1.0).contains(number));
        number.ok_or_else(|| Problem::cell(row.name(positions[2]), text, "a number from 0 to 1"))
    };
    let trust = row.at(positions[2]).map_or(Ok(1.0), trust)? as f32;
    Ok(Edge { from: id(0, "the start of the edge")?, to: id(1, "the end of the edge")?, trust })
}
