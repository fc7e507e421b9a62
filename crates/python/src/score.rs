use generals_arena::stats::SetScores;
use pyo3::prelude::*;

use crate::arguments::Arg;

/// The arena's score and its 95% interval, given how many sets ended with each number of points from 0 up.
#[pyfunction]
pub(crate) fn score_of_sets(counts: Arg<Vec<u64>>) -> (f64, f64, f64) {
    let score = SetScores::from_counts(&counts).score();
    (score.value, score.low, score.high)
}
