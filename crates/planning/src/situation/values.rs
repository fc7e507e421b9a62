//! What taking each tile is worth.

use generals_fog::Belief;
use generals_map::{Distances, MapMatrix, Side, Terrain, Tile};

use super::target::Target;
use crate::Params;

/// Less likely places of a general add nothing worth the time.
pub(crate) const LEAST_CHANCE: f32 = 0.004;
/// A longer detour is no worse.
const LONGEST_DETOUR: u32 = 20;

/// The gain from taking each tile, in tiles of lead: the land itself, what it shows us and what it hides from the enemy.
pub(super) fn of_captures(
    belief: &Belief,
    home: &Distances,
    target: Option<&Target<'_>>,
    params: &Params,
) -> MapMatrix<f32> {
    let board = belief.likely_board();
    let middle = Tile::new(board.size().height() / 2, board.size().width() / 2);
    let outward =
        |tile: Tile| params.outward * (middle.manhattan(tile) as f32 - middle.manhattan(home.reached()[0]) as f32);
    let mut values = MapMatrix::from_fn(board.size(), |tile| match (board.side(tile), board[tile].terrain()) {
        (Side::Mine | Side::Ally, _) => 0.0,
        // Whether a neutral castle pays is for the judge to say, so no round of captures wanders into one.
        (Side::Neutral, Terrain::Castle) => -(board.army(tile) as f32),
        (Side::Neutral, _) => 1.0 + outward(tile),
        (Side::Enemy, Terrain::Castle) => params.enemy_castle,
        (Side::Enemy, _) => params.enemy_tile + intrusion(home, tile, params),
    });
    if let Some(target) = target {
        add_direction(&mut values, home, target, params);
        add_scouting(&mut values, target, params);
    }
    values
}

/// Enemy land near our general watches it, and is a road to it.
fn intrusion(home: &Distances, tile: Tile, params: &Params) -> f32 {
    home.to(tile).map_or(0.0, |steps| params.intruder * (1.0 - steps as f32 / params.intruder_range).max(0.0))
}

/// Land between the generals gives warning and is easily gathered. Land far off that way does neither.
fn add_direction(values: &mut MapMatrix<f32>, home: &Distances, target: &Target<'_>, params: &Params) {
    let Some(direct) = home.to(target.tile) else { return };
    for &tile in home.reached() {
        if let (Some(from_us), Some(from_them)) = (home.to(tile), target.steps.to(tile)) {
            let detour = (from_us + from_them).saturating_sub(direct).min(LONGEST_DETOUR) as f32;
            values[tile] += params.forward * (direct as f32 - from_them as f32) - params.detour * detour;
        }
    }
}

/// A look is worth what it would tell, which is nothing where the general is already sure to be.
fn add_scouting(values: &mut MapMatrix<f32>, target: &Target<'_>, params: &Params) {
    if target.opponent.general().is_some() {
        return;
    }
    let size = values.size();
    for (tile, &chance) in
        target.opponent.posterior().probabilities().entries().filter(|&(_, &chance)| chance > LEAST_CHANCE)
    {
        for lookout in size.sight(tile) {
            values[lookout] += params.scouting * chance * (1.0 - chance);
        }
    }
}
