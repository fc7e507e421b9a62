use generals_map::{Army, Board, Seat, Tile, TileSet};

use crate::SeenMove;
use crate::memory::Memory;
use crate::step::Step;

/// What a hunter sees of its quarry on one turn.
pub(crate) struct Glimpse<'a> {
    pub(crate) board: &'a Board,
    pub(crate) elapsed: Option<u32>,
    pub(crate) visible: TileSet,
    /// The tiles that are known to be the quarry's now.
    pub(crate) quarry: TileSet,
    /// Those known to be a third seat's.
    pub(crate) foreign: TileSet,
    pub(crate) land: u32,
    pub(crate) seen_move: Option<SeenMove>,
    /// A castle that it built, and the part of the price that was due to its general.
    pub(crate) build: Option<(Tile, Army)>,
    /// Where it has just taken a general.
    pub(crate) conquests: TileSet,
    /// Whether land has changed hands wholesale.
    pub(crate) is_upheaval: bool,
    pub(crate) is_merged: bool,
}

impl<'a> Glimpse<'a> {
    /// What can be seen of `quarry` on the `visible` tiles, all of which we see too.
    pub(crate) fn new(step: &Step<'_>, memory: &'a Memory, quarry: Seat, visible: &TileSet) -> Self {
        let board = memory.board();
        let in_sight = |end: Option<Tile>| end.filter(|&tile| visible.contains(tile));
        let seen_move =
            step.move_of(quarry).map(|seen| SeenMove { from: in_sight(seen.from), to: in_sight(seen.to), ..seen });
        Self {
            board,
            elapsed: step.elapsed,
            visible: *visible,
            quarry: visible.iter().filter(|&tile| board[tile].owner() == Some(quarry)).collect(),
            foreign: TileSet::new(),
            land: step.scores[quarry].land,
            seen_move: seen_move.filter(|seen| seen.to.is_some()),
            build: None,
            conquests: step.conquests_of(quarry),
            is_upheaval: !step.land_transfers.is_empty(),
            is_merged: false,
        }
    }
}
