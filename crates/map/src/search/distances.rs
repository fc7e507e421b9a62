use std::iter::successors;

use crate::{Direction, MapMatrix, Path, Size, Tile, TileSet};

const UNREACHED: u16 = u16::MAX;

/// The fewest steps from a set of sources to every tile: a breadth-first search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distances {
    steps: MapMatrix<u16>,
    nearest_first: Vec<Tile>,
}

impl Distances {
    /// Walks from `sources`, entering only `open` tiles. A source need not be open. Takes O(tiles).
    pub fn new(size: Size, sources: impl IntoIterator<Item = Tile>, open: &TileSet) -> Self {
        Self::within(size, sources, open, u32::MAX)
    }

    /// As [`new`](Self::new), but leaves tiles more than `radius` steps away unreached.
    pub fn within(size: Size, sources: impl IntoIterator<Item = Tile>, open: &TileSet, radius: u32) -> Self {
        let mut steps = MapMatrix::filled(size, UNREACHED);
        let flat = steps.as_mut_slice();
        let mut unvisited = *open & TileSet::all(size);
        let mut queue = Vec::with_capacity(size.area());
        for source in sources.into_iter().filter(|&source| size.contains(source)) {
            if std::mem::replace(&mut flat[size.index(source)], 0) == UNREACHED {
                unvisited.remove(source);
                queue.push(source);
            }
        }
        let mut head = 0;
        while let Some(&tile) = queue.get(head) {
            head += 1;
            let here = flat[size.index(tile)];
            if u32::from(here) >= radius {
                break;
            }
            for direction in Direction::ALL {
                if let Some(next) = tile.step(direction).filter(|&next| unvisited.contains(next)) {
                    unvisited.remove(next);
                    flat[size.index(next)] = here + 1;
                    queue.push(next);
                }
            }
        }
        Self { steps, nearest_first: queue }
    }

    /// The steps to `tile`, if it was reached.
    #[inline]
    pub fn to(&self, tile: Tile) -> Option<u32> {
        self.steps.get(tile).filter(|&&steps| steps != UNREACHED).map(|&steps| u32::from(steps))
    }

    /// The steps to `tile` if the last of them may enter a closed tile, such as a castle.
    pub fn to_enter(&self, tile: Tile) -> Option<u32> {
        self.to(tile).or_else(|| {
            self.steps.size().neighbours(tile).filter_map(|next| self.to(next)).min().map(|steps| steps + 1)
        })
    }

    /// The reached tiles, nearest first.
    #[inline]
    pub fn reached(&self) -> &[Tile] {
        &self.nearest_first
    }

    /// The steps to every tile, with `u16::MAX` where there is no way. For hot loops.
    #[inline]
    pub fn matrix(&self) -> &MapMatrix<u16> {
        &self.steps
    }

    /// The neighbours of `tile` that are one step nearer to a source.
    #[inline]
    pub fn nearer(&self, tile: Tile) -> impl Iterator<Item = Tile> + Clone {
        let wanted = self.to(tile).and_then(|steps| steps.checked_sub(1));
        self.steps.size().neighbours(tile).filter(move |&next| wanted.is_some() && self.to(next) == wanted)
    }

    /// A shortest path from `tile` to the nearest source.
    pub fn path_from(&self, tile: Tile) -> Option<Path> {
        self.to(tile)?;
        Path::through(successors(Some(tile), |&here| self.nearer(here).next()))
    }

    /// A shortest path from the nearest source to `tile`.
    pub fn path_to(&self, tile: Tile) -> Option<Path> {
        self.path_from(tile).map(Path::reversed)
    }
}
