use generals_gather::Gather;
use generals_map::Budget;

use crate::{Goal, Params, Plan, Planner, Proposals, Situation};

const NAME: &str = "cover";

/// Guards the general against stacks that could come: walks ours back to where it gets home first, or gathers home.
#[derive(Clone)]
pub(crate) struct CoverPlanner;

impl Planner for CoverPlanner {
    fn name(&self) -> &'static str {
        NAME
    }

    fn share(&self, params: &Params) -> f32 {
        params.gather_share
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, budget: &mut Budget) {
        let cover = situation.cover();
        let Some(leash) = cover.leash() else { return };
        if let Some(stack) = cover.stacks.iter().find(|stack| stack.steps > leash)
            && let Some(mut path) = situation.home.path_from(stack.tile)
        {
            path.truncate(stack.steps - leash);
            proposals.add(Plan::new(NAME, path.moves(), cover.risk()).with_goal(Goal::Rally));
        }
        let problem = Gather::to(situation.board(), situation.general()).own_tiles_only().forbid(proposals.held());
        let tree = problem.turns(leash).solve_within(budget).map(|gather| gather.most_per_turn());
        proposals.extend(tree.map(|tree| Plan::new(NAME, tree.moves().to_vec(), cover.risk()).with_goal(Goal::Rally)));
    }
}
