use std::iter::successors;

use crate::{Direction, MapMatrix, Path, Size, Tile, TileSet};

const UNREACHED: u16 = u16::MAX;

/// The fewest steps from a set of sources to every tile: a breadth-first search.
///
/// ```
/// use generals_map::{Board, Distances, Side, Tile};
///
/// let board: Board = "
///     aG1  .   a1
///     a1   a1  a1
/// ".parse()?;
/// let over_own_land = Distances::new(board.size(), [Tile::new(0, 0)], &board.tiles_of(Side::Mine));
/// assert_eq!(over_own_land.to(Tile::new(0, 2)), Some(4));
/// assert_eq!(over_own_land.to(Tile::new(0, 1)), None);
/// # Ok::<(), generals_map::PositionError>(())
/// ```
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
        let mut unvisited = open.flags(size);
        // Every neighbour is queued, and kept only if it is new: a branch on that would often be mispredicted.
        let mut queue = vec![Tile::new(0, 0); size.area() + 1];
        let mut end = 0;
        for source in sources.into_iter().filter(|&source| size.contains(source)) {
            if std::mem::replace(&mut flat[size.index(source)], 0) == UNREACHED {
                unvisited[Size::MAX.index(source)] = 0;
                queue[end] = source;
                end += 1;
            }
        }
        let (mut head, mut ring_end, mut ring) = (0, end, 0);
        while head < end {
            ring += u16::from(head == ring_end);
            ring_end = if head == ring_end { end } else { ring_end };
            let tile = queue[head];
            head += 1;
            flat[size.index(tile)] = ring;
            if u32::from(ring) < radius {
                for direction in Direction::ALL {
                    if let Some(next) = Size::MAX.step(tile, direction) {
                        queue[end] = next;
                        end += usize::from(std::mem::take(&mut unvisited[Size::MAX.index(next)]) != 0);
                    }
                }
            }
        }
        queue.truncate(end);
        Self { steps, nearest_first: queue }
    }

    /// The steps to `tile`, if it was reached.
    #[inline]
    pub fn to(&self, tile: Tile) -> Option<u32> {
        self.steps.get(tile).filter(|&&steps| steps != UNREACHED).map(|&steps| u32::from(steps))
    }

    /// The steps to `tile` if the last of them may enter a closed tile, such as a castle.
    pub fn to_enter(&self, tile: Tile) -> Option<u32> {
        self.steps.get(tile)?;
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
