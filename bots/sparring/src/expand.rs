//! Taking land, one move at a time.

use generals_map::{Army, Distances, Move, Terrain, Tile, growth};
use rand::Rng;

use crate::chart::Chart;

/// A stack is not credited with more captures than this.
const LONGEST_RUN: Army = 12;

/// Takes a tile, or else walks the stack that will take the most for its moves. Ties lean towards `heading`.
pub(crate) fn step(chart: &Chart, heading: Option<Tile>, random: &mut impl Rng) -> Option<Move> {
    capture(chart, heading, random).or_else(|| walk_to_frontier(chart))
}

fn capture(chart: &Chart, heading: Option<Tile>, random: &mut impl Rng) -> Option<Move> {
    let board = &chart.board;
    let wanted = |tile: Tile| chart.open.neighbours(tile).filter(|&next| !board.is_friendly(next));
    let stacks = chart.mine.iter().filter(|&from| board[from].spare() > 0);
    let attacks = stacks.flat_map(|from| wanted(from).map(move |to| (from, to)));
    let (from, to) = attacks.filter(|&(from, to)| board[from].spare() > board.army(to)).max_by_key(|&(from, to)| {
        let prize = (board[to].terrain().is_structure(), board.is_enemy(to));
        // A stack that goes on needs room, or it will have to walk back over its own land.
        let room = wanted(to).count().min(2);
        let onward = heading.is_some_and(|heading| to.manhattan(heading) < from.manhattan(heading));
        (prize, board.army(from).min(LONGEST_RUN), room, onward, random.random::<u8>())
    })?;
    Move::between(from, to)
}

fn walk_to_frontier(chart: &Chart) -> Option<Move> {
    let board = &chart.board;
    let border = (chart.mine.spread(board.size()) - chart.mine) & chart.open;
    let frontier = Distances::new(board.size(), border.iter().filter(|&tile| !board.is_friendly(tile)), &chart.mine);
    let turns_left = Army::from(growth::turns_to_bonus(board.turn()));
    let rate = |tile: Tile| {
        let (walk, run) = (Army::from(frontier.to(tile)?) - 1, board[tile].spare().min(LONGEST_RUN));
        // In the first round a longer run is worth waiting for, while there is time to finish it.
        let waits = board.turn() < growth::ROUND && board[tile].terrain() == Terrain::General;
        let ready = walk > 0 && run > 0 && !(waits && run < 2 * walk && walk + run + 1 < turns_left);
        ready.then(|| (64 * run / (walk + run), board.army(tile)))
    };
    let (_, from) = chart.mine.iter().filter_map(|tile| Some((rate(tile)?, tile))).max()?;
    Move::between(from, frontier.nearer(from).max_by_key(|&next| board.army(next))?)
}
