//! Where to send a stack, and by which way.

use generals_map::{Costs, Distances, Path, Side, Terrain, Tile};
use rand::Rng;

use crate::chart::{Chart, is_neutral_castle};

/// Generals seldom start nearer to each other than this.
const USUAL_GAP: u32 = 15;
/// A tile that cannot be walked to counts as this far away.
const CUT_OFF: u32 = 200;
/// The cost of a step over empty land.
const STEP: u32 = 4;
/// The cost of finding out whether an obstacle in fog is a castle, and of taking it.
const OBSTACLE: u32 = 150;

/// The nearest known general, or else the unseen tile most worth a look for a stack on `from`.
pub(crate) fn general(chart: &Chart, from: Tile, random: &mut impl Rng) -> Option<Tile> {
    let board = &chart.board;
    if let Some(general) = chart.enemy_generals().iter().min_by_key(|general| general.manhattan(from)) {
        return Some(general);
    }
    let home = chart.home().unwrap_or(from);
    let from_stack = Distances::new(board.size(), [from], &chart.open);
    let from_enemy = Distances::new(board.size(), &board.tiles_of(Side::Enemy), &chart.open);
    let unseen = board.tiles_where(|cell| cell.terrain() == Terrain::Fog);
    unseen.iter().min_by_key(|&tile| {
        let too_near = USUAL_GAP.saturating_sub(tile.manhattan(home));
        let [walk, from_enemy] = [&from_stack, &from_enemy].map(|steps| steps.to(tile).unwrap_or(CUT_OFF));
        let revealed = board.size().sight(tile).filter(|&near| unseen.contains(near)).count() as u32;
        4 * too_near + 3 * from_enemy + walk + (9 - revealed) + random.random_range(0..3)
    })
}

/// Enemy land to one side of the straight line between us and the enemy's middle.
pub(crate) fn flank(chart: &Chart, from: Tile, random: &mut impl Rng) -> Option<Tile> {
    let land = chart.board.tiles_of(Side::Enemy);
    let count = land.len();
    let mean = |part: fn(Tile) -> usize| land.iter().map(part).sum::<usize>().checked_div(count);
    let middle = Tile::new(mean(Tile::row)?, mean(Tile::col)?);
    let plains = land.iter().filter(|&tile| chart.board[tile].terrain() == Terrain::Plain);
    plains.max_by_key(|&tile| {
        let detour = from.manhattan(tile) + tile.manhattan(middle) - from.manhattan(middle);
        detour + random.random_range(0..6)
    })
}

/// A short way that prefers enemy land and our own army, and crosses a castle only if it must.
pub(crate) fn route(chart: &Chart, from: Tile, to: Tile) -> Option<Path> {
    let board = &chart.board;
    let cost_to_enter = |tile: Tile| match board[tile].terrain() {
        Terrain::Mountain => None,
        Terrain::Obstacle => Some(OBSTACLE),
        _ if is_neutral_castle(board[tile]) => Some(STEP + 2 * board.army(tile) as u32),
        _ => Some(match board.side(tile) {
            Side::Mine | Side::Ally => STEP - u32::from(board.army(tile) > 2),
            Side::Enemy => STEP - 1 + board.army(tile) as u32 / 3,
            Side::Neutral => STEP,
        }),
    };
    Costs::new(board.size(), [from], cost_to_enter).path_to(to)
}
