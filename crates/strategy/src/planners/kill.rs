use generals_map::Budget;

use crate::{Params, Plan, Planner, Priority, Proposals, Situation};

/// Walks the nearest stack that is large enough to a known general.
pub(super) struct Kill;

impl Planner for Kill {
    fn name(&self) -> &'static str {
        "kill"
    }

    fn share(&self, params: &Params) -> f32 {
        params.combat_share
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, budget: &mut Budget) {
        let Some(general) = situation.target.as_ref().and_then(|target| target.opponent.general()) else {
            return;
        };
        let steps = situation.steps_to(general);
        let stacks =
            steps.reached().iter().filter(|&&tile| situation.land.contains(tile) && situation.board().army(tile) > 1);
        let mut paths =
            stacks.filter_map(|&tile| steps.path_from(tile)).take_while(|path| budget.spend(path.turns().into()));
        let path =
            paths.find(|path| situation.arriving(path).is_some_and(|army| army > 2 * i64::from(path.turns() - 1)));
        proposals.extend(path.map(|path| Plan::new("kill", path.moves(), 0.0).with_priority(Priority::Kill)));
    }
}
