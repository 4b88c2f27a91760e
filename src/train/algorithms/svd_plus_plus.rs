//! SVD++: matrix factorisation that also learns from which items a visitor has rated at all.
//!
//! ```text
//! r̂ᵤᵢ = μ + bᵤ + bᵢ + qᵢ · (pᵤ + Σⱼ yⱼ / √n),  over the n items j that u has rated
//! minimise  Σ (rᵤᵢ - r̂ᵤᵢ)² + regularisation · (|P|² + |Q|²) + implicit · |Y|²
//! ```
//!
//! Koren (2008), "Factorization Meets the Neighborhood: a Multifaceted Collaborative Filtering Model".
//!
//! Departures: those of [`mf`](super::mf), and `Y` has a regularisation of its own. Without ratings the
//! factors already learn from nothing but which items were chosen, so the model is that of `mf`.

use crate::core::Progress;
use crate::dataset::Dataset;
use crate::model::Blend;
use crate::train::ratings::{self, Options, alternating, by_sgd};
use crate::train::sgd::Schedule;
use crate::train::{Algorithm, TrainError, Trainer, help, parameters};

/// The default of `implicit`, as a multiple of the default `regularisation`.
const IMPLICIT_MULTIPLE: f32 = 4.0;

parameters! {
    /// The parameters of `svd++`.
    pub struct SvdPlusPlus {
        #[doc = help!(factors)]
        factors: Option<usize> { max: 512, usually: ratings::FACTORS },
        /// Passes over the ratings. Unset, gradient descent gives a small log more
        iterations: Option<usize> { max: 10_000, usually: ratings::ITERATIONS },
        #[doc = help!(regularisation)]
        regularisation: Option<f32> { max: 1e6 },
        /// The regularisation of what merely rating an item adds. Unset: four times the default
        /// `regularisation`
        implicit: Option<f32> { max: 4e6 } where ("ratings", |_, data| data.has_ratings),
        #[doc = help!(rate)]
        rate: f32 { max: 1000.0, default: 0.1 } where ("ratings", |_, data| data.has_ratings),
        #[doc = help!(popularity)]
        popularity: Option<f32> { max: 1000.0, usually: ratings::POPULARITY },
    }
}

impl Trainer for SvdPlusPlus {
    const ALGORITHM: Algorithm = Algorithm {
        predicts_ratings: true,
        ..Algorithm::new::<Self>(
            "svd++",
            "As `mf`, also learning from which items were rated at all. Predicts ratings too.",
        )
    };

    fn fit(&self, data: &Dataset, seed: u64, progress: Progress) -> Result<Blend, TrainError> {
        let options = Options {
            factors: self.factors,
            regularisation: self.regularisation,
            popularity: self.popularity,
        };
        ratings::fit(data, options, seed, progress, |problem, progress| {
            if !data.has_ratings() {
                let iterations = self.iterations.unwrap_or(ratings::ITERATIONS);
                return alternating::solve(
                    problem,
                    alternating::coordinate_descent,
                    iterations,
                    seed,
                    progress,
                );
            }
            let implicit = self.implicit.unwrap_or(IMPLICIT_MULTIPLE * problem.usual_regularisation);
            let schedule = Schedule::new(self.iterations, ratings::ITERATIONS, self.rate, seed);
            by_sgd::solve(problem, schedule, Some(implicit), 0.0, progress)
        })
    }
}
