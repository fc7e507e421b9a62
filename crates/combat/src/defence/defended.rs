//! The board as an attacker finds it while the defender plays a fixed line.

use generals_map::{Army, Board, Seat, Tile, TileSet};

use crate::combat::{growth_if_owned, sides_with};
use crate::march::Ground;
use crate::proof::Choice;

/// What a stack loses to a tile that the attacker took ahead of it: the army left there, and its own.
const CUT_OFF_LOSS: Army = 2;

/// A move of the line.
#[derive(Clone, Copy, Debug)]
struct Leg {
    from: Tile,
    to: Tile,
    turn: u32,
    sent: Army,
    /// Whether the army moves no farther.
    stays: bool,
}

/// A line of the viewer's, as tolls that never overrate it.
///
/// Army that the line moves is gone from the start and counts only where it comes to rest, from the turn that it
/// does. So no army is counted twice, whichever way the attacker goes.
#[derive(Debug)]
pub(super) struct DefendedBoard<'a> {
    before: &'a Board,
    /// The board after the line, without growth.
    pub(super) after: Board,
    home: Tile,
    legs: Vec<Leg>,
    touched: TileSet,
}

impl<'a> DefendedBoard<'a> {
    pub(super) fn new(before: &'a Board, home: Tile, line: &[Choice]) -> Self {
        let mut after = before.clone();
        let mut legs: Vec<Leg> = Vec::new();
        for (turn, mv) in (1..).zip(line).filter_map(|(turn, &choice)| Some((turn, choice?))) {
            if let Some(sent) = after.play(before.viewer(), mv) {
                legs.iter_mut().filter(|leg| leg.to == mv.from).for_each(|leg| leg.stays = false);
                legs.push(Leg { from: mv.from, to: mv.to(), turn, sent, stays: true });
            }
        }
        let touched = legs.iter().flat_map(|leg| [leg.from, leg.to]).collect();
        Self { before, after, home, legs, touched }
    }

    /// The army that comes to rest on `tile` by move number `turn`.
    fn settled(&self, tile: Tile, turn: u32) -> Army {
        self.legs.iter().filter(|leg| leg.to == tile && leg.stays && leg.turn <= turn).map(|leg| leg.sent).sum()
    }

    #[cold]
    fn gain_on_line(&self, seat: Seat, tile: Tile, turn: u32) -> Army {
        let board = self.before;
        // A chaser strikes before its prey can leave, so away from home one turn late is still in time.
        let settled = self.settled(tile, if tile == self.home { turn } else { turn + 1 });
        let left = self.legs.iter().rfind(|leg| leg.from == tile).map(|leg| leg.turn);
        let growth_since = |left: u32| growth_if_owned(board, tile, left.saturating_sub(1), turn - 1);
        let passing = self.legs.iter().rfind(|leg| leg.to == tile && leg.turn > turn + 1 && tile != self.home);
        let cut_off = passing.map_or(0, |leg| CUT_OFF_LOSS + growth_if_owned(board, tile, turn - 1, leg.turn));
        if sides_with(board, board[tile], seat) {
            board.gain(seat, tile, turn) - settled
        } else if board.is_friendly(tile) {
            let unmoved = self.after.army(tile) - self.settled(tile, u32::MAX);
            cut_off * Army::from(left.is_some()) - unmoved - settled - growth_since(left.unwrap_or(0))
        } else if left.is_some() {
            cut_off - board.army(tile).min(1)
        } else {
            -(board.army(tile) - settled).abs()
        }
    }
}

impl Ground for DefendedBoard<'_> {
    fn board(&self) -> &Board {
        self.before
    }

    #[inline]
    fn gain(&self, seat: Seat, tile: Tile, turn: u32) -> Army {
        if self.touched.contains(tile) {
            self.gain_on_line(seat, tile, turn)
        } else {
            self.before.gain(seat, tile, turn)
        }
    }

    fn loss_at_start(&self, tile: Tile) -> Army {
        self.settled(tile, 1)
    }
}
