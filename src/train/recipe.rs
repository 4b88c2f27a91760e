use super::{ALGORITHMS, Algorithm, Progress, Settings, TrainError, popular};
use crate::data::Dataset;
use crate::model::Model;

/// An algorithm with valid settings, ready to be fitted.
#[derive(Debug, Clone)]
pub struct Recipe {
    algorithm: &'static Algorithm,
    settings: Settings,
}

impl Recipe {
    /// Checks the name, and the settings given as `(key, value)`.
    pub fn new(name: &str, settings: &[(&str, &str)]) -> Result<Self, TrainError> {
        let algorithm = ALGORITHMS.iter().find(|algorithm| algorithm.name == name).ok_or_else(|| {
            let names: Vec<&str> = ALGORITHMS.iter().map(|algorithm| algorithm.name).collect();
            TrainError::UnknownAlgorithm { name: name.into(), known: names.join(", ") }
        })?;
        Ok(Self { algorithm, settings: Settings::check(algorithm, settings)? })
    }

    pub fn with_seed(mut self, seed: u64) -> Self {
        self.settings.seed = seed;
        self
    }

    pub fn algorithm(&self) -> &'static Algorithm {
        self.algorithm
    }

    pub fn fit(&self, data: &Dataset, progress: Progress) -> Result<Model, TrainError> {
        let blend = (self.algorithm.fit)(data, &self.settings, progress)?;
        progress(1.0);
        Ok(Model {
            algorithm: self.algorithm.name.into(),
            catalogue: data.catalogue.clone(),
            weights: data.weights.clone(),
            popularity: popular::prior(data, &self.settings),
            blend,
        })
    }
}
