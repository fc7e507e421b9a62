//! The army in fog, told three ways: the stacks that we saw, a likely picture, and a bound that always holds.

mod ceiling;
mod reserve;
mod stacks;

use generals_map::{Army, Seat, Terrain, Tile, TileSet};

pub(crate) use self::ceiling::ArmyBound;
pub(crate) use self::reserve::Reserve;
pub use self::stacks::Stack;
pub(crate) use self::stacks::Stacks;
use crate::SeenMove;
use crate::ledger::Ledger;
use crate::memory::Memory;
use crate::step::Step;

/// One opponent's turn, as it bears on the army that we cannot see.
pub(crate) struct OpponentTurn<'a> {
    pub(crate) seat: Seat,
    pub(crate) step: &'a Step<'a>,
    pub(crate) ledger: &'a Ledger,
    pub(crate) seen_move: Option<SeenMove>,
    /// Its tiles in sight.
    pub(crate) in_sight: TileSet,
    /// Its tiles that have just dropped out of sight.
    pub(crate) vanished: TileSet,
    /// Its tiles that have just come into sight.
    pub(crate) revealed: TileSet,
    pub(crate) hidden: Hidden,
}

/// What the scoreboard counts and we do not see.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hidden {
    pub(crate) land: u32,
    pub(crate) army: Army,
    pub(crate) castles: u32,
    /// The tiles that were last seen with no army, and have had no land bonus since.
    pub(crate) empty_tiles: u32,
    pub(crate) has_general: bool,
}

impl Hidden {
    /// The army that could move, if every tile holds at least one.
    pub(crate) fn spare(self) -> Army {
        (self.army - Army::from(self.land) + Army::from(self.empty_tiles)).clamp(0, self.army)
    }
}

impl<'a> OpponentTurn<'a> {
    /// `land` is all that memory gives to `seat`.
    pub(crate) fn new(seat: Seat, step: &'a Step<'a>, ledger: &'a Ledger, memory: &Memory, land: &TileSet) -> Self {
        let board = memory.board();
        let in_sight = *land & step.visible;
        let count = |terrain: Terrain| in_sight.iter().filter(|&tile| board[tile].terrain() == terrain).count() as u32;
        let hidden = Hidden {
            land: ledger.score.land.saturating_sub(in_sight.len() as u32),
            army: (ledger.score.army - in_sight.iter().map(|tile| board.army(tile)).sum::<Army>()).max(0),
            castles: ledger.castles.saturating_sub(count(Terrain::Castle)),
            empty_tiles: (*land - in_sight).iter().filter(|&tile| board.army(tile) == 0).count() as u32,
            has_general: count(Terrain::General) == 0,
        };
        let was_theirs = |tile: &Tile| step.before[*tile].owner() == Some(seat);
        Self {
            seat,
            step,
            ledger,
            seen_move: step.move_of(seat),
            in_sight,
            vanished: (step.was_visible - step.visible).iter().filter(was_theirs).collect(),
            revealed: in_sight - step.was_visible,
            hidden,
        }
    }

    /// The army that walked from sight into fog.
    fn departed(&self) -> Option<(Tile, Army)> {
        let seen = self.seen_move.filter(|seen| seen.to.is_none_or(|to| !self.step.visible.contains(to)))?;
        Some((seen.from?, seen.army))
    }

    /// The army that walked from fog into sight.
    fn emerged(&self) -> Option<(Tile, Army)> {
        let seen = self.seen_move.filter(|seen| seen.from.is_none())?;
        Some((seen.to?, seen.army))
    }
}
