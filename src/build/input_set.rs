//! The inputs that one path names: a file, the files of a folder or a glob, and what their archives hold.

use encoding_rs::Encoding;

use super::{Error, Job, files};
use crate::import::{
    Archive, Contents, EachInput, Edge, EdgeReader, ImportError, Input, Problem, ReadOptions,
};

/// The inputs that one of the owner's paths names.
pub struct InputSet<'a> {
    pattern: &'a str,
    source: Source<'a>,
}

enum Source<'a> {
    /// One file that the owner has named. It may be a pipe, so it is read only once.
    Single(Option<Input<'a>>),
    Archive(Archive),
    Files {
        job: Job<'a>,
        paths: Vec<String>,
        encoding: Option<&'static Encoding>,
    },
}

impl<'a> InputSet<'a> {
    pub(super) fn open(
        job: Job<'a>,
        pattern: &'a str,
        encoding: Option<&'static Encoding>,
    ) -> Result<Self, Error> {
        let paths = files::expand(job.host, pattern)?;
        let source = if paths == [pattern] {
            match job.contents(pattern, encoding)? {
                Contents::Text(input) => Source::Single(Some(input)),
                Contents::Archive(archive) => Source::Archive(archive),
            }
        } else {
            Source::Files { job, paths, encoding }
        };
        Ok(Self { pattern, source })
    }

    /// What messages call the whole set.
    pub fn name(&self) -> &'a str {
        files::name_of(self.pattern)
    }

    /// Whether the path names just one text, which must then be read and not passed over.
    pub fn is_single(&self) -> bool {
        matches!(self.source, Source::Single(_))
    }

    /// Passes on each input, or the reason why it cannot be opened. Unless the set [is a single
    /// text](Self::is_single), this may be called again.
    pub fn each(
        &mut self,
        mut each: impl FnMut(Result<Input, ImportError>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let each: EachInput<Error> = &mut each;
        match &mut self.source {
            Source::Single(input) => input.take().map_or(Ok(()), |input| each(Ok(input))),
            Source::Archive(archive) => archive.each(each),
            Source::Files { job, paths, encoding } => {
                paths.iter().try_for_each(|path| match job.contents(path, *encoding) {
                    Ok(Contents::Text(input)) => each(Ok(input)),
                    Ok(Contents::Archive(archive)) => archive.each(each),
                    Err(error) => each(Err(error)),
                })
            }
        }
    }

    /// Reads the inputs that have the highest rank, and returns the names of those passed over.
    ///
    /// If none has a rank, the first text that may hold data is read, so that its reader can say what it lacks.
    pub fn read_best<Rank: Ord>(
        mut self,
        mut rank: impl FnMut(&Input) -> Option<Rank>,
        mut read: impl FnMut(Input) -> Result<(), Error>,
    ) -> Result<Vec<String>, Error> {
        if self.is_single() {
            return self.each(|input| read(input?)).map(|()| Vec::new());
        }
        // The rank of each input that has any text.
        let (mut ranks, mut unsupported) = (Vec::new(), None);
        self.each(|input| {
            match input {
                Ok(input) => ranks.push((!input.is_empty()).then(|| {
                    let rank = rank(&input);
                    let may_be_data = rank.is_some() || !is_prose(&input.name);
                    (rank, may_be_data)
                })),
                Err(error) if matches!(error.problem, Problem::Unsupported(_)) => {
                    unsupported.get_or_insert(error);
                    ranks.push(None);
                }
                Err(error) => return Err(error.into()),
            }
            Ok(())
        })?;
        let Some(best) = ranks.iter().flatten().max() else {
            return Err(unsupported.unwrap_or_else(|| Problem::Empty.at(self.name(), None)).into());
        };
        let (mut ranks, mut passed_over, mut has_read) = (ranks.iter(), Vec::new(), false);
        self.each(|input| {
            let is_best = ranks.next().is_some_and(|rank| rank.as_ref() == Some(best));
            match input {
                Ok(input) if is_best && (best.0.is_some() || !has_read) => {
                    has_read = true;
                    read(input)?;
                }
                Ok(input) => passed_over.extend((!input.is_empty()).then_some(input.name)),
                Err(error) => passed_over.push(error.file),
            }
            Ok(())
        })?;
        Ok(passed_over)
    }

    /// Reads the tables of edges, and also returns the names of the inputs that were passed over.
    pub fn read_edges(self, options: &ReadOptions) -> Result<(Vec<Edge>, Vec<String>), Error> {
        let (name, mut reader) = (self.name(), EdgeReader::new(options));
        let fits = |input: &Input| EdgeReader::fits(input, options).then_some(());
        let passed_over = self.read_best(fits, |input| Ok(reader.read(input)?))?;
        Ok((reader.finish(name)?, passed_over))
    }
}

/// Whether a file is named like the notes that come with an export.
fn is_prose(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path).to_lowercase();
    name.ends_with(".md") || ["readme", "license", "licence"].iter().any(|start| name.starts_with(start))
}
