//! How an opponent has played this game.

use generals_fog::{Activity, Belief, Opponent};
use generals_map::growth::ROUND;
use generals_map::{MAX_SEATS, Seat, Tile};

use super::LEAST_STACK;

/// What a turn counts for in a habit, so that about the last two rounds decide it.
const WEIGHT: f32 = 1.0 / (2 * ROUND) as f32;

/// For each seat, the recent shares of its turns. They start from nothing when the opening ends.
#[derive(Clone, Debug, Default)]
pub(crate) struct Habits([Habit; MAX_SEATS]);

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Habit {
    /// The turns on which it took land in fog, less those on which it gathered there.
    pub(crate) greed: f32,
    /// The turns on which a stack of its own made for our general, from less than half the way.
    pub(crate) aggression: f32,
}

impl Habits {
    pub(crate) fn watch(&mut self, belief: &Belief) {
        let board = belief.board();
        let Some(home) = board.general(board.viewer()).filter(|_| board.turn() > ROUND) else { return };
        let reach = (board.size().height() + board.size().width()) as u32 / 4;
        for opponent in belief.opponents() {
            let greed = f32::from(opponent.activity() == Activity::Expanded)
                - f32::from(opponent.activity() == Activity::Gathered);
            let aggression = f32::from(closes_in(opponent, home, reach));
            let habit = &mut self.0[opponent.seat().index()];
            habit.greed += WEIGHT * (greed - habit.greed);
            habit.aggression += WEIGHT * (aggression - habit.aggression);
        }
    }

    pub(crate) fn of(&self, seat: Seat) -> Habit {
        self.0[seat.index()]
    }
}

fn closes_in(opponent: Opponent<'_>, home: Tile, reach: u32) -> bool {
    let seen = opponent.last_move().filter(|seen| opponent.activity() == Activity::Seen && seen.army >= LEAST_STACK);
    let steps = |tile: Option<Tile>| tile.map_or(u32::MAX, |tile| tile.manhattan(home));
    seen.is_some_and(|seen| steps(seen.to) < steps(seen.from).min(reach))
}
