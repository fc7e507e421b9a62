//! Which tiles in fog an opponent holds.

use generals_map::{Distances, MapMatrix, Terrain, Tile};

use crate::Opponent;

/// The log odds lost for each step from the general.
const PER_STEP_FROM_GENERAL: f32 = 0.45;
/// The log odds lost for each step from land known to be its own, up to [`NEAR_KNOWN_LAND`] steps.
const PER_STEP_FROM_LAND: f32 = 0.35;
const NEAR_KNOWN_LAND: u32 = 6;
/// The log odds lost by a tile that we have only just seen to be another's, and the turns in which half comes back.
const JUST_SEEN: f32 = 5.0;
const JUST_SEEN_HALF_LIFE: f32 = 25.0;
/// The log odds gained by a tile last seen as its own. Only a third seat can have taken it since.
const REMEMBERED: f32 = 30.0;

/// Each hidden tile that `opponent` may hold with its log odds, up to a constant, given the `walk` to its general.
pub(crate) fn log_odds(opponent: Opponent<'_>, walk: impl Fn(Tile) -> f32) -> Vec<(Tile, f32)> {
    let (belief, known) = (opponent.belief, &opponent.opponent_state.land);
    let board = belief.board();
    let hidden = board.tiles_where(|cell| cell.terrain() == Terrain::Plain) - *belief.visible();
    let from_land = Distances::within(board.size(), known, &hidden, NEAR_KNOWN_LAND);

    // A conquest brings the land round the general that fell.
    let conquests: Vec<Tile> = (belief.known_terrain.starts & *known)
        .iter()
        .filter(|&tile| board[tile].terrain() == Terrain::Castle)
        .collect();
    let walk =
        |tile: Tile| conquests.iter().map(|&fallen| belief.known_terrain.walk(fallen, tile)).fold(walk(tile), f32::min);

    let of_tile = |tile: Tile| {
        let age = belief.last_seen(tile).map(|turn| (board.turn() - turn) as f32);
        let memory = match age {
            _ if known.contains(tile) => REMEMBERED,
            Some(age) => -JUST_SEEN * JUST_SEEN_HALF_LIFE / (JUST_SEEN_HALF_LIFE + age),
            None => 0.0,
        };
        let steps = from_land.to(tile).unwrap_or(NEAR_KNOWN_LAND);
        memory - PER_STEP_FROM_GENERAL * walk(tile) - PER_STEP_FROM_LAND * steps as f32
    };
    ((hidden | *known) - *belief.visible()).iter().map(|tile| (tile, of_tile(tile))).collect()
}

/// The chance that each tile is `opponent`'s, with the odds scaled until the hidden tiles add up to its hidden land.
pub(crate) fn chances(opponent: Opponent<'_>) -> MapMatrix<f32> {
    let (belief, posterior) = (opponent.belief, opponent.posterior());
    let mut chances = MapMatrix::filled(belief.board().size(), 0.0);
    for tile in &(opponent.opponent_state.land & *belief.visible()) {
        chances[tile] = 1.0;
    }
    let tiles = log_odds(opponent, |tile| posterior.expected_walk(tile));
    let odds: Vec<f64> = tiles.iter().map(|&(_, log_odds)| f64::from(log_odds).exp()).collect();
    let scale = scale_to_total(&odds, f64::from(opponent.hidden_land()));
    for (&(tile, _), odds) in tiles.iter().zip(odds) {
        chances[tile] = chance(scale * odds) as f32;
    }
    chances
}

fn chance(odds: f64) -> f64 {
    odds / (1.0 + odds)
}

/// The factor on `odds` at which their chances add up to `total`, by bisection on its logarithm.
fn scale_to_total(odds: &[f64], total: f64) -> f64 {
    let (mut low, mut high) = (-60.0_f64, 60.0);
    for _ in 0..16 {
        let middle = f64::midpoint(low, high);
        let scale = middle.exp();
        *if odds.iter().map(|odds| chance(scale * odds)).sum::<f64>() < total { &mut low } else { &mut high } = middle;
    }
    f64::midpoint(low, high).exp()
}
