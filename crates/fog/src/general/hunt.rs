//! The evidence about one general, and the tiles that it rules out for certain.

use generals_map::{Board, Distances, MapMatrix, Size, Terrain, Tile, TileSet};

use super::clues::{Clues, Scene, Sighting};
use super::heat::Heat;
use super::model::Features;
use super::pace::Pace;
use super::{Glimpse, Hunter, KnownTerrain, Method, Posterior};

/// Later sightings come too late for the time since the launch to limit anything.
const LIMITING_SIGHTINGS: u32 = 8;
/// The log weight of a readmitted tile, against the likeliest tile that was never ruled out.
const READMITTED: f32 = -8.0;

#[derive(Clone, Debug)]
pub(crate) struct Hunt {
    possible: TileSet,
    /// The tiles that were ruled out and have since become possible again. They have missed clues.
    readmitted: TileSet,
    /// The tiles that have been in the hunter's sight.
    searched: TileSet,
    /// The tiles that have been seen as the quarry's.
    met: TileSet,
    /// The tiles in sight that are known never to have been the quarry's.
    clear: TileSet,
    /// For each tile, the first turn on which it can have been the quarry's.
    earliest: MapMatrix<u32>,
    /// Whether all that the quarry ever held was reached step by step from its general.
    is_traceable: bool,
    sightings: u32,
    pace: Pace,
    clues: Clues,
    heat: Option<Heat>,
}

impl Hunt {
    pub(crate) fn new(size: Size) -> Self {
        Self {
            possible: TileSet::all(size),
            readmitted: TileSet::new(),
            searched: TileSet::new(),
            met: TileSet::new(),
            clear: TileSet::new(),
            earliest: MapMatrix::filled(size, 0),
            is_traceable: true,
            sightings: 0,
            pace: Pace::default(),
            clues: Clues::new(size),
            heat: None,
        }
    }

    /// Drops every clue and limit, but for the tiles that have been `searched`.
    pub(crate) fn start_afresh(&mut self, searched: &TileSet) {
        *self = Self { searched: *searched, is_traceable: false, pace: self.pace, ..Self::new(self.earliest.size()) };
    }

    pub(crate) fn possible(&self) -> &TileSet {
        &self.possible
    }

    /// The two quarries may have traded generals, so each may be wherever the other may.
    pub(crate) fn confuse_with(&mut self, other: &mut Self) {
        self.readmit(&other.possible);
        other.readmit(&self.possible);
    }

    fn readmit(&mut self, tiles: &TileSet) {
        self.readmitted |= *tiles - self.possible;
        self.possible |= *tiles;
    }

    /// Takes in one turn, and says whether the posterior may have changed.
    pub(crate) fn update(&mut self, glimpse: &Glimpse<'_>, known_terrain: &KnownTerrain, method: &Method) -> bool {
        let board = glimpse.board;
        let before = (self.possible, self.searched, self.met);
        self.pace.update(board.turn(), glimpse.elapsed, glimpse.land);
        self.is_traceable &= !glimpse.is_upheaval && !glimpse.is_merged;
        self.searched |= glimpse.visible;
        let vacant: TileSet =
            (glimpse.visible & *known_terrain.flat()).iter().filter(|&tile| board[tile].owner().is_none()).collect();
        self.note_clear_tiles(glimpse, &vacant);

        let unsearched =
            board.tiles_where(|cell| matches!(cell.terrain(), Terrain::Plain | Terrain::General)) - self.searched;
        self.possible &= unsearched;
        let sighting = self.sighting(glimpse, known_terrain);
        if let Some(sighting) = &sighting {
            self.limit_by_timing(sighting.tile, board);
            self.sightings += 1;
        }
        if self.possible.is_empty() {
            // The evidence contradicts itself, so only what was seen is kept.
            (self.possible, self.is_traceable) = (before.0 & unsearched, false);
            self.readmit(&unsearched);
        }
        let mut has_news = glimpse.seen_move.is_some() || sighting.is_some();
        match method {
            Method::Posterior(_) => {
                has_news |= self.clues.note_vacant(&(vacant | glimpse.foreign), self.pace.land, known_terrain);
                self.weigh(glimpse, sighting.as_ref(), known_terrain);
            }
            Method::HeatMap => {
                let heat = self.heat.get_or_insert_with(|| Heat::new(board.size()));
                heat.note(glimpse, sighting.as_ref(), self.pace, &unsearched);
            }
        }
        self.met |= glimpse.quarry;
        has_news || glimpse.build.is_some() || before != (self.possible, self.searched, self.met)
    }

