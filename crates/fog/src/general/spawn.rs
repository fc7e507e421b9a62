//! The prior: where the league's map generators put one general, given another.
//!
//! Every rule is soft, since the map may come from elsewhere and fog shows castles as mountains.

use generals_game::Release;
use generals_game::starts::{FAIR_OPENNESS, least_gap, openness};
use generals_map::{Distances, MapMatrix, Tile};

use super::Atlas;

/// The log prior of a tile that breaks a rule of the generator.
pub(super) const AGAINST_THE_RULES: f32 = -7.0;
/// The log prior under release 0.3 of a tile that can be reached only through an obstacle.
const BEHIND_A_CASTLE: f32 = -2.0;

const ROOM_RADIUS: u32 = 7;
const FAIR_ROOM: f32 = 5.0;

/// What the generator measures of each possible start.
#[derive(Clone, Debug)]
pub(super) struct Spawns {
    /// The openness under release 0.7, or the room under 0.3. None unless the board is one of the league's for two.
    space: Option<MapMatrix<f32>>,
    /// The number of tiles far enough away to be the other start.
    partners: MapMatrix<f32>,
}

impl Spawns {
    pub(super) fn new(atlas: &Atlas) -> Self {
        let (size, flat) = (atlas.size, atlas.flat());
        let is_league_duel = atlas.is_league_duel();
        let measure = |walks| if atlas.rules.release == Release::V0_3 { room(walks) } else { openness(walks) as f32 };
        let space = |tile: Tile| if flat.contains(tile) { measure(atlas.walks.from(tile)) } else { 0.0 };
        let sites: Vec<Tile> = if is_league_duel { flat.iter().collect() } else { Vec::new() };
        let partners = |tile: Tile| sites.iter().filter(|site| site.manhattan(tile) >= least_gap(2)).count().max(1);
        Self {
            space: is_league_duel.then(|| MapMatrix::from_fn(size, space)),
            partners: MapMatrix::from_fn(size, |tile| partners(tile) as f32),
        }
    }

    /// The log prior of a general on `tile`, up to a constant, given another on `home` in a game of `seat_count`.
    pub(super) fn log_prior(&self, atlas: &Atlas, seat_count: usize, home: Tile, tile: Tile) -> f32 {
        if !is_far_enough(atlas, seat_count, home, tile) {
            return AGAINST_THE_RULES;
        }
        let space = self.space.as_ref().filter(|_| seat_count == 2).map(|space| (space[home], space[tile]));
        let log_prior = if atlas.rules.release == Release::V0_3 {
            let spacing = if atlas.walks.between(home, tile).is_some() { 0.0 } else { BEHIND_A_CASTLE };
            let tolerance = if atlas.rules.building { 0.5 } else { 4.0 };
            spacing - space.map_or(0.0, |(ours, theirs)| ((ours - theirs).abs() - FAIR_ROOM).max(0.0) / tolerance)
        } else {
            // Openness was measured while the castles that building clears away still stood.
            let tolerance = if atlas.rules.building { 0.04 } else { 0.0005 };
            let unfairness =
                |(ours, theirs): (f32, f32)| FAIR_OPENNESS as f32 - ours.min(theirs) / ours.max(theirs).max(1.0);
            // Either general may have been drawn first, and the other from among its partners.
            let draw = f32::midpoint(1.0, self.partners[home] / self.partners[tile]).min(4.0).ln();
            draw - space.map_or(0.0, unfairness).max(0.0) / tolerance
        };
        log_prior.max(AGAINST_THE_RULES)
    }
}

pub(super) fn is_far_enough(atlas: &Atlas, seat_count: usize, home: Tile, tile: Tile) -> bool {
    let walk = atlas.walks.between(home, tile);
    if atlas.rules.release == Release::V0_3 {
        // This generator walks through castles, so it may find a shorter way than ours, or one where we find none.
        walk.map_or(!atlas.rules.building, |steps| steps >= if seat_count == 2 { 17 } else { 10 })
    } else {
        walk.is_some() && home.manhattan(tile) >= least_gap(seat_count)
    }
}

fn room(walks: &Distances) -> f32 {
    walks.reached().partition_point(|&tile| walks.to(tile) <= Some(ROOM_RADIUS)) as f32
}
