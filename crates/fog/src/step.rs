//! What happened between one observation and the next.

use generals_game::{Observation, Rules, Score};
use generals_map::{Army, Board, MAX_ARMY, Seat, SeatMap, Side, Terrain, Tile, TileSet, growth};
use smallvec::SmallVec;

use crate::SeenMove;
use crate::land_transfer::{LandTransfer, Scoreboards};
use crate::memory::Memory;
use crate::moves::{Inference, SeenMoves, before_growth};

pub(crate) struct Step<'a> {
    pub(crate) rules: Rules,
    /// The turns since the last observation, if there was one.
    pub(crate) elapsed: Option<u32>,
    /// The board as it was remembered.
    pub(crate) before: Board,
    /// The same with the moves that were seen played on it.
    pub(crate) played: Board,
    pub(crate) observed: &'a Board,
    pub(crate) scores: SeatMap<Score>,
    pub(crate) was_visible: TileSet,
    pub(crate) visible: TileSet,
    /// The tiles in sight on both turns that changed by more than growth. Empty unless the turns are consecutive.
    pub(crate) changed: TileSet,
    /// Our tiles that are now out of sight.
    pub(crate) lost: TileSet,
    /// The tiles that have become castles, in sight or not: builds and fallen generals.
    pub(crate) raised: TileSet,
    pub(crate) land_transfers: SmallVec<[LandTransfer; 2]>,
    moves: SeenMoves,
    /// The army that we lost in fights with other seats.
    our_casualties: Army,
}

/// What passed between a seat and us in one turn, or was done by it in our sight.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Exchanges {
    /// The army that it lost in fights with us.
    pub(crate) casualties: Army,
    /// The tiles that it took from us, less those that we took from it.
    pub(crate) land: i64,
    /// The castles that it was seen to gain, less those that it was seen to lose.
    pub(crate) castles: i32,
    /// Where it built a castle.
    pub(crate) built: Option<Tile>,
}

impl<'a> Step<'a> {
    pub(crate) fn new(
        rules: Rules,
        memory: &Memory,
        last_scores: Option<&SeatMap<Score>>,
        observation: &'a Observation,
    ) -> Self {
        let (before, observed) = (memory.board(), &observation.board);
        let visible = observed.tiles_where(|cell| cell.terrain().is_visible());
        let mut step = Self {
            rules,
            elapsed: last_scores.map(|_| observed.turn() - before.turn()),
            before: before.clone(),
            played: before.clone(),
            observed,
            scores: plausible_scores(observation),
            was_visible: *memory.visible(),
            visible,
            changed: TileSet::new(),
            lost: (*memory.visible() - visible).iter().filter(|&tile| before.is_mine(tile)).collect(),
            raised: TileSet::new(),
            land_transfers: SmallVec::new(),
            moves: SeenMoves::new(),
            our_casualties: 0,
        };
        if let Some(last_scores) = last_scores {
            let was_flat = before.tiles_where(|cell| matches!(cell.terrain(), Terrain::Plain | Terrain::General));
            let is_raised = observed.tiles_where(|cell| matches!(cell.terrain(), Terrain::Castle | Terrain::Obstacle));
            step.raised = was_flat & is_raised;
            step.land_transfers =
                Scoreboards { before: last_scores, after: &step.scores, remembered: before, observation }
                    .land_transfers(rules);
            if step.elapsed == Some(1) {
                step.infer_moves(observation.receipt.move_executed == Some(false));
                step.our_casualties = step.count_our_casualties(last_scores);
            }
        }
        step
    }

    pub(crate) fn turn(&self) -> u32 {
        self.observed.turn()
    }

    /// Whether `seat` had one ordinary turn since the last observation, so that its changes can be accounted for.
    pub(crate) fn is_ordinary_for(&self, seat: Seat) -> bool {
        self.elapsed == Some(1) && !self.land_transfers.iter().any(|land_transfer| land_transfer.enriches(seat))
    }

    pub(crate) fn has_traded(&self, seat: Seat) -> bool {
        let is_its_trade = |land_transfer: &LandTransfer| matches!(land_transfer, LandTransfer::Trade { seats, certain: true } if seats.contains(&seat));
        self.land_transfers.iter().any(is_its_trade)
    }

    /// Where generals have just fallen. They turn into castles, which show through fog.
    pub(crate) fn fallen_generals(&self) -> TileSet {
        let has_fall =
            self.land_transfers.iter().any(|land_transfer| matches!(land_transfer, LandTransfer::Fall { .. }));
        if has_fall { self.raised } else { TileSet::new() }
    }

    /// The generals that `seat` has just taken, or may have if several fell.
    pub(crate) fn conquests_of(&self, seat: Seat) -> TileSet {
        let is_heir = |land_transfer: &LandTransfer| matches!(land_transfer, LandTransfer::Fall { heir, .. } if *heir == Some(seat));
        if self.land_transfers.iter().any(is_heir) { self.raised } else { TileSet::new() }
    }

