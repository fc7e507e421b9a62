use generals_game::Action;
use generals_map::Budget;

use crate::{Plan, Planner, Situation};

/// The turn on which the general has enough army for a long first trail.
const FIRST_LAUNCH: u32 = 22;

/// Lets the general grow before the first trail.
pub(super) struct Open;

impl Planner for Open {
    fn name(&self) -> &'static str {
        "open"
    }

    fn propose(&mut self, situation: &Situation<'_>, _budget: &mut Budget) -> Vec<Plan> {
        let waiting = situation.board().turn() < FIRST_LAUNCH && situation.land.len() == 1;
        waiting.then(|| Plan::new("open", [Action::Pass], 5.0)).into_iter().collect()
    }
}