    fn weigh(&mut self, glimpse: &Glimpse<'_>, sighting: Option<&Sighting>, known_terrain: &KnownTerrain) {
        let scene = Scene { known_terrain, board: glimpse.board, possible: &self.possible, pace: self.pace };
        for fallen in &glimpse.conquests {
            self.clues.note_conquest(fallen, &scene);
        }
        if let Some(sighting) = sighting {
            if self.met.is_empty() {
                self.clues.note_contact(sighting, &scene);
            }
            self.clues.note_sighting(sighting, &scene);
        }
        let arrival = glimpse.seen_move.and_then(|seen| seen.to);
        for found in (glimpse.quarry - self.met).iter().filter(|&tile| Some(tile) != arrival) {
            self.clues.note_land(found, &scene);
        }
        if let Some((from, to)) = glimpse.seen_move.and_then(|seen| seen.from.zip(seen.to)) {
            self.clues.note_heading(from, to, &scene);
        }
        if let Some((castle, surcharge)) = glimpse.build {
            self.clues.note_build(castle, surcharge, &scene);
        }
    }

    pub(crate) fn posterior(&self, hunter: &Hunter<'_>, method: &Method) -> Posterior {
        match method {
            Method::Posterior(model) => {
                let (mut scores, seat_count) = (Vec::new(), hunter.known_terrain.seat_count);
                self.describe(hunter, |tile, features| scores.push((tile, model.score(features, seat_count))));
                // Missed clues would look like short walks, so such a tile is ranked by the others instead.
                let judged = scores.iter().filter(|&&(tile, _)| !self.readmitted.contains(tile));
                let best = judged.map(|&(_, score)| score).reduce(f32::max).unwrap_or(0.0);
                for (_, score) in scores.iter_mut().filter(|(tile, _)| self.readmitted.contains(*tile)) {
                    *score = best + READMITTED;
                }
                Posterior::from_log_weights(scores, hunter.known_terrain)
            }
            Method::HeatMap => Heat::posterior(self.heat.as_ref(), &self.possible, hunter),
        }
    }

    /// Calls `visit` with the features of each possible tile.
    pub(crate) fn describe(&self, hunter: &Hunter<'_>, visit: impl FnMut(Tile, &Features)) {
        self.clues.describe(&self.possible, hunter, visit);
    }

    /// A neutral tile was never anyone's, and a clear tile stays clear for as long as we watch it.
    fn note_clear_tiles(&mut self, glimpse: &Glimpse<'_>, vacant: &TileSet) {
        let watched = match glimpse.elapsed {
            Some(0 | 1) => self.clear & glimpse.visible,
            _ if glimpse.land == 1 => glimpse.visible,
            _ => TileSet::new(),
        };
        let clear = (*vacant | watched) - glimpse.quarry;
        let last_turn = glimpse.board.turn().saturating_sub(glimpse.elapsed.unwrap_or(0));
        for tile in &(self.clear - clear) {
            self.earliest[tile] = last_turn.saturating_add(1);
        }
        self.clear = clear;
    }

    /// The army that came out of fog this turn, or else a tile of the quarry's that we have come upon.
    fn sighting(&self, glimpse: &Glimpse<'_>, known_terrain: &KnownTerrain) -> Option<Sighting> {
        let arrival = glimpse.seen_move.and_then(|seen| Some((seen.to?, seen.from.is_none().then_some(seen.army))));
        let (tile, emerged) = if let Some(emergence @ (_, Some(_))) = arrival {
            emergence
        } else {
            let walked_to = arrival.map(|(tile, _)| tile).filter(|_| !self.met.is_empty());
            ((glimpse.quarry - self.met).iter().find(|&tile| Some(tile) != walked_to)?, None)
        };
        let open = self.ways_to(tile, glimpse.board, &(*known_terrain.flat() | self.met));
        Some(Sighting { tile, emerged, trail: Distances::new(known_terrain.size, [tile], &open) })
    }

    /// The tiles among `open` that the quarry can have taken in time to be on `target` now.
    fn ways_to(&self, target: Tile, board: &Board, open: &TileSet) -> TileSet {
        let is_too_late = |tile: &Tile| self.earliest[*tile].saturating_add(tile.manhattan(target)) > board.turn();
        let once_clear = (self.searched - self.clear) & *open;
        *open - self.clear - once_clear.iter().filter(is_too_late).collect()
    }

    /// Land grows by one step a turn at most, so the general is no further from `tile` than the turns since the launch.
    fn limit_by_timing(&mut self, tile: Tile, board: &Board) {
        let Some(alone_at) = self.pace.alone_at.filter(|_| self.is_traceable && self.sightings < LIMITING_SIGHTINGS)
        else {
            return;
        };
        // Until it meets its only opponent, a seat has lost no tile of the trail.
        let is_whole = self.met.is_empty() && board.teams().seat_count() == 2 && self.pace.saw_launch;
        let radius = (board.turn() - alone_at).min(if is_whole { self.pace.land + 1 } else { u32::MAX });
        let open = self.ways_to(tile, board, &board.tiles_where(|cell| cell.terrain() != Terrain::Mountain));
        self.possible &= Distances::within(board.size(), [tile], &open, radius).reached().iter().copied().collect();
    }
}
