use std::fmt;

use serde::Serialize;

/// A mean over playouts, in points of win probability: 100 are the whole game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Points {
    /// The mean.
    pub mean: f32,
    /// Half the width of its 95% interval.
    pub margin: f32,
}

impl Points {
    /// The mean of two or more `chances`, or differences of chances, each from 0 to 1.
    pub(super) fn of(chances: impl ExactSizeIterator<Item = f32> + Clone) -> Self {
        let count = chances.len() as f32;
        let mean = chances.clone().sum::<f32>() / count;
        let freedom = count - 1.0;
        let variance = chances.map(|chance| (chance - mean).powi(2)).sum::<f32>() / freedom;
        // Student's quantile, to within 1% from four samples on.
        let quantile = 1.96 + 2.37 / freedom + 3.7 / freedom.powi(2);
        Self { mean: 100.0 * mean, margin: 100.0 * quantile * (variance / count).sqrt() }
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ± {:.0}", self.mean.round() as i32, self.margin)
    }
}
