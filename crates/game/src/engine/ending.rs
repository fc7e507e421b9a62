//! When a game is over, and who placed where.

use generals_map::{Seat, SeatMap, Teams};

use super::Game;
use super::leaving::{INACTIVITY_TURNS, SURRENDER_TURNS};
use crate::{MAX_TURNS, Outcome, Reason, Score, Scoring};

/// The steps in a row without a move at which a game scored by placement is adjudicated.
const IDLE_LIMIT: u32 = 2001;

impl Game {
    pub(super) fn living(&self) -> impl Iterator<Item = Seat> {
        living(&self.scores)
    }

    /// The first seat alive on the team of `seat`, which may be `seat` itself.
    pub(super) fn living_ally(&self, seat: Seat) -> Option<Seat> {
        self.living().find(|&other| self.board.teams().together(other, seat))
    }

    pub(super) fn eliminate(&mut self, seat: Seat) {
        self.scores[seat].eliminated = true;
        self.elimination_order.push(seat);
        self.decided = is_decided(&self.scores, self.board.teams());
    }

    pub(super) fn credit_kill(&mut self, captor: Seat, victim: Seat) {
        self.records[victim].captured_by = Some(captor);
        self.scores[captor].has_kill = true;
    }

    /// The scoreboard before a step, on the few steps whose inactivity check or adjudication may look back at it.
    #[inline]
    pub(super) fn standings_if_needed(&self) -> Option<SeatMap<Score>> {
        let next = self.turn().saturating_add(1);
        let may_adjudicate = self.rules.scoring == Scoring::Placement
            && (next >= self.rules.max_turns || self.idle_steps + 1 >= IDLE_LIMIT);
        (may_adjudicate || self.rules.inactivity_check && INACTIVITY_TURNS.contains(&next)).then(|| self.scores.clone())
    }

    #[inline]
    pub(super) fn limit_reached(&self) -> Option<Reason> {
        if self.turn() >= self.rules.max_turns {
            Some(Reason::TurnLimit)
        } else {
            (self.idle_steps >= IDLE_LIMIT && self.rules.idle_check && self.rules.scoring == Scoring::Placement)
                .then_some(Reason::IdleLimit)
        }
    }

    /// Ends an undecided game: a draw, or under placement scoring a win for the strongest. The totals are those from
    /// `before` the last step, unless the server stops the game short of the simulation's own cap.
    pub(super) fn stop_at_limit(&mut self, reason: Reason, before: Option<SeatMap<Score>>) {
        let is_cut_short = self.rules.server_ending && reason == Reason::TurnLimit && self.rules.max_turns < MAX_TURNS;
        let standings = if is_cut_short { Some(self.scores.clone()) } else { before };
        if let (Scoring::Placement, Some(standings)) = (self.rules.scoring, standings) {
            let mut survivors: Vec<Seat> = self.living().collect();
            survivors.sort_unstable_by_key(|&seat| (standings[seat].army, standings[seat].land, seat));
            for seat in survivors {
                if !self.decided {
                    self.retire(seat, SURRENDER_TURNS);
                }
            }
        }
        self.finish(reason);
    }

    #[cold]
    pub(super) fn finish(&mut self, reason: Reason) {
        let winner = self.living().next().filter(|_| self.decided);
        if let (Scoring::Placement, Some(winner)) = (self.rules.scoring, winner)
            && let Some(last_out) = self.last_opponent_out(winner)
            && self.records[last_out].captured_by.is_none()
        {
            self.credit_kill(winner, last_out);
        }
        let placements = self.placements();
        let teams = self.board.teams();
        let scores = SeatMap::from_fn(teams, |seat| match (winner, self.rules.scoring) {
            (None, _) => 0.0,
            (Some(winner), _) if teams.together(seat, winner) => 1.0,
            (Some(_), Scoring::WinOnly) => -1.0,
            (Some(_), Scoring::Placement) => -f64::from(placements[seat] - 1) / (teams.seat_count() - 1) as f64,
        });
        self.outcome = Some(Outcome {
            winner,
            reason,
            turns: self.turn(),
            scores,
            placements,
            captured_by: self.records.map(|record| record.captured_by),
            elimination_order: self.elimination_order.clone(),
        });
    }

    fn last_opponent_out(&self, seat: Seat) -> Option<Seat> {
        self.elimination_order.iter().copied().rfind(|&other| !self.board.teams().together(other, seat))
    }

    /// The living and their allies first, then under placement scoring those with a kill, and otherwise the later out
    /// the better.
    fn placements(&self) -> SeatMap<u32> {
        let mut fallen: Vec<Seat> = self.elimination_order.iter().rev().copied().collect();
        fallen.retain(|&seat| self.living_ally(seat).is_none());
        if self.rules.scoring == Scoring::Placement {
            fallen.sort_by_key(|&seat| !self.scores[seat].has_kill);
        }
        let mut placements = SeatMap::filled(self.board.teams(), 1);
        for (place, seat) in ((self.board.teams().seat_count() - fallen.len()) as u32 + 1..).zip(fallen) {
            placements[seat] = place;
        }
        placements
    }
}

fn living(scores: &SeatMap<Score>) -> impl Iterator<Item = Seat> {
    scores.entries().filter(|(_, score)| !score.eliminated).map(|(seat, _)| seat)
}

pub(super) fn is_decided(scores: &SeatMap<Score>, teams: &Teams) -> bool {
    let mut living = living(scores);
    living.next().is_none_or(|first| living.all(|seat| teams.together(seat, first)))
}
