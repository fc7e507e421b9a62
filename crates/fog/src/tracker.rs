use generals_game::{GameInfo, Observation};

use crate::{Belief, Method};

/// Turns one seat's observations into a [`Belief`], in O(tiles × seats) a turn.
///
/// ```
/// use generals_fog::{Activity, Tracker};
/// use generals_game::{Action, Game, Rules};
/// use generals_map::{Direction, Move, Seat, Tile};
///
/// let mut game = Game::new(Rules::default(), "aG1 . . C40 b50 bG1".parse()?);
/// let mut tracker = Tracker::new(&game.info(Seat::A));
/// tracker.observe(&game.observe(Seat::A));
/// game.step(&[Action::Pass, Move::new(Tile::new(0, 4), Direction::Left).into()]);
/// tracker.observe(&game.observe(Seat::A));
///
/// // The castle is in fog, but the scoreboard gives its capture away.
/// let enemy = tracker.belief().opponent(Seat::B).expect("it has land");
/// assert_eq!((enemy.activity(), enemy.castles()), (Activity::TookCastle, 1));
/// # Ok::<(), generals_map::PositionError>(())
/// ```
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
    /// Turns may be skipped or repeated. An observation of an earlier turn, or with another board size, seat or teams,
    /// starts a new game under the same rules.
    pub fn observe(&mut self, observation: &Observation) {
        self.belief.update(observation);
    }

    /// What follows from the observations so far.
    pub fn belief(&self) -> &Belief {
        &self.belief
    }
}
