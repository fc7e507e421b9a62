use generals_map::Budget;

use crate::{Goal, Plan, Planner, Priority, Proposals, Situation};
use generals_planning::{LEAST_STACK, horizon_during};

const NAME: &str = "brace";
/// One step away from home costs a turn there and a turn back.
const SLACK_OF_A_STEP: u32 = 2;

/// Answers two stacks that would take our general between them, as late as it safely can.
#[derive(Clone)]
pub(crate) struct Brace;

impl Planner for Brace {
    fn name(&self) -> &'static str {
        NAME
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, budget: &mut Budget) {
        let (danger, params) = (situation.danger(), situation.params());
        let combat = danger
            .combat(situation.rules())
            .horizon(horizon_during(params.approach_horizon as u32, situation.under_way()));
        let Some(pincer) = combat.pincer(budget).filter(|pincer| pincer.holds) else { return };
        if pincer.slack() <= SLACK_OF_A_STEP {
            let sources = pincer.moves.iter().map(|mv| mv.from).chain([situation.general()]);
            proposals.hold(&sources.filter(|&tile| danger.board[tile].spare() >= LEAST_STACK).collect());
        }
        let deadline = danger.board.turn() + pincer.slack();
        let plan = Plan::new(NAME, pincer.moves, 0.0).with_goal(Goal::Rally).with_priority(Priority::Defence);
        proposals.add(plan.starting_by(deadline));
    }
}
