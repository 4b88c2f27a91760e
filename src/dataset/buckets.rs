//! A counting sort by a small key.

/// Values grouped by a small key, in one allocation. Those of one key keep their order.
#[derive(Debug)]
pub struct Buckets<T> {
    starts: Vec<u32>,
    members: Vec<T>,
}

impl<T: Copy + Default> Buckets<T> {
    /// A counting sort, which reads the entries twice. Their keys are below `keys`.
    pub fn new(keys: usize, entries: impl Iterator<Item = (u32, T)> + Clone) -> Self {
        // `starts[key + 1]` is the bucket's cursor while it is filled, and so ends up at the start of the
        // next one.
        let mut starts = vec![0; keys + 2];
        entries.clone().for_each(|(key, _)| starts[key as usize + 2] += 1);
        (2..starts.len()).for_each(|key| starts[key] += starts[key - 1]);
        let mut members = vec![T::default(); starts.pop().unwrap_or(0) as usize];
        entries.for_each(|(key, member)| {
            let next = &mut starts[key as usize + 1];
            members[*next as usize] = member;
            *next += 1;
        });
        Self { starts, members }
    }

    pub fn get(&self, key: u32) -> &[T] {
        &self.members[self.starts[key as usize] as usize..self.starts[key as usize + 1] as usize]
    }

    /// Every bucket, the empty ones too.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[T]> {
        (0..self.starts.len() as u32 - 1).map(|key| self.get(key))
    }

    /// All values, by key.
    pub fn members(&self) -> &[T] {
        &self.members
    }
}

impl Buckets<u32> {
    /// For each key, the positions at which it stands in a list.
    pub fn of_positions(keys: impl Iterator<Item = u32> + Clone) -> Self {
        Self::new(keys.clone().max().map_or(0, |last| last as usize + 1), keys.zip(0..))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn members_keep_their_order_and_gaps_stay_empty() {
        let buckets = Buckets::of_positions([3, 0, 3, 1, 0].into_iter());
        assert_eq!(buckets.iter().collect::<Vec<_>>(), [&[1, 4][..], &[3], &[], &[0, 2]]);
        assert_eq!(Buckets::of_positions(std::iter::empty()).iter().count(), 0);
    }
}
