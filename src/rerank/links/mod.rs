//! Link prediction on any graph: whom to follow, and which pages should link here.

mod scores;

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::core::{InputError, Value};
use crate::math::keep_largest;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Method {
    CommonNeighbours,
    Jaccard,
    #[default]
    AdamicAdar,
    ResourceAllocation,
    Katz,
    RootedPageRank,
    LocalPath,
    LeichtHolmeNewman,
    PropFlow,
    SimRank,
    Money,
    /// The nodes with most neighbours, which is what a method must beat.
    Popular,
}

impl Method {
    pub const NAMED: [(&'static str, Self); 12] = [
        ("popular", Self::Popular),
        ("common-neighbours", Self::CommonNeighbours),
        ("jaccard", Self::Jaccard),
        ("adamic-adar", Self::AdamicAdar),
        ("resource-allocation", Self::ResourceAllocation),
        ("katz", Self::Katz),
        ("rooted-pagerank", Self::RootedPageRank),
        ("local-path", Self::LocalPath),
        ("lhn", Self::LeichtHolmeNewman),
        ("propflow", Self::PropFlow),
        ("simrank", Self::SimRank),
        ("money", Self::Money),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMED.iter().find(|named| named.1 == self).map_or("", |named| named.0)
    }

    pub fn from_value(value: &Value) -> Result<Self, InputError> {
        let names = "common-neighbours, jaccard, adamic-adar, resource-allocation, katz, rooted-pagerank, local-path, lhn, \
            propflow, simrank, money or popular";
        value.choice("method", &Self::NAMED, names)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Direction {
    /// New neighbours of the node. Those that link to it are known to it already.
    From,
    /// Nodes that should link to it, among them those that it links to.
    To,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Link<'a> {
    pub id: &'a str,
    pub score: f32,
}

/// The scores ignore the direction of the edges.
#[derive(Debug, Default)]
pub struct LinkGraph<'a> {
    /// Sorted.
    ids: Vec<&'a str>,
    neighbours: Vec<Vec<u32>>,
    edges: BTreeSet<(u32, u32)>,
}

impl<'a> LinkGraph<'a> {
    pub fn new(edges: &[(&'a str, &'a str)]) -> Self {
        // `collect` would sort first, which puts a copy of the sort for each type into the wasm.
        let (mut numbers, mut numbered) = (BTreeMap::<&str, u32>::new(), BTreeSet::new());
        numbers.extend(edges.iter().flat_map(|&(from, to)| [(from, 0), (to, 0)]));
        numbers.values_mut().zip(0..).for_each(|(number, next)| *number = next);
        numbered.extend(edges.iter().map(|(from, to)| (numbers[from], numbers[to])));
        let edges = numbered;
        let mut neighbours = vec![Vec::new(); numbers.len()];
        for &(from, to) in
            edges.iter().filter(|&&(from, to)| from < to || from > to && !edges.contains(&(to, from)))
        {
            neighbours[from as usize].push(to);
            neighbours[to as usize].push(from);
        }
        Self { ids: numbers.into_keys().collect(), neighbours, edges }
    }

    pub fn ids(&self) -> &[&'a str] {
        &self.ids
    }

    /// The likeliest links that a node does not have. One that has no edges gets none.
    pub fn predict(&self, id: &str, direction: Direction, method: Method, count: usize) -> Vec<Link<'a>> {
        let Ok(node) = self.ids.binary_search(&id).map(|node| node as u32) else { return Vec::new() };
        let is_new = |other: u32| {
            other != node
                && !self.edges.contains(&(other, node))
                && (direction == Direction::To || !self.edges.contains(&(node, other)))
        };
        let mut scores = self.scores(node, method);
        scores.retain(|&(other, score)| score > 0.0 && is_new(other));
        keep_largest(&mut scores, count);
        scores.into_iter().map(|(other, score)| Link { id: self.ids[other as usize], score }).collect()
    }
}

/// Answers `{ edges: [["a", "b"]], from: "a" }`, or the same with `to`, and optionally `method` and `count`.
pub fn answer(request: &Value) -> Result<Vec<Link<'_>>, InputError> {
    let (mut edges, mut subject, mut method, mut count) = (None, None, Method::default(), 10);
    for (name, value) in request.fields("options")? {
        match name.as_str() {
            "edges" => edges = Some(value.list(name)?.iter().map(edge).collect::<Result<Vec<_>, _>>()?),
            "from" | "to" if subject.is_some() => {
                return Err(InputError::expected("from", "left out where `to` is given"));
            }
            "from" => subject = Some((value.text(name)?, Direction::From)),
            "to" => subject = Some((value.text(name)?, Direction::To)),
            "method" => method = Method::from_value(value)?,
            "count" => count = value.count(name)?,
            _ => return Err(InputError::unknown(name, "edges, from, to, method or count")),
        }
    }
    let edges = edges.ok_or_else(|| InputError::expected("edges", "given"))?;
    let (id, direction) = subject.ok_or_else(|| InputError::expected("from", "given, or else `to`"))?;
    Ok(LinkGraph::new(&edges).predict(id, direction, method, count))
}

