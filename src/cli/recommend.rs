use serde::Serialize;

use super::args::RecommendArgs;
use super::{CliError, Console, json_lines, output};
use crate::data::{Event, TRAIT};
use crate::import::read_date;
use crate::rank::{Query, Ranking, Reason};
use crate::value::Value;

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
    let mut answerer = output::open(console.host, &args.dir)?.0.answerer();
    let published = output::defaults(console.host, &args.dir)?;
    let [bare, whole] = [false, true].map(|with_options| published.at(console.host.now(), with_options));
    let flags =
        Query { count: args.count, seen: args.seen.into(), reasons: args.reasons, ..Query::default() };
    let [bare, defaults] =
        [&bare, &whole].map(|fields| flags.clone().with(fields, read_date).map_err(CliError::Defaults));
    let (bare, defaults) = (bare?, defaults?);
    let mut answer = |query: &Query| {
        if args.interests {
            let stated = |(item, value)| serde_json::json!({ "item": item, "type": TRAIT, "value": value });
            let history: Vec<_> = answerer.interests(query)?.into_iter().map(stated).collect();
            return console.print_json(&serde_json::json!({ "history": history })).map(|()| Vec::new());
        }
        let ranking = answerer.recommend(query)?;
        print(console, &ranking).map(|()| ranking.unknown)
    };

    if let Some(path) = &args.batch {
        return json_lines::each(console, path, |line| {
            let is_bare = |value: &Value| value.get("defaults") == Some(&Value::Flag(false));
            let query = line.read(|value| {
                if is_bare(value) { &bare } else { &defaults }.clone().with(value, read_date)
            })?;
            answer(&query).map(drop)
        });
    }
    let ids = args.history.iter().flat_map(|ids| ids.split(',')).map(str::trim).filter(|id| !id.is_empty());
    let unknown = answer(&Query { history: ids.map(Event::view).collect(), ..defaults })?;
    if !unknown.is_empty() {
        console.note(&format!("note: skipped ids that the model does not know: {}", unknown.join(", ")));
    }
    Ok(())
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
