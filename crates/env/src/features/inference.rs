//! What the fog tracker infers, and the walks that change from turn to turn.

use generals_fog::{Belief, Opponent, Tracker};
use generals_game::{GameInfo, Observation};
use generals_map::{Board, Distances, Side, Terrain, TileSet, growth};

use super::planes::{FULL, Plane, Planes, STEP, army_byte, army_scale, byte};

/// The chances of generals and of hidden land are expensive, and are worked out once in so many turns.
const CHANCES_PERIOD: u32 = 5;
/// The number of castles that counts as 1.
const MOST_CASTLES: f32 = 16.0;

#[derive(Clone, Debug)]
pub(super) struct Inference {
    tracker: Tracker,
    /// The period for which the planes hold the chances.
    period: Option<u32>,
    /// The highest chance of a general on one tile.
    certainty: f32,
    /// The open tiles and the sources of each walk, as the planes show it.
    walks: [(TileSet, TileSet); 3],
}

impl Inference {
    pub(super) fn new(game: &GameInfo) -> Self {
        Self { tracker: Tracker::new(game), period: None, certainty: 0.0, walks: Default::default() }
    }

    pub(super) fn observe(&mut self, observation: &Observation, planes: &mut Planes) {
        self.tracker.observe(observation);
        let (belief, period) = (self.tracker.belief(), observation.turn() / CHANCES_PERIOD);
        show_walks(belief.board(), &mut self.walks, planes);
        show_hidden_stacks(belief, planes);
        if self.period.replace(period) != Some(period) {
            self.certainty = show_chances(belief, planes);
        }
    }

    /// Each is the highest among the opponents. Without an inference they are 0, and give the names.
    pub(super) fn numbers(inference: Option<&Self>) -> [(&'static str, f32); 8] {
        let opponents = inference.into_iter().flat_map(|inference| inference.tracker.belief().opponents());
        let most = |measure: fn(Opponent<'_>) -> f32| opponents.clone().map(measure).fold(0.0, f32::max).min(1.0);
        [
            ("general_certainty", inference.map_or(0.0, |inference| inference.certainty)),
            ("enemy_garrison", most(|enemy| army_scale(enemy.garrison()))),
            ("likely_stack", most(|enemy| army_scale(enemy.likely_stack()))),
            ("worst_stack", most(|enemy| army_scale(enemy.worst_stack()))),
            ("hidden_army", most(|enemy| army_scale(enemy.hidden_spare()))),
            ("enemy_castles", most(|enemy| enemy.castles() as f32 / MOST_CASTLES)),
            ("enemy_gathering", most(|enemy| enemy.gathering_turns() as f32 / growth::ROUND as f32)),
            ("home_is_seen", most(|enemy| enemy.has_seen_our_general().into())),
        ]
    }
}

fn show_walks(board: &Board, shown: &mut [(TileSet, TileSet); 3], planes: &mut Planes) {
    let empty = board.tiles_where(|cell| cell.terrain() == Terrain::Plain && cell.owner().is_none());
    let open = empty | board.tiles_where(|cell| cell.owner().is_some());
    let own = board.tiles_of(Side::Mine);
    // All of the largest, so that no direction is favoured.
    let most = own.iter().map(|tile| board.army(tile)).max();
    let largest = own.iter().filter(|&tile| Some(board.army(tile)) == most).collect();
    let sources = [
        (Plane::NearEnemyLand, board.tiles_of(Side::Enemy)),
        (Plane::NearEmptyLand, empty),
        (Plane::NearLargestStack, largest),
    ];
    for ((plane, sources), shown) in sources.into_iter().zip(shown) {
        if std::mem::replace(shown, (open, sources)) != (open, sources) {
            planes.show_walks(plane, &Distances::new(board.size(), &sources, &open));
        }
    }
}

fn show_hidden_stacks(belief: &Belief, planes: &mut Planes) {
    planes.of(Plane::HiddenStack).fill(0);
    for stack in belief.opponents().flat_map(Opponent::hidden_stacks) {
        let army = army_byte(stack.army());
        stack.places().iter().for_each(|tile| planes.raise(Plane::HiddenStack, tile, army));
    }
}

/// Gives the highest chance of a general on one tile.
fn show_chances(belief: &Belief, planes: &mut Planes) -> f32 {
    for plane in [Plane::NearEnemyGeneral, Plane::GeneralChance, Plane::EnemyLandChance] {
        planes.of(plane).fill(0);
    }
    let mut certainty = 0.0_f32;
    for enemy in belief.opponents() {
        let (posterior, land) = (enemy.posterior(), enemy.land_chances());
        for (tile, &chance) in posterior.probabilities().entries() {
            let walk = f32::from(STEP) / f32::from(FULL) * posterior.expected_walk(tile);
            planes.raise(Plane::NearEnemyGeneral, tile, byte(1.0 - walk));
            // The root keeps small chances apart in a byte.
            planes.raise(Plane::GeneralChance, tile, byte(chance.sqrt()));
            planes.raise(Plane::EnemyLandChance, tile, byte(land[tile]));
            certainty = certainty.max(chance.min(1.0));
        }
    }
    certainty
}
