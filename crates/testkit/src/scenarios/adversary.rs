//! The opponent in a scenario, who sees the whole board and the action that it answers.

use generals_game::{Action, Game};
use generals_map::{Army, Board, Distances, Move, Seat, Tile};

use crate::exhaustive::{Goal, Search, in_seat_order, opponent};

/// The turns after its reply that an attacker searches exhaustively. A defender searches all that are left.
const ATTACK_LOOKAHEAD: u32 = 2;

#[derive(Debug)]
pub(super) struct Adversary {
    /// The agent's seat and goal.
    seat: Seat,
    goal: Goal,
    search: Search,
}

impl Adversary {
    pub(super) fn new(seat: Seat, goal: Goal) -> Self {
        Self { seat, goal, search: Search::new(seat, goal) }
    }

    /// The reply that spoils the agent's goal soonest, or else the next step of the strongest attack.
    pub(super) fn reply(&mut self, game: &Game, action: Action, turns_left: u32) -> Action {
        let after = |reply: Action| {
            let mut next = game.clone();
            next.step(&in_seat_order(self.seat, action, reply));
            next
        };
        let attack = strongest_attack(after(Action::Pass).board(), self.seat).into();
        let others = self.search.actions(game.board(), opponent(self.seat), turns_left + 1, None);
        let replies: Vec<(Action, Game)> =
            [attack].into_iter().chain(others).map(|reply| (reply, after(reply))).collect();
        let depths =
            if self.goal == Goal::Kill { turns_left..=turns_left } else { 0..=turns_left.min(ATTACK_LOOKAHEAD) };
        for turns in depths {
            let mut spoils = |next: &Game| match next.outcome() {
                Some(outcome) => outcome.winner != Some(self.seat),
                None => !self.search.is_forced(next, turns),
            };
            if let Some((reply, _)) = replies.iter().find(|(_, next)| spoils(next)) {
                return *reply;
            }
        }
        attack
    }
}

/// The first move of the shortest route, of any stack, that kills `victim` soonest or else comes nearest to it.
fn strongest_attack(board: &Board, victim: Seat) -> Option<Move> {
    let to_general = board.distances_from(board.general(victim));
    let land = board.land(opponent(victim));
    let stacks = land.iter().filter(|&tile| board.army(tile) > 1);
    let moves = stacks.flat_map(|from| to_general.nearer(from).filter_map(move |to| Move::between(from, to)));
    moves.max_by_key(|mv| {
        let surplus = board.army(mv.from) + best_gain(board, victim, &to_general, mv.to());
        (surplus.min(1), std::cmp::Reverse(to_general.to(mv.from)), surplus)
    })
}

/// The most that a stack gains by entering `tile` and walking on to the general.
fn best_gain(board: &Board, victim: Seat, to_general: &Distances, tile: Tile) -> Army {
    let army = if board[tile].owner() == Some(opponent(victim)) { board.army(tile) } else { -board.army(tile) };
    let onward = to_general.nearer(tile).map(|next| best_gain(board, victim, to_general, next));
    army - 1 + onward.max().unwrap_or(0)
}
