use generals_gather::Gather;
use generals_map::{Budget, Side};

use crate::{Params, Plan, Planner, Priority, Proposals, Situation};

/// Brings army home when a known stack could take the general.
pub(super) struct Defend;

impl Planner for Defend {
    fn name(&self) -> &'static str {
        "defend"
    }

    fn share(&self, params: &Params) -> f32 {
        params.combat_share
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, budget: &mut Budget) {
        let (board, general) = (situation.board(), situation.general());
        let steps = situation.steps_to(general);
        let visible = situation.observation().board.tiles_of(Side::Enemy);
        let arrivals = visible.iter().filter_map(|tile| {
            let turns = steps.to(tile)?;
            (board.army(tile) - 2 * i64::from(turns - 1) > board.army(general)).then_some(turns)
        });
        let Some(turns) = arrivals.min() else { return };
        let plan = match Gather::to(board, general).own_tiles_only().turns(turns).solve_within(budget) {
            Ok(gather) => Plan::new("defend", gather.moves().iter().copied(), 0.0),
            Err(_) => return,
        };
        proposals.add(plan.with_priority(Priority::Defence));
    }
}
