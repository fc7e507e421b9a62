use generals_map::{Board, Distances, MapMatrix, Size, Terrain, Tile, TileSet};

use crate::Pathways;

/// The longest detour that still counts as the main approach: one step aside and one back.
const MAIN_DETOUR: u32 = 2;

/// Where a tile lies between home and the enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Zone {
    /// On home's half, where the enemy's shortest way leads through the foremost inner choke, or through home if
    /// there is none.
    Core,
    /// On home's half outside the core, at most one step off the pathways.
    Extended,
    /// On home's half farther off, where an attack can come round by a detour of at most half the direct way.
    Flank,
    /// The rest of home's half.
    Remote,
    /// At least as near to the enemy as to home.
    Beyond,
    /// Closed, or cut off from home.
    Unreachable,
}

/// The chokes, zones and central defence point between home and an enemy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Topology {
    ground: Ground,
    pathways: Pathways,
    inner_chokes: TileSet,
    outer_chokes: TileSet,
    zones: MapMatrix<Zone>,
    defence_point: Tile,
}

/// All that a topology depends on.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Ground {
    size: Size,
    /// The passable tiles but the neutral castles, and both ends.
    open: TileSet,
    neutral_castles: TileSet,
    friendly_castles: TileSet,
    home: Tile,
    enemy: Tile,
}

impl Ground {
    fn of(board: &Board, home: Tile, enemy: Tile) -> Self {
        let castles = board.tiles_where(|cell| cell.terrain() == Terrain::Castle);
        let neutral_castles = castles.iter().filter(|&castle| board[castle].owner().is_none()).collect();
        let friendly_castles = castles.iter().filter(|&castle| board.is_friendly(castle)).collect();
        let mut open = board.passable() - neutral_castles;
        open.extend([home, enemy]);
        Self { size: board.size(), open, neutral_castles, friendly_castles, home, enemy }
    }

    fn distances_from(&self, tile: Tile) -> Distances {
        Distances::new(self.size, [tile], &self.open)
    }
}

impl Topology {
    /// The topology between `home` and `enemy`. Neutral castles count as walls unless no route is left without them.
    ///
    /// If there is no route at all, there are no chokes, and all that home can reach is [`Zone::Core`].
    /// Takes O(tiles × (1 + friendly castles)).
    ///
    /// ```
    /// use generals_map::{Board, Tile};
    /// use generals_topology::{Topology, Zone};
    ///
    /// let board: Board = "aG1 aC5 aC5 . . . bG1".parse()?;
    /// let topology = Topology::of(&board, Tile::new(0, 0), Tile::new(0, 6));
    /// assert_eq!(topology.defence_point(), Tile::new(0, 1));
    /// assert_eq!(topology.zone(Tile::new(0, 2)), Zone::Core);
    /// # Ok::<(), generals_map::PositionError>(())
    /// ```
    pub fn of(board: &Board, home: Tile, enemy: Tile) -> Self {
        Self::on(Ground::of(board, home, enemy))
    }

    /// Brings the topology up to date, and says whether it had to be recomputed. Takes O(tiles) if not.
    pub fn update(&mut self, board: &Board, home: Tile, enemy: Tile) -> bool {
        let ground = Ground::of(board, home, enemy);
        let changed = ground != self.ground;
        if changed {
            *self = Self::on(ground);
        }
        changed
    }

    fn on(ground: Ground) -> Self {
        let mut walked = ground.clone();
        let mut pathways = Pathways::new(ground.size, &walked.open, ground.home, ground.enemy);
        if pathways.length().is_none() {
            walked.open |= ground.neutral_castles;
            pathways = Pathways::new(ground.size, &walked.open, ground.home, ground.enemy);
        }
        let (inner, outer): (Vec<Tile>, Vec<Tile>) = pathways.chokes().partition(|&tile| on_home_half(&pathways, tile));
        Self {
            zones: zones(&walked, &pathways, inner.last().copied().unwrap_or(ground.home)),
            defence_point: defence_point(&walked, &pathways),
            inner_chokes: inner.into_iter().collect(),
            outer_chokes: outer.into_iter().collect(),
            pathways,
            ground,
        }
    }

    /// The shortest routes from home to the enemy.
    pub fn pathways(&self) -> &Pathways {
        &self.pathways
    }

    /// The tiles on home's half that every shortest route crosses.
    pub fn inner_chokes(&self) -> &TileSet {
        &self.inner_chokes
    }

    /// The other tiles that every shortest route crosses.
    pub fn outer_chokes(&self) -> &TileSet {
        &self.outer_chokes
    }

    /// The zone of `tile`, which is [`Zone::Unreachable`] off the board.
    #[inline]
    pub fn zone(&self, tile: Tile) -> Zone {
        self.zones.get(tile).copied().unwrap_or(Zone::Unreachable)
    }

    /// The tile with the least sum of steps to home and the friendly castles; of several, the nearest to the enemy.
    pub fn defence_point(&self) -> Tile {
        self.defence_point
    }
}

fn on_home_half(pathways: &Pathways, tile: Tile) -> bool {
    pathways.from_start().matrix()[tile] < pathways.from_end().matrix()[tile]
}

fn zones(ground: &Ground, pathways: &Pathways, gate: Tile) -> MapMatrix<Zone> {
    let from_gate = ground.distances_from(gate);
    let from_enemy = pathways.from_end();
    let through_gate = |tile: Tile| Some(from_enemy.to(gate)? + from_gate.to(tile)?);
    let flank_detour = pathways.length().unwrap_or(0) / 2;
    let mut zones = MapMatrix::filled(ground.size, Zone::Unreachable);
    for &tile in pathways.from_start().reached() {
        zones[tile] = match pathways.detour(tile) {
            _ if !on_home_half(pathways, tile) => Zone::Beyond,
            _ if through_gate(tile) == from_enemy.to(tile) => Zone::Core,
            Some(..=MAIN_DETOUR) => Zone::Extended,
            Some(detour) if detour <= flank_detour => Zone::Flank,
            _ => Zone::Remote,
        };
    }
    zones
}

fn defence_point(ground: &Ground, pathways: &Pathways) -> Tile {
    let from_home = pathways.from_start();
    let mut sums = from_home.matrix().map(|&steps| u32::from(steps));
    for castle in ground.friendly_castles.iter().filter(|&castle| from_home.to(castle).is_some()) {
        for (sum, &steps) in sums.as_mut_slice().iter_mut().zip(ground.distances_from(castle).matrix().as_slice()) {
            *sum += u32::from(steps);
        }
    }
    let rank = |&tile: &Tile| (sums[tile], pathways.from_end().matrix()[tile], tile);
    from_home.reached().iter().copied().min_by_key(rank).unwrap_or(ground.home)
}
