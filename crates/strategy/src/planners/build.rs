use generals_game::{Action, BASE_PRICE, build_prices};
use generals_gather::Gather;
use generals_map::Budget;

use super::castle::promise;
use crate::{Goal, Params, Plan, Planner, Proposals, Situation};

const NAME: &str = "build";

/// Builds a castle where it is cheap, safe and easy to gather to.
#[derive(Clone)]
pub(super) struct Build;

impl Planner for Build {
    fn name(&self) -> &'static str {
        NAME
    }

    fn share(&self, params: &Params) -> f32 {
        params.gather_share
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, budget: &mut Budget) {
        if !situation.rules().building || situation.spare() < BASE_PRICE {
            return;
        }
        let (board, params) = (situation.board(), situation.params());
        let (prices, free) = (build_prices(board, board.viewer()), situation.land - *proposals.held());
        let sites = free.iter().filter(|&tile| (1..=situation.spare()).contains(&prices[tile]));
        let Some(site) = sites.max_by_key(|&tile| promise(tile, prices[tile], situation)) else { return };
        let most_turns = situation.turns_allowed(Goal::Castle(site)).map_or(params.castle_turns as u32, |it| it - 1);
        let problem = Gather::to(board, site).own_tiles_only().forbid(proposals.held()).turns(most_turns);
        let tree =
            problem.solve_within(budget).ok().and_then(|gather| gather.delivering(prices[site] - board.army(site)));
        let Some(tree) = tree else { return };
        let actions = tree.moves().iter().map(|&mv| Action::from(mv)).chain([Action::Build(site)]);
        proposals.add(Plan::new(NAME, actions, params.enemy_castle).with_goal(Goal::Castle(site)));
    }
}
