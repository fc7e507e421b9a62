//! Human.exe's heat map: army comes from the general, so fog near where it comes out is hot.

use generals_map::{Army, Distances, MapMatrix, Size, Tile, TileSet, growth};

use super::clues::Sighting;
use super::pace::Pace;
use super::{Glimpse, Hunter, Posterior};

/// All tiles within this many steps of an emergence get the same heat.
const PLATEAU: u32 = 5;
/// The heat that a concrete emergence shares out.
const CONCRETE_HEAT: f32 = 500.0;
/// What is kept of older heat when a trail is known to lead to the general.
const KEPT_ON_CONCRETE: f32 = 0.2;
/// The heat that every valid tile has, so that none has a probability of zero.
const AMBIENT_HEAT: f32 = 0.5;
/// The log weight of a tile that is nearer to home than the generator allows.
const TOO_NEAR: f32 = -7.0;

#[derive(Clone, Debug)]
pub(super) struct Heat {
    heat: MapMatrix<f32>,
    /// The latest tile that the quarry was seen to hold.
    last_sighting: Option<Tile>,
}

impl Heat {
    pub(super) fn new(size: Size) -> Self {
        Self { heat: MapMatrix::filled(size, 0.0), last_sighting: None }
    }

    pub(super) fn note(&mut self, glimpse: &Glimpse<'_>, sighting: Option<&Sighting>, pace: Pace, fog: &TileSet) {
        let Some(sighting) = sighting else { return };
        let turn = glimpse.board.turn();
        let is_first = self.last_sighting.replace(sighting.tile).is_none();
        if let Some(army) = sighting.emerged {
            self.spread(&sighting.trail, army, turn, fog);
            if is_first && pace.run > 0 {
                self.mark_concrete(&sighting.trail, pace.stride, turn <= growth::ROUND, fog);
            }
        }
    }

    fn spread(&mut self, trail: &Distances, army: Army, turn: u32, fog: &TileSet) {
        let radius = (turn / 4).clamp(16, 75);
        let strength = (2.0 + 0.75 * army as f32).min(10.0) * 5.0 / (5 + turn / 25) as f32;
        for tile in fog {
            if let Some(steps) = trail.to(tile).filter(|&steps| steps <= radius) {
                self.heat[tile] += (strength * PLATEAU as f32 / steps.max(PLATEAU) as f32).max(1.0);
            }
        }
    }

    /// The scoreboard shows that the army came at most `length` steps. In the first round it came from the general.
    fn mark_concrete(&mut self, trail: &Distances, length: u32, is_from_general: bool, fog: &TileSet) {
        if is_from_general {
            self.heat.view_mut().mapv_inplace(|heat| heat * KEPT_ON_CONCRETE);
        }
        let sources: Vec<Tile> =
            fog.iter().filter(|&tile| trail.to(tile).is_some_and(|steps| steps <= length)).collect();
        for &tile in &sources {
            self.heat[tile] += CONCRETE_HEAT / sources.len() as f32;
        }
    }

    /// The heat of the valid tiles as shares of the whole. With no heat the guess falls back to the valid tile nearest
    /// to the quarry's land, and before any contact to the one furthest from home.
    pub(super) fn posterior(heat: Option<&Self>, possible: &TileSet, hunter: &Hunter<'_>) -> Posterior {
        let is_valid = |tile: Tile| hunter.is_far_enough(tile);
        let heat_of = |tile: Tile| AMBIENT_HEAT + heat.map_or(0.0, |heat| heat.heat[tile]);
        let log_weight = |tile: Tile| heat_of(tile).ln() + if is_valid(tile) { 0.0 } else { TOO_NEAR };
        let fallback = |tile: Tile| match (heat.and_then(|heat| heat.last_sighting), hunter.home) {
            (Some(sighting), _) => -hunter.known_terrain.walk(sighting, tile),
            (None, Some(home)) => hunter.known_terrain.walk(home, tile),
            (None, None) => 0.0,
        };
        let weights: Vec<(Tile, f32)> = possible.iter().map(|tile| (tile, log_weight(tile))).collect();
        let hottest = (weights.iter())
            .max_by(|one, other| one.1.total_cmp(&other.1).then_with(|| fallback(one.0).total_cmp(&fallback(other.0))))
            .map(|&(tile, _)| tile);
        Posterior::from_log_weights(weights, hunter.known_terrain).with_guess(hottest)
    }
}
