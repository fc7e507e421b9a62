//! The last known state of every tile.

use generals_map::{Board, Cell, MapMatrix, Seat, Terrain, Tile, TileSet};

use crate::land_transfer::LandTransfer;
use crate::step::Step;

#[derive(Clone, Debug)]
pub(crate) struct Memory {
    board: Board,
    visible: TileSet,
    seen: TileSet,
    /// For the tiles that have dropped out of sight.
    last_seen: MapMatrix<u32>,
}

impl Memory {
    pub(crate) fn new(board: Board) -> Self {
        Self { visible: TileSet::new(), seen: TileSet::new(), last_seen: MapMatrix::filled(board.size(), 0), board }
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    pub(crate) fn visible(&self) -> &TileSet {
        &self.visible
    }

    pub(crate) fn seen(&self) -> &TileSet {
        &self.seen
    }

    pub(crate) fn last_seen(&self, tile: Tile) -> Option<u32> {
        let when = || if self.visible.contains(tile) { self.board.turn() } else { self.last_seen[tile] };
        self.seen.contains(tile).then(when)
    }

    pub(crate) fn update(&mut self, step: &Step<'_>) {
        for tile in &(self.visible - step.visible) {
            self.last_seen[tile] = self.board.turn();
        }
        self.visible = step.visible;
        self.seen |= step.visible;

        self.board.clone_from(&step.played);
        for &land_transfer in &step.land_transfers {
            self.hand_over(land_transfer);
        }
        for tile in &step.lost {
            if self.board.is_mine(tile) {
                self.board[tile] = Cell::new(self.board[tile].terrain(), step.suspect_at(tile), 1);
            }
        }
        for tile in &(step.raised - step.visible) {
            self.board[tile] = self.raised_castle(tile, step);
        }
        self.board.advance(step.turn() - self.board.turn());

        let is_first = step.elapsed.is_none();
        for (cell, &observed) in self.board.cells_mut().iter_mut().zip(step.observed.cells().as_slice()) {
            if observed.terrain().is_visible() || is_first && observed.terrain() == Terrain::Obstacle {
                *cell = observed;
            }
        }
    }

    /// The castle that has appeared on `tile` out of sight.
    fn raised_castle(&self, tile: Tile, step: &Step<'_>) -> Cell {
        let heir = step.land_transfers.iter().find_map(|&land_transfer| match land_transfer {
            LandTransfer::Fall { heir, .. } => Some(heir),
            LandTransfer::Trade { .. } => None,
        });
        match (self.board[tile], heir) {
            (known, Some(_)) if known.terrain() == Terrain::Castle => known,
            (_, Some(heir)) => Cell::new(Terrain::Castle, heir, 1),
            (_, None) => Cell::new(Terrain::Castle, step.suspect_at(tile), 1),
        }
    }

    fn hand_over(&mut self, land_transfer: LandTransfer) {
        let halved = |cell: Cell, heir: Seat| Cell::new(cell.terrain(), Some(heir), (cell.army() + 1) / 2);
        for cell in self.board.cells_mut() {
            match land_transfer {
                LandTransfer::Fall { victim, heir } if cell.owner() == Some(victim) => {
                    let left =
                        if cell.terrain() == Terrain::General { cell.with_terrain(Terrain::Castle) } else { *cell };
                    *cell = heir.map_or(left.with_owner(None), |heir| halved(left, heir));
                }
                LandTransfer::Trade { seats: [one, other], certain: true } if cell.owner() == Some(one) => {
                    *cell = halved(*cell, other);
                }
                LandTransfer::Trade { seats: [one, other], certain: true } if cell.owner() == Some(other) => {
                    *cell = halved(*cell, one);
                }
                LandTransfer::Fall { .. } | LandTransfer::Trade { .. } => {}
            }
        }
    }
}
