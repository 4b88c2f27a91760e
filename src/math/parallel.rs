//! The one place that uses threads. Each index is computed alone, so results never depend on them.

/// How many times the work stops to report progress from the calling thread.
const REPORTS: usize = 50;

/// `work(scratch, index)` for every index below `len`, in order.
pub fn map<S: Default, T: Send>(
    len: usize,
    progress: &mut dyn FnMut(f32),
    work: impl Fn(&mut S, u32) -> T + Sync,
) -> Vec<T> {
    let block = len.div_ceil(REPORTS).max(1);
    let mut results = Vec::with_capacity(len);
    #[cfg(not(feature = "native"))]
    let mut scratch = S::default();
    for start in (0..len).step_by(block) {
        let indices = start as u32..(start + block).min(len) as u32;
        #[cfg(feature = "native")]
        {
            use rayon::prelude::*;
            // Scratch space is large, so a thread takes a good share of the block for each one it makes.
            let share = block.div_ceil(4 * rayon::current_num_threads());
            results.par_extend(indices.into_par_iter().with_min_len(share).map_init(S::default, &work));
        }
        #[cfg(not(feature = "native"))]
        results.extend(indices.map(|index| work(&mut scratch, index)));
        progress(results.len() as f32 / len as f32);
    }
    results
}

/// Runs `work` on this many threads; by default, on all cores. Wasm has one.
#[cfg(feature = "cli")]
pub fn with_threads<T: Send>(threads: Option<usize>, work: impl FnOnce() -> T + Send) -> T {
    #[cfg(feature = "native")]
    if let Some(Ok(pool)) =
        threads.map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build())
    {
        return pool.install(work);
    }
    let _ = threads;
    work()
}
