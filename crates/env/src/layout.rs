//! From one observation to one row of arrays.

use std::fmt;

use generals_game::{Observation, Release, Rules, Variant, build_prices};
use generals_map::{Board, Direction, Move, Size, Terrain, Tile};

use crate::{ArraysMut, EnvError};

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
        Self::HEADER + 3 * self.seat_count
    }

    /// Writes `observation` to `row`, with the mask of what `rules` allow. Takes O(tiles).
    ///
    /// # Errors
    ///
    /// If the observation does not fit, or `row` is not one row.
    pub fn write(self, observation: &Observation, rules: &Rules, mut row: ArraysMut<'_>) -> Result<(), EnvError> {
        let board = &observation.board;
        let (size, seat_count) = (board.size(), observation.scores.values().len());
        if size.height() > self.size.height() || size.width() > self.size.width() || seat_count != self.seat_count {
            return Err(EnvError::Misfit { size, seat_count, layout: self });
        }
        row.check(self, 1)?;
        let is_alive = !observation.my_score().eliminated;
        self.write_tiles(board, is_alive, &mut row);
        write_numbers(observation, row.numbers);
        if is_alive && rules.building {
            self.allow_builds(board, &mut row.mask[Direction::ALL.len() * self.size.area()..]);
        }
        Ok(())
    }

    /// Writes the grids and the moves in one pass. Most tiles are empty or in fog, and need only their terrain.
    fn write_tiles(self, board: &Board, can_move: bool, row: &mut ArraysMut<'_>) {
        row.type_grid.fill(Terrain::Mountain as u8);
        row.owner_grid.fill(0);
        row.army_grid.fill(0);
        row.mask.fill(0);
        let (seat, width) = (board.viewer(), board.size().width());
        // A lone army can move only onto an ally's tile.
        let least = if board.teams().has_allies() { 1 } else { 2 };
        for (line, cells) in board.cells().as_slice().chunks_exact(width).enumerate() {
            let start = line * self.size.width();
            for (column, (cell, terrain)) in cells.iter().zip(&mut row.type_grid[start..]).enumerate() {
                *terrain = cell.terrain() as u8;
                if cell.army() == 0 && cell.owner().is_none() {
                    continue;
                }
                let place = start + column;
                row.owner_grid[place] = cell.owner().map_or(0, |owner| owner.index() as u8 + 1);
                row.army_grid[place] = cell.army() as i32;
                if can_move && cell.army() >= least && cell.owner() == Some(seat) {
                    for direction in Direction::ALL {
                        let is_legal = board.allows(seat, Move::new(Tile::new(line, column), direction));
                        row.mask[direction as usize * self.size.area() + place] = is_legal.into();
                    }
                }
            }
        }
    }

    fn allow_builds(self, board: &Board, plane: &mut [u8]) {
        let prices = build_prices(board, board.viewer());
        for tile in &board.land(board.viewer()) {
            plane[self.size.index(tile)] = (1..=board.army(tile)).contains(&prices[tile]).into();
        }
    }
}

fn write_numbers(observation: &Observation, numbers: &mut [i64]) {
    let (size, scores) = (observation.board.size(), observation.scores.values());
    let (header, scoreboard) = numbers.split_at_mut(Layout::HEADER);
    let seat = observation.seat().index();
    header.copy_from_slice(&[observation.turn().into(), seat as i64, size.height() as i64, size.width() as i64]);
    for (seat, score) in scores.iter().enumerate() {
        for (column, value) in [score.army, score.land.into(), (!score.eliminated).into()].into_iter().enumerate() {
            scoreboard[column * scores.len() + seat] = value;
        }
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} with {} seats", self.size, self.seat_count)
    }
}
