use std::ops::{Index, IndexMut};

use crate::{
    Army, Cell, Distances, MAX_ARMY, MAX_SEATS, MapMatrix, Move, Seat, Size, Teams, Terrain, Tile, TileSet, growth,
};

/// Whose a tile is, from one seat's point of view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The viewer's own.
    Mine,
    /// A teammate's.
    Ally,
    /// An opponent's.
    Enemy,
    /// Nobody's, or unseen.
    Neutral,
}

/// A board names a seat that is not in its game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("seat {seat} is not among the game's {seat_count} seats")]
pub struct BoardError {
    seat: Seat,
    seat_count: usize,
}

/// A position: the cell on every tile, the turn, the teams, and the seat from which it is viewed.
///
/// It can be the truth, an observation with fog in it, or a guess. It parses from a text position and prints as one.
///
/// # Panics
///
/// Indexing with a tile that is off the board panics, and so do [`side`](Self::side), [`army`](Self::army) and the
/// other questions about what is on one tile. [`cells`](Self::cells) with [`MapMatrix::get`] is the checked form.
#[derive(PartialEq, Eq, Hash)]
pub struct Board {
    cells: MapMatrix<Cell>,
    turn: u32,
    teams: Teams,
    viewer: Seat,
}

impl Board {
    /// Empty plain land at turn 0, viewed from seat `a`.
    pub fn empty(size: Size, teams: Teams) -> Self {
        Self { cells: MapMatrix::filled(size, Cell::EMPTY), turn: 0, teams, viewer: Seat::A }
    }

    /// The given cells at turn 0, viewed from `viewer`.
    ///
    /// # Errors
    ///
    /// If the viewer or the owner of a tile is not one of the seats in `teams`.
    pub fn new(cells: MapMatrix<Cell>, teams: Teams, viewer: Seat) -> Result<Self, BoardError> {
        let seat = cells.as_slice().iter().filter_map(|cell| cell.owner()).fold(viewer, Seat::max);
        if !teams.contains(seat) {
            return Err(BoardError { seat, seat_count: teams.seat_count() });
        }
        Ok(Self { cells, turn: 0, teams, viewer })
    }

    /// The height and width.
    #[inline]
    pub fn size(&self) -> Size {
        self.cells.size()
    }

    /// Every cell.
    #[inline]
    pub fn cells(&self) -> &MapMatrix<Cell> {
        &self.cells
    }

    /// Every cell, to change, row by row.
    #[inline]
    pub fn cells_mut(&mut self) -> &mut [Cell] {
        self.cells.as_mut_slice()
    }

    /// The number of steps played so far.
    #[inline]
    pub fn turn(&self) -> u32 {
        self.turn
    }

    /// Sets the turn without paying growth.
    #[inline]
    pub fn set_turn(&mut self, turn: u32) {
        self.turn = turn;
    }

    /// The seats and their alliances.
    #[inline]
    pub fn teams(&self) -> &Teams {
        &self.teams
    }

    /// The seat that "mine" and "enemy" refer to.
    #[inline]
    pub fn viewer(&self) -> Seat {
        self.viewer
    }

    /// Changes the point of view. It neither hides nor reveals anything.
    #[inline]
    pub fn set_viewer(&mut self, viewer: Seat) {
        self.viewer = viewer;
    }

    /// What `owner` is to the viewer.
    #[inline]
    pub fn side_of(&self, owner: Option<Seat>) -> Side {
        self.teams.side_of(owner, self.viewer)
    }

    /// Whose `tile` is.
    #[inline]
    pub fn side(&self, tile: Tile) -> Side {
        self.side_of(self[tile].owner())
    }

    /// Whether `tile` is the viewer's own.
    #[inline]
    pub fn is_mine(&self, tile: Tile) -> bool {
        self[tile].owner() == Some(self.viewer)
    }

    /// Whether `tile` is the viewer's or an ally's.
    #[inline]
    pub fn is_friendly(&self, tile: Tile) -> bool {
        matches!(self.side(tile), Side::Mine | Side::Ally)
    }

    /// Whether `tile` is an opponent's.
    #[inline]
    pub fn is_enemy(&self, tile: Tile) -> bool {
        self.side(tile) == Side::Enemy
    }

    /// The army on `tile`.
    #[inline]
    pub fn army(&self, tile: Tile) -> Army {
        self[tile].army()
    }

    /// The army that `tile` will hold in `turns` turns, if it is left alone.
    #[inline]
    pub fn army_in(&self, tile: Tile, turns: u32) -> Army {
        let cell = self[tile];
        (cell.army() + growth::of_cell(cell, self.turn, self.turn.saturating_add(turns))).min(MAX_ARMY)
    }

    /// The tiles whose cell passes `test`. Takes O(tiles).
    #[inline]
    pub fn tiles_where(&self, mut test: impl FnMut(Cell) -> bool) -> TileSet {
        self.cells.tiles_where(|&cell| test(cell))
    }

