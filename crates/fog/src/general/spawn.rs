//! The prior: where one general starts, given another, on each [kind of map](MapKinds).
//!
//! The generator's rules are soft even on its own maps, since fog shows castles as mountains.

use generals_game::Release;
use generals_game::starts::{FAIR_OPENNESS, least_gap, openness};
use generals_map::{Distances, MapMatrix, Tile};

use super::KnownTerrain;
use super::map_kinds::MapKinds;

/// The odds under release 0.3 of a tile that can be reached only through an obstacle.
const BEHIND_A_CASTLE: f32 = 0.135;
/// On generated boards, about this share of the tiles is far enough from a start, and this share of those is fair.
const FAR_SHARE: f32 = 0.3;
const FAIR_SHARE: f32 = 0.35;

const ROOM_RADIUS: u32 = 7;
const FAIR_ROOM: f32 = 5.0;

/// The prior of one start, up to a factor that all starts share.
#[derive(Clone, Copy, Debug)]
pub(super) struct Odds {
    /// On any kind of map.
    pub(super) total: f32,
    /// The part that comes from the generator's own maps.
    pub(super) league: f32,
}

/// What the generator measures of each possible start.
#[derive(Clone, Debug)]
pub(super) struct Spawns {
    kinds: MapKinds,
    /// The openness under release 0.7, or the room under 0.3. None unless the board is one of the league's for two.
    space: Option<MapMatrix<f32>>,
    /// The number of tiles far enough away to be the other start.
    partners: MapMatrix<f32>,
}

impl Spawns {
    pub(super) fn new(known_terrain: &KnownTerrain) -> Self {
        let (size, flat) = (known_terrain.size, known_terrain.flat());
        let is_league_duel = known_terrain.is_league_duel();
        let measure =
            |walks| if known_terrain.rules.release == Release::V0_3 { room(walks) } else { openness(walks) as f32 };
        let space = |tile: Tile| if flat.contains(tile) { measure(known_terrain.walks.from(tile)) } else { 0.0 };
        let sites: Vec<Tile> = if is_league_duel { flat.iter().collect() } else { Vec::new() };
        let partners = |tile: Tile| sites.iter().filter(|site| site.manhattan(tile) >= least_gap(2)).count().max(1);
        Self {
            kinds: MapKinds::of(known_terrain),
            space: is_league_duel.then(|| MapMatrix::from_fn(size, space)),
            partners: MapMatrix::from_fn(size, |tile| partners(tile) as f32),
        }
    }

    /// The odds of a general on `tile`, given another on `home` in a game of `seat_count`.
    pub(super) fn odds(&self, known_terrain: &KnownTerrain, seat_count: usize, home: Tile, tile: Tile) -> Odds {
        // A kind that allows fewer tiles gives more to each.
        let anywhere = self.kinds.free * FAR_SHARE;
        if !is_far_enough(known_terrain, seat_count, home, tile) {
            return Odds { total: anywhere, league: 0.0 };
        }
        let spaced = if known_terrain.rules.release == Release::V0_3 {
            if known_terrain.walks.between(home, tile).is_some() { 1.0 } else { BEHIND_A_CASTLE }
        } else {
            // Either general may have been drawn first, and the other from among its partners.
            f32::midpoint(1.0, self.partners[home] / self.partners[tile]).min(4.0)
        };
        let space = self.space.as_ref().filter(|_| seat_count == 2);
        let fair = spaced * space.map_or(1.0, |space| fairness(known_terrain, space[home], space[tile]) / FAIR_SHARE);
        let league = self.kinds.league * fair;
        Odds { total: league + self.kinds.fair * fair + self.kinds.spaced * spaced + anywhere, league }
    }
}

/// The chance that the generator accepts two starts with this much space.
fn fairness(known_terrain: &KnownTerrain, ours: f32, theirs: f32) -> f32 {
    let (excess, tolerance) = if known_terrain.rules.release == Release::V0_3 {
        ((ours - theirs).abs() - FAIR_ROOM, if known_terrain.rules.building { 0.5 } else { 4.0 })
    } else {
        // Openness was measured while the castles that building clears away still stood.
        let tolerance = if known_terrain.rules.building { 0.04 } else { 0.0005 };
        (FAIR_OPENNESS as f32 - ours.min(theirs) / ours.max(theirs).max(1.0), tolerance)
    };
    (-excess.max(0.0) / tolerance).exp()
}

pub(super) fn is_far_enough(known_terrain: &KnownTerrain, seat_count: usize, home: Tile, tile: Tile) -> bool {
    let walk = known_terrain.walks.between(home, tile);
    if known_terrain.rules.release == Release::V0_3 {
        // This generator walks through castles, so it may find a shorter way than ours, or one where we find none.
        walk.map_or(!known_terrain.rules.building, |steps| steps >= if seat_count == 2 { 17 } else { 10 })
    } else {
        walk.is_some() && home.manhattan(tile) >= least_gap(seat_count)
    }
}

fn room(walks: &Distances) -> f32 {
    walks.reached().partition_point(|&tile| walks.to(tile) <= Some(ROOM_RADIUS)) as f32
}
