//! The algorithms. Each module opens with its formula, its paper and where it departs from it, and has a
//! struct of parameters for [`Recipe::from_parameters`](super::Recipe::from_parameters).
//!
//! In the formulas, `X` is the matrix of visitors by items, and `xᵤᵢ` is visitor `u`'s interest in item `i`.
//! In a query, `hᵢ` is the weight of item `i` in the history, after `decay`. `σ` is the logistic function.
//!
//! One departure is common to all: nothing is learnt from an item or a pair of items that is below the
//! visitor floor. Algorithms that count pairs leave such pairs out, and those that read whole histories get
//! them cut into cliques. Only the two that hold histories are exempt for pairs.
//!
//! To add an algorithm, write its module, declare it here and list it in [`ALGORITHMS`].

pub mod als;
pub mod association_rules;
pub mod auto;
pub mod baseline_knn;
pub mod biases;
pub mod bpr;
pub mod content;
pub mod dae;
pub mod ease;
pub mod fm;
pub mod forecast;
pub mod glslim;
pub mod gru4rec;
pub mod item2vec;
pub mod item_knn;
pub mod k_means;
pub mod mf;
pub mod plsa;
pub mod popular;
pub mod rbm;
pub mod rp3beta;
pub mod sequential_rules;
pub mod session_knn;
pub mod slim;
pub mod svd;
pub mod svd_plus_plus;
pub mod user_knn;
pub mod vae;

use super::{Algorithm, Trainer};

/// The registry. The command's help, the TypeScript types, the tables in the docs and the contract tests
/// follow from it. The first entry is the default.
pub const ALGORITHMS: &[Algorithm] = &[
    auto::Auto::ALGORITHM,
    popular::Popular::ALGORITHM,
    forecast::Forecast::ALGORITHM,
    item_knn::ItemKnn::ALGORITHM,
    user_knn::UserKnn::ALGORITHM,
    svd::Svd::ALGORITHM,
    session_knn::SessionKnn::ALGORITHM,
    sequential_rules::SequentialRules::ALGORITHM,
    association_rules::AssociationRules::ALGORITHM,
    content::Content::ALGORITHM,
    ease::Ease::ALGORITHM,
    slim::Slim::ALGORITHM,
    glslim::Glslim::ALGORITHM,
    als::Als::ALGORITHM,
    bpr::Bpr::ALGORITHM,
    fm::Fm::ALGORITHM,
    item2vec::Item2vec::ALGORITHM,
    rp3beta::Rp3beta::ALGORITHM,
    k_means::KMeans::ALGORITHM,
    plsa::Plsa::ALGORITHM,
    biases::Biases::ALGORITHM,
    baseline_knn::BaselineKnn::ALGORITHM,
    mf::Mf::ALGORITHM,
    svd_plus_plus::SvdPlusPlus::ALGORITHM,
    gru4rec::Gru4rec::ALGORITHM,
    dae::Dae::ALGORITHM,
    vae::Vae::ALGORITHM,
    rbm::Rbm::ALGORITHM,
];

pub const DEFAULT_ALGORITHM: &str = ALGORITHMS[0].name;
/// What an evaluation compares every other algorithm with.
pub const BASELINE_ALGORITHM: &str = popular::Popular::ALGORITHM.name;
