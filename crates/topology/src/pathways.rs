use generals_map::{Distances, MapMatrix, Size, Tile, TileSet};

/// Every shortest route from one tile to another.
///
/// ```
/// use generals_map::{Board, Tile};
/// use generals_topology::Pathways;
///
/// let board: Board = "
///     b9  .  M
///     .   .  aG1
/// ".parse()?;
/// let pathways = Pathways::new(board.size(), &board.passable(), Tile::new(0, 0), Tile::new(1, 2));
/// assert_eq!(pathways.length(), Some(3));
/// assert_eq!(pathways.width(Tile::new(0, 1)), Some(2));
/// assert_eq!(pathways.width(Tile::new(1, 1)), Some(1));
/// # Ok::<(), generals_map::PositionError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pathways {
    from_start: Distances,
    from_end: Distances,
    length: Option<u32>,
    /// Nearest to the start first.
    tiles: Vec<Tile>,
    /// The number of tiles at each step from the start.
    widths: Vec<u32>,
}

/// The turns that it takes to meet a stack which walks a shortest route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct InterceptTurns {
    /// On the route that suits the interceptor best.
    pub best: u32,
    /// On the route that suits it worst, or `None` if on some route the stack gets through.
    pub worst: Option<u32>,
}

impl Pathways {
    /// The routes from `start` to `end` over the `open` tiles. The two ends need not be open. Takes O(tiles).
    pub fn new(size: Size, open: &TileSet, start: Tile, end: Tile) -> Self {
        let mut open = *open;
        open.extend([start, end]);
        let [from_start, from_end] = [start, end].map(|source| Distances::new(size, [source], &open));
        let mut pathways =
            Self { length: from_start.to(end), from_start, from_end, tiles: Vec::new(), widths: Vec::new() };
        let on_a_route = |tile: &Tile| pathways.contains(*tile);
        pathways.tiles = pathways.from_start.reached().iter().copied().filter(on_a_route).collect();
        let level = |one: &Tile, other: &Tile| pathways.from_start.to(*one) == pathways.from_start.to(*other);
        pathways.widths = pathways.tiles.chunk_by(level).map(|layer| layer.len() as u32).collect();
        pathways
    }

    /// The steps of a shortest route, if there is one.
    #[inline]
    pub fn length(&self) -> Option<u32> {
        self.length
    }

    /// The distances from the start.
    #[inline]
    pub fn from_start(&self) -> &Distances {
        &self.from_start
    }

    /// The distances from the end.
    #[inline]
    pub fn from_end(&self) -> &Distances {
        &self.from_end
    }

    /// The tiles on any shortest route, nearest to the start first.
    #[inline]
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// Whether `tile` is on a shortest route.
    #[inline]
    pub fn contains(&self, tile: Tile) -> bool {
        self.detour(tile) == Some(0)
    }

    /// The extra steps of the shortest walk by way of `tile`, if there is one.
    #[inline]
    pub fn detour(&self, tile: Tile) -> Option<u32> {
        Some(self.from_start.to(tile)? + self.from_end.to(tile)? - self.length?)
    }

    /// How many tiles a walker can choose among at the step of `tile`, if that is on a shortest route.
    #[inline]
    pub fn width(&self, tile: Tile) -> Option<u32> {
        let step = self.from_start.to(tile).filter(|_| self.contains(tile))?;
        Some(self.widths[step as usize])
    }

    /// The tiles between the ends that every shortest route crosses, nearest to the start first.
    pub fn chokes(&self) -> impl DoubleEndedIterator<Item = Tile> {
        let between = self.tiles.get(1..self.tiles.len().saturating_sub(1)).unwrap_or_default();
        between.iter().copied().filter(|&tile| self.width(tile) == Some(1))
    }

    /// When an interceptor with the distances `from` meets a stack that leaves the start now, if it can on any route.
    ///
    /// A chaser strikes before its prey leaves, so it may reach a tile one turn after the stack, except at the end.
    /// Each route is judged as if the interceptor knew it. Takes O(tiles).
    ///
    /// ```
    /// use generals_map::{Board, Tile};
    /// use generals_topology::Pathways;
    ///
    /// let board: Board = "b9 . . . aG9".parse()?;
    /// let (stack, home) = (Tile::new(0, 0), Tile::new(0, 4));
    /// let pathways = Pathways::new(board.size(), &board.passable(), stack, home);
    /// let meeting = pathways.intercept(&board.distances_from([home]));
    /// assert_eq!(meeting.map(|turns| (turns.best, turns.worst)), Some((2, Some(2))));
    /// # Ok::<(), generals_map::PositionError>(())
    /// ```
    pub fn intercept(&self, from: &Distances) -> Option<InterceptTurns> {
        const NEVER: u32 = u32::MAX;
        let length = self.length?;
        let mut best = NEVER;
        // The latest first meeting that the stack can get from each tile on.
        let mut latest = MapMatrix::filled(self.from_end.matrix().size(), NEVER);
        for &tile in self.tiles.iter().rev() {
            let step = self.from_start.to(tile)?;
            let in_time = from.to(tile).filter(|&steps| steps <= length.min(step + 1));
            let here = in_time.map_or(NEVER, |steps| steps.max(step));
            let onward = self.from_end.nearer(tile).map(|next| latest[next]).max().unwrap_or(NEVER);
            latest[tile] = here.min(onward);
            best = best.min(here);
        }
        let worst = Some(latest[*self.tiles.first()?]).filter(|&turns| turns != NEVER);
        (best != NEVER).then_some(InterceptTurns { best, worst })
    }
}
