use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter::successors;

use crate::{MapMatrix, Path, Size, Tile};

const UNREACHED: u64 = u64::MAX;

/// The cheapest way from a set of sources to every tile: Dijkstra's search.
///
/// ```
/// use generals_map::{Board, Costs, Tile};
///
/// let board: Board = "
///     aG1  C40  .
///     .    .    .
/// ".parse()?;
/// let costs = Costs::new(board.size(), [Tile::new(0, 0)], |tile| Some(1 + board.army(tile) as u32));
/// assert_eq!(costs.to(Tile::new(0, 2)), Some(4));
/// # Ok::<(), generals_map::PositionError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Costs {
    totals: MapMatrix<u64>,
    previous: MapMatrix<Option<Tile>>,
}

impl Costs {
    /// Searches from `sources`. `cost_to_enter` prices a tile, or closes it with `None`.
    ///
    /// Takes O(tiles × log tiles).
    pub fn new(
        size: Size,
        sources: impl IntoIterator<Item = Tile>,
        mut cost_to_enter: impl FnMut(Tile) -> Option<u32>,
    ) -> Self {
        let mut totals = MapMatrix::filled(size, UNREACHED);
        let mut previous = MapMatrix::filled(size, None);
        let mut frontier = BinaryHeap::new();
        for source in sources.into_iter().filter(|&source| size.contains(source)) {
            totals[source] = 0;
            frontier.push(Reverse((0, source)));
        }
        while let Some(Reverse((total, tile))) = frontier.pop() {
            for next in size.neighbours(tile) {
                // A tile costs the same from every side, so the first way in is the cheapest.
                if totals[next] == UNREACHED
                    && let Some(cost) = cost_to_enter(next)
                {
                    totals[next] = total + u64::from(cost);
                    previous[next] = Some(tile);
                    frontier.push(Reverse((totals[next], next)));
                }
            }
        }
        Self { totals, previous }
    }

    /// The least cost of reaching `tile`, if there is a way.
    #[inline]
    pub fn to(&self, tile: Tile) -> Option<u64> {
        self.totals.get(tile).copied().filter(|&total| total != UNREACHED)
    }

    /// The cheapest path from a source to `tile`.
    pub fn path_to(&self, tile: Tile) -> Option<Path> {
        self.to(tile)?;
        Path::through(successors(Some(tile), |&here| self.previous[here])).map(Path::reversed)
    }
}
