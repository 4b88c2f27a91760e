//! Counts on how many pages a value occurs, such as a paragraph or the end of a title.
//!
//! Each edition is counted by itself. Otherwise, the text of a page that twenty versions have would look like a
//! part of the template.

use std::hash::Hash;

use hashbrown::HashMap;

/// The pages of an edition that have a value.
#[derive(Clone, Copy)]
pub struct Frequency {
    pub count: usize,
    /// How many pages the edition has.
    pub pages: usize,
    /// The first page that was added with it.
    pub first_page: u32,
    last_page: Option<u32>,
}

pub struct Frequencies<Value> {
    editions: Vec<(usize, HashMap<Value, Frequency>)>,
    largest: usize,
}

impl<Value: Hash + Eq> Frequencies<Value> {
    /// Takes the edition of each page that will be counted.
    pub fn new(editions: impl IntoIterator<Item = usize>) -> Self {
        let mut sizes = Vec::new();
        for edition in editions {
            sizes.resize(sizes.len().max(edition + 1), 0);
            sizes[edition] += 1;
        }
        let largest = (0..sizes.len()).max_by_key(|&edition| sizes[edition]).unwrap_or(0);
        Self { editions: sizes.into_iter().map(|size| (size, HashMap::new())).collect(), largest }
    }

    /// Notes a value without counting the page.
    pub fn note(&mut self, edition: usize, page: u32, value: Value) -> &mut Frequency {
        let (pages, values) = &mut self.editions[edition];
        values.entry(value).or_insert(Frequency {
            count: 0,
            pages: *pages,
            first_page: page,
            last_page: None,
        })
    }

    /// A page's values must be added one after another, so that it counts only once.
    pub fn add(&mut self, edition: usize, page: u32, value: Value) {
        let frequency = self.note(edition, page, value);
        frequency.count += usize::from(frequency.last_page.replace(page) != Some(page));
    }

    pub fn get(&self, edition: usize, value: &Value) -> Option<Frequency> {
        self.editions.get(edition)?.1.get(value).copied()
    }

    /// Whether a value passes a test in this edition or in the largest one. An edition of a few pages is too
    /// small to show what its template repeats.
    pub fn any(&self, edition: usize, value: &Value, test: impl Fn(Frequency) -> bool) -> bool {
        self.get(edition, value).is_some_and(&test)
            || edition != self.largest && self.get(self.largest, value).is_some_and(test)
    }
}
