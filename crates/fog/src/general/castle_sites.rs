//! What castles say about the other start on release 0.7's maps for two.
//!
//! That generator makes a castle of an obstacle only if it is equally far from both generals, or remote from both,
//! or has a twin whose two distances are its own the other way round. Each general has a castle close by.
//! On every other [kind of map](super::map_kinds), each obstacle is as likely to be a castle as the next.

use std::cell::OnceCell;

use generals_map::{Army, Board, Distances, MapMatrix, Terrain, Tile, TileSet};

use super::KnownTerrain;

const CASTLES: f32 = 10.0;
/// A castle this many steps from both generals needs no twin.
const REMOTE: u32 = 17;
/// Every general has a castle within this Manhattan distance.
const NEAR: u32 = 6;
/// The number of garrisons that a castle can start with. Twins share one.
const GARRISONS: f32 = 11.0;
/// The chance left to a castle that the rules forbid, since these chances only approximate the generator.
const STRAY: f32 = 0.002;
/// No obstacle is more likely than this to be a castle.
const MOST_CHANCE: f32 = 0.85;
/// A start is left out if the generator's maps make up less than this share of its prior.
const LEAST_SHARE: f32 = 0.01;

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

/// A tile on which the generator may have put the other general.
#[derive(Clone, Debug)]
struct Start {
    tile: Tile,
    sites: Vec<Site>,
    /// The chance that the map is the generator's, if the general is here and before any obstacle is seen.
    league_share: f32,
}

#[derive(Clone, Debug)]
struct Starts {
    all: Vec<Start>,
    /// The share of its attempts in which the generator gives both generals a castle close by. It discards the rest.
    acceptance: f32,
}

impl Starts {
    fn new(known_terrain: &KnownTerrain, home: Tile) -> Self {
        let (mut all, mut accepted, mut tried) = (Vec::new(), 0.0, 0.0);
        let unexplored = CastleSites::default();
        for tile in known_terrain.flat() {
            let odds = known_terrain.spawns().odds(known_terrain, 2, home, tile);
            if odds.league > LEAST_SHARE * odds.total {
                let start =
                    Start { tile, sites: sites(known_terrain, home, tile), league_share: odds.league / odds.total };
                accepted += odds.league * unexplored.chance_of_near_castles(home, &start);
                tried += odds.league;
                all.push(start);
            }
        }
        Self { all, acceptance: accepted / tried.max(f32::MIN_POSITIVE) }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct CastleSites {
    /// The obstacles that have been seen, and the army first seen on each that is a castle.
    resolved: TileSet,
    castles: Vec<(Tile, Army)>,
    starts: OnceCell<Starts>,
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

    /// For each start, the log likelihood of the castles and mountains seen, less that on a map of scattered castles.
    pub(super) fn log_likelihoods(&self, known_terrain: &KnownTerrain, home: Tile) -> &MapMatrix<f32> {
        self.log_likelihoods.get_or_init(|| {
            let starts = self.starts.get_or_init(|| Starts::new(known_terrain, home));
            let if_scattered = self.likelihood_if_scattered(known_terrain.size.area() - known_terrain.flat().len());
            let mut matrix = MapMatrix::filled(known_terrain.size, 0.0);
            for start in &starts.all {
                let if_mirrored = self.likelihood_if_mirrored(home, start) / f64::from(starts.acceptance);
                let share = f64::from(start.league_share);
                matrix[start.tile] = (share * if_mirrored / if_scattered + 1.0 - share).ln() as f32;
            }
            matrix
        })
    }

    fn garrison(&self, tile: Tile) -> Option<Army> {
        self.castles.iter().find(|castle| castle.0 == tile).map(|castle| castle.1)
    }

    fn likelihood_if_scattered(&self, obstacles: usize) -> f64 {
        let chance = f64::from((CASTLES / obstacles as f32).min(MOST_CHANCE));
        let (castles, mountains) = (self.castles.len(), self.resolved.len() - self.castles.len());
        chance.powi(castles as i32) * (1.0 - chance).powi(mountains as i32)
    }

    fn likelihood_if_mirrored(&self, home: Tile, start: &Start) -> f64 {
        let mut likelihood = f64::from(self.chance_of_near_castles(home, start));
        for site in start.sites.iter().filter(|site| self.resolved.contains(site.tile)) {
            likelihood *= f64::from(match self.garrison(site.tile) {
                Some(_) if site.is_lone() => site.chance,
                Some(garrison) => (site.chance * self.support_of_twins(site, garrison, &start.sites)).max(STRAY),
                None => 1.0 - site.chance,
            });
        }
        likelihood
    }

    /// The chance that both generals have a castle close by.
    fn chance_of_near_castles(&self, home: Tile, start: &Start) -> f32 {
        // A castle near one general mostly has its twin near the other, so the two demands count as one.
        let chances = [home, start.tile].map(|general| self.chance_of_a_castle_near(general, &start.sites));
        if chances.contains(&1.0) { 1.0 } else { (chances[0] * chances[1]).sqrt().max(STRAY) }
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
fn sites(known_terrain: &KnownTerrain, home: Tile, start: Tile) -> Vec<Site> {
    let open = *known_terrain.flat() - TileSet::from_iter([home, start]);
    let [ours, theirs] = [home, start].map(|general| Distances::new(known_terrain.size, [general], &open));
    let site = |tile: Tile| Site { tile, reach: ours.to_enter(tile).zip(theirs.to_enter(tile)), chance: 0.0 };
    let sites: Vec<Site> = (TileSet::all(known_terrain.size) - *known_terrain.flat()).iter().map(site).collect();

    // The generator goes through a share of the sites at random. One is taken on its own turn, or on a twin's.
    let mut reaches: Vec<(u32, u32)> = sites.iter().filter_map(|site| site.reach).collect();
    reaches.sort_unstable();
    let count =
        |reach| reaches[reaches.partition_point(|&it| it < reach)..].iter().take_while(|&&it| it == reach).count();
    let twins_each = |site: &Site| {
        site.reach.map_or(0.0, |(ours, theirs)| count((theirs, ours)) as f32 / count((ours, theirs)) as f32)
    };
    let pulls: Vec<(f32, f32)> = (sites.iter())
        .map(|site| match twins_each(site) {
            _ if site.is_lone() => (1.0, 1.0),
            twins if twins > 0.0 => (1.0 + twins, twins.min(1.0)),
            _ => (0.0, 0.0),
        })
        .collect();
    let share = CASTLES / pulls.iter().map(|&(pull, _)| pull).sum::<f32>().max(1.0);
    let chances = pulls.iter().map(|&(pull, most)| (share * pull).min(MOST_CHANCE * most).max(STRAY));
    sites.iter().zip(chances).map(|(&site, chance)| Site { chance, ..site }).collect()
}
