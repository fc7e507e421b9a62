use generals_map::{Budget, Move, Tile};

use crate::{Params, Plan, Planner, Situation};

/// Takes the best single tile, or walks the best stack to the frontier.
pub(super) struct Expand;

impl Planner for Expand {
    fn name(&self) -> &'static str {
        "expand"
    }

    fn share(&self, params: &Params) -> f32 {
        params.expand_share
    }

    fn propose(&mut self, situation: &Situation<'_>, _budget: &mut Budget) -> Vec<Plan> {
        let board = situation.board();
        let worth = |tile: Tile| if board.is_enemy(tile) { situation.params().enemy_tile } else { 1.0 };
        let frontier = situation.open - situation.land;
        let room = |tile: Tile| frontier.neighbours(tile).count() as f32 / 100.0;
        let steps = situation.land.iter().flat_map(|from| frontier.neighbours(from).map(move |to| (from, to)));
        let mut plans: Vec<Plan> = steps
            .filter(|&(from, to)| board[from].spare() > board.army(to))
            .map(|(from, to)| Plan::new("expand", Move::between(from, to), worth(to) + room(to)))
            .collect();
        let stack = situation.land.iter().max_by_key(|&tile| board.army(tile)).filter(|&tile| board.army(tile) > 2);
        let walk = stack.and_then(|tile| board.distances_from(&frontier).path_from(tile));
        plans.extend(
            walk.filter(|path| situation.arriving(path).is_some()).map(|path| Plan::new("expand", path.moves(), 0.5)),
        );
        plans
    }
}
