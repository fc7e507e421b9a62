use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter::successors;

use crate::{MapMatrix, Path, Size, Tile, TileSet};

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
        cost_to_enter: impl FnMut(Tile) -> Option<u32>,
    ) -> Self {
        Self::search(size, sources, cost_to_enter, |_| false)
    }

    /// The path that [`new`](Self::new) and [`path_to`](Self::path_to) give, by a search that stops at `goal`.
    ///
    /// Takes O(tiles × log tiles) at worst.
    pub fn path(
        size: Size,
        sources: impl IntoIterator<Item = Tile>,
        goal: Tile,
        cost_to_enter: impl FnMut(Tile) -> Option<u32>,
    ) -> Option<Path> {
        Self::search(size, sources, cost_to_enter, |unvisited| !unvisited.contains(goal)).path_to(goal)
    }

    fn search(
        size: Size,
        sources: impl IntoIterator<Item = Tile>,
        mut cost_to_enter: impl FnMut(Tile) -> Option<u32>,
        is_done: impl Fn(&TileSet) -> bool,
    ) -> Self {
        let mut totals = MapMatrix::filled(size, UNREACHED);
        let mut previous = MapMatrix::filled(size, None);
        let mut unvisited = TileSet::all(size);
        let mut frontier = BinaryHeap::new();
        for source in sources.into_iter().filter(|&source| unvisited.remove(source)) {
            totals[source] = 0;
            frontier.push(Entry::new(0, source));
        }
        while !is_done(&unvisited)
            && let Some(tile) = frontier.pop().map(Entry::tile)
        {
            // A tile costs the same from every side, so the first way in is the cheapest.
            for next in size.neighbours(tile) {
                if unvisited.remove(next)
                    && let Some(cost) = cost_to_enter(next)
                {
                    totals[next] = totals[tile] + u64::from(cost);
                    previous[next] = Some(tile);
                    frontier.push(Entry::new(totals[next], next));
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

/// A tile on the frontier, cheapest first. Its total and its place share one number, which halves the heap's work.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry(Reverse<u64>);

impl Entry {
    const TILES: u64 = Size::MAX.area() as u64;

    #[inline]
    fn new(total: u64, tile: Tile) -> Self {
        Self(Reverse(total * Self::TILES + Size::MAX.index(tile) as u64))
    }

    #[inline]
    fn tile(self) -> Tile {
        Size::MAX.tile_at((self.0.0 % Self::TILES) as usize)
    }
}
