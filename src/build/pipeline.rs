//! The steps of a build: read, train, publish.

use super::input::{self, InputSummary, Inputs, totals};
use super::publishing::{self, Prepared, Published};
use super::{Config, Error, Job, Preview, Seconds, Step, Summary, noisy_counts};
use crate::dataset::Dataset;
use crate::math::training::parallel;
use crate::model::Model;
use crate::train::{NoisyCounts, Recipe};

/// A build whose inputs have been read. [`Job::build`] takes it through all its steps.
pub struct Pipeline<'a> {
    job: Job<'a>,
    config: &'a Config,
    recipe: Recipe,
    data: Dataset,
    input: InputSummary,
    /// The noisy counts that an earlier build has kept.
    kept_counts: Option<NoisyCounts>,
}

impl<'a> Pipeline<'a> {
    pub(super) fn run(job: Job<'a>, config: &'a Config) -> Result<Summary, Error> {
        // Each refusal comes as early as it can, since reading and training may take minutes.
        check_histories(config, &checked_recipe(config)?)?;
        let started = job.host.now();
        let pipeline = Self::new(job, config, None)?;
        pipeline.check_publishable()?;
        let unread_steps = Vec::from_iter(totals::unread_steps(&pipeline.recipe, &pipeline.data));
        let read_at = job.host.now();
        let model = pipeline.train()?;
        let trained_at = job.host.now();
        let Published { out, layout, denied, injected, warnings } = pipeline.publish(model.to_bytes())?;
        Ok(Summary {
            out,
            algorithm: model.algorithm().into(),
            notes: model.blend().notes.clone(),
            denied,
            injected,
            reports: config.report_settings(),
            bytes: layout.bytes,
            layout,
            seconds: Seconds {
                read: read_at - started,
                fit: trained_at - read_at,
                write: job.host.now() - trained_at,
            },
            warnings: [pipeline.input.warnings(), unread_steps, warnings].concat(),
            // Differential privacy leaves out the rarer ids of a log.
            input: pipeline.input.with_items(model.catalogue().len()),
        })
    }

    /// Reads the files, unless it is given `inputs` that were read with the same keys as `config` has.
    pub fn new(job: Job<'a>, config: &'a Config, inputs: Option<&Inputs>) -> Result<Self, Error> {
        let recipe = checked_recipe(config)?;
        let kept_counts = noisy_counts::read(job.host, config, &recipe)?;
        let (data, input) = match (&config.counts, inputs) {
            (Some(counts), _) => input::read_counts(job, config, counts)?,
            _ if kept_counts.is_some() => input::read_listing(job, config)?,
            (None, Some(inputs)) => inputs.dataset(&recipe),
            // The log is dropped here, so that its memory is free for training.
            (None, None) => Inputs::read(job, config)?.dataset(&recipe),
        };
        Ok(Self { job, config, recipe, data, input, kept_counts })
    }

    pub fn data(&self) -> &Dataset {
        &self.data
    }

    pub fn input(&self) -> &InputSummary {
        &self.input
    }

    /// The model may hold what must not be published. Only [`Self::publish`] checks that.
    pub fn train(&self) -> Result<Model, Error> {
        let Self { config, recipe, data, .. } = self;
        let algorithm = recipe.algorithm().name;
        let has_log = !config.events.is_empty() || config.counts.is_some() || self.kept_counts.is_some();
        // A log that is still too small to learn from only gets a warning, since the same settings will serve
        // once it has grown.
        if !has_log || !data.visits.is_empty() || data.counts.is_some() {
            recipe.check_settings(data)?;
        }
        totals::check_algorithm(recipe, data)?;
        let mut progress = self.job.begin(Step::Training { algorithm });
        let mut counts = self.kept_counts.clone();
        let mut model = parallel::with_threads(config.threads, || {
            recipe.fit_keeping_noise(data, &mut counts, &mut progress)
        })?;
        if let Some(counts) = counts.filter(|_| has_log) {
            let are_kept = self.kept_counts.is_some();
            // They are kept before anything is published, so that no published model lacks its counts.
            if let Some(path) = config.noisy_counts.as_ref().filter(|_| !are_kept) {
                noisy_counts::write(self.job.host, path, &counts)?;
            }
            model.blend.notes.push(noisy_counts::note(config, counts.privacy.epsilon, are_kept));
        }

        let layers = &model.blend().layers;
        if !has_log && !layers.is_empty() && !layers.iter().any(|layer| layer.relation.is_from_catalogue()) {
            return Err(Error::NoLog(algorithm));
        }
        Ok(model)
    }

    /// Writes the folder for the bytes of a model that [`Self::train`] gave.
    pub fn publish(&self, model: Vec<u8>) -> Result<Published, Error> {
        self.check_publishable()?;
        parallel::with_threads(self.config.threads, || {
            publishing::publish(self.job, self.config, self.prepare(model)?, &self.data)
        })
    }

    /// The lists that [`Self::publish`] would give the pages.
    pub fn preview(&self, model: Vec<u8>) -> Result<Preview, Error> {
        Ok(Preview::new(self.config, self.prepare(model)?, self.job.host.now()))
    }

    fn prepare(&self, model: Vec<u8>) -> Result<Prepared, Error> {
        publishing::prepare(self.job.host, self.config, model, &self.input.listed)
    }

    /// Refuses to publish histories, or a log's own paths, unless the owner has declared them public.
    fn check_publishable(&self) -> Result<(), Error> {
        check_histories(self.config, &self.recipe)?;
        Ok(input::check_paths(self.config, &self.data.summary)?)
    }
}

fn checked_recipe(config: &Config) -> Result<Recipe, Error> {
    config.check()?;
    let recipe = config.recipe()?;
    if config.counts.is_some() {
        recipe.check_counted()?;
    }
    input::check_utc_offset(config)?;
    Ok(recipe)
}

fn check_histories(config: &Config, recipe: &Recipe) -> Result<(), Error> {
    match recipe.holding_histories() {
        Some(algorithm) if !config.publish_histories => Err(Error::PrivateHistories(algorithm)),
        _ => Ok(()),
    }
}
