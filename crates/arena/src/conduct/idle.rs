//! The longest stretch of a game in which a seat got nothing done.

use std::collections::VecDeque;

use generals_game::Action;
use generals_map::{Board, Move, Seat};
use serde::{Deserialize, Serialize};

/// An opening waits for army on purpose, so earlier turns are never idle.
const FIRST_TURN: u32 = 50;
/// Enough to catch a stack that paces up and down a path of this many moves.
const MOVES_REMEMBERED: usize = 8;

/// Idle turns in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stretch {
    /// The first of them.
    pub turn: u32,
    /// How many there are.
    pub length: u32,
}

/// Finds one seat's longest stretch.
#[derive(Default)]
pub(super) struct Idleness {
    recent: VecDeque<Move>,
    current: Option<Stretch>,
    pub(super) longest: Option<Stretch>,
}

impl Idleness {
    pub(super) fn watch(&mut self, seat: Seat, before: &Board, action: Action, after: &Board) {
        let is_idle = match action {
            Action::Move(mv) if before.allows(seat, mv) => {
                let owner = before[mv.to()].owner();
                self.remember(mv) && owner.is_some_and(|owner| before.teams().together(owner, seat))
            }
            Action::Build(tile) => before[tile].terrain() == after[tile].terrain(),
            _ => true,
        };
        self.current = (is_idle && before.turn() >= FIRST_TURN).then(|| match self.current {
            Some(stretch) => Stretch { length: stretch.length + 1, ..stretch },
            None => Stretch { turn: before.turn(), length: 1 },
        });
        if self.current.map(|it| it.length) > self.longest.map(|it| it.length) {
            self.longest = self.current;
        }
    }

    /// Adds `mv` to the recent moves, and tells whether one of them already went between its two tiles.
    fn remember(&mut self, mv: Move) -> bool {
        let both_ways = [(mv.from, mv.to()), (mv.to(), mv.from)];
        let retraces = self.recent.iter().any(|earlier| both_ways.contains(&(earlier.from, earlier.to())));
        self.recent.truncate(MOVES_REMEMBERED - 1);
        self.recent.push_front(mv);
        retraces
    }
}
