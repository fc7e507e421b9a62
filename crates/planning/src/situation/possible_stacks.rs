//! Where an opponent's stacks could come from.

use generals_fog::{Belief, Opponent, Stack};
use generals_map::{Army, Distances, MapMatrix, Tile};

use crate::Params;

/// A stack that is on a tile, or could get there unseen.
#[derive(Clone, Copy, Debug)]
pub(super) struct PossibleStack {
    pub(super) tile: Tile,
    pub(super) army: f32,
    /// The army that may yet join it.
    pub(super) more: f32,
    /// The chance that it comes from there.
    pub(super) credence: f32,
}

impl PossibleStack {
    /// Each stack that `opponent` was lately seen to have, and its likely one in each of its lairs.
    pub(super) fn all(
        opponent: Opponent<'_>,
        belief: &Belief,
        home: &Distances,
        tolls: &MapMatrix<Army>,
        params: &Params,
    ) -> Vec<Self> {
        let is_fresh = |stack: &&Stack| (belief.board().turn() - stack.last_turn()) as f32 <= params.stack_memory;
        let known = opponent.stacks().filter(is_fresh).filter_map(|stack| {
            let tile = stack.places().iter().min_by_key(|&tile| (home.matrix()[tile], tolls[tile]))?;
            Some(Self { tile, army: stack.army() as f32, more: 0.0, credence: 1.0 })
        });
        let (stack, garrison) = (opponent.stack_quantile(0.5) as f32, opponent.garrison() as f32);
        let more = (opponent.hidden_spare() as f32 - stack).min(garrison).max(0.0);
        let likely = lairs(opponent, belief, home).into_iter().map(|(tile, detour)| Self {
            tile,
            army: stack + params.hidden_more * more,
            more,
            credence: (-(detour as f32) / params.lair_detour).exp2(),
        });
        known.chain(likely).collect()
    }
}

/// The places near our general that a stack of `opponent`'s can reach unseen, without taking much land. Each has its
/// steps of detour, and none is both farther and more of a detour than another.
fn lairs(opponent: Opponent<'_>, belief: &Belief, home: &Distances) -> Vec<(Tile, u32)> {
    let board = belief.likely_board();
    let unseen = board.land(opponent.seat()).spread(board.size()) & (board.passable() - *belief.visible());
    let walks = Distances::new(board.size(), opponent.guess(), &unseen);
    let way = |&tile: &Tile| Some((home.to(tile)?, home.to(tile)? + walks.to(tile)?, tile));
    let mut ways: Vec<(u32, u32, Tile)> = walks.reached().iter().filter_map(way).collect();
    ways.sort_unstable();
    ways.dedup_by(|farther, nearer| farther.1 >= nearer.1);
    let shortest = ways.last().map_or(0, |&(_, length, _)| length);
    ways.into_iter().map(|(_, length, tile)| (tile, length - shortest)).collect()
}
