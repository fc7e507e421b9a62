//! From one observation to one row of arrays.

use std::fmt;

use generals_game::{Observation, Release, Rules, Variant};
use generals_map::{Direction, Size};

use crate::view::View;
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
        Self::of_seats(variant.seat_count(), release)
    }

    /// As [`of`](Self::of), for any variant with so many seats.
    pub fn of_seats(seat_count: usize, release: Release) -> Self {
        let side = match release {
            Release::V0_3 => 21 + 2 * seat_count.saturating_sub(4),
            _ => 20 + usize::midpoint(3 * seat_count, seat_count.saturating_sub(6)),
        };
        Self::new(Size::new(side, side).unwrap_or(Size::MAX), seat_count)
    }

    /// These rows, or larger ones if a board of `size` needs them.
    #[must_use]
    pub fn holding(self, size: Size) -> Self {
        let larger = Size::new(self.size.height().max(size.height()), self.size.width().max(size.width()));
        Self { size: larger.unwrap_or(Size::MAX), ..self }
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
        self.write_view(&View::of(observation, rules, self.size), row)
    }

    pub(crate) fn check(self, size: Size, seat_count: usize) -> Result<(), EnvError> {
        let fits = self.holding(size) == self && seat_count == self.seat_count;
        if fits { Ok(()) } else { Err(EnvError::Misfit { size, seat_count, layout: self }) }
    }

    #[expect(clippy::needless_pass_by_value, reason = "it is a bundle of references")]
    pub(crate) fn write_view(self, view: &View<'_>, row: ArraysMut<'_>) -> Result<(), EnvError> {
        self.check(view.board.size(), view.scores.values().len())?;
        row.check(self, 1)?;
        row.type_grid.copy_from_slice(&view.fog);
        row.owner_grid.fill(0);
        row.army_grid.fill(0);
        row.mask.fill(0);
        let (size, area) = (self.size, self.size.area());
        for tile in &view.visible {
            let (cell, place) = (view.board[tile], size.index(tile));
            row.type_grid[place] = cell.terrain() as u8;
            row.owner_grid[place] = cell.owner().map_or(0, |owner| owner.index() as u8 + 1);
            row.army_grid[place] = cell.army() as i32;
        }
        view.each_source(|tile, exits, _| {
            for (plane, is_legal) in exits.into_iter().enumerate() {
                row.mask[plane * area + size.index(tile)] = is_legal.into();
            }
        });
        view.each_build(|tile| row.mask[Direction::ALL.len() * area + size.index(tile)] = 1);
        write_numbers(view, row.numbers);
        Ok(())
    }
}

fn write_numbers(view: &View<'_>, numbers: &mut [i64]) {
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
    codes.copy_from_slice(&RuleCodes::of(view.rules).0);
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} with {} seats", self.size, self.seat_count)
    }
}
