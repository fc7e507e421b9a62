use generals_game::{Explanation, Observation};
use generals_map::{Army, Board, Costs, Distances, Path, Seat, Side, Terrain, Tile, TileSet, growth};

use crate::memory::Memory;
use crate::{Params, Plan, Timings};

/// All that the planners know about the turn.
#[derive(Debug)]
pub struct Situation<'a> {
    observation: &'a Observation,
    board: &'a Board,
    params: &'a Params,
    general: Tile,
    timings: Timings,
    under_way: Option<Plan>,
    pub(crate) land: TileSet,
    /// The tiles that can be walked without storming a neutral castle.
    pub(crate) open: TileSet,
    /// Where an opponent's general is, or is most likely to be.
    pub(crate) target: Option<(Seat, Tile)>,
}

impl<'a> Situation<'a> {
    /// `None` once the bot has no general.
    pub(crate) fn assess(
        observation: &'a Observation,
        memory: &'a Memory,
        params: &'a Params,
        under_way: Option<Plan>,
    ) -> Option<Self> {
        let board = &memory.board;
        let general = board.general(board.viewer())?;
        let open =
            board.passable() - board.tiles_where(|cell| cell.terrain() == Terrain::Castle && cell.owner().is_none());
        let known = observation.opponents().find_map(|(seat, _)| Some((seat, board.general(seat)?)));
        let target = known.or_else(|| Some((observation.opponents().next()?.0, guess(memory, general)?)));
        let (land, timings) = (board.tiles_of(Side::Mine), Timings::default());
        let mut situation = Self { observation, board, params, general, timings, under_way, land, open, target };
        if let (Some(route), Some((seat, _))) = (situation.route_from(general), target) {
            situation.timings = Timings::new(board, &route, land.len() as u32, observation.scores[seat].land, params);
        }
        Some(situation)
    }

    /// The newest observation.
    pub fn observation(&self) -> &'a Observation {
        self.observation
    }

    /// The board as the bot takes it to be.
    pub fn board(&self) -> &'a Board {
        self.board
    }

    /// The bot's parameters.
    pub fn params(&self) -> &'a Params {
        self.params
    }

    /// Where the bot's general stands.
    pub fn general(&self) -> Tile {
        self.general
    }

    /// The moves left before the land bonus.
    pub fn turns_left(&self) -> u32 {
        growth::turns_to_bonus(self.board.turn())
    }

    /// When to expand, gather and attack.
    pub fn timings(&self) -> Timings {
        self.timings
    }

    /// What is left of the plan that the bot followed last turn.
    pub fn under_way(&self) -> Option<&Plan> {
        self.under_way.as_ref()
    }

    /// The value of `plan`, raised if it carries on the plan under way, so that only a clearly better one replaces it.
    pub(crate) fn committed_value(&self, plan: &Plan) -> f32 {
        let carries_on = self.under_way().is_some_and(|under_way| under_way.name == plan.name);
        if carries_on { plan.value * self.params.commitment } else { plan.value }
    }

    pub(crate) fn steps_to(&self, tile: Tile) -> Distances {
        Distances::new(self.board.size(), [tile], &self.open)
    }

    /// The way from `start` to the target, through a castle or an unseen obstacle only if there is no other.
    pub(crate) fn route_from(&self, start: Tile) -> Option<Path> {
        let cost = |tile: Tile| match self.board[tile].terrain() {
            Terrain::Mountain => None,
            _ if self.open.contains(tile) => Some(1),
            Terrain::Obstacle => Some(2000),
            _ => Some(1000),
        };
        Costs::new(self.board.size(), [start], cost).path_to(self.target?.1)
    }

    /// What a stack that walks `path` holds at its end, or `None` if it is stopped on the way.
    pub(crate) fn arriving(&self, path: &Path) -> Option<Army> {
        let board = self.board;
        (1..).zip(&path.tiles()[1..]).try_fold(board.army(path.start()), |army, (turns, &tile)| {
            let met = board.army_in(tile, turns - 1);
            let army = if board.is_friendly(tile) { army - 1 + met } else { army - 1 - met };
            (army > 0).then_some(army)
        })
    }

    pub(crate) fn explain(&self, explanation: &mut Explanation) {
        if let Some((seat, tile)) = self.target {
            explanation.guess(seat, tile, f32::from(self.board.is_enemy(tile)));
        }
    }
}

/// The unseen tile that is far from our general and nearest to known enemy land.
fn guess(memory: &Memory, general: Tile) -> Option<Tile> {
    let board = &memory.board;
    let open = board.tiles_where(|cell| cell.terrain() != Terrain::Mountain);
    let from_home = Distances::new(board.size(), [general], &open);
    let from_enemy = board.distances_from(&board.tiles_of(Side::Enemy));
    let unseen = board.passable() - memory.seen;
    unseen
        .iter()
        .filter(|&tile| from_home.to(tile).is_some())
        .min_by_key(|&tile| (tile.manhattan(general) < 15, from_enemy.to(tile).unwrap_or(u32::MAX), from_home.to(tile)))
}
