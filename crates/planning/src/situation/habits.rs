//! How each seat has played this game.

use generals_fog::{Activity, Belief, Opponent};
use generals_game::Score;
use generals_map::growth::{self, ROUND};
use generals_map::{Army, MAX_SEATS, Seat, SeatMap, Tile};

use super::LEAST_STACK;

/// What a turn counts for in a share of turns, so that about the last two rounds decide it.
const WEIGHT: f32 = 1.0 / (2 * ROUND) as f32;
/// What a sum keeps from one turn to the next, so that it is of about the last round.
const MEMORY: f32 = 1.0 - 1.0 / ROUND as f32;

/// A habit for each seat. They start from nothing when the opening ends.
#[derive(Clone, Debug, Default)]
pub struct Habits {
    habits: [Habit; MAX_SEATS],
    /// The turn of the last scoreboard, and its lines.
    last: (u32, [Score; MAX_SEATS]),
}

/// How one seat has lately played.
#[derive(Clone, Copy, Debug, Default)]
pub struct Habit {
    /// The recent share of turns on which it took land in fog, less those on which it gathered there.
    pub greed: f32,
    /// The same for turns on which a stack of its own made for our general, from less than half the way.
    pub aggression: f32,
    /// The army that it lost against us in about the last round.
    pub lost_to_us: f32,
    /// The same against other seats.
    pub lost_to_others: f32,
    /// The land that it gained in that time.
    pub land_gained: f32,
}

impl Habits {
    /// Takes in a new turn, with its `scores`.
    pub fn watch(&mut self, belief: &Belief, scores: &SeatMap<Score>) {
        let board = belief.board();
        if let Some(home) = board.general(board.viewer()).filter(|_| board.turn() > ROUND) {
            self.watch_moves(belief, home);
            if board.turn() == self.last.0 + 1 {
                self.watch_scores(belief, scores);
            }
        }
        self.last.0 = board.turn();
        self.last.1[..scores.values().len()].copy_from_slice(scores.values());
    }

    /// That of `seat`.
    pub fn of(&self, seat: Seat) -> Habit {
        self.habits[seat.index()]
    }

    fn watch_moves(&mut self, belief: &Belief, home: Tile) {
        let size = belief.board().size();
        let reach = (size.height() + size.width()) as u32 / 4;
        for opponent in belief.opponents() {
            let greed = f32::from(opponent.activity() == Activity::Expanded)
                - f32::from(opponent.activity() == Activity::Gathered);
            let aggression = f32::from(closes_in(opponent, home, reach));
            let habit = &mut self.habits[opponent.seat().index()];
            habit.greed += WEIGHT * (greed - habit.greed);
            habit.aggression += WEIGHT * (aggression - habit.aggression);
        }
    }

    /// A fight costs both sides the same, so two seats that lose army on one turn have likely met.
    fn watch_scores(&mut self, belief: &Belief, scores: &SeatMap<Score>) {
        let (board, (then, before)) = (belief.board(), &self.last);
        let (us, now) = (board.viewer(), board.turn());
        let loss = |seat: Seat, structures: u32| {
            let (before, after) = (before[seat.index()], scores[seat]);
            let growth = Army::from(structures) * growth::of_structure(*then, now)
                + Army::from(after.land) * growth::of_land(*then, now);
            (before.army + growth - after.army).max(0)
        };
        let ours = loss(us, board.land(us).iter().filter(|&tile| board[tile].terrain().is_structure()).count() as u32);
        let losses =
            belief.opponents().map(|opponent| (opponent.seat(), loss(opponent.seat(), opponent.castles() + 1)));
        for (seat, own) in losses.clone() {
            let to_us = if belief.opponent(seat).is_some_and(|it| it.first_contact().is_some()) { ours } else { 0 };
            let to_others = losses.clone().filter(|&(other, _)| other != seat).map(|(_, loss)| loss).max().unwrap_or(0);
            let is_with_us = own.abs_diff(to_us) <= own.abs_diff(to_others);
            let (to_us, to_others) = if is_with_us { (own.min(to_us), 0) } else { (0, own.min(to_others)) };
            let habit = &mut self.habits[seat.index()];
            habit.lost_to_us = MEMORY * habit.lost_to_us + to_us as f32;
            habit.lost_to_others = MEMORY * habit.lost_to_others + to_others as f32;
        }
        for ((habit, before), after) in self.habits.iter_mut().zip(before).zip(scores.values()) {
            habit.land_gained = MEMORY * habit.land_gained + after.land as f32 - before.land as f32;
        }
    }
}

fn closes_in(opponent: Opponent<'_>, home: Tile, reach: u32) -> bool {
    let seen = opponent.last_move().filter(|seen| opponent.activity() == Activity::Seen && seen.army >= LEAST_STACK);
    let steps = |tile: Option<Tile>| tile.map_or(u32::MAX, |tile| tile.manhattan(home));
    seen.is_some_and(|seen| steps(seen.to) < steps(seen.from).min(reach))
}
