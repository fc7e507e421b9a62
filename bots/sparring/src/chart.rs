//! What a bot remembers of the board.

use generals_game::Observation;
use generals_map::{Army, Board, Cell, Side, Terrain, Tile, TileSet};

/// The army taken to stand on plain land that is out of sight.
const HIDDEN_ARMY: Army = 2;

/// The board with each tile as it was last seen. Only tiles never seen are fog.
pub(crate) struct Chart {
    pub(crate) board: Board,
    pub(crate) mine: TileSet,
    /// Where a stack can walk without having to take a neutral castle.
    pub(crate) open: TileSet,
}

impl Chart {
    pub(crate) fn new(observation: &Observation) -> Self {
        Self { board: observation.board.clone(), mine: TileSet::new(), open: TileSet::new() }
    }

    pub(crate) fn update(&mut self, observation: &Observation) {
        let seen = &observation.board;
        let suspect = observation.opponents().next().map(|(seat, _)| seat);
        let recall = |old: Cell, now: Cell| {
            let owner = match seen.side_of(old.owner()) {
                // Our own land is always in sight, so this was taken.
                Side::Mine | Side::Ally => suspect,
                _ => old.owner().filter(|&seat| observation.scores.get(seat).is_some_and(|score| !score.eliminated)),
            };
            match (old.terrain(), now.terrain()) {
                (Terrain::Fog | Terrain::Plain | Terrain::General, Terrain::Obstacle) => now,
                (Terrain::Plain, _) => Cell::new(Terrain::Plain, owner, old.army().min(HIDDEN_ARMY)),
                _ => old.with_owner(owner),
            }
        };
        for (cell, &now) in self.board.cells_mut().iter_mut().zip(seen.cells().as_slice()) {
            if now.terrain().is_visible() {
                *cell = now;
            } else if cell.terrain() != now.terrain() {
                *cell = recall(*cell, now);
            }
        }
        self.board.set_turn(seen.turn());
        self.mine = self.board.tiles_of(Side::Mine);
        self.open = self.board.tiles_where(|cell| cell.terrain().is_passable() && !is_neutral_castle(cell));
    }

    pub(crate) fn home(&self) -> Option<Tile> {
        self.board.general(self.board.viewer())
    }

    /// The opponents' generals that have been seen.
    pub(crate) fn enemy_generals(&self) -> TileSet {
        let board = &self.board;
        board.tiles_where(|cell| cell.terrain() == Terrain::General && board.side_of(cell.owner()) == Side::Enemy)
    }
}

pub(crate) fn is_neutral_castle(cell: Cell) -> bool {
    cell.terrain() == Terrain::Castle && cell.owner().is_none()
}
