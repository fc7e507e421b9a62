//! Where one stack can get, and with how much.

use std::iter::successors;

use generals_map::{Army, Board, Budget, MapMatrix, Path, Terrain, Tile};

use crate::march::{Ground, Origin};

const UNITS_PER_TILE: u64 = 3;
/// A walk does not go on through a tile that costs more than one part in this many of the stack.
const WALL_SHARE: Army = 2;

/// A stack's best way onto a tile.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub(crate) previous: Option<Tile>,
    pub(crate) turns: u32,
    /// The army that the last move sends.
    pub(crate) sent: Army,
    /// The army on the tile afterwards. It is 0 or less if the move fails to take it.
    pub(crate) army: Army,
    /// Whether a walk may go on from here.
    passable: bool,
}

/// The richest of a stack's shortest walks to each tile.
#[derive(Debug)]
pub(crate) struct Reach {
    entries: MapMatrix<Option<Entry>>,
    nearest_first: Vec<Tile>,
}

impl Reach {
    /// Walks for up to `turns`, round other seats' generals and what costs half the stack. Takes O(tiles in reach).
    pub(crate) fn new(board: &Board, stack: Origin, turns: u32, budget: &mut Budget) -> Self {
        let mut entries = MapMatrix::filled(board.size(), None);
        entries[stack.tile] = Some(Entry { previous: None, turns: 0, sent: 0, army: stack.army, passable: true });
        let mut queue = vec![stack.tile];
        let mut head = 0;
        while let Some(&from) = queue.get(head) {
            head += 1;
            let can_go_on = |here: &Entry| here.passable && here.army > 1 && here.turns < turns;
            let Some(here) = entries[from].filter(can_go_on) else { continue };
            for tile in board.exits(from) {
                let (turns, sent) = (here.turns + 1, here.army - 1);
                let gain = board.gain(stack.seat, tile, turns);
                match entries[tile] {
                    None => queue.push(tile),
                    Some(old) if old.turns == turns && old.sent < sent => {}
                    Some(_) => continue,
                }
                let foreign_general =
                    board[tile].terrain() == Terrain::General && board[tile].owner() != Some(stack.seat);
                let passable = !foreign_general && -gain * WALL_SHARE <= stack.army;
                entries[tile] = Some(Entry { previous: Some(from), turns, sent, army: sent + gain, passable });
            }
        }
        budget.spend(queue.len() as u64 * UNITS_PER_TILE + board.size().area() as u64 / 8);
        Self { entries, nearest_first: queue }
    }

    pub(crate) fn entry(&self, tile: Tile) -> Option<Entry> {
        self.entries[tile]
    }

    /// The tiles reached after the start, nearest first.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (Tile, Entry)> {
        self.nearest_first[1..].iter().filter_map(|&tile| Some((tile, self.entries[tile]?)))
    }

    pub(crate) fn path_to(&self, tile: Tile) -> Path {
        let tiles = successors(Some(tile), |&here| self.entries[here]?.previous);
        Path::through(tiles).map_or_else(|| Path::new(tile), Path::reversed)
    }
}
