use generals_map::{MapMatrix, Tile};

use super::{KnownTerrain, spawn};

/// Who is looking for a general.
#[derive(Clone, Copy)]
pub(crate) struct Hunter<'a> {
    pub(super) known_terrain: &'a KnownTerrain,
    /// Where its own general started.
    pub(super) home: Option<Tile>,
    pub(super) seat_count: usize,
}

impl<'a> Hunter<'a> {
    pub(crate) fn new(known_terrain: &'a KnownTerrain, is_merged: bool) -> Self {
        // A merged seat may stand for as many opponents as the league has, whose generals start the closest.
        Self {
            known_terrain,
            home: known_terrain.home,
            seat_count: if is_merged { 8 } else { known_terrain.seat_count },
        }
    }

    pub(crate) fn elsewhere(self, home: Option<Tile>) -> Self {
        Self { home, ..self }
    }

    /// Whether the generator allows a general on `tile`, going by its distance from home alone.
    pub(super) fn is_far_enough(&self, tile: Tile) -> bool {
        self.home.is_none_or(|home| spawn::is_far_enough(self.known_terrain, self.seat_count, home, tile))
    }

    /// What the castles that we have seen say, if we are the hunter and have a single opponent.
    pub(super) fn castle_evidence(&self) -> Option<&'a MapMatrix<f32>> {
        (self.home == self.known_terrain.home && self.seat_count == 2).then(|| self.known_terrain.castle_evidence())?
    }

    /// Whether a general on `tile` would be too near another whose start we know, if we are the hunter.
    pub(super) fn is_crowded(&self, tile: Tile) -> bool {
        let is_too_near = |start| !spawn::is_far_enough(self.known_terrain, self.seat_count, start, tile);
        self.home == self.known_terrain.home && self.known_terrain.starts.iter().any(is_too_near)
    }

    pub(super) fn log_prior(&self, tile: Tile) -> f32 {
        let Self { known_terrain, home: Some(home), seat_count } = *self else { return 0.0 };
        if self.home == known_terrain.home && seat_count == known_terrain.seat_count {
            return known_terrain.log_priors(home)[tile];
        }
        known_terrain.spawns().odds(known_terrain, seat_count, home, tile).total.ln()
    }
}
