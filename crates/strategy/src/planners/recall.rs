use generals_gather::Gather;
use generals_map::{Budget, Tile};

use crate::{Params, Plan, Planner, Proposals, Situation};

const NAME: &str = "recall";
const MOST_TURNS: u32 = 24;

/// Brings army that is out of play onto the route, or else to the largest stack. It fills otherwise idle turns.
pub(super) struct Recall;

impl Planner for Recall {
    fn name(&self) -> &'static str {
        NAME
    }

    fn share(&self, _params: &Params) -> f32 {
        0.0
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, budget: &mut Budget) {
        if proposals.plans().iter().any(|plan| plan.value > 0.0 && plan.can_start(situation.board())) {
            return;
        }
        let board = situation.board();
        let route = situation.route.iter().flat_map(generals_map::Path::tiles).copied();
        let trunk: Vec<Tile> =
            route.take_while(|&tile| situation.land.contains(tile)).chain([situation.general()]).collect();
        let stack = vec![situation.largest_stack()];
        let held = *proposals.held() | proposals.fence;
        let gather =
            |roots: Vec<Tile>| Gather::to_any(board, roots).forbid(&held).turns(MOST_TURNS).solve_within(budget).ok();
        let tree =
            [trunk, stack].into_iter().filter_map(gather).map(|plan| plan.most_per_turn()).find(|tree| tree.army() > 0);
        let value = |army| situation.params().stack_army * army as f32;
        proposals.extend(tree.map(|tree| Plan::new(NAME, tree.moves().iter().copied(), value(tree.army()))));
    }
}
