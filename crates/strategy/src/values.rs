//! What taking each tile is worth.

use generals_fog::Belief;
use generals_map::{Army, Distances, MapMatrix, Side, Terrain, Tile};

use crate::Params;
use crate::stance::Stance;
use crate::target::{Target, spare_of};

/// Less likely places of the general add nothing worth the time.
const LEAST_CHANCE: f32 = 0.002;
/// A longer detour is no worse.
const LONGEST_DETOUR: u32 = 20;
/// The most by which a castle that is safe from its owner gains in worth.
const LONGEST_TENURE: f32 = 2.0;
/// With this many seats left, the middle of the board is no longer to be avoided.
const LAST_SEATS: usize = 3;

/// The gain from taking each tile, in tiles of lead: the land itself, what it shows us and what it hides from the enemy.
pub(crate) fn of_captures(
    belief: &Belief,
    spare: Army,
    home: &Distances,
    target: Option<&Target<'_>>,
    stance: &Stance,
    params: &Params,
) -> MapMatrix<f32> {
    let board = belief.likely_board();
    let neutral_tile = stance.blend(params.neutral_tile, 1.0);
    let enemy_tile = stance.blend(params.enemy_tile, params.greedy_enemy_tile);
    let direction = stance.blend(1.0, params.greedy_direction);
    let middle = Tile::new(board.size().height() / 2, board.size().width() / 2);
    let edge = if belief.opponents().count() >= LAST_SEATS { params.edge } else { 0.0 };
    let outward = |tile: Tile| edge * (middle.manhattan(tile) as f32 - middle.manhattan(home.reached()[0]) as f32);
    let is_target = |tile: Tile| board[tile].owner() == target.map(|target| target.opponent.seat());
    let mut values = MapMatrix::from_fn(board.size(), |tile| match (board.side(tile), board[tile].terrain()) {
        (Side::Mine | Side::Ally, _) => 0.0,
        // Whether a neutral castle pays is for the castle planner to say.
        (Side::Neutral, Terrain::Castle) => -params.castle_army * board.army(tile) as f32,
        (Side::Neutral, _) => neutral_tile + outward(tile),
        (Side::Enemy, Terrain::Castle) => enemy_tile + params.enemy_castle * tenure(belief, spare, home, tile, params),
        (Side::Enemy, _) => {
            enemy_tile * if is_target(tile) { 1.0 } else { params.bystander_tile } + intrusion(home, tile, params)
        }
    });
    if let Some(target) = target {
        let keenness = target.keenness();
        add_direction(&mut values, keenness * direction, home, target, params);
        add_scouting(&mut values, target, params);
    }
    values
}

/// How long we would keep the enemy's castle on `tile`, as a factor: longer near home, and with more `spare` army.
fn tenure(belief: &Belief, spare: Army, home: &Distances, tile: Tile, params: &Params) -> f32 {
    let Some(owner) = belief.likely_board()[tile].owner().and_then(|seat| belief.opponent(seat)) else { return 1.0 };
    let edge = |ours: f32, theirs: f32| (ours - theirs) / (ours + theirs).max(1.0);
    let steps = owner.guess().zip(home.to(tile));
    let nearness = steps.map_or(0.0, |(general, ours)| edge(general.manhattan(tile) as f32, ours as f32));
    let strength = edge(spare as f32, spare_of(owner.score()) as f32);
    (1.0 + params.tenure_nearness * nearness + params.tenure_strength * strength).clamp(0.0, LONGEST_TENURE)
}

/// Enemy land near our general watches it, and is a road to it.
fn intrusion(home: &Distances, tile: Tile, params: &Params) -> f32 {
    home.to(tile).map_or(0.0, |steps| params.intruder * (1.0 - steps as f32 / params.intruder_range).max(0.0))
}

/// Land between the generals gives warning and is easily gathered. Land far off that way does neither.
fn add_direction(values: &mut MapMatrix<f32>, weight: f32, home: &Distances, target: &Target<'_>, params: &Params) {
    let Some(direct) = home.to(target.tile) else { return };
    for &tile in home.reached() {
        if let (Some(from_us), Some(from_them)) = (home.to(tile), target.steps.to(tile)) {
            let detour = (from_us + from_them).saturating_sub(direct).min(LONGEST_DETOUR) as f32;
            values[tile] += weight * (params.forward * (direct as f32 - from_them as f32) - params.detour * detour);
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
