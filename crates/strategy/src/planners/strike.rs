use generals_gather::Gather;
use generals_map::{Army, Budget, Move, growth};

use crate::odds::{Odds, best_length, least_worth};
use crate::{Params, Plan, Planner, Proposals, Situation};

const NAME: &str = "strike";
const ALL_IN: &str = "all-in";

/// Gathers straight at the target's general, known or guessed, when the chance of a kill pays for the turns.
pub(super) struct Strike;

impl Planner for Strike {
    fn name(&self) -> &'static str {
        NAME
    }

    fn share(&self, params: &Params) -> f32 {
        params.gather_share
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, budget: &mut Budget) {
        let (board, params) = (situation.board(), situation.params());
        let Some(target) = situation.target.as_ref().filter(|_| board.turn() >= growth::ROUND) else { return };
        let stack = situation.largest_stack_but(proposals.held());
        let Some(route) = stack.and_then(|stack| target.route_from(stack)) else { return };
        let walk = situation.land.iter().filter_map(|tile| target.steps.to(tile)).min().unwrap_or(growth::ROUND);
        let odds = Odds::new(situation, target, &route);
        let begun = situation.under_way().filter(|plan| [NAME, ALL_IN].contains(&plan.name));
        let least = least_worth(situation, begun.is_some());
        if odds.worth(situation.spare() - Army::from(walk), walk) < least {
            return;
        }
        // A longer gather always looks a little surer, so a strike that has begun keeps its date.
        let most_turns = begun.map_or(walk + params.strike_turns as u32, Plan::turns);
        let problem = Gather::to(board, target.tile).forbid(proposals.held());
        let Ok(gather) = problem.turns(most_turns).solve_within(budget) else { return };
        let worth = |turns: u32| odds.worth(gather.army_in(turns), turns);
        let Some(turns) = best_length(gather.turns(), 0, least, worth, params) else { return };
        let tree = gather.within(turns);
        let gain = |mv: &Move| if board.is_friendly(mv.from) { 0.0 } else { situation.values()[mv.from] };
        let value = worth(turns) + tree.moves().iter().map(gain).sum::<f32>();
        let name = if situation.stance.is_all_in() { ALL_IN } else { NAME };
        proposals.add(Plan::new(name, tree.moves().iter().copied(), value).for_a_general().starting_by(board.turn()));
    }
}