fn edge(value: &Value) -> Result<(&str, &str), InputError> {
    match value.members() {
        [Value::Text(from), Value::Text(to)] => Ok((from, to)),
        _ => Err(InputError::expected("edges", r#"a list of pairs of strings, such as ["a", "b"]"#)),
    }
}

#[cfg(test)]
mod tests {
    use super::scores::KATZ_BETA;
    use super::*;

    /// `u` has three neighbours and `v` four. They share `a`, which has two, and `b`, which has four.
    const EDGES: [(&str, &str); 10] = [
        ("u", "a"),
        ("u", "b"),
        ("u", "c"),
        ("v", "a"),
        ("v", "b"),
        ("v", "d"),
        ("v", "e"),
        ("b", "f"),
        ("b", "g"),
        ("a", "u"),
    ];

    fn score(edges: &[(&str, &str)], method: Method, to: &str) -> f32 {
        LinkGraph::new(edges)
            .predict("u", Direction::From, method, 99)
            .iter()
            .find(|link| link.id == to)
            .unwrap()
            .score
    }

    #[test]
    fn the_local_methods_give_the_books_figures() {
        let methods =
            [Method::CommonNeighbours, Method::Jaccard, Method::AdamicAdar, Method::ResourceAllocation];
        for (method, expected) in methods.into_iter().zip([2.0, 0.4, 2.164, 0.75]) {
            assert!((score(&EDGES, method, "v") - expected).abs() < 1e-3, "{method:?}");
        }
    }

    #[test]
    fn the_walks_match_their_closed_forms_on_a_path() {
        let path = [("u", "a"), ("a", "v")];
        // One walk of two steps, and two of four.
        assert!(
            (score(&path, Method::Katz, "v") / (KATZ_BETA.powi(2) + 2.0 * KATZ_BETA.powi(4)) - 1.0).abs()
                < 1e-5
        );
        // f(a) = 0.6 (f(u) + f(v)), f(v) = 0.3 f(a) and f(u) = 0.4 + f(v).
        assert!((score(&path, Method::RootedPageRank, "v") - 0.1125).abs() < 1e-4);
    }

    #[test]
    fn the_further_methods_match_their_closed_forms() {
        let (path, square) =
            ([("u", "a"), ("a", "v")], [("u", "a"), ("a", "v"), ("u", "b"), ("b", "c"), ("c", "v")]);
        // On the path, the walks from both ends meet after one step, and after two with the chance ½.
        for (edges, method, expected) in [
            (&square[..], Method::LocalPath, 1.1),
            (&square, Method::PropFlow, 0.25),
            (&square, Method::LeichtHolmeNewman, score(&square, Method::Katz, "v") / 4.0),
            (&path, Method::SimRank, 0.6 + 0.18 + 0.216),
        ] {
            assert!((score(edges, method, "v") / expected - 1.0).abs() < 1e-4, "{method:?}");
        }
        assert!(score(&EDGES, Method::Money, "v") > score(&EDGES, Method::Money, "f"));
    }

    #[test]
    fn links_that_exist_are_left_out_by_their_direction() {
        let edges = [("u", "a"), ("b", "u"), ("a", "b"), ("a", "c"), ("u", "u")];
        let ids = |direction| {
            LinkGraph::new(&edges)
                .predict("u", direction, Method::Katz, 9)
                .iter()
                .map(|link| link.id)
                .collect::<Vec<_>>()
        };
        assert_eq!((ids(Direction::From), ids(Direction::To)), (vec!["c"], vec!["a", "c"]));
    }
}
