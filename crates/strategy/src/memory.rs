use generals_map::{Board, Cell, Terrain, TileSet};

/// The last known state of every tile.
#[derive(Debug)]
pub(crate) struct Memory {
    pub(crate) board: Board,
    pub(crate) seen: TileSet,
}

impl Memory {
    pub(crate) fn new(first: &Board) -> Self {
        let mut board = first.clone();
        for cell in board.cells_mut().iter_mut().filter(|cell| cell.terrain() == Terrain::Fog) {
            *cell = Cell::EMPTY;
        }
        Self { board, seen: TileSet::new() }
    }

    pub(crate) fn update(&mut self, observed: &Board) {
        self.board.advance(observed.turn().saturating_sub(self.board.turn()));
        for (tile, &cell) in observed.cells().entries() {
            if cell.terrain().is_visible() {
                self.board[tile] = cell;
                self.seen.insert(tile);
            } else if self.board.is_mine(tile) {
                self.board[tile] = self.board[tile].with_owner(None);
            }
        }
    }
}
