use generals_map::{Budget, Distances};

use crate::{Goal, Params, Plan, Planner, Proposals, Situation};
use generals_planning::{LEAST_STACK, OwnStack};

const NAME: &str = "join";
const LONGEST_WALK: u32 = 12;

/// Walks another stack to our largest. That is how a castle is emptied.
#[derive(Clone)]
pub(crate) struct Join;

impl Planner for Join {
    fn name(&self) -> &'static str {
        NAME
    }

    fn share(&self, _params: &Params) -> f32 {
        0.0
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, _budget: &mut Budget) {
        let [largest, others @ ..] = &situation.cover().stacks[..] else { return };
        let mut others = others.iter().filter(|stack| stack.army >= LEAST_STACK as f32).peekable();
        if others.peek().is_none() {
            return;
        }
        let free = situation.land - *proposals.held();
        let walks = Distances::within(situation.board().size(), [largest.tile], &free, LONGEST_WALK);
        let with_rate = |stack: &OwnStack| Some((stack.tile, stack.army / (2 + walks.to(stack.tile)?) as f32));
        let best = others.filter_map(with_rate).max_by(|one, other| one.1.total_cmp(&other.1));
        let path = best.and_then(|(tile, _)| walks.path_from(tile));
        proposals.extend(path.map(|path| Plan::new(NAME, path.moves(), 0.0).with_goal(Goal::Gather(largest.tile))));
    }
}
