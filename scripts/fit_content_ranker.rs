//! Fits the content ranker's weights to sites whose related items are known, and prints them.
//!
//! ```sh
//! cargo run --release --example fit-content-ranker -- FOLDER...
//! ```
//!
//! Each folder is one labelled set. It has a catalogue, `items.jsonl.gz`, and `cases.jsonl.gz` with lines such as
//! `{"history": ["an item"], "truth": ["a related item", "another"]}`. Each set is also scored with weights
//! that were fitted to the others alone, which is the figure to quote.

use std::error::Error;
use std::fs::File;
use std::io::BufReader;

use flate2::read::GzDecoder;
use hushrec::build::{Config, FileSystem, Inputs, Job};
use hushrec::math::{add_scaled, dot, keep_largest};
use hushrec::train::Recipe;
use hushrec::train::algorithms::content::{Comparison, FITTED_FEATURES};
use hushrec::train::validation::metrics;
use serde::Deserialize;

const WIDTH: usize = FITTED_FEATURES.len();
const ITERATIONS: usize = 400;
const LEARNING_RATE: f32 = 0.3;
const MOMENTUM: f32 = 0.9;
/// The L2 penalty on the weights of the standardised features.
const REGULARISATION: f32 = 0.01;
const CUTOFF: usize = 10;

type Weights = [f32; WIDTH];

#[derive(Deserialize)]
struct Case {
    history: [String; 1],
    truth: Vec<String>,
}

/// One item's candidates, each with its features and whether it is related.
struct Example {
    candidates: Vec<([f32; WIDTH], bool)>,
    answers: usize,
}

fn main() -> Result<(), Box<dyn Error>> {
    let folders: Vec<String> = std::env::args().skip(1).collect();
    if folders.is_empty() {
        return Err("name the folders of one or more labelled sets".into());
    }
    let read = |folder: &String| examples(folder).map_err(|error| format!("{folder}: {error}"));
    let sets = folders.iter().map(read).collect::<Result<Vec<_>, _>>()?;
    for (held_out, folder) in folders.iter().enumerate().filter(|_| sets.len() > 1) {
        let mut others: Vec<&Vec<Example>> = sets.iter().collect();
        let own = others.remove(held_out);
        println!("{folder}: nDCG@{CUTOFF} {:.3} when left out", ndcg(own, &fit(&others)));
    }
    for (name, weight) in FITTED_FEATURES.iter().zip(fit(&sets.iter().collect::<Vec<_>>())) {
        println!("{weight:.2}, // {name}");
    }
    Ok(())
}

fn examples(folder: &str) -> Result<Vec<Example>, Box<dyn Error>> {
    let config = Config { items: Some(format!("{folder}/items.jsonl.gz")), ..Config::default() };
    let inputs = Inputs::read(Job::new(&FileSystem::new()), &config)?;
    let (data, _) = inputs.dataset(&Recipe::new("content", &[])?);
    let comparison = Comparison::new(&data, CUTOFF, &mut |_| {})?;

    let cases = BufReader::new(GzDecoder::new(File::open(format!("{folder}/cases.jsonl.gz"))?));
    let mut examples = Vec::new();
    for case in serde_json::Deserializer::from_reader(cases).into_iter() {
        let Case { history: [id], truth } = case?;
        let item = data.catalogue.find(&id).ok_or(format!("the catalogue has no item {id}"))?;
        let candidates = comparison.candidates[item as usize].iter();
        let candidates = candidates
            .map(|(other, features)| (features.fitted(), truth.contains(&data.catalogue.card(*other).id)));
        examples.push(Example { candidates: candidates.collect(), answers: truth.len() });
    }
    Ok(examples)
}

/// Gradient descent with momentum. Each set counts alike, however many cases it has.
fn fit(sets: &[&Vec<Example>]) -> Weights {
    let rows = || sets.iter().copied().flatten().flat_map(|example| &example.candidates).map(|row| row.0);
    let mean = |value: &dyn Fn(Weights) -> f32| {
        rows().map(|row| f64::from(value(row))).sum::<f64>() / rows().count() as f64
    };
    let variances: Weights = std::array::from_fn(|at| {
        (mean(&|row| row[at] * row[at]) - mean(&|row| row[at]).powi(2)).max(1e-6) as f32
    });

    let (mut weights, mut velocity) = ([0.0; WIDTH], [0.0; WIDTH]);
    for _ in 0..ITERATIONS {
        let mut gradient = [0.0; WIDTH];
        for set in sets {
            let share = 1.0 / (sets.len() * set.len()) as f32;
            set.iter().for_each(|example| add_scaled(&mut gradient, share, &gradient_of(example, &weights)));
        }
        for at in 0..WIDTH {
            velocity[at] =
                MOMENTUM * velocity[at] + gradient[at] / variances[at] + REGULARISATION * weights[at];
            weights[at] -= LEARNING_RATE * velocity[at];
        }
    }
    weights
}

/// The loss is the mean cross-entropy of each related candidate in a softmax with all unrelated ones.
fn gradient_of(example: &Example, weights: &Weights) -> Weights {
    let odds = |features: &Weights| dot(weights, features).exp();
    let (related, unrelated): (Vec<(Weights, bool)>, Vec<_>) =
        example.candidates.iter().partition(|row| row.1);
    let (mut against, mut weighted) = (0.0, [0.0; WIDTH]);
    for (features, _) in &unrelated {
        against += odds(features);
        add_scaled(&mut weighted, odds(features), features);
    }
    let mut gradient = [0.0; WIDTH];
    for (features, _) in &related {
        let share = 1.0 / (related.len() as f32 * (odds(features) + against));
        add_scaled(&mut gradient, share, &weighted);
        add_scaled(&mut gradient, -share * against, features);
    }
    gradient
}

fn ndcg(examples: &[Example], weights: &Weights) -> f64 {
    let of_one = |example: &Example| {
        let mut scores = (0..).zip(example.candidates.iter().map(|row| dot(weights, &row.0))).collect();
        keep_largest(&mut scores, CUTOFF);
        let ranks: Vec<usize> =
            (0..scores.len()).filter(|&rank| example.candidates[scores[rank].0 as usize].1).collect();
        metrics::ndcg(&ranks, example.answers, CUTOFF)
    };
    examples.iter().map(of_one).sum::<f64>() / examples.len() as f64
}
