use generals_map::{Budget, Move};

use crate::{Plan, Planner, Proposals, Situation};

const NAME: &str = "bonus";

/// In the last turns of a round, puts a capture ahead of a gather. The tile pays at once, and the gather can wait.
pub(super) struct Bonus;

impl Planner for Bonus {
    fn name(&self) -> &'static str {
        NAME
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, _budget: &mut Budget) {
        let (board, params) = (situation.board(), situation.params());
        let is_gathering = |plan: &Plan| {
            let is_long = plan.turns() > situation.turns_left() + params.bonus_patience as u32;
            is_long && plan.moves().next().is_some_and(|mv| board.is_friendly(mv.to()))
        };
        if situation.turns_left() as f32 > params.bonus_turns || !proposals.plans().iter().all(is_gathering) {
            return;
        }
        let busy = proposals.plans().iter().fold(*proposals.held(), |busy, plan| busy | plan.uses);
        let idle = situation.land - busy;
        let captures = situation.captures_from(&idle);
        let value = |mv: &Move| situation.values()[mv.to()];
        let Some(best) = captures.max_by(|one, other| value(one).total_cmp(&value(other))) else { return };
        if value(&best) > 0.0 {
            proposals.retain(|_, plan| !is_gathering(plan));
            proposals.add(Plan::new(NAME, [best], value(&best)));
        }
    }
}
