//! Everything that is kept about one opponent.

use std::cell::OnceCell;

use generals_game::{BASE_PRICE, build_price};
use generals_map::{Army, MapMatrix, Seat, Side, Size, Terrain, Tile, TileSet};

use crate::army::{ArmyBound, Hidden, OpponentTurn, Reserve, Stacks};
use crate::general::{Glimpse, Hunt, KnownTerrain};
use crate::ledger::Ledger;
use crate::memory::Memory;
use crate::step::{Step, structures_of};
use crate::{Activity, Method, Posterior, SeenMove};

#[derive(Clone, Debug)]
pub(crate) struct OpponentState {
    pub(crate) seat: Seat,
    pub(crate) ledger: Ledger,
    pub(crate) hidden: Hidden,
    pub(crate) stacks: Stacks,
    pub(crate) reserve: Reserve,
    pub(crate) ceiling: ArmyBound,
    /// Our hunt for its general.
    pub(crate) hunt: Hunt,
    /// Its hunt for ours, from the part of its sight that we know of.
    pub(crate) counter_hunt: Hunt,
    pub(crate) general: Option<Tile>,
    pub(crate) has_seen_our_general: bool,
    pub(crate) first_contact: Option<u32>,
    pub(crate) last_move: Option<SeenMove>,
    /// The tiles that memory gives it.
    pub(crate) land: TileSet,
    pub(crate) answers: Answers,
}

/// What has been worked out on request. The posterior is kept until there is news, and the rest for a turn.
#[derive(Clone, Debug, Default)]
pub(crate) struct Answers {
    pub(crate) posterior: OnceCell<Posterior>,
    pub(crate) counter_posterior: OnceCell<Posterior>,
    pub(crate) land_chances: OnceCell<MapMatrix<f32>>,
}

impl OpponentState {
    pub(crate) fn new(seat: Seat, size: Size) -> Self {
        Self {
            seat,
            ledger: Ledger::default(),
            hidden: Hidden::default(),
            stacks: Stacks::default(),
            reserve: Reserve::default(),
            ceiling: ArmyBound::new(),
            hunt: Hunt::new(size),
            counter_hunt: Hunt::new(size),
            general: None,
            has_seen_our_general: false,
            first_contact: None,
            last_move: None,
            land: TileSet::new(),
            answers: Answers::default(),
        }
    }

    pub(crate) fn update(&mut self, step: &Step<'_>, memory: &Memory, known_terrain: &KnownTerrain, method: &Method) {
        if step.scores[self.seat].land == 0 {
            self.ledger.score = step.scores[self.seat];
            return;
        }
        let board = memory.board();
        self.land = board.land(self.seat);
        let with = |terrain: Terrain| self.land.iter().filter(move |&tile| board[tile].terrain() == terrain);
        let exchanges = step.exchanges(self.seat);
        let before = (self.general, self.ledger.is_merged);
        self.ledger.update(self.seat, step, exchanges, with(Terrain::Castle).count() as u32);
        let general = with(Terrain::General).max_by_key(|&tile| memory.last_seen(tile));
        if std::mem::replace(&mut self.general, general).is_some() && general.is_none() && !step.has_traded(self.seat) {
            // The general that we knew has fallen and the seat lives on, so the clues were to another one.
            self.hunt.start_afresh(memory.seen());
        }

        let opponent_turn = OpponentTurn::new(self.seat, step, &self.ledger, memory, &self.land);
        self.hidden = opponent_turn.hidden;
        self.stacks.update(&opponent_turn, board);
        self.reserve.update(&opponent_turn);
        self.ceiling.update(&opponent_turn);
        self.last_move = opponent_turn.seen_move.or(self.last_move);
        if !opponent_turn.in_sight.is_empty() {
            self.first_contact.get_or_insert(step.turn());
        }

        let mut has_news = before != (self.general, self.ledger.is_merged) || !step.land_transfers.is_empty();
        if self.general.is_none() {
            let glimpse = Glimpse {
                quarry: opponent_turn.in_sight | exchanges.built.into_iter().collect(),
                foreign: (board.tiles_of(Side::Enemy) & step.visible) - self.land,
                build: exchanges.built.and_then(|tile| Some((tile, self.surcharge_for_general(tile, step)?))),
                is_merged: self.ledger.is_merged,
                ..Glimpse::new(step, memory, self.seat, &step.visible)
            };
            has_news |= self.hunt.update(&glimpse, known_terrain, method);
        }
        self.watch_it_hunt(step, memory, known_terrain, method);
        let posterior = if has_news { OnceCell::new() } else { std::mem::take(&mut self.answers.posterior) };
        self.answers = Answers { posterior, ..Answers::default() };
    }

    /// The part of the price just paid for the castle on `tile` that is due to the general's nearness.
    fn surcharge_for_general(&self, tile: Tile, step: &Step<'_>) -> Option<Army> {
        let castles = structures_of(&step.before, self.seat);
        let knows_all = self.ledger.activity == Activity::Built && castles.len() as u32 + 1 == self.ledger.castles;
        (knows_all && self.ledger.spent >= BASE_PRICE).then(|| self.ledger.spent - build_price(tile, &castles))
    }

    fn watch_it_hunt(&mut self, step: &Step<'_>, memory: &Memory, known_terrain: &KnownTerrain, method: &Method) {
        let board = memory.board();
        let its_sight = self.land.sight(board.size()) & step.visible;
        let is_our_general = |tile: Tile| board.is_mine(tile) && board[tile].terrain() == Terrain::General;
        // After a trade our general stands where its own did.
        self.has_seen_our_general |= step.has_traded(board.viewer()) && step.has_traded(self.seat);
        self.has_seen_our_general = self.has_seen_our_general || its_sight.iter().any(is_our_general);
        if !self.has_seen_our_general {
            self.counter_hunt.update(&Glimpse::new(step, memory, board.viewer(), &its_sight), known_terrain, method);
        }
    }
}
