//! Shares out a bounded amount of memory among items.

/// The most that each may have of what it wants, so that all together have at most `budget`.
pub fn most_each(wants: impl Iterator<Item = usize> + Clone, budget: usize) -> usize {
    let total = |most: usize| wants.clone().fold(0, |sum: usize, want| sum.saturating_add(want.min(most)));
    let (mut low, mut high) = (0, budget);
    if total(usize::MAX) <= budget {
        return usize::MAX;
    }
    while low < high {
        let middle = high - (high - low) / 2;
        (low, high) = if total(middle) <= budget { (middle, high) } else { (low, middle - 1) };
    }
    low
}

#[cfg(test)]
mod tests {
    use super::most_each;

    #[test]
    fn only_those_who_want_most_go_short() {
        let most = |budget| most_each([1, 5, 100, 40].into_iter(), budget);
        assert_eq!([146, 145, 27, 26, 25, 3].map(most), [usize::MAX, 99, 10, 10, 9, 0]);
    }
}
