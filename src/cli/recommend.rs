//! `hushrec recommend`.

use serde::Serialize;

use super::args::RecommendArgs;
use super::{CliError, Console, Stream};
use crate::build::{BuiltFolder, Error, Job, json_lines};
use crate::core::{Event, InputError, TRAIT, Value};
use crate::import::read_date;
use crate::rank::options::Arrangement;
use crate::rank::{Query, Ranking, Reason, Recommendation};
use crate::rerank::Recommender;

#[derive(Serialize)]
struct List<'a> {
    items: Vec<Item<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    unknown: &'a [String],
}

#[derive(Serialize)]
struct Item<'a> {
    id: &'a str,
    /// Left out where it would only repeat the id.
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<&'a str>,
    score: f32,
    #[serde(skip_serializing_if = "str::is_empty")]
    description: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    section: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    rating: Option<f32>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    reasons: &'a [Reason],
}

pub fn run(console: &Console, job: Job, args: &RecommendArgs) -> Result<(), CliError> {
    let built = BuiltFolder::open(job.host, &args.dir)?;
    let (mut recommender, published) = (Recommender::new(Some(built.model()?)), &built.manifest.defaults);
    let [bare, whole] =
        [false, true].map(|with_options| published.query_fields(job.host.now(), with_options));
    let flags = Query { count: args.count, seen: args.seen, reasons: args.reasons, ..Query::default() };
    let [bare, defaults] =
        [&bare, &whole].map(|fields| flags.clone().with(fields, read_date).map_err(Error::Defaults));
    let (bare, defaults) = (bare?, defaults?);
    let mut answer = |query: &Query| -> Result<Reply, InputError> {
        if args.interests {
            return Ok(Reply::Interests(recommender.interests(query)));
        }
        let ranking = recommender.answer(query)?;
        let arrangement = query.options.as_ref().and_then(|options| options.arrangement.as_ref());
        if ranking.items.is_empty() && matches!(arrangement, Some(Arrangement::Plan(_))) {
            console.note("note: no plan fits these slots and sums");
        }
        Ok(Reply::List(ranking))
    };

    if let Some(path) = &args.batch {
        return json_lines::each(job, path, |line| {
            let is_bare = |value: &Value| value.get("defaults") == Some(&Value::Flag(false));
            let reply = line.read(|value| {
                answer(&if is_bare(value) { &bare } else { &defaults }.clone().with(value, read_date)?)
            })?;
            reply.print(console)
        });
    }
    let ids = args.history.iter().flat_map(|ids| ids.split(',')).map(str::trim).filter(|id| !id.is_empty());
    let query = Query { history: ids.map(Event::view).collect(), ..defaults };
    let reply = answer(&query).map_err(Error::Defaults)?;
    match &reply {
        Reply::List(ranking) if console.process.is_terminal(Stream::Out) && args.reasons == 0 => {
            warn_of_unmatched(console, ranking);
            console.print(&table(&ranking.items))?
        }
        reply => reply.print(console)?,
    }
    if let Reply::List(Ranking { unknown, .. }) = reply
        && !unknown.is_empty()
    {
        console.note(&format!("note: skipped ids that the model does not know: {}", unknown.join(", ")));
    }
    Ok(())
}

enum Reply {
    List(Ranking),
    Interests(Vec<(String, f32)>),
}

impl Reply {
    fn print(&self, console: &Console) -> Result<(), CliError> {
        match self {
            Self::List(ranking) => print(console, ranking),
            Self::Interests(interests) => {
                let stated =
                    |(item, value): &_| serde_json::json!({ "item": item, "type": TRAIT, "value": value });
                console.print_json(
                    &serde_json::json!({ "history": interests.iter().map(stated).collect::<Vec<_>>() }),
                )
            }
        }
    }
}

fn warn_of_unmatched(console: &Console, ranking: &Ranking) {
    if !ranking.unmatched.is_empty() {
        console.note(&format!(
            "warning: `deny` or `pin` names what is no item: {}",
            ranking.unmatched.join(", ")
        ));
    }
}

fn title_of(item: &Recommendation) -> Option<&str> {
    (item.title != item.id).then_some(&item.title)
}

/// A list for a person to read, with a line for each result.
fn table(items: &[Recommendation]) -> String {
    let width = items.iter().map(|item| item.id.chars().count()).max().unwrap_or(0);
    let line = |item: &Recommendation| {
        let line = format!("{:>8.3}  {:width$}  {}", item.score, item.id, title_of(item).unwrap_or(""));
        // An id from a log could otherwise send commands to the terminal.
        line.trim_end().replace(char::is_control, " ")
    };
    items.iter().map(line).collect::<Vec<_>>().join("\n")
}

fn print(console: &Console, ranking: &Ranking) -> Result<(), CliError> {
    warn_of_unmatched(console, ranking);
    let items = ranking.items.iter().map(|item| Item {
        id: &item.id,
        title: title_of(item),
        description: &item.description,
        section: &item.section,
        score: item.score,
        rating: item.rating,
        reasons: &item.reasons,
    });
    console.print_json(&List { items: items.collect(), unknown: &ranking.unknown })
}
