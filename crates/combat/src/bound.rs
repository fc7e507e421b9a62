//! Upper bounds on what a seat can bring to bear, however it moves.

use std::cmp::Reverse;

use generals_map::{Army, Board, Budget, Seat, Tile, TileSet};
use smallvec::SmallVec;

use crate::combat::{growth_if_owned, sides_with};

type Layer = SmallVec<[Tile; 64]>;

/// A tile that army must enter by move number `deadline` to count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Post {
    pub(crate) tile: Tile,
    pub(crate) deadline: u32,
}

/// No less than the army that `seat` can bring from other tiles to `posts` in time. Takes O(tiles in reach).
///
/// A move adds at most one tile to what is gathered, and to gather from `n` steps away takes a tile at each nearer
/// step. The bound takes the best tile at each step, and fills the other moves with the best that are left.
pub(crate) fn most_brought(board: &Board, seat: Seat, posts: &[Post], budget: &mut Budget) -> Army {
    let turns = posts.iter().map(|post| post.deadline).max().unwrap_or(0);
    let in_time = (posts.len() > 1).then(|| tiles_in_time(board, posts, turns));
    let mut layer: Layer = posts.iter().map(|post| post.tile).collect();
    let mut seen: TileSet = layer.iter().copied().collect();
    let mut others = SmallVec::<[Army; 32]>::new();
    let (mut spine, mut most) = (0, 0);
    for steps in 1..=turns {
        layer =
            spread(board, &layer, |tile| in_time.as_ref().is_none_or(|set| set.contains(tile)) && seen.insert(tile));
        budget.spend(4 + 4 * layer.len() as u64);
        let mut yields = layer.iter().map(|&tile| {
            let cell = board[tile];
            let army = if sides_with(board, cell, seat) { cell.army() } else { -cell.army() };
            army + growth_if_owned(board, tile, 0, turns - steps) - 1
        });
        let Some(mut best) = yields.next() else { break };
        for next in yields {
            others.extend(Some(next.min(best)).filter(|&lesser| lesser > 0));
            best = best.max(next);
        }
        others.sort_unstable_by_key(|&army| Reverse(army));
        others.truncate((turns - steps) as usize);
        spine += best;
        most = most.max(spine + others.iter().sum::<Army>());
    }
    most
}

/// False only if `seat` cannot take `general` within `turns` from a defender who stands still.
pub(crate) fn may_kill(board: &Board, seat: Seat, general: Tile, turns: u32, budget: &mut Budget) -> bool {
    // The garrison grows, so an earlier attack with less army may succeed where the last does not.
    for deadline in (1..=turns).rev() {
        let most = most_brought(board, seat, &[Post { tile: general, deadline }], budget);
        if most > board.army_in(general, deadline - 1) {
            return true;
        }
        if most <= board.army(general) {
            break;
        }
    }
    false
}

fn tiles_in_time(board: &Board, posts: &[Post], turns: u32) -> TileSet {
    let (mut reached, mut layer) = (TileSet::new(), Layer::new());
    for turns_left in (1..=turns).rev() {
        let due = posts.iter().filter(|post| post.deadline == turns_left);
        layer.extend(due.map(|post| post.tile).filter(|&tile| reached.insert(tile)));
        layer = spread(board, &layer, |tile| reached.insert(tile));
    }
    reached
}

#[inline]
fn spread(board: &Board, layer: &[Tile], mut admit: impl FnMut(Tile) -> bool) -> Layer {
    let mut next = Layer::new();
    for &tile in layer {
        for exit in board.exits(tile) {
            if admit(exit) {
                next.push(exit);
            }
        }
    }
    next
}
