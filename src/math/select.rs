//! Sorting and top-k selection of entries.
//!
//! All of it goes through plain `u64` keys and one sort, which keeps further copies of the standard library's
//! sort and selection out of a page's engine.

use super::Entry;

/// Keeps the `count` largest values, largest first. Of equal values the lower index wins.
pub fn keep_largest(entries: &mut Vec<Entry>, count: usize) {
    // The maxima of interleaved subsets give a threshold that at least `count` values reach, and few others.
    if entries.len() / 8 > count && count > 0 {
        let mut maxima = entries[..2 * count].to_vec();
        for chunk in entries.chunks(2 * count) {
            for (most, entry) in maxima.iter_mut().zip(chunk) {
                most.1 = if entry.1 > most.1 { entry.1 } else { most.1 };
            }
        }
        keep_largest(&mut maxima, count);
        let mut kept = 0;
        for index in 0..entries.len() {
            entries[kept] = entries[index];
            kept += usize::from(!entries[index].1.lt(&maxima[count - 1].1));
        }
        entries.truncate(kept);
    }
    // Adding zero turns -0.0 into 0.0, so the two tie.
    let key =
        |&(index, value): &Entry| u64::from(descending((value + 0.0).to_bits())) << 32 | u64::from(index);
    let keys = smallest(entries.iter().map(key).collect(), count);
    *entries = keys.iter().map(|&key| (key as u32, f32::from_bits(descending((key >> 32) as u32)))).collect();
}

/// A copy of the `count` largest values, largest first.
pub fn largest(entries: &[Entry], count: usize) -> Vec<Entry> {
    let mut entries = entries.to_vec();
    keep_largest(&mut entries, count);
    entries
}

/// Keeps the `count` values furthest from zero, furthest first. Indices must be below 2^31.
pub fn keep_strongest(entries: &mut Vec<Entry>, count: usize) {
    for (index, value) in entries.iter_mut() {
        (*index, *value) = (*index << 1 | u32::from(*value < 0.0), value.abs());
    }
    keep_largest(entries, count);
    for (index, value) in entries.iter_mut() {
        (*index, *value) = (*index >> 1, if *index & 1 == 1 { -*value } else { *value });
    }
}

pub fn sort_by_index(entries: &mut Vec<Entry>) {
    let key = |&(index, value): &Entry| u64::from(index) << 32 | u64::from(value.to_bits());
    let keys = smallest(entries.iter().map(key).collect(), usize::MAX);
    *entries = keys.iter().map(|&key| ((key >> 32) as u32, f32::from_bits(key as u32))).collect();
}

fn smallest(mut keys: Vec<u64>, count: usize) -> Vec<u64> {
    // Once `count` keys are known, a key above all of them is out. Few pass, so little is sorted.
    let (mut kept, mut threshold) = (0, u64::MAX);
    for index in 0..keys.len() {
        if keys[index] <= threshold {
            keys[kept] = keys[index];
            kept += 1;
        }
        if kept / 2 > count {
            sort_keys(&mut keys[..kept]);
            (kept, threshold) = (count, keys[count]);
        }
    }
    keys.truncate(kept);
    sort_keys(&mut keys);
    keys.truncate(count);
    keys
}

#[inline(never)]
pub fn sort_keys(keys: &mut [u64]) {
    keys.sort_unstable();
}

/// Maps a float's bits to an integer that falls as the float rises. It is its own inverse.
fn descending(bits: u32) -> u32 {
    if bits >> 31 == 0 { bits ^ (u32::MAX >> 1) } else { bits }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MIXED: [Entry; 6] = [(4, 0.0), (0, -3.0), (1, 2.0), (3, -0.0), (5, 2.0), (2, -0.5)];

    #[test]
    fn largest_come_first_and_ties_go_to_the_lower_index() {
        let mut entries = MIXED.to_vec();
        keep_largest(&mut entries, 5);
        assert_eq!(entries, [(1, 2.0), (5, 2.0), (3, 0.0), (4, 0.0), (2, -0.5)]);
    }

    #[test]
    fn a_few_of_many_are_the_first_of_all() {
        let all: Vec<Entry> = (0..1000).map(|index| (index, ((index * 7919) % 101) as f32 - 50.0)).collect();
        let mut sorted = all.clone();
        sorted.sort_by(|a, b| b.1.total_cmp(&a.1));
        for count in [0, 1, 20, 124, 125, 2000] {
            let mut kept = all.clone();
            keep_largest(&mut kept, count);
            assert_eq!(kept, sorted[..count.min(1000)]);
        }
    }

    #[test]
    fn strongest_keep_their_sign() {
        let mut entries = MIXED.to_vec();
        keep_strongest(&mut entries, 2);
        assert_eq!(entries, [(0, -3.0), (1, 2.0)]);
    }
}
