use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use crate::{SetScores, score_of};

/// The chance of accepting either hypothesis when the other is true.
const ERROR_RATE: f64 = 0.05;
/// Past this a score is too near 0 or 1 to test.
const MOST_ELO: f64 = 1000.0;

/// A sequential test of whether a player's lead is one Elo bound or another, with both error rates at 5%.
///
/// It is the generalised probability ratio test, which needs no model of draws or of how much the map decides.
///
/// ```
/// use generals_stats::{Decision, SetScores, Sprt};
///
/// let test: Sprt = "0,10".parse()?;
/// assert_eq!(test.decide(&SetScores::from_counts(&[200, 10, 500, 10, 280])), Some(Decision::Passed));
/// # Ok::<(), generals_stats::SprtError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Sprt {
    elo0: f64,
    elo1: f64,
}

/// How an [`Sprt`] came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Decision {
    /// The upper bound is accepted.
    Passed,
    /// The lower bound is accepted.
    Failed,
}

/// Two numbers are not the bounds of a test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected two Elo bounds within ±{MOST_ELO}, the lower first, such as 0,10")]
#[non_exhaustive]
pub struct SprtError;

impl Sprt {
    /// A test between leads of `elo0` and `elo1`.
    ///
    /// # Errors
    ///
    /// Unless `elo0` is the lower, and both are within ±1000.
    pub fn new(elo0: f64, elo1: f64) -> Result<Self, SprtError> {
        (-MOST_ELO <= elo0 && elo0 < elo1 && elo1 <= MOST_ELO).then_some(Self { elo0, elo1 }).ok_or(SprtError)
    }

    /// The log-likelihood ratio at which the test passes. It fails at the negative.
    pub fn threshold(&self) -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    /// The log-likelihood ratio of the upper bound to the lower. Takes O(points in a set).
    pub fn llr(&self, scores: &SetScores) -> f64 {
        scores.misfit(score_of(self.elo0)) - scores.misfit(score_of(self.elo1))
    }

    /// The outcome, if `scores` are enough for one.
    pub fn decide(&self, scores: &SetScores) -> Option<Decision> {
        let llr = self.llr(scores);
        (llr.abs() >= self.threshold()).then_some(if llr > 0.0 { Decision::Passed } else { Decision::Failed })
    }
}

impl FromStr for Sprt {
    type Err = SprtError;

    fn from_str(text: &str) -> Result<Self, SprtError> {
        let (elo0, elo1) = text.split_once(',').ok_or(SprtError)?;
        let read = |elo: &str| elo.trim().parse().map_err(|_| SprtError);
        Self::new(read(elo0)?, read(elo1)?)
    }
}

impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.elo0, self.elo1)
    }
}
