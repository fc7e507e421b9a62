use generals_game::{Action, BASE_PRICE, build_prices};
use generals_gather::Gather;
use generals_map::Budget;

use super::sites;
use crate::{Goal, Params, Plan, Planner, Proposals, Situation};

const NAME: &str = "build";

/// Builds a castle where it is cheap, safe and easy to gather to.
#[derive(Clone)]
pub(crate) struct Build;

impl Planner for Build {
    fn name(&self) -> &'static str {
        NAME
    }

    fn share(&self, params: &Params) -> f32 {
        2.0 * params.gather_share
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, budget: &mut Budget) {
        if !situation.rules().building || situation.spare() < BASE_PRICE {
            return;
        }
        let (board, params) = (situation.board(), situation.params());
        let (prices, free) = (build_prices(board, board.viewer()), situation.land - *proposals.held());
        let affordable = free.iter().filter(|&tile| (1..=situation.spare()).contains(&prices[tile])).collect();
        let units = budget.remaining() / 2;
        for site in &sites::most_promising(&affordable, |tile| prices[tile], situation) {
            let goal = Goal::Castle(site);
            let most_turns = situation.turns_allowed(goal).map_or(params.castle_turns as u32, |turns| turns - 1);
            let problem = Gather::to(board, site).own_tiles_only().forbid(proposals.held()).turns(most_turns);
            let gather = budget.lend(units, |part| problem.solve_within(part)).ok();
            let Some(tree) = gather.and_then(|it| it.delivering(prices[site] - board.army(site))) else { continue };
            let actions = tree.moves().iter().map(|&mv| Action::from(mv)).chain([Action::Build(site)]);
            proposals.add(Plan::new(NAME, actions, params.enemy_castle).with_goal(goal));
        }
    }
}
