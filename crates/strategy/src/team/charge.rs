use generals_map::{Army, Budget};

use crate::{Plan, Planner, Proposals, Situation};

pub(crate) const NAME: &str = "charge";

/// Walks the team's united army at the agreed general, until a strike or a hunt takes over.
pub(crate) struct Charge;

impl Planner for Charge {
    fn name(&self) -> &'static str {
        NAME
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, _budget: &mut Budget) {
        let Some(target) = situation.target.as_ref().filter(|_| situation.team.quarry.is_some()) else { return };
        if proposals.plans().iter().any(Plan::goes_for_general) {
            return;
        }
        let board = situation.board();
        let stack = situation.land.iter().max_by_key(|&tile| board.army(tile));
        let Some(route) = stack.and_then(|stack| target.route_from(stack)) else { return };
        if board.army(route.start()) > target.opponent.garrison() + Army::from(route.turns()) {
            let value = situation.params().muster_turn * route.turns() as f32;
            proposals.add(Plan::new(NAME, route.moves(), value).starting_by(board.turn()));
        }
    }
}
