use generals_game::{GameInfo, Observation};

use crate::{Belief, Method};

/// Turns one seat's observations into a [`Belief`].
#[derive(Clone, Debug)]
pub struct Tracker {
    belief: Belief,
}

impl Tracker {
    /// A tracker that has seen nothing of `game`, and will find generals by the fitted posterior.
    pub fn new(game: &GameInfo) -> Self {
        Self::with_method(game, Method::default())
    }

    /// As [`new`](Self::new), with another way to find generals.
    pub fn with_method(game: &GameInfo, method: Method) -> Self {
        Self { belief: Belief::blank(game, method) }
    }

    /// Takes in the next observation. Takes O(tiles × seats).
    ///
    /// Turns may be skipped or repeated. An observation of an earlier turn, or of another board size or seat, starts
    /// a new game under the same rules.
    pub fn observe(&mut self, observation: &Observation) {
        self.belief.update(observation);
    }

    /// What follows from the observations so far.
    pub fn belief(&self) -> &Belief {
        &self.belief
    }
}
