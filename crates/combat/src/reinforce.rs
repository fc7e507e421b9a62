//! Gathering as much as is wanted, to tiles with deadlines.

use generals_gather::Gather;
use generals_map::{Army, Board, Budget, Move};

use crate::bound::Post;

/// A fight asks for many gathers, so each gets little more than its first pass.
const UNITS_PER_GATHER: u64 = 2000;

/// The fewest moves that bring `wanted` of the viewer's army to `posts` in time, or else those that bring most.
pub(crate) fn reinforce(board: &Board, posts: &[Post], wanted: Army, budget: &mut Budget) -> Vec<Move> {
    let turns = posts.iter().map(|post| post.deadline).max().unwrap_or(0);
    let gather = Gather::to_deadlines(board, posts.iter().map(|post| (post.tile, Some(post.deadline)))).turns(turns);
    let Ok(plan) = budget.lend(UNITS_PER_GATHER, |part| gather.solve_within(part)) else { return Vec::new() };
    plan.delivering(wanted.min(plan.army())).map_or_else(Vec::new, |tree| tree.moves().to_vec())
}
