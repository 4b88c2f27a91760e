//! Biased matrix factorisation.
//!
//! ```text
//! r̂ᵤᵢ = μ + bᵤ + bᵢ + pᵤ · qᵢ
//! minimise  Σ (rᵤᵢ - r̂ᵤᵢ)² + regularisation · (|P|² + |Q|²),  over the known ratings
//! ```
//!
//! Koren, Bell and Volinsky (2009), "Matrix Factorization Techniques for Recommender Systems".
//!
//! Departures:
//! - The biases are fitted first. The factors fit what those leave, scaled to a standard deviation of 1, so
//!   that one regularisation suits every rating scale.
//! - A vector's penalty counts once, and not once for each of its ratings.
//! - The raters' vectors are not kept. A query folds its history in by a ridge regression.
//! - With `loss=cofirank`, the loss of `ratings/cofirank.rs` is added to the squared error, and does not replace it,
//!   since the fold-in is a regression.
//! - A list adds `popularity` to the predicted rating.

use crate::core::Progress;
use crate::dataset::Dataset;
use crate::model::Blend;
use crate::train::ratings::{self, Options, alternating, by_sgd};
use crate::train::sgd::Schedule;
use crate::train::{Algorithm, TrainError, Trainer, choice, help, parameters};

choice! {
    /// How the factors are fitted. All three minimise the same loss.
    pub enum Solver {
        /// Coordinate descent.
        Coordinate = "coordinate",
        /// Alternating least squares.
        Als = "als",
        /// Stochastic gradient descent.
        Sgd = "sgd",
    }
}

choice! {
    pub enum Loss {
        Squared = "squared",
        Cofirank = "cofirank",
    }
}

parameters! {
    /// The parameters of `mf`.
    pub struct Mf {
        /// What is optimised: the predicted ratings or, with `cofirank`, also the order of each rater's best items
        loss: Loss,
        /// The weight of the order beside that of the ratings
        ranking: f32 { max: 1000.0, default: 0.1 } where ("`loss=cofirank`", |mf, _| mf.loss == Loss::Cofirank),
        /// How the factors are fitted
        solver: Solver where ("`loss=squared`", |mf, _| mf.loss == Loss::Squared),
        #[doc = help!(factors)]
        factors: Option<usize> { max: 512, usually: ratings::FACTORS },
        /// Passes over the ratings. Unset, gradient descent gives a small log more
        iterations: Option<usize> { max: 10_000, usually: ratings::ITERATIONS },
        #[doc = help!(regularisation)]
        regularisation: Option<f32> { max: 1e6 },
        #[doc = help!(rate)]
        rate: f32 { max: 1000.0, default: 0.1 } where ("`solver=sgd`", |mf, _| mf.solver == Solver::Sgd || mf.loss == Loss::Cofirank),
        #[doc = help!(popularity)]
        popularity: Option<f32> { max: 1000.0, usually: ratings::POPULARITY },
    }
}

impl Trainer for Mf {
    const ALGORITHM: Algorithm = Algorithm {
        predicts_ratings: true,
        ..Algorithm::new::<Self>("mf", "Biased matrix factorisation. Predicts ratings too.")
    };

    fn fit(&self, data: &Dataset, seed: u64, progress: Progress) -> Result<Blend, TrainError> {
        let options = Options {
            factors: self.factors,
            regularisation: self.regularisation,
            popularity: self.popularity,
        };
        let iterations = self.iterations.unwrap_or(ratings::ITERATIONS);
        let schedule = Schedule::new(self.iterations, ratings::ITERATIONS, self.rate, seed);
        ratings::fit(data, options, seed, progress, |problem, progress| match self.solver {
            _ if self.loss == Loss::Cofirank => {
                by_sgd::solve(problem, schedule, None, self.ranking, progress)
            }
            Solver::Coordinate => {
                alternating::solve(problem, alternating::coordinate_descent, iterations, seed, progress)
            }
            Solver::Als => {
                alternating::solve(problem, alternating::least_squares, iterations, seed, progress)
            }
            Solver::Sgd => by_sgd::solve(problem, schedule, None, 0.0, progress),
        })
    }
}
