//! Tiles and moves as places in one flat list.

use std::ops::{Index, IndexMut};

use generals_map::{Move, Size, Tile};

/// A tile's place in a [`Field`](super::Field). Closed spots surround the board, so every tile has four neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Spot(pub(super) u16);

impl Spot {
    pub(crate) fn index(self) -> usize {
        usize::from(self.0)
    }
}

impl<T> Index<Spot> for Vec<T> {
    type Output = T;

    #[inline]
    fn index(&self, spot: Spot) -> &T {
        &self[spot.index()]
    }
}

impl<T> IndexMut<Spot> for Vec<T> {
    #[inline]
    fn index_mut(&mut self, spot: Spot) -> &mut T {
        &mut self[spot.index()]
    }
}

/// A [`Move`] between spots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hop {
    pub from: Spot,
    pub to: Spot,
    pub half: bool,
}

impl Hop {
    pub(crate) fn new(from: Spot, to: Spot) -> Self {
        Self { from, to, half: false }
    }
}

/// How tiles map to spots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    size: Size,
    stride: u16,
}

impl Layout {
    pub(super) fn new(size: Size) -> Self {
        Self { size, stride: size.width() as u16 + 1 }
    }

    /// A value for every spot.
    pub(crate) fn filled<T: Clone>(self, value: T) -> Vec<T> {
        vec![value; (self.size.height() + 2) * usize::from(self.stride) + 1]
    }

    /// The rows of the board within `values`, which has one for every spot. Each runs on past the last column.
    pub(super) fn rows_mut<T>(self, values: &mut [T]) -> impl Iterator<Item = &mut [T]> {
        values[self.spot(Tile::new(0, 0)).index()..].chunks_mut(usize::from(self.stride))
    }

    #[inline]
    pub(crate) fn spot(self, tile: Tile) -> Spot {
        Spot((tile.row() as u16 + 1) * self.stride + tile.col() as u16 + 1)
    }

    #[inline]
    pub(crate) fn tile(self, spot: Spot) -> Tile {
        Tile::new(usize::from(spot.0 / self.stride) - 1, usize::from(spot.0 % self.stride) - 1)
    }

    #[inline]
    pub(crate) fn neighbours(self, Spot(spot): Spot) -> [Spot; 4] {
        [spot - self.stride, spot + self.stride, spot - 1, spot + 1].map(Spot)
    }

    /// The eight spots that the owner of `spot` sees around it.
    #[inline]
    pub(crate) fn around(self, Spot(spot): Spot) -> [Spot; 8] {
        let (above, below) = (spot - self.stride, spot + self.stride);
        [above - 1, above, above + 1, spot - 1, spot + 1, below - 1, below, below + 1].map(Spot)
    }

    pub(crate) fn hop(self, mv: Move) -> Hop {
        Hop { from: self.spot(mv.from), to: self.spot(mv.to()), half: mv.half }
    }

    pub(crate) fn to_move(self, hop: Hop) -> Move {
        let mv = Move::between(self.tile(hop.from), self.tile(hop.to)).expect("a hop joins neighbours");
        Move { half: hop.half, ..mv }
    }
}
