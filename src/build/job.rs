//! A job: the host that long work runs on, and the listener for its progress.

use std::fmt;
use std::io::{self, Read};

use encoding_rs::Encoding;
use serde::Serialize;

use super::{Config, Error, Host, InputSet, Pipeline, Summary, files};
use crate::import::site::PageCache;
use crate::import::{Contents, ImportError, Input, Problem};

/// A step reports its progress at most this many times, however often it is told.
const MAX_REPORTS: f32 = 1000.0;

/// A part of the work. As text, it is a label for a progress bar.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(tag = "step", rename_all = "camelCase")]
#[non_exhaustive]
pub enum Step<'a> {
    ReadingPages,
    ReadingFile { file: &'a str },
    Training { algorithm: &'a str },
    Sharding,
    Writing,
    Injecting,
    Tuning { algorithm: &'a str },
    Evaluating,
    SimulatingAttacks,
    ComparingLists,
    ComparingItems,
    MakingLists,
}

impl fmt::Display for Step<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::ReadingPages => write!(out, "Reading pages"),
            Self::ReadingFile { file } => {
                write!(out, "Reading {}", file.rsplit(['/', '\\']).next().unwrap_or(file))
            }
            Self::Training { algorithm } => write!(out, "Training {algorithm}"),
            Self::Sharding => write!(out, "Sharding"),
            Self::Writing => write!(out, "Writing"),
            Self::Injecting => write!(out, "Writing lists into pages"),
            Self::Tuning { algorithm } => write!(out, "Tuning {algorithm}"),
            Self::Evaluating => write!(out, "Evaluating"),
            Self::SimulatingAttacks => write!(out, "Adding fake profiles"),
            Self::ComparingItems => write!(out, "Comparing items"),
            Self::MakingLists => write!(out, "Making lists"),
            Self::ComparingLists => write!(out, "Comparing lists"),
        }
    }
}

/// How far one step has come.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Progress<'a> {
    #[serde(flatten)]
    pub step: Step<'a>,
    /// From 0 to 1. Each step starts with a report of 0.
    pub done: f32,
}

/// A host to work on, and a listener for progress.
///
/// ```no_run,ignore-wasm32
/// use hushrec::build::{Config, FileSystem, Job, Options, Progress};
///
/// let files = FileSystem::new();
/// let config = Config::load(&files, None, Options::default())?;
/// let show = |progress: Progress| eprintln!("{}: {:.0}%", progress.step, 100.0 * progress.done);
/// let summary = Job::new(&files).with_progress(&show).build(&config)?;
/// println!("{summary}");
/// # Ok::<(), hushrec::build::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub host: &'a dyn Host,
    pub(super) page_cache: Option<&'a PageCache>,
    on_progress: &'a (dyn Fn(Progress) + Sync),
}

impl<'a> Job<'a> {
    pub fn new(host: &'a dyn Host) -> Self {
        Self { host, page_cache: None, on_progress: &|_| {} }
    }

    /// The listener may be called from any thread, but from one at a time.
    pub fn with_progress(self, on_progress: &'a (dyn Fn(Progress) + Sync)) -> Self {
        Self { on_progress, ..self }
    }

    /// Parses only the pages that have changed since the last job with this cache.
    pub fn with_page_cache(self, cache: &'a PageCache) -> Self {
        Self { page_cache: Some(cache), ..self }
    }

    /// Reads, trains and writes, as `config` says.
    pub fn build(self, config: &Config) -> Result<Summary, Error> {
        self.host.start_threads(config.threads);
        Pipeline::run(self, config)
    }

    /// Reports that a step starts, and returns the function that reports how much of it is done.
    pub(crate) fn begin<'s>(self, step: Step<'s>) -> impl FnMut(f32) + Send + use<'a, 's> {
        let (on_progress, mut reported) = (self.on_progress, 0);
        on_progress(Progress { step, done: 0.0 });
        move |done| {
            let report = (done * MAX_REPORTS) as u32;
            if std::mem::replace(&mut reported, report) != report {
                on_progress(Progress { step, done });
            }
        }
    }

    /// Opens one of the owner's files as text.
    pub fn open(self, path: &'a str, encoding: Option<&'static Encoding>) -> Result<Input<'a>, Error> {
        let (name, bytes) = self.bytes(path)?;
        Ok(Input::new(name, bytes, encoding)?)
    }

    /// Opens all that a path names, which may be a file, a folder, a glob, a zip archive or a workbook.
    pub fn open_all(
        self,
        pattern: &'a str,
        encoding: Option<&'static Encoding>,
    ) -> Result<InputSet<'a>, Error> {
        InputSet::open(self, pattern, encoding)
    }

    pub(super) fn contents(
        self,
        path: &'a str,
        encoding: Option<&'static Encoding>,
    ) -> Result<Contents<'a>, ImportError> {
        let (name, bytes) = self.bytes(path)?;
        Contents::open(name, bytes, encoding)
    }

    /// A file's name in messages, and a reader that reports how much of it has been read.
    fn bytes(self, path: &'a str) -> Result<(&'a str, Box<dyn Read + 'a>), ImportError> {
        let name = files::name_of(path);
        let file = self.host.open(path).map_err(|error| Problem::from(error).at(name, None))?;
        let bytes: Box<dyn Read> = match self.host.size(path) {
            Ok(size @ 1..) => {
                let progress = self.begin(Step::ReadingFile { file: path });
                Box::new(ProgressReader { file, position: 0, size, progress })
            }
            _ => file,
        };
        Ok((name, bytes))
    }
}

struct ProgressReader<Report> {
    file: Box<dyn Read>,
    position: u64,
    size: u64,
    progress: Report,
}

impl<Report: FnMut(f32)> Read for ProgressReader<Report> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.file.read(buffer)?;
        self.position += len as u64;
        (self.progress)((self.position as f32 / self.size as f32).min(1.0));
        Ok(len)
    }
}
