use generals_fog::Belief;
use generals_game::Rules;
use generals_map::{Board, Seat, Tile};

use crate::Params;

/// What the channel knows about the turn. Allies share their sight, so it can put itself in the ally's place.
#[derive(Clone, Copy)]
pub(super) struct Pair<'a> {
    pub(super) belief: &'a Belief,
    pub(super) rules: &'a Rules,
    pub(super) params: &'a Params,
    pub(super) seat: Seat,
    pub(super) ally: Seat,
}

impl<'a> Pair<'a> {
    pub(super) fn board(self) -> &'a Board {
        self.belief.likely_board()
    }

    pub(super) fn turn(self) -> u32 {
        self.belief.board().turn()
    }

    /// The tile of either ally with the most army.
    pub(super) fn largest_stack(self) -> Option<Tile> {
        let board = self.board();
        (board.land(self.seat) | board.land(self.ally)).iter().max_by_key(|&tile| board.army(tile))
    }
}

/// `board` from the place of `seat`.
pub(super) fn viewed_by(board: &Board, seat: Seat) -> Board {
    let mut view = board.clone();
    view.set_viewer(seat);
    view
}
