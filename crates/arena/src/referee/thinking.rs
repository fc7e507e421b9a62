use std::time::Duration;

use serde::{Deserialize, Serialize};

/// The wall-clock time that a player took over its moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Thinking {
    /// The turns that it was asked to answer.
    pub moves: u64,
    /// The nanoseconds over all of them.
    pub nanos: u64,
    /// The nanoseconds of the slowest.
    pub slowest_nanos: u64,
}

impl Thinking {
    /// The mean time of a move, if there was one.
    pub fn mean(&self) -> Option<Duration> {
        self.nanos.checked_div(self.moves).map(Duration::from_nanos)
    }

    /// The time of one move.
    pub fn of_move(took: Duration) -> Self {
        let nanos = took.as_nanos().try_into().unwrap_or(u64::MAX);
        Self { moves: 1, nanos, slowest_nanos: nanos }
    }

    /// Adds the moves of `other`.
    pub fn add(&mut self, other: Self) {
        self.moves = self.moves.saturating_add(other.moves);
        self.nanos = self.nanos.saturating_add(other.nanos);
        self.slowest_nanos = self.slowest_nanos.max(other.slowest_nanos);
    }
}
