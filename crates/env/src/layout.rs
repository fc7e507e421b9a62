//! From one observation to one row of arrays.

use std::fmt;

use generals_game::{Game, Observation, Release, Rules, Score, Variant, build_prices};
use generals_map::{Board, Direction, Move, Seat, SeatMap, Size, Terrain, TileSet};

use crate::{ArraysMut, EnvError, RuleCodes};

/// The shape of a row of arrays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layout {
    /// The size to which boards are padded.
    pub size: Size,
    /// The number of seats.
    pub seat_count: usize,
}

impl Layout {
    /// The planes of a mask: one for each direction, and one for building.
    pub const MASK_PLANES: usize = 5;
    /// How many of a row's numbers come before the scoreboard.
    pub const HEADER: usize = 4;

    /// Rows for boards of up to `size` with `seat_count` seats.
    pub const fn new(size: Size, seat_count: usize) -> Self {
        Self { size, seat_count }
    }

    /// The smallest rows that hold every generated map of `variant`.
    pub fn of(variant: Variant, release: Release) -> Self {
        let seats = variant.seat_count();
        let side = match release {
            Release::V0_3 => 21 + 2 * seats.saturating_sub(4),
            _ => 20 + usize::midpoint(3 * seats, seats.saturating_sub(6)),
        };
        Self::new(Size::new(side, side).unwrap_or(Size::MAX), seats)
    }

    /// The length of a row of [`ArraysMut::numbers`].
    pub const fn numbers(self) -> usize {
        Self::HEADER + 4 * self.seat_count + RuleCodes::COUNT
    }

    /// Writes `observation` to `row`, with the mask of what `rules` allow. Takes O(tiles).
    ///
    /// # Errors
    ///
    /// If the observation does not fit, or `row` is not one row.
    pub fn write(self, observation: &Observation, rules: &Rules, row: ArraysMut<'_>) -> Result<(), EnvError> {
        let Observation { board, scores, .. } = observation;
        let fog = &vec![Terrain::Mountain as u8; self.size.area()];
        self.write_view(
            &View { board, scores, seat: board.viewer(), visible: TileSet::all(board.size()), fog },
            rules,
            row,
        )
    }

    /// Writes what `seat` observes of `game`, given the [`fog`](Self::fog) of its board since the last build.
    ///
    /// Most of a board is in fog, so this is far quicker than by an observation.
    pub(crate) fn write_game(self, game: &Game, fog: &[u8], seat: Seat, row: ArraysMut<'_>) -> Result<(), EnvError> {
        let (board, scores) = (game.board(), game.scores());
        // A fallen general shows through fog as a castle does.
        if board.teams().has_allies() || scores.values().iter().any(|score| score.eliminated) {
            return self.write(&game.observe(seat), game.rules(), row);
        }
        let visible = board.land(seat).sight(board.size());
        self.write_view(&View { board, scores, seat, visible, fog }, game.rules(), row)
    }

    /// The padded grid of terrain for a seat that sees nothing of `board`.
    pub(crate) fn fog(self, board: &Board) -> Vec<u8> {
        let terrain = |tile| board.cells().get(tile).map_or(Terrain::Mountain, |cell| cell.fogged().terrain());
        self.size.tiles().map(|tile| terrain(tile) as u8).collect()
    }

    fn write_view(self, view: &View<'_>, rules: &Rules, mut row: ArraysMut<'_>) -> Result<(), EnvError> {
        let (size, seat_count) = (view.board.size(), view.scores.values().len());
        if size.height() > self.size.height() || size.width() > self.size.width() || seat_count != self.seat_count {
            return Err(EnvError::Misfit { size, seat_count, layout: self });
        }
        row.check(self, 1)?;
        let is_alive = view.scores.get(view.seat).is_some_and(|score| !score.eliminated);
        row.type_grid.copy_from_slice(view.fog);
        row.owner_grid.fill(0);
        row.army_grid.fill(0);
        row.mask.fill(0);
        self.write_sight(view, is_alive, &mut row);
        write_numbers(view, rules, row.numbers);
        if is_alive && rules.building {
            self.allow_builds(view, &mut row.mask[Direction::ALL.len() * self.size.area()..]);
        }
        Ok(())
    }

    fn write_sight(self, &View { board, seat, ref visible, .. }: &View<'_>, can_move: bool, row: &mut ArraysMut<'_>) {
        // A lone army can move only onto an ally's tile.
        let least = if board.teams().has_allies() { 1 } else { 2 };
        for tile in visible {
            let (cell, place) = (board[tile], self.size.index(tile));
            row.type_grid[place] = cell.terrain() as u8;
            row.owner_grid[place] = cell.owner().map_or(0, |owner| owner.index() as u8 + 1);
            row.army_grid[place] = cell.army() as i32;
            if can_move && cell.army() >= least && cell.owner() == Some(seat) {
                for direction in Direction::ALL {
                    let is_legal = board.allows(seat, Move::new(tile, direction));
                    row.mask[direction as usize * self.size.area() + place] = is_legal.into();
                }
            }
        }
    }

    fn allow_builds(self, &View { board, seat, .. }: &View<'_>, plane: &mut [u8]) {
        let prices = build_prices(board, seat);
        for tile in &board.land(seat) {
            plane[self.size.index(tile)] = (1..=board.army(tile)).contains(&prices[tile]).into();
        }
    }
}

/// A board of which `seat` sees the `visible` tiles.
struct View<'a> {
    board: &'a Board,
    scores: &'a SeatMap<Score>,
    seat: Seat,
    visible: TileSet,
    /// The padded grid of terrain that stands for the rest.
    fog: &'a [u8],
}

fn write_numbers(view: &View<'_>, rules: &Rules, numbers: &mut [i64]) {
    let (size, scores) = (view.board.size(), view.scores.values());
    let (header, rest) = numbers.split_at_mut(Layout::HEADER);
    let (scoreboard, rest) = rest.split_at_mut(3 * scores.len());
    let (captains, codes) = rest.split_at_mut(scores.len());
    let seat = view.seat.index();
    header.copy_from_slice(&[view.board.turn().into(), seat as i64, size.height() as i64, size.width() as i64]);
    for (seat, score) in scores.iter().enumerate() {
        for (column, value) in [score.army, score.land.into(), (!score.eliminated).into()].into_iter().enumerate() {
            scoreboard[column * scores.len() + seat] = value;
        }
    }
    let teams = view.board.teams();
    for (captain, seat) in captains.iter_mut().zip(teams.seats()) {
        *captain = teams.captain(seat).index() as i64;
    }
    codes.copy_from_slice(&RuleCodes::of(rules).0);
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} with {} seats", self.size, self.seat_count)
    }
}
