mod table;

use serde::Serialize;

use super::args::EvalArgs;
use super::{CliError, Console, sources};
use crate::eval::{self, Exam, Fold, Report, Split, Tuned};
use crate::import::{Problem, read_date};
use crate::math::parallel;
use crate::train::{ALGORITHMS, Recipe};
use crate::value::Value;

#[derive(Serialize)]
struct Output<'a> {
    split: &'a str,
    #[serde(flatten)]
    report: &'a Report,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    tuned: &'a [Tuned],
}

pub fn run(console: &Console, args: &EvalArgs) -> Result<(), CliError> {
    let mut recipes = recipes(args)?;
    let given = args.cases.as_deref().map(|path| read_lines(console, path)).transpose()?;
    let (log, _) = sources::read(console, &args.sources)?;
    let (host, seed, threads) = (console.host, args.sources.seed, args.sources.threads.map(usize::from));
    let cuts = args.at.iter().map(|&cut| cut.into()).collect();
    let exam = Exam { cuts, seen: args.seen.into(), seed, clock: &|| host.now() };
    if args.robustness {
        let mut progress = console.share("Adding fake profiles");
        let report =
            parallel::with_threads(threads, || eval::robustness(&log, &recipes, &exam, &mut progress))?;
        drop(progress);
        return if args.json {
            console.print_json(&report)
        } else {
            console.print(&table::robustness(&report))
        };
    }
    let split = Split::named(&args.split, args.folds.into()).unwrap_or(Split::Time);
    let folds = match &given {
        Some((file, lines)) => vec![fold_of(file, lines)?],
        None => split.folds(&log, seed),
    };

    let mut tuned = Vec::new();
    for recipe in recipes.iter_mut().filter(|_| args.tune) {
        let mut progress = console.share(&format!("Tuning {}", recipe.algorithm().name));
        let best = parallel::with_threads(threads, || {
            eval::tune(&log, &folds[0], split, recipe, &exam, &mut progress)
        })?;
        recipe.clone_from(&best.recipe);
        tuned.push(best);
    }
    let mut progress = console.share("Evaluating");
    let report =
        parallel::with_threads(threads, || eval::evaluate(&log, &folds, &recipes, &exam, &mut progress))?;
    drop(progress);

    let split = if given.is_some() { "cases" } else { &args.split };
    if args.json {
        return console.print_json(&Output { split, report: &report, tuned: &tuned });
    }
    console.print(&table::comparison(split, &report, &exam.cuts))?;
    tuned.iter().try_for_each(|tuned| console.print(&table::configuration(tuned)))
}

/// A setting goes to each algorithm that has it. One that none has is an error.
fn recipes(args: &EvalArgs) -> Result<Vec<Recipe>, CliError> {
    let has = |name: &str, key: &str| {
        let named = ALGORITHMS.iter().filter(|algorithm| algorithm.name == name.trim());
        named.flat_map(|algorithm| algorithm.settings).any(|setting| setting.key == key)
    };
    let recipe = |name: &String| {
        let applies = |key: &str| has(name, key) || !args.algorithm.iter().any(|other| has(other, key));
        args.recipe.recipe(name.trim(), &args.sources, applies)
    };
    Ok(args.algorithm.iter().map(recipe).collect::<Result<_, _>>()?)
}

/// The name of the file, and its lines with their numbers.
fn read_lines(console: &Console, path: &str) -> Result<(String, Vec<(u64, Value)>), CliError> {
    let (input, mut lines) = (console.input(path, None)?, Vec::new());
    let file = input.name.clone();
    input.lines(|line, text| {
        let json: serde_json::Value =
            serde_json::from_str(text).map_err(|error| Problem::json(&error).at(&file, Some(line)))?;
        lines.push((line, Value::from(json)));
        Ok::<(), CliError>(())
    })?;
    if lines.is_empty() { Err(Problem::Empty.at(&file, None).into()) } else { Ok((file, lines)) }
}

fn fold_of<'a>(file: &str, lines: &'a [(u64, Value)]) -> Result<Fold<'a>, CliError> {
    let mut fold = Fold::default();
    for (line, case) in lines {
        fold.read_case(case, read_date).map_err(|source| CliError::Query {
            file: file.into(),
            line: *line,
            source,
        })?;
    }
    Ok(fold)
}
