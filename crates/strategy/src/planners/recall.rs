use generals_gather::Gather;
use generals_map::{Budget, Path, Tile, growth};

use crate::{Goal, Params, Plan, Planner, Proposals, Situation};

const NAME: &str = "recall";

/// Brings army that is out of play onto the route, or else to the largest stack.
#[derive(Clone)]
pub(crate) struct Recall;

impl Planner for Recall {
    fn name(&self) -> &'static str {
        NAME
    }

    fn share(&self, _params: &Params) -> f32 {
        0.0
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, budget: &mut Budget) {
        let route = situation.route().into_iter().flat_map(Path::tiles).copied();
        let trunk: Vec<Tile> =
            route.take_while(|&tile| situation.land.contains(tile)).chain([situation.general()]).collect();
        let gather = |roots: Vec<Tile>| {
            let problem = Gather::to_any(situation.board(), roots).forbid(proposals.held());
            problem.turns(growth::ROUND / 2).solve_within(budget).ok().map(|plan| plan.most_per_turn())
        };
        let tree = [trunk, vec![situation.largest_stack()]].into_iter().filter_map(gather).find(|tree| tree.army() > 0);
        let Some((tree, last)) = tree.as_ref().and_then(|tree| Some((tree, tree.moves().last()?))) else { return };
        proposals.add(Plan::new(NAME, tree.moves().to_vec(), 0.0).with_goal(Goal::Gather(last.to())));
    }
}
