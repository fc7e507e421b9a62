use smallvec::{SmallVec, smallvec};

use crate::{Move, Tile};

/// A walk from tile to neighbouring tile. It has at least its start.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Path {
    tiles: SmallVec<[Tile; 28]>,
}

impl Path {
    /// The path that stays on `start`.
    pub fn new(start: Tile) -> Self {
        Self { tiles: smallvec![start] }
    }

    /// The path through `tiles`, if there is a first and each is a neighbour of the one before.
    pub fn through(tiles: impl IntoIterator<Item = Tile>) -> Option<Self> {
        let mut tiles = tiles.into_iter();
        let mut path = Self::new(tiles.next()?);
        tiles.all(|tile| path.push(tile)).then_some(path)
    }

    /// Extends the path to `tile` if that is a neighbour of its end, and says whether it was.
    pub fn push(&mut self, tile: Tile) -> bool {
        let adjacent = self.end().manhattan(tile) == 1;
        if adjacent {
            self.tiles.push(tile);
        }
        adjacent
    }

    /// Cuts the path to at most `turns` moves.
    pub fn truncate(&mut self, turns: u32) {
        self.tiles.truncate((turns as usize).saturating_add(1));
    }

    /// The same tiles, walked the other way.
    #[must_use]
    pub fn reversed(mut self) -> Self {
        self.tiles.reverse();
        self
    }

    /// The first tile.
    #[inline]
    pub fn start(&self) -> Tile {
        self.tiles[0]
    }

    /// The last tile.
    #[inline]
    pub fn end(&self) -> Tile {
        self.tiles[self.tiles.len() - 1]
    }

    /// The number of moves, which is one less than the number of tiles.
    #[inline]
    pub fn turns(&self) -> u32 {
        self.tiles.len() as u32 - 1
    }

    /// The tiles from start to end.
    #[inline]
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// The moves that walk a stack along the path.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move> + Clone {
        self.tiles.windows(2).filter_map(|pair| Move::between(pair[0], pair[1]))
    }
}
