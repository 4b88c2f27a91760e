//! EASE against a solution by hand, and its two approximations against the exact one.

use hushrec::model::Model;
use hushrec::train::Recipe;
use hushrec::train::validation::Split;

use crate::eval::report;
use crate::generated::tastes;
use crate::support::{model, sessions, test};

fn weight(model: &Model, from: &str, to: &str) -> f32 {
    let [from, to] = [from, to].map(|id| model.catalogue().find(id).unwrap());
    model.blend().layers.iter().map(|layer| layer.part.affinity(from, to)).sum()
}

#[test]
fn weights_are_those_of_a_ridge_regression() {
    let data = sessions(1, &["a b", "a b", "a b", "b c", "b c"]);
    // The diagonal is twice the visitors, plus 1: 7, 11 and 5. For c, the system [7 3; 3 11] w = [0; 2] gives
    // -6 / 68 from a and 14 / 68 from b.
    let exact = model("ease", &[("regularisation", "1")], &data);
    for (from, to, expected) in [("a", "c", -6.0 / 68.0), ("b", "c", 14.0 / 68.0), ("a", "b", 3.0 / 7.0)] {
        // The scale of the interest and the published weights are both rounded.
        assert!((weight(&exact, from, to) / expected - 1.0).abs() < 0.13, "{from} to {to}");
    }
}

#[test]
fn few_weights_with_factors_and_local_solutions_rank_as_the_exact_one_does() {
    let log = tastes(240, 200).into_log();
    let settings = [&[("neighbours", "1000")][..], &[("neighbours", "4")], &[("exact", "20")]];
    let recipes = settings.map(|settings| Recipe::new("ease", settings).unwrap());
    let results = report(&log, Split::KFold(2), &recipes).results;
    let scores: Vec<f64> = results.iter().map(|result| result.metrics["ndcg@10"].value).collect();
    assert!(
        scores[1] > 1.5 * scores[0] && scores[2..].iter().all(|score| *score > 0.93 * scores[1]),
        "{scores:?}"
    );
}
