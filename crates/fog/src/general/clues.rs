//! Soft evidence, summed up for each tile as it arrives, so that nothing grows with the length of the game.

use generals_game::{BASE_PRICE, build_price};
use generals_map::{Army, Board, Distances, MapMatrix, Size, Tile, TileSet, growth};

use super::model::Features;
use super::pace::Pace;
use super::{Hunter, KnownTerrain};

/// A detour counts up to this many steps, as does having no way at all.
const LONGEST_DETOUR: f32 = 8.0;
/// Land spreads no further than this for the purpose of vacant tiles.
const WIDEST_SPREAD: u8 = 12;

/// A tile of the quarry's that was reached through fog.
pub(super) struct Sighting {
    pub(super) tile: Tile,
    /// The army that walked out onto it, unless it was we who came upon it.
    pub(super) emerged: Option<Army>,
    /// The walks from it over tiles that the quarry can have held.
    pub(super) trail: Distances,
}

impl Sighting {
    fn detour(&self, tile: Tile, walk: f32) -> f32 {
        self.trail.to(tile).map_or(LONGEST_DETOUR, |steps| (steps as f32 - walk).clamp(0.0, LONGEST_DETOUR))
    }
}

/// The state of a hunt on the turn of a clue.
pub(super) struct Scene<'a> {
    pub(super) known_terrain: &'a KnownTerrain,
    pub(super) board: &'a Board,
    pub(super) possible: &'a TileSet,
    pub(super) pace: Pace,
}

impl Scene<'_> {
    /// The older the game, the less where an army goes says about where it started.
    fn freshness(&self) -> f32 {
        (100.0 / self.board.turn().max(growth::ROUND) as f32).powi(2)
    }
}

/// The sums for one tile.
#[derive(Clone, Copy, Debug, Default)]
struct Sums {
    vacant_near: f32,
    vacant_far: f32,
    contact_walk: f32,
    contact_detour: f32,
    overreach: f32,
    land_walk: f32,
    land_detour: f32,
    old_land_walk: f32,
    nearest_land: f32,
    emergence_walk: f32,
    emergence_detour: f32,
    heading: f32,
    build_misfits: f32,
    conquest_walk: f32,
}

/// The weight that has gone into each kind of sum.
#[derive(Clone, Copy, Debug, Default)]
struct Totals {
    land: f32,
    land_detour: f32,
    old_land: f32,
    emergence: f32,
    heading: f32,
}

#[derive(Clone, Copy, Debug)]
struct Contact {
    tile: Tile,
    depth: f32,
    /// The length of the run of captures, if that is what came into sight.
    stride: Option<f32>,
}

#[derive(Clone, Debug)]
pub(super) struct Clues {
    sums: MapMatrix<Sums>,
    totals: Totals,
    contact: Option<Contact>,
    /// Where the generals stood whose land the quarry has won.
    conquests: TileSet,
    /// For each tile, how far the quarry's land had spread when the tile was last counted as vacant.
    vacant_at_spread: MapMatrix<u8>,
}

impl Clues {
    pub(super) fn new(size: Size) -> Self {
        Self {
            sums: MapMatrix::filled(size, Sums::default()),
            totals: Totals::default(),
            contact: None,
            conquests: TileSet::new(),
            vacant_at_spread: MapMatrix::filled(size, 0),
        }
    }

    /// Counts each `vacant` tile, which is nobody's or a third seat's, against the generals near it, the more so the
    /// more `land` the quarry has by now. Says whether anything was new.
    pub(super) fn note_vacant(&mut self, vacant: &TileSet, land: u32, known_terrain: &KnownTerrain) -> bool {
        let spread = (2 * (0.8 * (land as f32).sqrt()) as u8).min(WIDEST_SPREAD);
        let nearness = |steps: f32, radius: f32| (1.0 - steps / radius.max(1.0)).max(0.0);
        let news: TileSet = vacant.iter().filter(|&tile| self.vacant_at_spread[tile] < spread).collect();
        for tile in &news {
            let (counted, now) = (f32::from(self.vacant_at_spread[tile]), f32::from(spread));
            self.vacant_at_spread[tile] = spread;
            let walks = known_terrain.walks.from(tile);
            for &near in &walks.reached()[1..] {
                let steps = f32::from(walks.matrix()[near]);
                if steps >= now {
                    break;
                }
                self.sums[near].vacant_near += nearness(steps, now / 2.0) - nearness(steps, counted / 2.0);
                self.sums[near].vacant_far += nearness(steps, now) - nearness(steps, counted);
            }
        }
        !news.is_empty()
    }

    /// Notes that the quarry took the general that stood on `fallen`.
    pub(super) fn note_conquest(&mut self, fallen: Tile, scene: &Scene<'_>) {
        if self.conquests.is_empty() {
            let walk = scene.known_terrain.walks_from(fallen);
            for tile in scene.possible {
                self.sums[tile].conquest_walk = walk(tile);
            }
        }
        self.conquests.insert(fallen);
    }

