use std::hash::Hash;

use itertools::Itertools;

/// The value that has most in all, of pairs of a value and a count. The greatest wins a tie.
pub(crate) fn commonest<T: Hash + Ord>(counted: impl Iterator<Item = (T, usize)>) -> Option<T> {
    counted
        .into_grouping_map()
        .sum()
        .into_iter()
        .map(|(value, count)| (count, value))
        .max()
        .map(|(_, value)| value)
}
