//! Spreading work over the cores.

use rayon::prelude::*;

/// Maps on every core if there are enough `cells` to be worth it. Small tests are many, and are
/// spread over the cores whole.
pub fn map_all<T: Sync, R: Send>(
    cells: usize,
    values: &[T],
    map: impl Fn(&T) -> R + Sync + Send,
) -> Vec<R> {
    if cells > 50_000 {
        values.par_iter().map(map).collect()
    } else {
        values.iter().map(map).collect()
    }
}
