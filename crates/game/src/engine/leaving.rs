//! The ways out of a game other than capture: forfeit, surrender and inactivity.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use generals_map::{Cell, Seat, SeatMap, Terrain};

use super::Game;
use crate::{Reason, Score};

/// How long the land of a surrendered seat stands.
pub(crate) const SURRENDER_TURNS: u32 = 50;
/// The turns on which inactivity is tested: a warning on all but the last, which removes.
pub(super) const INACTIVITY_TURNS: RangeInclusive<u32> = 99..=121;
/// The most land with which a seat can count as inactive.
const INACTIVE_LAND: u32 = 10;

impl Game {
    /// Removes `seats` at once: their land turns neutral with its armies. It ends the game if no two sides are left.
    pub fn forfeit(&mut self, seats: &[Seat]) {
        if self.outcome.is_some() || !seats.iter().any(|&seat| self.is_alive(seat)) {
            return;
        }
        for &seat in seats {
            if self.is_alive(seat) {
                self.eliminate(seat);
                self.convert_land(seat, neutral);
            }
        }
        if self.decided {
            self.finish(if self.living().next().is_some() { Reason::Forfeit } else { Reason::DoubleForfeit });
        }
    }

    /// Puts `seat` out before the next step, and leaves its land standing for 50 turns. Then its first living ally
    /// inherits the land whole, or else it turns neutral.
    ///
    /// It returns false, and does nothing, if the rules have no surrender or the seat is out or has already won.
    pub fn surrender(&mut self, seat: Seat) -> bool {
        let has_surrendered = self.surrender_with(seat, SURRENDER_TURNS);
        self.has_new_surrender |= has_surrendered;
        has_surrendered
    }

    /// As [`surrender`](Self::surrender), with the land standing for `turns`: for setting up a game in progress.
    pub fn surrender_with(&mut self, seat: Seat, turns: u32) -> bool {
        let allowed = self.rules.surrender && self.outcome.is_none() && self.is_alive(seat) && !self.decided;
        if allowed {
            self.retire(seat, turns);
        }
        allowed
    }

    /// Lets the land of a surrendered `seat` stand for `turns` from now, or with 0 passes it on at once.
    ///
    /// It returns false, and does nothing, if the seat has no such land or the game is over.
    pub fn set_countdown(&mut self, seat: Seat, turns: u32) -> bool {
        let is_standing = self.outcome.is_none() && self.scores.get(seat).is_some_and(|it| it.neutral_in.is_some());
        if is_standing {
            self.leave_standing(seat, turns);
        }
        is_standing
    }

    /// Eliminates `seat` and leaves its land standing for `turns`.
    pub(super) fn retire(&mut self, seat: Seat, turns: u32) {
        self.eliminate(seat);
        self.scores[seat].neutral_in = Some(turns);
    }

    pub(super) fn count_down_surrenders(&mut self) {
        for seat in self.board.teams().seats() {
            if let Some(turns) = self.scores[seat].neutral_in {
                self.leave_standing(seat, turns.saturating_sub(1));
            }
        }
    }

    fn leave_standing(&mut self, seat: Seat, turns: u32) {
        self.scores[seat].neutral_in = (turns > 0).then_some(turns);
        if turns == 0 {
            let heir = self.living_ally(seat);
            self.convert_land(seat, |cell| neutral(cell).with_owner(heir));
            if let (None, Some(attacker)) = (heir, self.worst_attacker_of(seat)) {
                self.credit_kill(attacker, seat);
            }
        }
    }

    fn worst_attacker_of(&self, victim: Seat) -> Option<Seat> {
        let damage = |seat: &Seat| self.records[victim].damage_by[seat.index()];
        self.living().filter(|seat| damage(seat) > 0).min_by_key(|seat| Reverse(damage(seat)))
    }

    /// Warns or removes inactive seats. Land is taken from `before` the step.
    pub(super) fn check_inactivity(&mut self, before: &SeatMap<Score>) {
        if !self.rules.inactivity_check || !INACTIVITY_TURNS.contains(&self.turn()) {
            return;
        }
        let removing = self.turn() == *INACTIVITY_TURNS.end();
        for seat in self.board.teams().seats() {
            let inactive = self.is_alive(seat) && before[seat].land <= INACTIVE_LAND && self.is_secluded(seat);
            self.records[seat].inactivity_warning = inactive && !removing;
            if inactive && removing {
                self.surrender(seat);
            }
        }
    }

    /// Whether `seat` has no castle and sees no other player.
    fn is_secluded(&self, seat: Seat) -> bool {
        self.board.land(seat).sight(self.board.size()).iter().map(|tile| self.board[tile]).all(|cell| {
            match cell.owner() {
                Some(owner) => owner == seat && cell.terrain() != Terrain::Castle,
                None => true,
            }
        })
    }
}

fn neutral(cell: Cell) -> Cell {
    let terrain = if cell.terrain() == Terrain::General { Terrain::Castle } else { cell.terrain() };
    Cell::new(terrain, None, cell.army())
}
