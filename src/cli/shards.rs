//! Reads a sharded model as a browser would, or whole.

use std::borrow::Cow;
use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use super::CliError;
use crate::data::Weights;
use crate::model::sharded::{Assembly, Common, KEPT_ROWS, Row, Shard, Sharded};
use crate::model::{Model, ModelError};
use crate::rank::{Query, Ranking, ShardedRecommender};

/// A file's name for messages, and its bytes.
pub type File<'a> = (String, Cow<'a, [u8]>);
type Fetch<'a> = Box<dyn Fn(u16) -> Result<File<'a>, CliError> + 'a>;

pub struct Shards<'a> {
    recommender: ShardedRecommender,
    common_bytes: usize,
    fetch: Fetch<'a>,
    fetched: HashMap<u16, Fetched>,
}

struct Fetched {
    path: String,
    bytes: usize,
    shard: Shard,
}

/// All rows as one model, and the sizes of their files.
pub struct Joined {
    pub model: Model,
    pub bytes: usize,
    pub shards: u16,
    /// The common file and the largest shard.
    pub page_bytes: usize,
}

impl<'a> Shards<'a> {
    pub fn new((path, common): File, fetch: Fetch<'a>) -> Result<Self, CliError> {
        let recommender =
            ShardedRecommender::new(within(&path, Common::from_bytes(&common))?, Weights::default());
        Ok(Self { recommender, common_bytes: common.len(), fetch, fetched: HashMap::new() })
    }

    /// Those of a build that is not yet written.
    pub fn of(sharded: &'a Sharded) -> Result<Self, CliError> {
        let file = |bytes: &'a [u8]| (String::from("the new model"), Cow::from(bytes));
        Self::new(file(&sharded.common), Box::new(move |shard| Ok(file(&sharded.shards[usize::from(shard)]))))
    }

    pub fn recommend(&mut self, query: &Query) -> Result<Ranking, CliError> {
        Ok(self.having_opened(query)?.recommend(query))
    }

    /// The recommender of a browser that has opened the page of each item of the query's histories.
    pub fn having_opened(&mut self, query: &Query) -> Result<&mut ShardedRecommender, CliError> {
        let (mut rows, mut asked) = (Vec::<Row>::new(), HashSet::new());
        for id in (Query { item: None, ..query.clone() }).ids().filter(|&id| asked.insert(id)) {
            if rows.len() == KEPT_ROWS {
                break;
            }
            let row = self.row(id)?.filter(|row| rows.iter().all(|kept| kept.id() != row.id()));
            rows.extend(row);
        }
        if let Some(item) = query.item {
            rows.extend(self.row(item)?);
        }
        self.recommender.set_rows(rows);
        Ok(&mut self.recommender)
    }

    pub fn joined(&self) -> Result<Joined, CliError> {
        let common = self.recommender.common();
        let (mut assembly, mut bytes, mut largest) = (Assembly::new(common), self.common_bytes, 0);
        for index in 0..common.shards() {
            let fetched = Fetched::new(&self.fetch, index, common)?;
            for row in fetched.shard.rows() {
                assembly.add_own(&within(&fetched.path, Row::from_bytes(row))?);
            }
            (bytes, largest) = (bytes + fetched.bytes, largest.max(fetched.bytes));
        }
        let (model, page_bytes) = (assembly.finish().model, self.common_bytes + largest);
        Ok(Joined { model, bytes, shards: common.shards(), page_bytes })
    }

    fn row(&mut self, id: &str) -> Result<Option<Row>, CliError> {
        let common = self.recommender.common();
        let index = common.shard_of(id);
        let Fetched { path, shard, .. } = match self.fetched.entry(index) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(Fetched::new(&self.fetch, index, common)?),
        };
        within(path, shard.row(id).map(Row::from_bytes).transpose())
    }
}

impl Fetched {
    fn new(fetch: &Fetch, index: u16, common: &Common) -> Result<Self, CliError> {
        let (path, bytes) = fetch(index)?;
        Ok(Self { shard: within(&path, Shard::from_bytes(&bytes, common))?, bytes: bytes.len(), path })
    }
}

/// Names the file in an error of reading it.
pub fn within<T>(path: &str, read: Result<T, ModelError>) -> Result<T, CliError> {
    read.map_err(|source| CliError::Model { path: path.into(), source })
}
