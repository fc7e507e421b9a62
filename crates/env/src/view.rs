//! What one seat sees, whether it comes from an observation or straight from a game.

use std::borrow::Cow;

use generals_game::{Game, Observation, Rules, Score, build_prices};
use generals_map::{Board, Direction, Move, Seat, SeatMap, Size, Terrain, Tile, TileSet};

/// A board of which `seat` sees the `visible` tiles. Nothing else of the board may be read.
pub(crate) struct View<'a> {
    pub(crate) board: &'a Board,
    pub(crate) scores: &'a SeatMap<Score>,
    pub(crate) rules: &'a Rules,
    pub(crate) seat: Seat,
    pub(crate) visible: TileSet,
    /// The seat's own tiles.
    land: TileSet,
    /// The [`fog_grid`], which stands for the rest.
    pub(crate) fog: Cow<'a, [u8]>,
}

/// The terrain of `board` for a seat that sees none of it, padded with mountains to `size`.
pub(crate) fn fog_grid(board: &Board, size: Size) -> Vec<u8> {
    let mut grid = vec![Terrain::Mountain as u8; size.area()];
    let rows = board.cells().as_slice().chunks_exact(board.size().width());
    for (codes, cells) in grid.chunks_exact_mut(size.width()).zip(rows) {
        for (code, cell) in codes.iter_mut().zip(cells) {
            *code = cell.fogged().terrain() as u8;
        }
    }
    grid
}

impl<'a> View<'a> {
    /// `size` is that of the padded grids.
    pub(crate) fn of(observation: &'a Observation, rules: &'a Rules, size: Size) -> Self {
        let Observation { board, scores, .. } = observation;
        let visible = board.tiles_where(|cell| cell.terrain().is_visible());
        let seat = board.viewer();
        Self { board, scores, rules, seat, visible, land: board.land(seat), fog: fog_grid(board, size).into() }
    }

    /// The view of `seat` without an observation, which would copy the whole board. `fog` is the game's [`fog_grid`].
    ///
    /// There is none if sight is shared with allies, or a seat is out: its general then shows through fog as a castle.
    pub(crate) fn in_game(game: &'a Game, seat: Seat, fog: &'a [u8]) -> Option<Self> {
        let (board, scores) = (game.board(), game.scores());
        let is_plain = !board.teams().has_allies() && scores.values().iter().all(|score| !score.eliminated);
        is_plain.then(|| {
            let land = board.land(seat);
            Self { board, scores, rules: game.rules(), seat, visible: land.sight(board.size()), land, fog: fog.into() }
        })
    }

    fn is_alive(&self) -> bool {
        self.scores.get(self.seat).is_some_and(|score| !score.eliminated)
    }

    /// Calls `allow` for each tile of a living seat, with the directions in which a whole move is legal, and whether
    /// half moves are too. Armies are too irregular to branch on.
    #[inline]
    pub(crate) fn each_source(&self, mut allow: impl FnMut(Tile, [bool; 4], bool)) {
        let (board, has_allies) = (self.board, self.board.teams().has_allies());
        for tile in self.land.iter().take(if self.is_alive() { usize::MAX } else { 0 }) {
            let has_spare = board.army(tile) > 1;
            let mut exits = [false; 4];
            for (exit, direction) in exits.iter_mut().zip(Direction::ALL) {
                // A lone army can move only onto an ally's tile.
                *exit = if has_allies {
                    board.allows(self.seat, Move::new(tile, direction))
                } else {
                    board.size().step(tile, direction).is_some_and(|to| has_spare & board[to].terrain().is_passable())
                };
            }
            allow(tile, exits, has_spare);
        }
    }

    /// Calls `allow` with each legal build.
    pub(crate) fn each_build(&self, allow: impl FnMut(Tile)) {
        if self.rules.building && self.is_alive() {
            let prices = build_prices(self.board, self.seat);
            self.land.iter().filter(|&tile| (1..=self.board.army(tile)).contains(&prices[tile])).for_each(allow);
        }
    }
}
