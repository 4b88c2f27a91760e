use super::{ALGORITHMS, Algorithm, Progress, Settings, TrainError, budget, popular};
use crate::data::Dataset;
use crate::model::Model;

/// The algorithms that need nothing of a log but its sums.
const COUNTED: [&str; 4] = ["auto", "popular", "sequential-rules", "content"];

/// An algorithm with valid settings, ready to be fitted.
#[derive(Debug, Clone)]
pub struct Recipe {
    algorithm: &'static Algorithm,
    settings: Settings,
    budget: Option<usize>,
    #[cfg(feature = "cli")]
    privacy: Option<(super::Privacy, super::noise::Pairs)>,
}

impl Recipe {
    /// Checks the name, and the settings given as `(key, value)`.
    pub fn new(name: &str, settings: &[(&str, &str)]) -> Result<Self, TrainError> {
        let algorithm = ALGORITHMS.iter().find(|algorithm| algorithm.name == name).ok_or_else(|| {
            let names: Vec<&str> = ALGORITHMS.iter().map(|algorithm| algorithm.name).collect();
            TrainError::UnknownAlgorithm { name: name.into(), known: names.join(", ") }
        })?;
        Ok(Self {
            algorithm,
            settings: Settings::check(algorithm, settings)?,
            budget: None,
            #[cfg(feature = "cli")]
            privacy: None,
        })
    }

    /// This recipe with one setting changed.
    pub fn with(mut self, key: &str, value: &str) -> Result<Self, TrainError> {
        self.settings.given.extend(Settings::check(self.algorithm, &[(key, value)])?.given);
        Ok(self)
    }

    pub fn with_seed(mut self, seed: u64) -> Self {
        self.settings.seed = seed;
        self
    }

    /// Caps the model's file at this many bytes.
    pub fn with_budget(self, budget: Option<usize>) -> Self {
        Self { budget, ..self }
    }

    /// Makes the model differentially private. Its dataset must have been built `is_for_noise`.
    #[cfg(feature = "cli")]
    pub fn with_privacy(self, privacy: super::Privacy) -> Result<Self, TrainError> {
        let pairs = super::noise::Pairs::of(self.algorithm.name)?;
        match self.settings.given.first() {
            Some(&(key, _)) if self.algorithm.name != "content" => Err(TrainError::SettingWithNoise(key)),
            _ => Ok(Self { privacy: Some((privacy, pairs)), ..self }),
        }
    }

    pub fn algorithm(&self) -> &'static Algorithm {
        self.algorithm
    }

    /// Passes if the algorithm can learn from the sums of `sql/counts.sql`.
    pub fn check_counted(&self) -> Result<(), TrainError> {
        let name = self.algorithm.name;
        if COUNTED.contains(&name) { Ok(()) } else { Err(TrainError::NeedsEvents(name)) }
    }

    pub fn fit(&self, data: &Dataset, progress: Progress) -> Result<Model, TrainError> {
        if let Some(counts) = &data.counts {
            self.check_counted()?;
            let window = self.settings.given.iter().rfind(|(key, _)| *key == "window");
            if window.is_some_and(|&(_, window)| window as usize != counts.window) {
                return Err(TrainError::CountedWindow(counts.window));
            }
        }
        let model = self.whole_model(data, progress)?;
        let model = match self.budget {
            Some(budget) => budget::shrink(model, budget)?,
            None => model,
        };
        progress(1.0);
        Ok(model)
    }

    fn whole_model(&self, data: &Dataset, progress: Progress) -> Result<Model, TrainError> {
        #[cfg(feature = "cli")]
        if let Some((privacy, pairs)) = self.privacy {
            if pairs == super::noise::Pairs::Next {
                super::require_order(data)?;
            }
            let (public, layer) = privacy.release(data, pairs)?;
            let mut model = self.exact_model(&public, progress)?;
            let layers = &mut model.blend.layers;
            layers.retain(|layer| layer.part.as_graph().is_some_and(|graph| !graph.0.entries().is_empty()));
            layers.splice(..0, layer);
            let released = public.totals.iter().filter(|&&total| total > 0.0).count();
            model.blend.notes = vec![format!("is made from noisy counts, which {released} items passed")];
            return Ok(model);
        }
        self.exact_model(data, progress)
    }

    fn exact_model(&self, data: &Dataset, progress: Progress) -> Result<Model, TrainError> {
        Ok(Model {
            blend: (self.algorithm.fit)(data, &self.settings, progress)?,
            algorithm: self.algorithm.name.into(),
            catalogue: data.catalogue.clone(),
            weights: data.weights.clone(),
            popularity: popular::prior(data, &self.settings),
        })
    }
}
