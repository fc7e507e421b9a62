use generals_gather::Gather;
use generals_map::{Budget, growth};

use super::charge;
use crate::{Goal, Params, Plan, Planner, Priority, Proposals, Situation};

const NAME: &str = "muster";

/// Gathers onto the general of the agreed strike, or to the tile that the ally has pinged.
#[derive(Clone)]
pub(crate) struct Muster;

impl Planner for Muster {
    fn name(&self) -> &'static str {
        NAME
    }

    fn share(&self, params: &Params) -> f32 {
        params.gather_share
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, budget: &mut Budget) {
        let (board, team, params) = (situation.board(), &situation.team, situation.params());
        let errand = team.operation.map(|strike| (strike.tile, strike.turn)).or(team.errand);
        let Some((tile, deadline)) = errand.filter(|&(_, deadline)| board.turn() < deadline) else { return };
        let problem = Gather::to(board, tile).forbid(proposals.held()).turns(deadline - board.turn());
        let Some(gather) = problem.solve_within(budget).ok().filter(|gather| gather.turns() > 0) else { return };
        let moves = gather.moves().iter().copied();
        let plan = if team.operation.is_some() {
            Plan::new(charge::NAME, moves, params.team_duty).with_goal(Goal::Charge)
        } else {
            // The judge learns from games in which nobody pings, so it cannot weigh a ping. Only the opening goes first.
            let priority = if board.turn() >= growth::ROUND { Priority::Settled } else { Priority::Ordinary };
            Plan::new(NAME, moves, params.ping_duty).with_goal(Goal::Duty).with_priority(priority)
        };
        proposals.add(plan.starting_by(board.turn()));
    }
}
