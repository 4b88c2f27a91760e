use serde::Serialize;

use super::args::RecommendArgs;
use super::{CliError, Console, json_lines, output};
use crate::data::Event;
use crate::import::read_date;
use crate::rank::{Query, Ranking, Reason};

#[derive(Serialize)]
struct Answer<'a> {
    items: Vec<Item<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    unknown: &'a [String],
}

#[derive(Serialize)]
struct Item<'a> {
    id: &'a str,
    score: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    rating: Option<f32>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    reasons: &'a [Reason],
}

pub fn run(console: &Console, args: &RecommendArgs) -> Result<(), CliError> {
    let mut recommend = output::open(console.host, &args.dir)?.0.recommender();
    let defaults =
        Query { count: args.count, seen: args.seen.into(), reasons: args.reasons, ..Query::default() };

    if let Some(path) = &args.batch {
        return json_lines::each(console, path, |line| {
            let query = line.read(|value| defaults.clone().with(value, read_date))?;
            print(console, &recommend(&query)?)
        });
    }
    let ids = args.history.iter().flat_map(|ids| ids.split(',')).map(str::trim).filter(|id| !id.is_empty());
    let ranking = recommend(&Query { history: ids.map(Event::view).collect(), ..defaults })?;
    if !ranking.unknown.is_empty() {
        console
            .note(&format!("note: skipped ids that the model does not know: {}", ranking.unknown.join(", ")));
    }
    print(console, &ranking)
}

fn print(console: &Console, ranking: &Ranking) -> Result<(), CliError> {
    let items = ranking.items.iter();
    let items = items.map(|item| Item {
        id: &item.id,
        score: item.score,
        rating: item.rating,
        reasons: &item.reasons,
    });
    console.print_json(&Answer { items: items.collect(), unknown: &ranking.unknown })
}
