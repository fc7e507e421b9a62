//! A bound on the largest army in fog that no play can beat.

use generals_map::{Army, Tile, growth};

use super::OpponentTurn;
use crate::moves::before_growth;

/// A round has no more moves than this, so deeper bounds would seldom outlive it.
const DEPTH: usize = 50;

/// For each k, a bound on the spare army of the k richest hidden tiles together.
///
/// A move joins at most two tiles, so after it the k richest hold no more than the k + 1 richest did.
#[derive(Clone, Debug)]
pub(crate) struct ArmyBound {
    /// Entry k is for k tiles, and the last is for any number.
    richest: [Army; DEPTH + 1],
    largest: Army,
}

impl ArmyBound {
    pub(crate) fn new() -> Self {
        Self { richest: [0; DEPTH + 1], largest: 0 }
    }

    /// The most army that a hidden tile can hold.
    pub(crate) fn largest(&self) -> Army {
        self.largest
    }

    pub(crate) fn update(&mut self, opponent_turn: &OpponentTurn<'_>) {
        let OpponentTurn { step, ledger, hidden, .. } = *opponent_turn;
        let total = (hidden.spare() + Army::from(ledger.emptied_tiles)).min(hidden.army);
        // An ally can add army too, and a merged seat makes several moves a turn.
        if step.is_ordinary_for(opponent_turn.seat) && !ledger.is_merged && !step.before.teams().has_allies() {
            self.follow(opponent_turn);
        } else if step.elapsed != Some(0) || opponent_turn.vanished != opponent_turn.revealed {
            self.richest[1..].fill(total);
        }
        for bound in &mut self.richest {
            *bound = (*bound).clamp(0, total);
        }
        self.richest[DEPTH] = total;
        self.largest = if hidden.land == 0 { 0 } else { (self.richest[1] + 1).min(hidden.army) };
    }

    fn follow(&mut self, opponent_turn: &OpponentTurn<'_>) {
        let OpponentTurn { step, ledger, seat, .. } = *opponent_turn;
        for tile in &opponent_turn.vanished {
            self.admit(step.before[tile].spare());
        }
        let was_theirs = |tile: Tile| step.before[tile].owner() == Some(seat);
        let ended_in_sight = (step.changed & opponent_turn.in_sight)
            .iter()
            .any(|tile| !was_theirs(tile) || before_growth(step.observed, tile).army() > step.before.army(tile));
        if !ended_in_sight {
            let sources = step.changed.iter().filter(|&tile| was_theirs(tile));
            let inflow = sources.map(|tile| step.before[tile].spare()).max().unwrap_or(0);
            self.make_move(inflow, !ledger.gained_land);
        }
        if step.turn().is_multiple_of(growth::STRUCTURE_PERIOD) {
            self.add_one_to(1 + ledger.castles + ledger.castle_doubt);
        }
        if step.turn().is_multiple_of(growth::ROUND) {
            self.add_one_to(ledger.score.land);
        }
        for tile in &opponent_turn.revealed {
            self.release(step.observed[tile].spare());
        }
    }

    fn admit(&mut self, spare: Army) {
        self.richest[DEPTH] += spare;
        for k in (1..DEPTH).rev() {
            self.richest[k] = self.richest[k].max(self.richest[k - 1] + spare);
        }
    }

    fn release(&mut self, spare: Army) {
        for k in 1..DEPTH {
            self.richest[k] = self.richest[k].min(self.richest[k + 1] - spare);
        }
        self.richest[DEPTH] -= spare;
    }

    /// The move brought `inflow` from sight, or else joined two hidden tiles if it `may_join`.
    fn make_move(&mut self, inflow: Army, may_join: bool) {
        for k in 1..=DEPTH {
            let joined = self.richest[if may_join { (k + 1).min(DEPTH) } else { k }];
            self.richest[k] = joined.max(self.richest[k] + inflow);
        }
    }

    fn add_one_to(&mut self, tiles: u32) {
        for k in 1..DEPTH {
            self.richest[k] += Army::from(tiles.min(k as u32));
        }
        self.richest[DEPTH] += Army::from(tiles);
    }
}
