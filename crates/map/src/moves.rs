use std::fmt;

use crate::{Army, Direction, Size, Tile};

/// An order to send army from a tile to a neighbour.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move {
    /// Where the army leaves.
    pub from: Tile,
    /// Which way it goes.
    pub direction: Direction,
    /// Whether to send half, rounded down, in place of all but one.
    pub half: bool,
}

impl Move {
    /// A move of all but one army.
    #[inline]
    pub const fn new(from: Tile, direction: Direction) -> Self {
        Self { from, direction, half: false }
    }

    /// The move of all but one army from `from` to `to`, if they are neighbours.
    #[inline]
    pub fn between(from: Tile, to: Tile) -> Option<Self> {
        from.direction_to(to).map(|direction| Self::new(from, direction))
    }

    /// The same move with half the army.
    #[inline]
    #[must_use]
    pub const fn halved(self) -> Self {
        Self { half: true, ..self }
    }

    /// Where the army arrives, for a move that stays on the board.
    ///
    /// For a move from outside, which may not, use [`Size::step`](crate::Size::step).
    #[inline]
    pub fn to(self) -> Tile {
        Size::MAX.step(self.from, self.direction).unwrap_or(self.from)
    }

    /// How much the move sends from a tile that holds `army`.
    #[inline]
    pub fn sends(self, army: Army) -> Army {
        if self.half { army / 2 } else { army - 1 }.max(0)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let way = ["up", "down", "left", "right"][self.direction as usize];
        write!(f, "{} {way}{}", self.from, if self.half { " by half" } else { "" })
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
