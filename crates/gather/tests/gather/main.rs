//! Tests of the gather crate through its public interface.

mod brute_force;
mod plans;
mod problems;
mod properties;
mod real_games;
mod steiner;

use generals_gather::GatherTree;
use generals_map::{Army, Board, Cell, MapMatrix, Seat, Size, Teams, Terrain, Tile};

/// Plays the moves on a copy of `board`, checking that each is legal, and returns the army that moved onto the roots.
#[track_caller]
fn delivered(board: &Board, tree: &GatherTree) -> Army {
    let mut board = board.clone();
    let is_root = |tile: Tile| tree.roots().iter().any(|root| root.tile == tile);
    let mut total = 0;
    for &mv in tree.moves() {
        let Some(sent) = board.play(board.viewer(), mv) else { panic!("{mv} is not legal on {board:?}") };
        total += if is_root(mv.to()) { sent } else { 0 };
    }
    total
}

/// A board of plain land that is all ours.
fn land(size: Size, army_on: impl Fn(Tile) -> Army) -> Board {
    let cells = MapMatrix::from_fn(size, |tile| Cell::new(Terrain::Plain, Some(Seat::A), army_on(tile)));
    Board::new(cells, Teams::DUEL, Seat::A).unwrap()
}
