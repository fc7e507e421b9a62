//! Another seat does as it did in the game, until it could notice that the seat under review does not.
//!
//! A bot in its place might never try the strike that really came, and the missed defence would seem to cost nothing.

use generals_game::{Action, Game};
use generals_map::{Seat, SeatMap};

use super::record::{Record, is_possible};

/// The recorded game, played alongside a playout.
pub(super) struct Echo<'a> {
    record: &'a Record<'a>,
    recorded: Game,
    /// The turn from which nobody repeats.
    end: u32,
    repeats: SeatMap<bool>,
}

impl<'a> Echo<'a> {
    pub(super) fn new(record: &'a Record<'a>, start: &Game, turns: u32) -> Self {
        let repeats = SeatMap::from_fn(start.board().teams(), |seat| seat != record.seat);
        Self { record, recorded: start.clone(), end: start.turn() + turns, repeats }
    }

    /// Which seats repeat their recorded action on the turn that `playout` has reached. Call it once for each turn.
    pub(super) fn next_turn(&mut self, playout: &Game) -> &SeatMap<bool> {
        let (turn, teams) = (playout.turn(), playout.board().teams());
        let actions = SeatMap::from_fn(teams, |seat| self.record.action(seat, turn));
        self.repeats = SeatMap::from_fn(teams, |seat| {
            turn < self.end && self.repeats[seat] && self.fits(seat, actions[seat], playout)
        });
        if turn < self.end {
            self.recorded.step(actions.values());
        }
        &self.repeats
    }

    /// Whether `action` can be taken in `playout`, and all that `seat` saw of the seat under review is the same there.
    fn fits(&self, seat: Seat, action: Action, playout: &Game) -> bool {
        let (then, now) = (self.recorded.board(), playout.board());
        let ours = then.land(self.record.seat) | now.land(self.record.seat);
        let seen = then.land(seat).sight(then.size()) & ours;
        is_possible(playout, seat, action) && seen.iter().all(|tile| then[tile] == now[tile])
    }
}
