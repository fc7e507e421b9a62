use std::fmt;

use crate::{Direction, Tile};

/// The most rows, and the most columns, that a board can have.
pub const MAX_SIDE: usize = 64;

/// A board's height and width, and so which tiles exist and which are neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    height: u8,
    width: u8,
}

/// A board would be empty or too large.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a board of {height} × {width} is outside the limits of 1 × 1 to {MAX_SIDE} × {MAX_SIDE}")]
pub struct SizeError {
    height: usize,
    width: usize,
}

impl Size {
    /// The size of the largest board.
    pub const MAX: Self = Self { height: MAX_SIDE as u8, width: MAX_SIDE as u8 };

    /// A board of `height` rows and `width` columns.
    ///
    /// # Errors
    ///
    /// If a side is 0 or more than [`MAX_SIDE`].
    pub const fn new(height: usize, width: usize) -> Result<Self, SizeError> {
        if height == 0 || width == 0 || height > MAX_SIDE || width > MAX_SIDE {
            return Err(SizeError { height, width });
        }
        Ok(Self { height: height as u8, width: width as u8 })
    }

    /// The number of rows.
    #[inline]
    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// The number of columns.
    #[inline]
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// The number of tiles.
    #[inline]
    pub const fn area(self) -> usize {
        self.height() * self.width()
    }

    /// The tile at `row` and `col`, if it is on the board.
    #[inline]
    pub const fn tile(self, row: usize, col: usize) -> Option<Tile> {
        if row < self.height() && col < self.width() { Some(Tile::new(row, col)) } else { None }
    }

    /// Whether `tile` is on the board.
    #[inline]
    pub const fn contains(self, tile: Tile) -> bool {
        tile.row() < self.height() && tile.col() < self.width()
    }

    /// Where `tile` lies in a flat slice that holds the board row by row.
    ///
    /// It does not check that `tile` is on the board: one that is not may get the index of another.
    #[inline]
    pub const fn index(self, tile: Tile) -> usize {
        tile.row() * self.width() + tile.col()
    }

    /// The inverse of [`index`](Self::index).
    ///
    /// # Panics
    ///
    /// If `index` is not below the area.
    #[inline]
    pub const fn tile_at(self, index: usize) -> Tile {
        assert!(index < self.area(), "the index is off the board");
        Tile::new(index / self.width(), index % self.width())
    }

    /// The tile at `index`, if there is one: the checked form of [`tile_at`](Self::tile_at).
    #[inline]
    pub const fn tile_numbered(self, index: usize) -> Option<Tile> {
        if index < self.area() { Some(self.tile_at(index)) } else { None }
    }

    /// Every tile, row by row.
    #[inline]
    pub fn tiles(self) -> impl Iterator<Item = Tile> + Clone {
        (0..self.height()).flat_map(move |row| (0..self.width()).map(move |col| Tile::new(row, col)))
    }

    /// The tile one step from `tile`, unless that is off the board.
    #[inline]
    pub const fn step(self, tile: Tile, direction: Direction) -> Option<Tile> {
        let (down, right) = direction.offset();
        self.tile(tile.row().wrapping_add_signed(down), tile.col().wrapping_add_signed(right))
    }

    /// The up to four tiles that share an edge with `tile`.
    #[inline]
    pub fn neighbours(self, tile: Tile) -> impl Iterator<Item = Tile> + Clone {
        Direction::ALL.into_iter().filter_map(move |direction| self.step(tile, direction))
    }

    /// The up to nine tiles that the owner of `tile` sees from it, itself included.
    #[inline]
    pub fn sight(self, tile: Tile) -> impl Iterator<Item = Tile> + Clone {
        let around = |middle: usize, side: usize| middle.saturating_sub(1)..(middle + 2).min(side);
        around(tile.row(), self.height())
            .flat_map(move |row| around(tile.col(), self.width()).map(move |col| Tile::new(row, col)))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} × {}", self.height, self.width)
    }
}
