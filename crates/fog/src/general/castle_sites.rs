//! What castles say about the other start on release 0.7's maps for two.
//!
//! That generator makes a castle of an obstacle only if it is equally far from both generals, or remote from both,
//! or has a twin whose two distances are its own the other way round. Each general has a castle close by.

use std::cell::OnceCell;

use generals_map::{Army, Board, Distances, MapMatrix, Terrain, Tile, TileSet};

use super::Atlas;
use super::spawn::AGAINST_THE_RULES;

const CASTLES: f32 = 10.0;
/// A castle this many steps from both generals needs no twin.
const REMOTE: u32 = 17;
/// Every general has a castle within this Manhattan distance.
const NEAR: u32 = 6;
/// The number of garrisons that a castle can start with. Twins share one.
const GARRISONS: f32 = 11.0;
/// The chance left to a castle that the rules forbid, since the map may come from elsewhere.
const STRAY: f32 = 0.002;

/// An obstacle, given both starts.
#[derive(Clone, Copy, Debug)]
struct Site {
    tile: Tile,
    /// The walks from home and from the other start.
    reach: Option<(u32, u32)>,
    /// The chance that it is a castle.
    chance: f32,
}

impl Site {
    fn is_lone(&self) -> bool {
        self.reach.is_some_and(|(ours, theirs)| ours == theirs || ours.min(theirs) >= REMOTE)
    }

    fn mirrors(&self, other: &Self) -> bool {
        self.reach.is_some_and(|(ours, theirs)| other.reach == Some((theirs, ours)))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct CastleSites {
    /// The obstacles that have been seen, and the army first seen on each that is a castle.
    resolved: TileSet,
    castles: Vec<(Tile, Army)>,
    /// Each start that the other rules allow, with its sites.
    starts: OnceCell<Vec<(Tile, Vec<Site>)>>,
    log_likelihoods: OnceCell<MapMatrix<f32>>,
}

impl CastleSites {
    /// Takes in the `obstacles` of the starting map that are in sight.
    pub(super) fn survey(&mut self, obstacles: &TileSet, board: &Board) {
        for tile in &(*obstacles - self.resolved) {
            self.resolved.insert(tile);
            self.log_likelihoods.take();
            if board[tile].terrain() == Terrain::Castle {
                self.castles.push((tile, board.army(tile)));
            }
        }
    }

    /// For each start, the log likelihood of the castles and mountains seen, less that of the best start.
    pub(super) fn log_likelihoods(&self, atlas: &Atlas, home: Tile) -> &MapMatrix<f32> {
        self.log_likelihoods.get_or_init(|| {
            let starts = self.starts.get_or_init(|| {
                let allowed = |&start: &Tile| atlas.spawns().log_prior(atlas, 2, home, start) > AGAINST_THE_RULES;
                atlas.flat().iter().filter(allowed).map(|start| (start, sites(atlas, home, start))).collect()
            });
            let scores: Vec<f32> = starts.iter().map(|(start, sites)| self.score(home, *start, sites)).collect();
            let best = scores.iter().copied().fold(f32::MIN, f32::max);
            let mut matrix = MapMatrix::filled(atlas.size, AGAINST_THE_RULES / 2.0);
            for (&(start, _), score) in starts.iter().zip(scores) {
                matrix[start] = (score - best).max(AGAINST_THE_RULES);
            }
            matrix
        })
    }

    fn garrison(&self, tile: Tile) -> Option<Army> {
        self.castles.iter().find(|castle| castle.0 == tile).map(|castle| castle.1)
    }

    fn score(&self, home: Tile, start: Tile, sites: &[Site]) -> f32 {
        let mut likelihood = 1.0_f64;
        for site in sites.iter().filter(|site| self.resolved.contains(site.tile)) {
            likelihood *= f64::from(match self.garrison(site.tile) {
                Some(_) if site.is_lone() => site.chance,
                Some(garrison) => (site.chance * self.support_of_twins(site, garrison, sites)).max(STRAY),
                None => 1.0 - site.chance,
            });
        }
        // A castle near one general mostly has its twin near the other, so the two demands count as one.
        let has_castle = [home, start].map(|general| self.chance_of_a_castle_near(general, sites));
        let demand = if has_castle.contains(&1.0) { 1.0 } else { (has_castle[0] * has_castle[1]).sqrt() };
        (likelihood.ln() as f32) + demand.max(STRAY).ln()
    }

    /// The factor by which what has been seen of the possible twins of a castle favours this start.
    fn support_of_twins(&self, castle: &Site, garrison: Army, sites: &[Site]) -> f32 {
        let twins = sites.iter().filter(|site| site.mirrors(castle));
        let support = twins.clone().map(|twin| match self.garrison(twin.tile) {
            // Both twins count this coincidence, so each takes its root.
            Some(other) if other == garrison => (GARRISONS / twin.chance).sqrt(),
            Some(_) => 1.0,
            None => f32::from(!self.resolved.contains(twin.tile)),
        });
        support.sum::<f32>() / twins.count().max(1) as f32
    }

    fn chance_of_a_castle_near(&self, general: Tile, sites: &[Site]) -> f32 {
        if self.castles.iter().any(|castle| castle.0.manhattan(general) <= NEAR) {
            return 1.0;
        }
        let unseen =
            sites.iter().filter(|site| site.tile.manhattan(general) <= NEAR && !self.resolved.contains(site.tile));
        1.0 - unseen.map(|site| 1.0 - site.chance).product::<f32>()
    }
}

/// Every obstacle with its chance of being a castle, if the generals start on `home` and `start`.
fn sites(atlas: &Atlas, home: Tile, start: Tile) -> Vec<Site> {
    let open = *atlas.flat() - TileSet::from_iter([home, start]);
    let [ours, theirs] = [home, start].map(|general| Distances::new(atlas.size, [general], &open));
    let site = |tile: Tile| Site { tile, reach: ours.to_enter(tile).zip(theirs.to_enter(tile)), chance: 0.0 };
    let sites: Vec<Site> = (TileSet::all(atlas.size) - *atlas.flat()).iter().map(site).collect();

    // The generator goes through a share of the sites at random. One is taken on its own turn, or on a twin's.
    let twins_each = |site: &Site| {
        let (twins, alike) =
            (sites.iter().filter(|other| other.mirrors(site)), sites.iter().filter(|other| other.reach == site.reach));
        twins.count() as f32 / alike.count() as f32
    };
    let pulls: Vec<(f32, f32)> = (sites.iter())
        .map(|site| match twins_each(site) {
            _ if site.is_lone() => (1.0, 1.0),
            twins if twins > 0.0 => (1.0 + twins, twins.min(1.0)),
            _ => (0.0, 0.0),
        })
        .collect();
    let share = CASTLES / pulls.iter().map(|&(pull, _)| pull).sum::<f32>().max(1.0);
    let chances = pulls.iter().map(|&(pull, most)| (share * pull).min(0.85 * most).max(STRAY));
    sites.iter().zip(chances).map(|(&site, chance)| Site { chance, ..site }).collect()
}
