//! The arithmetic of a stack's walk.

use generals_map::{Army, Board, Side, Tile};

/// What a stack of ours gains or loses by stepping onto `tile` and leaving it again. An ally's army is not ours to count on.
pub fn gain(board: &Board, tile: Tile) -> Army {
    if board.side(tile) == Side::Ally { -1 } else { -board.toll(tile) }
}

/// The first of `tiles` that a stack with `spare` army can enter one after another.
pub fn within_means<'a>(board: &Board, mut spare: Army, tiles: &'a [Tile]) -> &'a [Tile] {
    let pays = |&&tile: &&Tile| {
        let can_leave = spare > 0;
        spare += gain(board, tile);
        can_leave && spare >= 0
    };
    &tiles[..tiles.iter().take_while(pays).count()]
}
