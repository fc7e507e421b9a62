//! Looks for a general that could be almost anywhere.

use generals_map::{Budget, Direction, MapMatrix, Move, Tile, TileSet};

use crate::Situation;
use generals_planning::walk;

/// A straight walk from a tile of ours.
#[derive(Clone, Copy, Debug)]
struct Ray {
    first: Move,
    turns: usize,
    /// The chance of seeing the general, for each turn.
    rate: f32,
}

/// The straight walk that is likeliest, for its length, to show a general with these `chances`. It picks up our army on
/// the way, and moves none that is `held`. Takes O(land × the side of the board).
pub(super) fn sweep(
    chances: &MapMatrix<f32>,
    held: &TileSet,
    situation: &Situation<'_>,
    budget: &mut Budget,
) -> Option<Vec<Move>> {
    let (board, open) = (situation.board(), situation.open - *held);
    let starts = (situation.land - *held).iter().filter(|&tile| board[tile].spare() > 0).collect::<Vec<_>>();
    budget.spend((starts.len() * (board.size().height() + board.size().width())) as u64);
    let firsts = starts.into_iter().flat_map(|from| Direction::ALL.map(|way| (from, way)));
    let rays = firsts.filter_map(|(from, way)| best_part(from, way, &open, chances, situation));
    let Ray { first, turns, .. } = rays.max_by(|one, other| one.rate.total_cmp(&other.rate))?;
    Some(std::iter::successors(Some(first), |mv| Some(Move::new(mv.to(), first.direction))).take(turns).collect())
}

/// The start of the walk `way` from `from` that has the best rate, if any shows something.
fn best_part(
    from: Tile,
    way: Direction,
    open: &TileSet,
    chances: &MapMatrix<f32>,
    situation: &Situation<'_>,
) -> Option<Ray> {
    let (board, size) = (situation.board(), situation.board().size());
    let line = std::iter::successors(size.step(from, way), |&tile| size.step(tile, way));
    let tiles: Vec<Tile> = line.take_while(|&tile| open.contains(tile)).collect();
    let (mut seen, mut best) = (0.0, None::<Ray>);
    for (turns, &tile) in (1..).zip(walk::within_means(board, board[from].spare(), &tiles)) {
        // A step shows the three tiles ahead of it.
        let ahead = size.step(tile, way).filter(|_| !situation.land.contains(tile));
        let is_new = |&near: &Tile| ahead.is_some_and(|ahead| near.manhattan(ahead) <= 1 && near != tile);
        seen += size.sight(tile).filter(is_new).map(|near| chances[near]).sum::<f32>();
        let rate = seen / turns as f32;
        // Among equal rates the longer walk is better, as it leaves fewer gaps.
        if rate > 0.0 && best.is_none_or(|best| rate >= 0.95 * best.rate) {
            best =
                Some(Ray { first: Move::new(from, way), turns, rate: best.map_or(rate, |best| best.rate.max(rate)) });
        }
    }
    best
}
