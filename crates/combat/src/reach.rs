//! Where one stack can get, and with how much.

use std::iter::successors;

use generals_map::{Army, Board, Budget, MapMatrix, Path, Terrain, Tile};

use crate::march::{Ground, Origin};

const UNITS_PER_TILE: u64 = 5;
/// A walk does not go on through a tile that costs more than one part in this many of the stack.
const WALL_SHARE: Army = 2;

/// A stack's best way onto a tile.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub(crate) tile: Tile,
    pub(crate) previous: Option<Tile>,
    pub(crate) turns: u32,
    /// The army that the last move sends.
    pub(crate) sent: Army,
    /// The army on the tile afterwards. It is 0 or less if the move fails to take it.
    army: Army,
    /// Whether a walk may go on from here.
    passable: bool,
}

/// The richest of a stack's shortest walks to each tile.
#[derive(Debug)]
pub(crate) struct Reach {
    /// Every tile reached, nearest first.
    pub(crate) entries: Vec<Entry>,
    positions: MapMatrix<Option<u16>>,
}

impl Reach {
    /// Walks for up to `turns`, round other seats' generals and what costs half the stack. Takes O(tiles in reach).
    pub(crate) fn new(board: &Board, stack: Origin, turns: u32, budget: &mut Budget) -> Self {
        let mut positions = MapMatrix::filled(board.size(), None);
        positions[stack.tile] = Some(0);
        let mut entries =
            vec![Entry { tile: stack.tile, previous: None, turns: 0, sent: 0, army: stack.army, passable: true }];
        let mut head = 0;
        while let Some(&here) = entries.get(head).filter(|here| here.turns < turns) {
            head += 1;
            for tile in board.exits(here.tile).filter(|_| here.passable && here.army > 1) {
                let (turns, sent) = (here.turns + 1, here.army - 1);
                let rival = positions[tile].map(usize::from);
                if rival.is_some_and(|rival| entries[rival].turns < turns || entries[rival].sent >= sent) {
                    continue;
                }
                let gain = board.gain(stack.seat, tile, turns);
                let foreign_general =
                    board[tile].terrain() == Terrain::General && board[tile].owner() != Some(stack.seat);
                let passable = !foreign_general && -gain * WALL_SHARE <= stack.army;
                let entry = Entry { tile, previous: Some(here.tile), turns, sent, army: sent + gain, passable };
                if let Some(rival) = rival {
                    entries[rival] = entry;
                } else {
                    positions[tile] = Some(entries.len() as u16);
                    entries.push(entry);
                }
            }
        }
        budget.spend(entries.len() as u64 * UNITS_PER_TILE + board.size().area() as u64 / 8);
        Self { entries, positions }
    }

    pub(crate) fn entry(&self, tile: Tile) -> Option<&Entry> {
        self.positions[tile].map(|position| &self.entries[usize::from(position)])
    }

    pub(crate) fn path_to(&self, tile: Tile) -> Path {
        let tiles = successors(Some(tile), |&here| self.entry(here)?.previous);
        Path::through(tiles).map_or_else(|| Path::new(tile), Path::reversed)
    }
}
