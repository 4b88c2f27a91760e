//! Parameters as structs and as text, and what a value means.

use hushrec::core::{Card, Event};
use hushrec::dataset::{Dataset, Item};
use hushrec::train::algorithms::als::Als;
use hushrec::train::algorithms::bpr::{Bpr, Loss};
use hushrec::train::algorithms::dae::Dae;
use hushrec::train::algorithms::mf::Mf;
use hushrec::train::{ALGORITHMS, Kind, Recipe, Setting, TrainError};

use crate::contract::{rated_checkerboard, varied};
use crate::support::{assert_near, builder, bytes, described_checkerboard, model, ratings, test};

#[test]
fn a_struct_gives_the_same_model_as_its_text() {
    let data = described_checkerboard().finish();
    let parameters = Bpr { loss: Loss::Warp, factors: Some(4), rate: 0.05, ..Bpr::default() };
    let typed = Recipe::from_parameters(parameters).unwrap().fit(&data, &mut |_| {}).unwrap().to_bytes();
    assert!(typed == bytes("bpr", &[("loss", "warp"), ("factors", "4"), ("rate", "0.05")], &data));
    assert!(typed != bytes("bpr", &[], &data));
}

#[test]
fn a_struct_is_checked_as_text_is() {
    let refusal = |recipe: Result<Recipe, TrainError>| recipe.unwrap_err().to_string();
    assert_eq!(
        refusal(Recipe::from_parameters(Als { factors: Some(0), ..Als::default() })),
        "`factors` must be a whole number from 1 to 512, not `0`"
    );
    assert_eq!(
        refusal(Recipe::from_parameters(Als { alpha: f32::NAN, ..Als::default() })),
        refusal(Recipe::new("als", &[("alpha", "NaN")]))
    );
    assert!(Recipe::from_parameters(Dae { dropout: 0.9, ..Dae::default() }).is_ok());

    let unused_rate = Recipe::from_parameters(Mf { rate: 0.5, ..Mf::default() }).unwrap();
    let error = unused_rate.check_settings(&rated_checkerboard(1, varied)).unwrap_err();
    assert!(error.to_string().contains("it needs `solver=sgd`"), "{error}");
}

#[test]
fn every_default_and_every_bound_is_a_valid_value() {
    for algorithm in ALGORITHMS {
        for setting in algorithm.settings {
            let is_valid =
                |value: f64| Recipe::new(algorithm.name, &[(setting.key, &value.to_string())]).is_ok();
            let (min, max) = match setting.kind {
                Kind::Whole { max, .. } => (1.0, f64::from(max)),
                Kind::Number { max, .. } => (0.0, max),
                Kind::Choice { .. } => continue,
            };
            let name = format!("{} {}", algorithm.name, setting.key);
            assert!([min, max].into_iter().chain(setting.default()).all(is_valid), "{name}");
            assert!(!is_valid(min - 1.0) && !is_valid(max + 1.0), "{name}");
        }
    }
}

/// A valid value that is not the default.
fn other_value(setting: &Setting) -> &'static str {
    match setting.kind {
        Kind::Whole { .. } => "2",
        Kind::Number { .. } => "0.25",
        Kind::Choice { options } => options[1],
    }
}

#[test]
fn a_setting_is_refused_only_where_it_changes_nothing() {
    let datasets = [described_checkerboard().finish(), ratings(&["5 4 . 1", "4 5 2 .", ". 1 5 4"])];
    let mut refused = Vec::new();
    for (data, algorithm) in
        datasets.iter().flat_map(|data| ALGORITHMS.iter().map(move |entry| (data, entry)))
    {
        for setting in algorithm.settings {
            let given = [(setting.key, other_value(setting))];
            if Recipe::new(algorithm.name, &given).unwrap().check_settings(data).is_err() {
                refused.push(format!("{} {}", algorithm.name, setting.key));
                assert!(
                    bytes(algorithm.name, &given, data) == bytes(algorithm.name, &[], data),
                    "{refused:?}"
                );
            }
        }
    }
    let untimed = "forecast fade, forecast midnight, item-knn fade, ease fade, als fade";
    let for_visits =
        "item2vec metadata, baseline-knn voters, mf ranking, mf rate, svd++ implicit, svd++ rate";
    let unordered = "auto neighbours, auto window, auto decay, popular trend";
    let for_ratings = "item2vec metadata, mf ranking, mf rate";
    assert_eq!(refused.join(", "), [untimed, for_visits, unordered, untimed, for_ratings].join(", "));
}

#[test]
fn the_regularisation_of_climf_is_the_number_that_is_set() {
    let data = described_checkerboard().finish();
    let fit = |settings: &[(&str, &str)]| bytes("bpr", &[&[("loss", "climf")], settings].concat(), &data);
    assert!(fit(&[("regularisation", "0.385")]) == fit(&[]));
    assert!(fit(&[("regularisation", "0.07")]) != fit(&[]));
}

#[test]
fn the_implicit_vectors_of_svd_plus_plus_have_a_regularisation_of_their_own() {
    let data = rated_checkerboard(1, varied);
    let fit = |implicit| bytes("svd++", &[("regularisation", "1"), ("implicit", implicit)], &data);
    assert!(fit("1") != fit("4"));
    assert!(fit("4") != bytes("svd++", &[("regularisation", "1")], &data));
}

#[test]
fn popularity_is_the_number_that_is_set_with_and_without_ratings() {
    let weight =
        |settings: &[(&str, &str)], data: &Dataset| model("mf", settings, data).blend().popularity_weight;
    for (data, default) in [(rated_checkerboard(1, varied), 3.0), (described_checkerboard().finish(), 0.06)] {
        assert_near(weight(&[], &data) / weight(&[("popularity", "1")], &data), default);
    }
}

#[test]
fn a_decay_that_is_set_holds_for_links_too() {
    let mut builder = builder(1);
    for (id, link) in [("a", "b"), ("b", "a")] {
        builder.list(Item { text: "green tea".into(), links: vec![link.into()], ..Card::bare(id).into() });
    }
    let data = builder.finish();
    let decays = |settings: &[(&str, &str)]| -> Vec<f32> {
        model("content", settings, &data).blend().layers.iter().map(|layer| layer.decay).collect()
    };
    assert_eq!((decays(&[]), decays(&[("decay", "0.5")])), (vec![0.8, 0.1], vec![0.5, 0.5]));
}

#[test]
fn the_regularisation_of_ease_is_not_rounded() {
    let mut builder = builder(1);
    for event in 0..400_usize {
        let (user, item) = ((event / 5).to_string(), (event * event / 7 % 23).to_string());
        builder.add(&Event { user: Some(&user), ..Event::view(&item) });
    }
    let data = builder.finish();
    // Both would round to 64.
    assert!(
        bytes("ease", &[("regularisation", "59")], &data)
            != bytes("ease", &[("regularisation", "70")], &data)
    );
}
