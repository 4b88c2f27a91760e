//! Refuses a file that memory cannot hold, before a failed allocation ends the process without a word.
//! That happens under an address-space limit, and in wasm, which has 4 GB.

use super::limits::{Limit, ROOM_STEP_BYTES};

#[derive(Default)]
pub struct Room {
    taken: usize,
    checked: usize,
}

impl Room {
    /// Notes that about `bytes` more are held. Sorting and training take as much again as all of them.
    pub fn take(&mut self, bytes: usize) -> Result<(), Limit> {
        self.taken = self.taken.saturating_add(bytes);
        if self.taken - self.checked >= ROOM_STEP_BYTES {
            self.checked = self.taken;
            // The pages are never touched, so asking costs nothing.
            let mut trial = Vec::<u8>::new();
            trial.try_reserve_exact(self.taken).map_err(|_| Limit::Memory)?;
            std::hint::black_box(trial);
        }
        Ok(())
    }
}
