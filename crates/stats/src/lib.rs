#![doc = include_str!("../README.md")]

mod ratings;
mod set_scores;
mod sprt;

use serde::Serialize;

pub use ratings::Ratings;
pub use set_scores::SetScores;
pub use sprt::{Decision, Sprt, SprtError};

/// The half-width of a 95% interval, in standard deviations.
const Z_95: f64 = 1.959_963_985;

/// A measured value with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The likeliest value.
    pub value: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Estimate {
    /// Half the width of the interval: the figure after "±".
    pub fn margin(&self) -> f64 {
        (self.high - self.low) / 2.0
    }

    /// Whether `value` is within the interval.
    pub fn covers(&self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// This estimate of a score, as one of Elo.
    #[must_use]
    pub fn to_elo(self) -> Self {
        self.map(elo_of)
    }

    /// The estimate of a `rising` function of this value.
    #[must_use]
    pub fn map(self, rising: impl Fn(f64) -> f64) -> Self {
        Self { value: rising(self.value), low: rising(self.low), high: rising(self.high) }
    }
}

/// The lead in Elo that a `score` from 0 to 1 stands for. It is infinite at both ends.
pub fn elo_of(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

/// The score that a lead of `elo` is expected to make.
pub fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}
