use generals_map::Budget;

use crate::{Goal, Params, Plan, Planner, Proposals, Situation};
use generals_planning::LEAST_STACK;

const NAME: &str = "reserve";
const LONGEST_WALK: u32 = 5;

/// Sends half of our largest stack home, so that the other half is free to go.
#[derive(Clone)]
pub(crate) struct Reserve;

impl Planner for Reserve {
    fn name(&self) -> &'static str {
        NAME
    }

    fn share(&self, _params: &Params) -> f32 {
        0.0
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, _budget: &mut Budget) {
        let (cover, Some(stack)) = (situation.cover(), situation.cover().stacks.first()) else { return };
        if stack.army < 2.0 * LEAST_STACK as f32 || !(1..=LONGEST_WALK).contains(&stack.steps) {
            return;
        }
        let Some(path) = situation.home.path_from(stack.tile) else { return };
        let moves = path.moves().map(|mv| if mv.from == stack.tile { mv.halved() } else { mv });
        proposals.add(Plan::new(NAME, moves, cover.risk()).with_goal(Goal::Rally));
    }
}
