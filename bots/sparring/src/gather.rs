//! Bringing army to one tile, greedily.

use generals_map::{Army, Distances, MapMatrix, Move, Tile, TileSet};

use crate::chart::Chart;

pub(crate) struct Gather {
    /// The moves, last first.
    pub(crate) moves: Vec<Move>,
    /// The army that they bring to the root.
    pub(crate) army: Army,
}

/// Grows a tree of at most `turns` moves over our own land, each time by the branch with the most army per move.
///
/// Takes O(land × branches).
pub(crate) fn plan(chart: &Chart, root: Tile, turns: u32) -> Gather {
    let board = &chart.board;
    let steps = Distances::within(board.size(), [root], &chart.mine, turns);
    let richest_parent = |&tile: &Tile| Some((tile, steps.nearer(tile).max_by_key(|&next| board.army(next))?));
    let edges: Vec<(Tile, Tile)> = steps.reached().iter().filter_map(richest_parent).collect();

    let mut tree = TileSet::from_iter([root]);
    let mut branches = MapMatrix::filled(board.size(), Branch::default());
    let (mut left, mut army) = (turns, 0);
    loop {
        for &(tile, parent) in &edges {
            let below = if tree.contains(parent) { Branch::default() } else { branches[parent] };
            branches[tile] = Branch { army: below.army + board[tile].spare(), turns: below.turns + 1 };
        }
        let tips = edges.iter().map(|&(tile, _)| tile).filter(|&tile| !tree.contains(tile) && board[tile].spare() > 0);
        let Some(tip) = tips.filter(|&tile| branches[tile].turns <= left).max_by_key(|&tile| branches[tile].rate())
        else {
            break;
        };
        (left, army) = (left - branches[tip].turns, army + branches[tip].army);
        tree.insert(tip);
        for &(tile, parent) in edges.iter().rev() {
            if tree.contains(tile) {
                tree.insert(parent);
            }
        }
    }
    let chosen = edges.iter().filter(|&&(tile, _)| tree.contains(tile));
    Gather { moves: chosen.filter_map(|&(tile, parent)| Move::between(tile, parent)).collect(), army }
}

/// The path from a tile to the tree.
#[derive(Clone, Copy, Default)]
struct Branch {
    army: Army,
    turns: u32,
}

impl Branch {
    /// Army per move, in sixteenths. Of equal branches the longer wins, which saves passes over the land.
    fn rate(self) -> (Army, u32) {
        (16 * self.army / Army::from(self.turns), self.turns)
    }
}
