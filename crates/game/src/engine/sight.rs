//! Fog of war.

use generals_map::{Board, Seat};

use super::Game;
use crate::{Observation, Release};

impl Game {
    /// What `seat` sees: its team's tiles and the eight around each. Takes O(tiles).
    ///
    /// Under release 0.7 a seat whose whole team is out sees the whole board.
    pub fn observe(&self, seat: Seat) -> Observation {
        let current = self.rules.release != Release::V0_3;
        let spectating =
            current && self.scores.get(seat).is_some_and(|score| score.eliminated) && self.living_ally(seat).is_none();
        let mut board = if spectating { self.board.clone() } else { self.in_sight_of(seat) };
        board.set_viewer(seat);
        Observation {
            board,
            scores: self.scores.clone(),
            receipt: self.receipt(seat),
            inactivity_warning: self.is_alive(seat) && self.records[seat].inactivity_warning,
            captures: if current { self.captures.clone() } else { Vec::new() },
        }
    }

    fn in_sight_of(&self, seat: Seat) -> Board {
        let teams = self.board.teams();
        let allies = teams.seats().filter(|&other| other != seat && teams.together(other, seat));
        let land = allies.fold(self.board.land(seat), |land, ally| land | self.board.land(ally));
        let mut board = self.unseen.clone();
        board.set_turn(self.turn());
        let (size, truth, shown) = (board.size(), self.board.cells().as_slice(), board.cells_mut());
        for index in land.sight(size).iter().map(|tile| size.index(tile)) {
            shown[index] = truth[index];
        }
        board
    }
}