    pub(crate) fn is_duel(&self) -> bool {
        self.observed.teams().seat_count() == 2
    }

    pub(crate) fn move_of(&self, seat: Seat) -> Option<SeenMove> {
        self.moves.iter().find(|&&(mover, _)| mover == seat).map(|&(_, seen)| seen)
    }

    pub(crate) fn exchanges(&self, seat: Seat) -> Exchanges {
        let me = Some(self.before.viewer());
        let mut exchanges = Exchanges::default();
        for tile in &(self.changed | self.lost) {
            let after = if self.lost.contains(tile) { self.played[tile] } else { self.observed[tile] };
            let (old, new) = (self.before[tile].owner(), after.owner());
            let gain = i32::from(new == Some(seat)) - i32::from(old == Some(seat));
            exchanges.land += if old == me || new == me { i64::from(gain) } else { 0 };
            exchanges.castles += if after.terrain() == Terrain::Castle { gain } else { 0 };
        }
        if self.rules.building {
            exchanges.built = self.raised.iter().find(|&tile| self.builder_of(tile) == Some(seat));
        }
        let hit_us = self.target_of(seat).is_some_and(|tile| self.before.is_mine(tile));
        let we_hit = self.target_of(self.before.viewer()).is_some_and(|tile| self.before[tile].owner() == Some(seat));
        if self.is_duel() || hit_us || we_hit {
            exchanges.casualties = self.our_casualties;
        }
        exchanges
    }

    /// Who built the castle on `tile`, as far as can be told.
    pub(crate) fn builder_of(&self, tile: Tile) -> Option<Seat> {
        let remembered = self.before[tile].owner();
        if self.visible.contains(tile) { remembered.or(self.observed[tile].owner()) } else { self.suspect_at(tile) }
    }

    /// The opponent that most likely holds `tile`, which is out of sight and known to be held.
    pub(crate) fn suspect_at(&self, tile: Tile) -> Option<Seat> {
        let is_opponent = |seat: &Seat| self.before.side_of(Some(*seat)) == Side::Enemy && self.scores[*seat].land > 0;
        let nearby = std::iter::once(tile).chain(self.before.size().sight(tile));
        nearby.filter_map(|near| self.played[near].owner()).chain(self.before.teams().seats()).find(is_opponent)
    }

    fn target_of(&self, seat: Seat) -> Option<Tile> {
        self.move_of(seat)?.to
    }

    fn infer_moves(&mut self, we_stood_still: bool) {
        let watched = self.was_visible & self.visible;
        self.changed = watched.iter().filter(|&tile| before_growth(self.observed, tile) != self.before[tile]).collect();
        if self
            .land_transfers
            .iter()
            .any(|&land_transfer| !matches!(land_transfer, LandTransfer::Trade { certain: false, .. }))
        {
            return;
        }
        let moved = self.changed - self.raised;
        let dropped_from_sight = (moved | self.lost).spread(self.before.size()) & (self.was_visible - self.visible);
        let inference = Inference::new(&mut self.played, self.observed, &watched, &self.lost);
        self.moves = inference.explain(&moved, &(moved | dropped_from_sight), we_stood_still);
    }

    /// Our scoreboard's loss, less what went on neutral tiles and builds.
    fn count_our_casualties(&self, last_scores: &SeatMap<Score>) -> Army {
        let me = self.before.viewer();
        let (Some(before), Some(after)) = (last_scores.get(me), self.scores.get(me)) else { return 0 };
        let ours = self.observed.cells().as_slice().iter().filter(|cell| cell.owner() == Some(me));
        let grown: Army = ours.map(|&cell| growth::of_cell(cell, self.before.turn(), self.turn())).sum();
        let on_neutral = self.move_of(me).and_then(|seen| Some((seen.army, self.before[seen.to?])));
        let spent = on_neutral.filter(|(_, target)| target.owner().is_none());
        let built = self.raised.iter().find(|&tile| self.rules.building && self.before.is_mine(tile));
        let price = built.map_or(0, |tile| generals_game::build_price(tile, structures_of(&self.before, me).iter()));
        (before.army + grown - after.army - spent.map_or(0, |(sent, target)| sent.min(target.army())) - price).max(0)
    }
}

/// A line for every seat, within what the board can hold.
fn plausible_scores(observation: &Observation) -> SeatMap<Score> {
    let area = observation.board.size().area() as u32;
    SeatMap::from_fn(observation.board.teams(), |seat| {
        let mut score = observation.scores.get(seat).copied().unwrap_or_default();
        score.land = score.land.min(area);
        score.army = score.army.clamp(0, Army::from(area) * MAX_ARMY);
        score
    })
}

/// The general and castles of `seat` that `board` shows.
pub(crate) fn structures_of(board: &Board, seat: Seat) -> TileSet {
    board.tiles_where(|cell| cell.owner() == Some(seat) && cell.terrain().is_structure())
}
