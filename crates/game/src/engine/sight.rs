//! Fog of war.

use generals_map::Seat;

use super::Game;
use crate::{Observation, Release};

impl Game {
    /// What `seat` sees: its team's tiles and the eight around each. Takes O(tiles).
    ///
    /// Under release 0.7 a seat that is out sees the whole board.
    pub fn observe(&self, seat: Seat) -> Observation {
        let mut board = self.board.clone();
        board.set_viewer(seat);
        let current = self.rules.release != Release::V0_3;
        let teams = self.board.teams();
        let spectating = current && self.scores.get(seat).is_some_and(|score| score.eliminated);
        if !spectating {
            let allies = teams.seats().filter(|&other| other != seat && teams.together(other, seat));
            let land = allies.fold(board.land(seat), |land, ally| land | board.land(ally));
            board.hide_all_but(&land.sight(board.size()));
        }
        Observation {
            board,
            scores: self.scores.clone(),
            receipt: self.receipt(seat),
            inactivity_warning: self.is_alive(seat) && self.records[seat].inactivity_warning,
            captures: if current { self.captures.clone() } else { Vec::new() },
        }
    }
}
