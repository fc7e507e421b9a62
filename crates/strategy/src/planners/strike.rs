use generals_gather::Gather;
use generals_map::{Army, Budget, growth};

use crate::{Params, Plan, Planner, Proposals, Situation};

const NAME: &str = "strike";

/// Gathers straight at each target's general, known or guessed.
#[derive(Clone)]
pub(crate) struct StrikePlanner;

impl Planner for StrikePlanner {
    fn name(&self) -> &'static str {
        NAME
    }

    fn share(&self, params: &Params) -> f32 {
        2.0 * params.gather_share
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, budget: &mut Budget) {
        let (board, params) = (situation.board(), situation.params());
        let units = budget.remaining() / 2;
        for (target, odds) in situation.assessment().targets_with_odds().filter(|_| board.turn() >= growth::ROUND) {
            let walk = situation.land.iter().filter_map(|tile| target.steps.to(tile)).min().unwrap_or(growth::ROUND);
            if !odds.is_worth_a_look(odds.of_hit((situation.spare() - Army::from(walk)) as f32, 2 * walk, walk)) {
                continue;
            }
            let problem = Gather::to(board, target.tile).forbid(proposals.held());
            let most_turns = situation.turns_allowed(target.goal()).unwrap_or(walk + params.strike_turns as u32);
            let Ok(gather) = budget.lend(units, |part| problem.turns(most_turns).solve_within(part)) else { continue };
            let chance = |turns: u32| odds.of_hit(gather.army_in(turns) as f32, turns, walk);
            for turns in odds.lengths(gather.turns(), 0, chance) {
                let moves = gather.within(turns).moves().to_vec();
                proposals.add(Plan::new(NAME, moves, chance(turns) * target.production()).with_goal(target.goal()));
            }
        }
    }
}
