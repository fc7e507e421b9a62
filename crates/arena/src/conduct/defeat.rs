//! Why a seat lost.

use std::fmt;

use generals_game::{Reason, Reply};
use generals_map::{Army, Board, Seat, SeatMap, Terrain, Tile};
use generals_replay::{Ending, Frame};
use serde::{Deserialize, Serialize};

/// How long before a fatal strike lands it can usually be seen coming.
const STRIKE_TURNS: u32 = 15;
/// A round: the last chance that a seat had to search.
const SEARCH_TURNS: u32 = 50;

/// The classes of loss. A loss is of the first that fits, measured against the seat that dealt it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LossKind {
    /// It forfeited, surrendered, or was removed for inactivity.
    Forfeit,
    /// Its general fell while it had at least as much army.
    KilledWhileAhead,
    /// It had at least two thirds of the army, but never saw the other's general.
    NeverFoundGeneral,
    /// It fell behind in army, and did not recover.
    Outgrown,
}

impl fmt::Display for LossKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Forfeit => "forfeit",
            Self::KilledWhileAhead => "killed while ahead",
            Self::NeverFoundGeneral => "never found the general",
            Self::Outgrown => "outgrown",
        })
    }
}

/// The class of a loss, and the turn to look at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Defeat {
    /// The class.
    pub kind: LossKind,
    /// Before the fatal strike, a round before the end, or the last turn with a level army.
    pub turn: u32,
}

/// How one seat has stood against each other, up to the last turn that it played.
pub(super) struct Rivalry {
    seat: Seat,
    first_turn: u32,
    last_turn: u32,
    rivals: SeatMap<Rival>,
    exit: Option<Exit>,
}

#[derive(Clone, Copy)]
struct Rival {
    general: Option<Tile>,
    general_seen: bool,
    army: Army,
    /// The last turn on which the seat had at least this one's army.
    last_level: u32,
}

#[derive(Clone, Copy)]
enum Exit {
    KilledBy(Seat),
    Quit,
    /// By the referee: for missed replies, for inactivity, or at a limit.
    Removed,
}

impl Rivalry {
    pub(super) fn new(seat: Seat, start: &Board) -> Self {
        let turn = start.turn();
        let rival = |other| Rival { general: start.general(other), general_seen: false, army: 0, last_level: turn };
        Self { seat, first_turn: turn, last_turn: turn, rivals: SeatMap::from_fn(start.teams(), rival), exit: None }
    }

    pub(super) fn watch(&mut self, before: &Frame, reply: Reply, after: &Frame) {
        let board = &before.board;
        let is_friendly =
            |tile: Tile| board[tile].owner().is_some_and(|owner| board.teams().together(owner, self.seat));
        self.last_turn = board.turn();
        for (other, rival) in self.rivals.entries_mut().filter(|&(other, _)| !before.scores[other].eliminated) {
            // A general moves only in a trade, so it is rarely searched for.
            let stands = |&tile: &Tile| board[tile].terrain() == Terrain::General && board[tile].owner() == Some(other);
            rival.general = rival.general.filter(stands).or_else(|| board.general(other));
            rival.general_seen |= rival.general.is_some_and(|tile| board.size().sight(tile).any(is_friendly));
            rival.army = before.scores[other].army;
            if before.scores[self.seat].army >= rival.army {
                rival.last_level = board.turn();
            }
        }
        if after.scores[self.seat].eliminated {
            let holder = self.rivals[self.seat].general.and_then(|tile| after.board[tile].owner());
            let left = if matches!(reply, Reply::Action(_)) { Exit::Removed } else { Exit::Quit };
            self.exit = Some(holder.filter(|&holder| holder != self.seat).map_or(left, Exit::KilledBy));
        }
    }

    /// The class of the seat's loss, if it lost. One that was out from the start has none.
    pub(super) fn defeat(&self, ending: &Ending) -> Option<Defeat> {
        let winner = ending.winner.filter(|_| ending.is_loss(self.seat))?;
        let adjudicated = matches!(ending.reason, Reason::TurnLimit | Reason::IdleLimit);
        let (victor, killed) = match self.exit? {
            Exit::KilledBy(killer) => (self.rivals[killer], true),
            Exit::Removed if adjudicated && self.last_turn + 1 == ending.turns => (self.rivals[winner], false),
            _ => return Some(Defeat { kind: LossKind::Forfeit, turn: self.last_turn }),
        };
        let army = self.rivals[self.seat].army;
        let earlier_by = |turns: u32| self.last_turn.saturating_sub(turns).max(self.first_turn);
        Some(if killed && army >= victor.army {
            Defeat { kind: LossKind::KilledWhileAhead, turn: earlier_by(STRIKE_TURNS) }
        } else if !victor.general_seen && 3 * army >= 2 * victor.army {
            Defeat { kind: LossKind::NeverFoundGeneral, turn: earlier_by(SEARCH_TURNS) }
        } else {
            Defeat { kind: LossKind::Outgrown, turn: victor.last_level }
        })
    }
}
