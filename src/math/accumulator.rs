/// A dense table of sums that remembers which cells were used, so that clearing and reading it cost
/// time in step with the work done and not with its length.
#[derive(Debug, Clone, Default)]
pub struct Accumulator<T> {
    cells: Vec<T>,
    used: Vec<bool>,
    touched: Vec<u32>,
}

impl<T: Copy + Default> Accumulator<T> {
    /// Empties the table and makes room for the indices below `len`.
    pub fn reset(&mut self, len: usize) {
        for index in self.touched.drain(..) {
            self.cells[index as usize] = T::default();
            self.used[index as usize] = false;
        }
        if self.cells.len() < len {
            self.cells.resize(len, T::default());
            self.used.resize(len, false);
        }
    }

    #[inline]
    pub fn entry(&mut self, index: u32) -> &mut T {
        if !std::mem::replace(&mut self.used[index as usize], true) {
            self.touched.push(index);
        }
        &mut self.cells[index as usize]
    }

    #[inline]
    pub fn get(&self, index: u32) -> Option<T> {
        self.used[index as usize].then(|| self.cells[index as usize])
    }

    /// The used cells, in the order of their first use.
    pub fn iter(&self) -> impl Iterator<Item = (u32, T)> {
        self.touched.iter().map(|&index| (index, self.cells[index as usize]))
    }
}

impl Accumulator<f32> {
    /// Adds `weight` times a sparse row.
    pub fn add(&mut self, row: &[(u32, f32)], weight: f32) {
        for &(index, value) in row {
            *self.entry(index) += weight * value;
        }
    }

    /// A cell's sum, which is zero while it is unused.
    #[inline]
    pub fn of(&self, index: u32) -> f32 {
        self.cells[index as usize]
    }
}
