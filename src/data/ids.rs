use std::collections::HashMap;

/// Numbers strings in the order in which they first appear.
#[derive(Debug, Default)]
pub struct Ids {
    numbers: HashMap<Box<str>, u32>,
}

impl Ids {
    pub fn number(&mut self, id: &str) -> u32 {
        if let Some(&number) = self.numbers.get(id) {
            return number;
        }
        let number = self.numbers.len() as u32;
        self.numbers.insert(id.into(), number);
        number
    }

    pub fn len(&self) -> usize {
        self.numbers.len()
    }

    /// The strings, each at its number.
    pub fn names(&self) -> Vec<&str> {
        let mut names = vec![""; self.len()];
        for (id, &number) in &self.numbers {
            names[number as usize] = id;
        }
        names
    }
}
