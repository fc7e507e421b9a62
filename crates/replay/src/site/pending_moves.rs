//! Turns the site's lists of moves and leavers into a reply for each seat and turn, as its own player does.

use std::collections::VecDeque;

use generals_game::{Action, Game, MAX_TURNS, Reply};
use generals_map::{Board, Move, Seat, SeatMap};

use super::file::{File, Leaver};
use super::setup::tile;
use crate::Divergence;
use crate::step::Countdown;

/// How long a leaver's land stands, at the usual speed. Where the file gives no end, it stands this long again and again.
const USUAL_COUNTDOWN: u32 = 50;

/// What the file has that is not yet played.
pub(super) struct PendingMoves {
    /// Each seat's moves with their turns. One between tiles that are not neighbours is `None`.
    moves: SeatMap<VecDeque<(u32, Option<Move>)>>,
    leavers: VecDeque<Leaver>,
    /// The turn and seat of each move that was dropped on the way.
    pub(super) dropped: Vec<(u32, Seat)>,
}

impl PendingMoves {
    pub(super) fn new(file: &File, start: &Board) -> Result<Self, String> {
        let (size, teams) = (start.size(), start.teams());
        let check = |seat: Seat, turn: u32| match turn {
            _ if !teams.contains(seat) => {
                Err(format!("seat {seat} is not among the game's {} seats", teams.seat_count()))
            }
            MAX_TURNS.. => Err(format!("the game is past the limit of {MAX_TURNS} turns")),
            _ => Ok(()),
        };
        let mut moves = SeatMap::filled(teams, VecDeque::new());
        for recorded in file.moves.iter().map(|entry| entry.0) {
            let read = || {
                check(recorded.seat, recorded.turn)?;
                Ok(Move::between(tile(size, recorded.start as usize)?, tile(size, recorded.end as usize)?))
            };
            let mv = read().map_err(|fault: String| format!("turn {}: {fault}", recorded.turn))?;
            moves[recorded.seat].push_back((recorded.turn, mv.map(|mv| Move { half: recorded.half, ..mv })));
        }
        let leavers: VecDeque<Leaver> = file.afks.iter().map(|entry| entry.0).collect();
        leavers.iter().try_for_each(|leaver| check(leaver.seat, leaver.turn))?;
        Ok(Self { moves, leavers, dropped: Vec::new() })
    }

    pub(super) fn is_spent(&self) -> bool {
        self.leavers.is_empty() && self.moves.values().iter().all(VecDeque::is_empty)
    }

    /// Puts out those who leave on this turn of `game`, and gives all that the step needs.
    pub(super) fn begin_turn(&mut self, game: &mut Game) -> (Vec<Countdown>, SeatMap<Reply>) {
        let (turn, teams) = (game.turn(), *game.board().teams());
        let mut replies = SeatMap::filled(&teams, Reply::Action(Action::Pass));
        let mut countdowns = Vec::new();
        while let Some(Leaver { seat, .. }) = self.leavers.pop_front_if(|leaver| leaver.turn <= turn) {
            let is_leaving = game.is_alive(seat);
            let standing = || self.release_of(seat).map_or(USUAL_COUNTDOWN, |release| release.saturating_sub(turn));
            let countdown = Countdown { seat, turns: if is_leaving { standing() } else { 0 } };
            if countdown.apply(game) {
                countdowns.push(countdown);
                replies[seat] = if is_leaving { Reply::Quit } else { replies[seat] };
            }
        }
        for seat in teams.seats() {
            if let Some(mv) = self.choose(game, seat) {
                replies[seat] = Reply::Action(mv.into());
            }
        }
        for seat in teams.seats() {
            if game.scores()[seat].neutral_in == Some(1) && !self.is_released(seat, game, &replies) {
                let countdown = Countdown { seat, turns: USUAL_COUNTDOWN };
                countdown.apply(game);
                countdowns.push(countdown);
            }
        }
        (countdowns, replies)
    }

    /// The turn on which the land of a `seat` that has left passes on.
    fn release_of(&self, seat: Seat) -> Option<u32> {
        self.leavers.iter().find(|leaver| leaver.seat == seat).map(|leaver| leaver.turn)
    }

    /// Whether the land of `seat` passes on as this step ends. On the site's last board it never has.
    fn is_released(&self, seat: Seat, game: &Game, replies: &SeatMap<Reply>) -> bool {
        let mut ahead = game.clone();
        ahead.referee(replies.values());
        ahead.outcome().is_none() && self.release_of(seat).is_some_and(|release| release <= ahead.turn())
    }

    /// The first move of `seat` that is due and can be played. Those before it are dropped.
    fn choose(&mut self, game: &Game, seat: Seat) -> Option<Move> {
        while let Some((turn, mv)) = self.moves[seat].pop_front_if(|&mut (turn, _)| turn <= game.turn()) {
            match mv.filter(|&mv| game.is_alive(seat) && game.board().allows(seat, mv)) {
                Some(mv) => return Some(mv),
                None => self.dropped.push((turn, seat)),
            }
        }
        None
    }

    pub(super) fn first_dropped(&self) -> Option<Divergence> {
        self.dropped.first().map(|&(turn, seat)| Divergence::Move { turn, seat })
    }

    /// The first move that came after the end of the game.
    pub(super) fn first_left_over(&self) -> Option<Divergence> {
        let firsts = self.moves.entries().filter_map(|(seat, moves)| Some((moves.front()?.0, seat)));
        firsts.min().map(|(turn, seat)| Divergence::Move { turn, seat })
    }
}
