use generals_map::{Army, Board, Cell, MAX_ARMY, Seat, Terrain, Tile, TileSet};

use crate::march::Origin;

/// An enemy stack whose place is not known.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HiddenStack {
    /// Whose it is.
    pub seat: Seat,
    /// The army on its tile.
    pub army: Army,
    /// Where it may be now.
    pub tiles: TileSet,
}

impl HiddenStack {
    /// A stack of `army` that `seat` has on one of `tiles`.
    pub fn new(seat: Seat, army: Army, tiles: TileSet) -> Self {
        Self { seat, army, tiles }
    }

    /// The stack on each tile of `board` where it can be.
    pub(crate) fn origins(&self, board: &Board) -> impl Iterator<Item = Origin> {
        let hostile = board.teams().contains(self.seat) && !board.teams().together(self.seat, board.viewer());
        let fits = move |&tile: &Tile| {
            let can_hold = |cell: &Cell| {
                cell.terrain().is_passable() && (cell.terrain() != Terrain::General || cell.owner() == Some(self.seat))
            };
            hostile && board.cells().get(tile).is_some_and(can_hold) && !board.is_friendly(tile)
        };
        self.tiles.iter().filter(fits).map(|tile| Origin { tile, seat: self.seat, army: self.army.clamp(0, MAX_ARMY) })
    }
}
