use crate::{Army, Board, BoardError, Cell, MAX_ARMY, MAX_SEATS, MapMatrix, Seat, Size, Teams, Terrain, Tile};

/// A board as the league writes it: three grids of numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Grids {
    /// The code of each tile's [`Terrain`].
    pub type_grid: MapMatrix<u8>,
    /// 0 for nobody, otherwise the owner's seat plus 1.
    pub owner_grid: MapMatrix<u8>,
    /// The army on each tile.
    pub army_grid: MapMatrix<Army>,
}

/// Why three grids are not a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridsError {
    /// The grids differ in size.
    #[error("the grids differ in size: {0} and {1}")]
    Mismatch(Size, Size),
    /// A terrain code is unknown.
    #[error("unknown terrain {1} at {0}")]
    Terrain(Tile, u8),
    /// An owner is past the last possible seat.
    #[error("owner {1} at {0} is past the limit of {MAX_SEATS} seats")]
    Owner(Tile, u8),
    /// An army is negative or too large.
    #[error("army {1} at {0} is outside the limits of 0 to {MAX_ARMY}")]
    Army(Tile, Army),
    /// An owner or the viewer is not in the game.
    #[error(transparent)]
    Seat(#[from] BoardError),
}

impl Grids {
    /// The number of seats that a starting map has: the highest owner, and at least 2.
    pub fn seat_count(&self) -> usize {
        self.owner_grid.as_slice().iter().fold(2, |most, &owner| most.max(usize::from(owner)))
    }

    /// The board at turn 0, viewed from `viewer`.
    ///
    /// # Errors
    ///
    /// If the grids differ in size or hold a number that means nothing in a game of `teams`.
    pub fn to_board(&self, teams: Teams, viewer: Seat) -> Result<Board, GridsError> {
        let size = self.type_grid.size();
        if let Some(other) = [self.owner_grid.size(), self.army_grid.size()].into_iter().find(|&other| other != size) {
            return Err(GridsError::Mismatch(size, other));
        }
        let mut cells = MapMatrix::filled(size, Cell::EMPTY);
        let numbers = self.type_grid.as_slice().iter().zip(self.owner_grid.as_slice()).zip(self.army_grid.as_slice());
        for (index, (cell, ((&code, &owner), &army))) in cells.as_mut_slice().iter_mut().zip(numbers).enumerate() {
            let tile = || size.tile_at(index);
            let terrain = Terrain::from_code(code).ok_or_else(|| GridsError::Terrain(tile(), code))?;
            let seat = |index: u8| Seat::new(index.into()).ok_or_else(|| GridsError::Owner(tile(), owner));
            if !(0..=MAX_ARMY).contains(&army) {
                return Err(GridsError::Army(tile(), army));
            }
            *cell = Cell::new(terrain, owner.checked_sub(1).map(seat).transpose()?, army);
        }
        Ok(Board::new(cells, teams, viewer)?)
    }
}

impl From<&Board> for Grids {
    fn from(board: &Board) -> Self {
        Self {
            type_grid: board.cells().map(|cell| cell.terrain() as u8),
            owner_grid: board.cells().map(|cell| cell.owner().map_or(0, |seat| seat.index() as u8 + 1)),
            army_grid: board.cells().map(|cell| cell.army()),
        }
    }
}
