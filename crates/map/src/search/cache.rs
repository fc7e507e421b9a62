use std::cell::OnceCell;

use crate::{Distances, MapMatrix, Size, Tile, TileSet};

/// Distances between any two tiles, each source searched once and only when asked for.
///
/// A source takes four bytes a tile: about 1 MB for all of a league 1v1 board.
///
/// ```
/// use generals_map::{Board, DistanceCache, Tile};
///
/// let board: Board = "aG1 . . bG1".parse()?;
/// let cache = DistanceCache::new(board.size(), board.passable());
/// assert_eq!(cache.between(Tile::new(0, 0), Tile::new(0, 3)), Some(3));
/// # Ok::<(), generals_map::PositionError>(())
/// ```
#[derive(Clone, Debug)]
pub struct DistanceCache {
    open: TileSet,
    by_source: MapMatrix<OnceCell<Distances>>,
}

impl DistanceCache {
    /// A cache of walks over the `open` tiles.
    pub fn new(size: Size, open: TileSet) -> Self {
        Self { open, by_source: MapMatrix::from_fn(size, |_| OnceCell::new()) }
    }

    /// The tiles that can be walked on.
    pub fn open(&self) -> &TileSet {
        &self.open
    }

    /// The distances from `source`. Takes O(tiles) the first time and O(1) after.
    ///
    /// # Panics
    ///
    /// If `source` is off the board.
    #[inline]
    pub fn from(&self, source: Tile) -> &Distances {
        self.by_source[source].get_or_init(|| Distances::new(self.by_source.size(), [source], &self.open))
    }

    /// The steps from `source` to `target`, if there is a way.
    #[inline]
    pub fn between(&self, source: Tile, target: Tile) -> Option<u32> {
        self.by_source.get(source)?;
        self.from(source).to(target)
    }
}