    /// The walks from `clue`. It may be part of a conquest, so a general farther than that one explains it no worse.
    fn walks_from<'a>(&self, clue: Tile, known_terrain: &'a KnownTerrain) -> impl Fn(Tile) -> f32 + use<'a> {
        let walk = known_terrain.walks_from(clue);
        let longest = self.conquests.iter().map(&walk).fold(f32::INFINITY, f32::min);
        move |tile| walk(tile).min(longest)
    }

    /// Notes the first sighting of all.
    pub(super) fn note_contact(&mut self, sighting: &Sighting, scene: &Scene<'_>) {
        let Scene { known_terrain, pace, .. } = *scene;
        let stride = (sighting.emerged.is_some() && pace.run > 0).then_some(pace.stride as f32);
        let contact = Contact { tile: sighting.tile, depth: pace.depth.max(1) as f32, stride };
        self.contact = self.conquests.is_empty().then_some(contact);
        let walk = self.walks_from(sighting.tile, known_terrain);
        for tile in scene.possible {
            let sums = &mut self.sums[tile];
            sums.contact_walk = walk(tile);
            sums.contact_detour = sighting.detour(tile, walk(tile));
            sums.nearest_land = walk(tile);
        }
    }

    pub(super) fn note_sighting(&mut self, sighting: &Sighting, scene: &Scene<'_>) {
        let (walk, whole_walk) =
            (self.walks_from(sighting.tile, scene.known_terrain), scene.known_terrain.walks_from(sighting.tile));
        let detour_to = |tile: Tile| sighting.detour(tile, whole_walk(tile));
        let longest_detour = self.conquests.iter().map(detour_to).fold(f32::INFINITY, f32::min);
        let weight = scene.freshness() * sighting.emerged.map_or(1.0, |army| (army as f32).sqrt().min(5.0) / 3.0);
        let total = if sighting.emerged.is_some() { &mut self.totals.emergence } else { &mut self.totals.land_detour };
        *total += weight;
        for tile in scene.possible {
            let (sums, detour) = (&mut self.sums[tile], detour_to(tile).min(longest_detour));
            sums.overreach = sums.overreach.max(walk(tile) + detour - scene.pace.depth as f32);
            if sighting.emerged.is_some() {
                sums.emergence_walk += weight * walk(tile);
                sums.emergence_detour += weight * detour;
            } else {
                sums.land_detour += weight * detour;
            }
        }
    }

    /// Notes a tile that was the quarry's already when it came into sight.
    pub(super) fn note_land(&mut self, found: Tile, scene: &Scene<'_>) {
        let (walk, weight) = (self.walks_from(found, scene.known_terrain), scene.freshness());
        // A tile left with one army in the first round has had every land bonus since.
        let is_old = f32::from(scene.board.army(found) == 1 + growth::of_land(0, scene.board.turn()));
        self.totals.land += weight;
        self.totals.old_land += is_old;
        for tile in scene.possible {
            let sums = &mut self.sums[tile];
            sums.land_walk += weight * walk(tile);
            sums.old_land_walk += is_old * walk(tile);
            sums.nearest_land = sums.nearest_land.min(walk(tile));
        }
    }

    pub(super) fn note_heading(&mut self, from: Tile, to: Tile, scene: &Scene<'_>) {
        let (before, after, weight) =
            (scene.known_terrain.walks_from(from), scene.known_terrain.walks_from(to), scene.freshness());
        self.totals.heading += weight;
        for tile in scene.possible {
            self.sums[tile].heading += weight * (after(tile) - before(tile)).clamp(-1.0, 1.0);
        }
    }

    /// Notes a `castle` whose price included `surcharge` for being near the general.
    pub(super) fn note_build(&mut self, castle: Tile, surcharge: Army, scene: &Scene<'_>) {
        for tile in scene.possible {
            self.sums[tile].build_misfits += f32::from(build_price(castle, [tile]) - BASE_PRICE != surcharge);
        }
    }

    pub(super) fn describe(&self, possible: &TileSet, hunter: &Hunter<'_>, mut visit: impl FnMut(Tile, &Features)) {
        let (known_terrain, totals) = (hunter.known_terrain, self.totals);
        let castle_evidence = hunter.castle_evidence();
        let from_home = hunter.home.map(|home| known_terrain.walks_from(home));
        let home_walk = |tile: Tile| from_home.as_ref().map_or(0.0, |walk| walk(tile));
        // A mean that counts for little until a few clues have gone into it.
        let [land, land_detour, old_land, emergence, heading] =
            [totals.land, totals.land_detour, totals.old_land, totals.emergence, totals.heading]
                .map(|total| 1.0 / (total + 3.0));
        for tile in possible {
            let sums = &self.sums[tile];
            let (rows, cols) =
                (known_terrain.size.height() - 1 - tile.row(), known_terrain.size.width() - 1 - tile.col());
            let mut features = Features {
                spawn: hunter.log_prior(tile),
                castle_sites: castle_evidence.map_or(0.0, |evidence| evidence[tile]),
                home_walk: home_walk(tile),
                inland: tile.row().min(tile.col()).min(rows).min(cols).min(3) as f32,
                vacant_near: sums.vacant_near.max(0.0).sqrt(),
                vacant_far: sums.vacant_far.max(0.0).sqrt(),
                overreach: sums.overreach,
                land_walk: sums.land_walk * land,
                land_detour: sums.land_detour * land_detour,
                old_land_walk: sums.old_land_walk * old_land,
                nearest_land: sums.nearest_land,
                emergence_walk: sums.emergence_walk * emergence,
                emergence_detour: sums.emergence_detour * emergence,
                heading: sums.heading * heading,
                build_misfits: sums.build_misfits,
                conquest_walk: sums.conquest_walk,
                crowded: f32::from(hunter.is_crowded(tile)),
                ..Features::default()
            };
            if let Some(contact) = self.contact {
                let walk = sums.contact_walk;
                features.contact_walk = walk;
                features.contact_depth_miss = (walk - contact.depth).abs();
                features.contact_stride_miss = contact.stride.map_or(0.0, |stride| (walk - stride).abs());
                features.contact_detour = sums.contact_detour;
                features.contact_off_route = walk + home_walk(contact.tile) - home_walk(tile);
            }
            visit(tile, &features);
        }
    }
}
