//! Scoreboard accounting: what is left of an opponent's changes once growth and fights in sight are taken out.

use generals_game::Score;
use generals_map::{Army, MAX_SEATS, Seat, growth};

use crate::step::{Exchanges, Step};

/// With three or more seats, a smaller loss on a capture is more likely a fight than a castle.
const LEAST_CASTLE_LOSS: Army = 20;
/// The castle count is lowered once growth has fallen short by the same amount this many times in a row.
const SHORTFALLS_TO_BELIEVE: u32 = 2;

/// What an opponent did with its last turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Activity {
    /// It cannot be told: observations were skipped, or land changed hands wholesale.
    #[default]
    Unknown,
    /// It made a move in our sight.
    Seen,
    /// It moved over its own land in fog, or passed.
    Gathered,
    /// It took a tile in fog at no cost.
    Expanded,
    /// It lost army in fog, against a castle or a third seat.
    Fought,
    /// It took a castle in fog.
    TookCastle,
    /// It built a castle.
    Built,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Ledger {
    pub(crate) score: Score,
    pub(crate) castles: u32,
    pub(crate) launch_turn: Option<u32>,
    pub(crate) activity: Activity,
    /// The army that the last turn cost it, other than in fights with us.
    pub(crate) spent: Army,
    /// Whether the last turn raised its land.
    pub(crate) gained_land: bool,
    /// The turns of this round that it spent gathering in fog.
    pub(crate) gathering_turns: u32,
    /// Whether the seat stands for several opponents, as it does over stdio.
    pub(crate) is_merged: bool,
    /// How many more castles than `castles` it may have: its chances to take one since growth was last measured.
    pub(crate) castle_doubt: u32,
    /// The most tiles that can have been left with no army out of sight since the last land bonus.
    pub(crate) emptied_tiles: u32,
    /// By how much growth last fell short, and how many times in a row.
    shortfall: (Army, u32),
}

impl Ledger {
    pub(crate) fn update(&mut self, seat: Seat, step: &Step<'_>, exchanges: Exchanges, known_castles: u32) {
        let before = std::mem::replace(&mut self.score, step.scores[seat]);
        let land_gain = i64::from(self.score.land) - i64::from(before.land);
        self.gained_land = land_gain > 0;
        if step.elapsed == Some(1) && before.land == 1 && self.gained_land {
            self.launch_turn.get_or_insert(step.turn());
        }
        let is_several_generals = step.turn() == 0
            && (2..MAX_SEATS as u32).contains(&self.score.land)
            && self.score.army == Army::from(self.score.land);
        self.is_merged |= step.is_duel() && (is_several_generals || step.is_ordinary_for(seat) && land_gain > 1);

        if step.is_ordinary_for(seat) {
            self.account(before, land_gain, seat, step, exchanges);
        } else if step.elapsed != Some(0) {
            self.lose_track(step, known_castles);
        }
        if growth::of_land(step.before.turn(), step.turn()) > 0 && step.elapsed.is_some() {
            self.gathering_turns = 0;
        }
        if step.turn().is_multiple_of(growth::ROUND) {
            self.emptied_tiles = 0;
        }
    }

    fn lose_track(&mut self, step: &Step<'_>, known_castles: u32) {
        self.activity = Activity::Unknown;
        self.spent = 0;
        self.castles = self.castles.max(known_castles);
        if step.turn() > 0 {
            self.castle_doubt = self.score.land;
            let gap = step.elapsed.filter(|_| step.is_duel() && step.land_transfers.is_empty());
            self.emptied_tiles = self.emptied_tiles.saturating_add(gap.unwrap_or(self.score.land));
        }
    }

    fn account(&mut self, before: Score, land_gain: i64, seat: Seat, step: &Step<'_>, exchanges: Exchanges) {
        let bonus = growth::of_land(step.before.turn(), step.turn()) * Army::from(self.score.land);
        let pays = Army::from(step.turn().is_multiple_of(growth::STRUCTURE_PERIOD));
        self.castles = self.castles.saturating_add_signed(exchanges.castles + i32::from(exchanges.built.is_some()));
        let grown = bonus + pays * Army::from(1 + self.castles);
        let mut spent = before.army + grown - exchanges.casualties - self.score.army;

        let captured = land_gain > exchanges.land;
        let seen = step.move_of(seat).filter(|seen| seen.to.is_some_and(|tile| step.visible.contains(tile)));
        let least_castle_loss = if step.is_duel() && !self.is_merged { 1 } else { LEAST_CASTLE_LOSS };
        self.activity = match (seen, captured) {
            _ if exchanges.built.is_some() => Activity::Built,
            (Some(_), _) => Activity::Seen,
            (None, true) if spent >= least_castle_loss && exchanges.castles <= 0 && !step.rules.building => {
                Activity::TookCastle
            }
            (None, _) if spent > 0 => Activity::Fought,
            (None, true) => Activity::Expanded,
            (None, false) => Activity::Gathered,
        };
        if self.activity == Activity::TookCastle {
            self.castles += 1;
            spent += pays;
        }
        self.castle_doubt += u32::from(captured);
        if pays > 0 {
            spent = self.measure_growth(spent, captured);
        }
        self.spent = spent.max(0);
        self.gathering_turns += u32::from(self.activity == Activity::Gathered);
        // Only a build or a tied attack by a third seat empties a tile where we cannot see it.
        let attackers = if self.is_merged { MAX_SEATS } else { step.before.teams().seat_count() - 1 };
        self.emptied_tiles = self.emptied_tiles.saturating_add(self.spent.min(attackers as Army) as u32);
    }

    /// Corrects the castle count from the growth just paid, and returns the spending that remains unexplained.
    fn measure_growth(&mut self, spent: Army, captured: bool) -> Army {
        if spent <= 0 {
            self.castles = self.castles.saturating_add(spent.unsigned_abs().min(self.score.land.into()) as u32);
            self.castles = self.castles.min(self.score.land.saturating_sub(1));
            (self.shortfall, self.castle_doubt) = ((0, 0), u32::from(captured));
            return 0;
        }
        let repeats = if self.shortfall.0 == spent { self.shortfall.1 + 1 } else { 1 };
        self.shortfall = (spent, repeats);
        if repeats >= SHORTFALLS_TO_BELIEVE && spent <= Army::from(self.castles) {
            self.castles -= spent as u32;
            self.castle_doubt += spent as u32;
            self.shortfall = (0, 0);
        }
        spent
    }
}