    /// The tiles on one side. Takes O(tiles).
    pub fn tiles_of(&self, side: Side) -> TileSet {
        // Looking the owner up in a set of bits takes no branch.
        let bit = |owner: Option<Seat>| 1_u32 << owner.map_or(0, |seat| seat.index() + 1);
        let owners = (0..=MAX_SEATS).map(Seat::new).filter(|&owner| self.side_of(owner) == side);
        let wanted = owners.map(bit).sum::<u32>();
        self.tiles_where(|cell| wanted & bit(cell.owner()) != 0)
    }

    /// The tiles that `seat` owns. Takes O(tiles).
    pub fn land(&self, seat: Seat) -> TileSet {
        // As plain bytes, since two options may be compared in two steps.
        let code = |owner: Option<Seat>| owner.map_or(0, |owner| owner.index() as u8 + 1);
        let wanted = code(Some(seat));
        self.tiles_where(|cell| code(cell.owner()) == wanted)
    }

    /// The tiles that army is known to be able to enter, castles among them. Takes O(tiles).
    pub fn passable(&self) -> TileSet {
        self.tiles_where(|cell| cell.terrain().is_passable())
    }

    /// Where the general of `seat` stands, if the board shows it. Takes O(tiles).
    pub fn general(&self, seat: Seat) -> Option<Tile> {
        let is_general = |cell: &Cell| cell.terrain() == Terrain::General && cell.owner() == Some(seat);
        self.cells.as_slice().iter().position(is_general).map(|index| self.size().tile_at(index))
    }

    /// The neighbours of `tile` that army can enter.
    #[inline]
    pub fn exits(&self, tile: Tile) -> impl Iterator<Item = Tile> + Clone {
        self.size().neighbours(tile).filter(|&next| self[next].terrain().is_passable())
    }

    /// The steps from the nearest of `sources` to every tile, over [`passable`](Self::passable) tiles.
    /// Takes O(tiles).
    pub fn distances_from(&self, sources: impl IntoIterator<Item = Tile>) -> Distances {
        Distances::new(self.size(), sources, &self.passable())
    }

    /// Whether `seat` can make `mv`: it owns the source, has army to send, and the destination can be entered.
    ///
    /// A lone army sends nothing, but is enough to take over an ally's tile.
    #[inline]
    pub fn allows(&self, seat: Seat, mv: Move) -> bool {
        let Some(source) = self.cells.get(mv.from).filter(|source| source.owner() == Some(seat)) else { return false };
        let is_ally = |owner: Seat| owner != seat && self.teams.together(owner, seat);
        self.size().step(mv.from, mv.direction).is_some_and(|to| match source.army() {
            0 => false,
            1 => self[to].owner().is_some_and(is_ally),
            _ => self[to].terrain().is_passable(),
        })
    }

    /// Makes `mv` for `seat` if the board [`allows`](Self::allows) it, and returns the army sent.
    ///
    /// Only the two tiles change: the turn stays, and what follows the fall of a general is the engine's business.
    /// Fog counts as empty plain land.
    #[inline]
    pub fn play(&mut self, seat: Seat, mv: Move) -> Option<Army> {
        if !self.allows(seat, mv) {
            return None;
        }
        let (source, to) = (self[mv.from], mv.to());
        let sent = mv.sends(source.army());
        self[to] = self[to].entered(seat, sent, &self.teams);
        self[mv.from] = source.with_army(source.army() - sent);
        Some(sent)
    }

    /// What a stack of the viewer's loses by stepping onto `tile` and leaving it again. It is negative where the stack
    /// picks army up.
    #[inline]
    pub fn toll(&self, tile: Tile) -> Army {
        if self.is_friendly(tile) { 1 - self.army(tile) } else { 1 + self.army(tile) }
    }

    /// Covers every tile outside `visible` with fog. Takes O(tiles).
    pub fn hide_all_but(&mut self, visible: &TileSet) {
        let size = self.size();
        for tile in &(TileSet::all(size) - *visible) {
            self[tile] = self[tile].fogged();
        }
    }

    /// Lets `turns` turns go by, paying their growth. Takes O(tiles).
    pub fn advance(&mut self, turns: u32) {
        let (from, to) = (self.turn, self.turn.saturating_add(turns));
        self.turn = to;
        if growth::of_structure(from, to) > 0 {
            for cell in self.cells_mut().iter_mut().filter(|cell| cell.owner().is_some()) {
                *cell = cell.with_army(cell.army() + growth::of_cell(*cell, from, to));
            }
        }
    }
}

impl Clone for Board {
    fn clone(&self) -> Self {
        Self { cells: self.cells.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        self.cells.clone_from(&source.cells);
        (self.turn, self.teams, self.viewer) = (source.turn, source.teams, source.viewer);
    }
}

impl Index<Tile> for Board {
    type Output = Cell;

    #[inline]
    fn index(&self, tile: Tile) -> &Cell {
        &self.cells[tile]
    }
}

impl IndexMut<Tile> for Board {
    #[inline]
    fn index_mut(&mut self, tile: Tile) -> &mut Cell {
        &mut self.cells[tile]
    }
}
