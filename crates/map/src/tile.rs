use std::fmt;

use crate::MAX_SIDE;

/// A place on a board. Tiles sort row by row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(u16);

impl Tile {
    /// The tile at `row` and `col`, both counted from 0 at the top left.
    ///
    /// # Panics
    ///
    /// If no board is that large. [`Size::tile`](crate::Size::tile) is the checked form.
    #[inline]
    pub const fn new(row: usize, col: usize) -> Self {
        assert!(row < MAX_SIDE && col < MAX_SIDE, "a board has at most 64 rows and 64 columns");
        Self((row * MAX_SIDE + col) as u16)
    }

    /// The row, from 0 at the top.
    #[inline]
    pub const fn row(self) -> usize {
        // The remainder changes nothing, but spares a bounds check in every `TileSet` lookup.
        self.0 as usize / MAX_SIDE % MAX_SIDE
    }

    /// The column, from 0 at the left.
    #[inline]
    pub const fn col(self) -> usize {
        self.0 as usize % MAX_SIDE
    }

    /// The steps to `other` if nothing were in the way.
    #[inline]
    pub const fn manhattan(self, other: Self) -> u32 {
        (self.row().abs_diff(other.row()) + self.col().abs_diff(other.col())) as u32
    }

    /// The direction that leads to `other`, if it is a neighbour.
    #[inline]
    pub fn direction_to(self, other: Self) -> Option<Direction> {
        let vertical = self.col() == other.col();
        let way = 2 * usize::from(!vertical) + usize::from(other.0 > self.0);
        (self.manhattan(other) == 1).then(|| Direction::ALL[way])
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row(), self.col())
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A way to step. The discriminants are the league's codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// Towards row 0.
    Up = 0,
    /// Away from row 0.
    Down = 1,
    /// Towards column 0.
    Left = 2,
    /// Away from column 0.
    Right = 3,
}

impl Direction {
    /// Every direction, in the order of its code.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The rows down and the columns right that a step goes.
    #[inline]
    pub(crate) const fn offset(self) -> (isize, isize) {
        match self {
            Self::Up => (-1, 0),
            Self::Down => (1, 0),
            Self::Left => (0, -1),
            Self::Right => (0, 1),
        }
    }
}
