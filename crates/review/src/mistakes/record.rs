//! The actions of a game, as playouts repeat them.

use std::ops::Range;

use generals_game::{Action, Game, build_prices};
use generals_map::{Army, Seat};
use generals_replay::Replay;

use super::ReviewError;

/// A replay, and the seat under review.
pub(super) struct Record<'a> {
    pub(super) replay: &'a Replay,
    pub(super) seat: Seat,
    /// What the seat did on each turn that it played.
    deeds: Vec<Deed>,
}

#[derive(Clone, Copy)]
pub(super) struct Deed {
    /// One that could have no effect is a pass.
    pub(super) action: Action,
    /// The army that it moved.
    pub(super) army: Army,
    /// Whether it built a castle, or attacked a neutral one.
    pub(super) buys_castle: bool,
}

impl<'a> Record<'a> {
    pub(super) fn new(replay: &'a Replay, seat: Seat) -> Result<Self, ReviewError> {
        let teams = replay.start().teams();
        if !teams.contains(seat) {
            return Err(ReviewError::NoSuchSeat { seat, count: teams.seat_count() });
        }
        let (mut playback, mut deeds) = (replay.playback(), Vec::new());
        while let Some((game, Some(step))) = playback.next_turn().filter(|(game, _)| game.is_alive(seat)) {
            deeds.push(Deed::new(game, seat, step.replies()[seat].action()));
        }
        Ok(Self { replay, seat, deeds })
    }

    /// The turns that the seat played.
    pub(super) fn turns(&self) -> Range<u32> {
        let first = self.replay.start().turn();
        first..first + self.deeds.len() as u32
    }

    /// What the seat did on those of `turns` that it played.
    pub(super) fn deeds(&self, turns: Range<u32>) -> &[Deed] {
        let played = self.turns();
        let index = |turn: u32| (turn.clamp(played.start, played.end) - played.start) as usize;
        self.deeds.get(index(turns.start)..index(turns.end)).unwrap_or_default()
    }

    pub(super) fn script(&self, turns: Range<u32>) -> Vec<Action> {
        self.deeds(turns).iter().map(|deed| deed.action).collect()
    }

    /// What any seat did on `turn`. After the game's end that is a pass.
    pub(super) fn action(&self, seat: Seat, turn: u32) -> Action {
        self.replay.step_at(turn).map_or(Action::Pass, |step| step.replies()[seat].action())
    }
}

impl Deed {
    fn new(game: &Game, seat: Seat, action: Action) -> Self {
        let action = if is_possible(game, seat, action) { action } else { Action::Pass };
        let Action::Move(mv) = action else {
            return Self { action, army: 0, buys_castle: matches!(action, Action::Build(_)) };
        };
        let (army, target) = (mv.sends(game.board().army(mv.from)), game.board()[mv.to()]);
        Self { action, army, buys_castle: target.terrain().is_structure() && target.owner().is_none() }
    }
}

/// Whether `action` would do what it says, if nobody else moved.
pub(super) fn is_possible(game: &Game, seat: Seat, action: Action) -> bool {
    let board = game.board();
    match action {
        Action::Move(mv) => board.allows(seat, mv),
        Action::Build(tile) => {
            let is_paid = |&price: &Army| price > 0 && price <= board.army(tile);
            game.rules().building && build_prices(board, seat).get(tile).is_some_and(is_paid)
        }
        Action::Pass => true,
    }
}
