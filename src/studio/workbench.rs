//! A build and an evaluation in single steps. Each step keeps what it has made until a key that it reads changes.

use encoding_rs::Encoding;

use super::review::Review;
use super::ties::Ties;
use crate::build::evaluation::{EvalConfig, Evaluation};
use crate::build::results::{Findings, Results};
use crate::build::{
    Config, Error, Inputs, Job, Options, Overview, Pipeline, Published, Step, describe_notes,
};
use crate::eval::{Evaluator, Report};
use crate::import::Preview;
use crate::model::Model;

/// Each step takes all the options, so its result is the one that the command gives for them. The files must not
/// change meanwhile.
pub struct Workbench<'a> {
    job: Job<'a>,
    read_with: Option<Options>,
    /// There are none where sums stand in for the events.
    inputs: Option<Inputs>,
    ties: Option<Ties>,
    models: Vec<(Options, Trained)>,
    evaluator: Evaluator,
}

#[derive(Clone)]
pub struct Trained {
    pub bytes: Vec<u8>,
    /// What the algorithm chose, as sentences.
    pub notes: Vec<String>,
    /// The file of `noisy-counts`, with which a build draws the same noise.
    pub noisy_counts: Option<Vec<u8>>,
}

impl<'a> Workbench<'a> {
    pub fn new(job: Job<'a>) -> Self {
        Self {
            job,
            read_with: None,
            inputs: None,
            ties: None,
            models: Vec::new(),
            evaluator: Evaluator::default(),
        }
    }

    /// An encoding that is not known is ignored here. Reading the files then reports it.
    pub fn preview(&self, path: &str, encoding: &str) -> Result<Preview, Error> {
        let encoding = Encoding::for_label_no_replacement(encoding.as_bytes());
        let mut tables = Vec::new();
        self.job.open_all(path, encoding)?.each(|input| {
            tables.extend(input.ok().filter(|input| !input.is_empty()).map(|input| Preview::of(&input)));
            Ok(())
        })?;
        Ok(Preview::of_several(tables))
    }

    /// What the files hold.
    pub fn overview(&mut self, options: &Options) -> Result<Overview, Error> {
        let config = self.read(options)?;
        match &self.inputs {
            Some(inputs) => Ok(Overview::of(inputs)),
            None => Ok(Overview::of_summary(self.pipeline(&config)?.input())),
        }
    }

    /// What the reports in the files of `events` tell, if they have any.
    pub fn results(&self, options: &Options) -> Result<Option<Findings>, Error> {
        Ok(Results::find(self.job, &options.clone().into_config()?)?.as_ref().map(Results::findings))
    }

    pub fn train(&mut self, options: &Options) -> Result<Trained, Error> {
        let (config, key) = (self.read(options)?, options.for_training());
        if let Some((_, trained)) = self.models.iter().find(|(known, _)| *known == key) {
            return Ok(trained.clone());
        }
        let model = self.pipeline(&config)?.train()?;
        let trained = Trained {
            bytes: model.to_bytes(),
            notes: describe_notes(&model.blend().notes).collect(),
            noisy_counts: config.noisy_counts.and_then(|path| self.job.host.read(&path).ok()),
        };
        self.models.push((key, trained.clone()));
        Ok(trained)
    }

    /// Every page's list, and the model that gives them.
    pub fn review(&mut self, options: &Options) -> Result<(Review, Trained), Error> {
        let (trained, config) = (self.train(options)?, self.read(options)?);
        let pipeline = Pipeline::new(self.job, &config, self.inputs.as_ref())?;
        let ties = match &mut self.ties {
            Some(ties) => ties,
            none => none.insert(Ties::of(pipeline.data(), &mut self.job.begin(Step::ComparingItems))?),
        };
        let model = Model::from_own_bytes(&trained.bytes).map_err(Error::in_model("the model"))?;
        let (mut preview, mut progress) =
            (pipeline.preview(trained.bytes)?, self.job.begin(Step::MakingLists));
        let review =
            Review::of(&config, model.catalogue(), &mut preview, ties, pipeline.input(), &mut progress)?;
        Ok((review, Trained { bytes: preview.bytes().into(), ..trained }))
    }

    pub fn evaluate(&mut self, options: &Options, protocol: &EvalConfig) -> Result<Report, Error> {
        let config = self.read(options)?;
        Evaluation::new(self.job, &config, protocol)?
            .run(self.inputs.as_ref().ok_or(Error::NoInput)?, &mut self.evaluator)
    }

    /// Writes what `build` writes.
    pub fn publish(&mut self, options: &Options) -> Result<Published, Error> {
        let (trained, config) = (self.train(options)?, self.read(options)?);
        self.pipeline(&config)?.publish(trained.bytes)
    }

    /// Reads the files, unless it has read them in the same way before.
    fn read(&mut self, options: &Options) -> Result<Config, Error> {
        // The model does not depend on the threads, and a browser's worker has one.
        let (config, key) =
            (Config { threads: None, ..options.clone().into_config()? }, options.for_reading());
        config.check()?;
        if self.read_with.as_ref() != Some(&key) {
            *self = Self::new(self.job);
            let has_only_sums =
                config.counts.is_some() || config.noisy_counts.is_some() && config.events.is_empty();
            self.inputs = (!has_only_sums).then(|| Inputs::read(self.job, &config)).transpose()?;
            self.read_with = Some(key);
        }
        Ok(config)
    }

    fn pipeline<'c>(&'c self, config: &'c Config) -> Result<Pipeline<'c>, Error> {
        Pipeline::new(self.job, config, self.inputs.as_ref())
    }
}
