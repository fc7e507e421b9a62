use generals_map::{Army, Budget, Side};

use crate::{Goal, Plan, Planner, Proposals, Situation};

pub(super) const NAME: &str = "charge";
/// The steps by which the ally's stack may be behind ours and still count.
const LAG: u32 = 4;

/// Walks our largest stack at the general of the agreed strike.
#[derive(Clone)]
pub(crate) struct Charge;

impl Planner for Charge {
    fn name(&self) -> &'static str {
        NAME
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, _budget: &mut Budget) {
        let Some(target) = situation.team.operation.and_then(|_| situation.assessment().targets.first()) else {
            return;
        };
        let board = situation.board();
        let Some(route) = target.route_from(situation.largest_stack()) else { return };
        let is_near = |tile| target.steps.to(tile).is_some_and(|steps| steps <= route.turns() + LAG);
        // What one ally's stack destroys, the other's need not, so each may go where it would fail alone.
        let beside = board.tiles_of(Side::Ally).iter().filter(|&tile| is_near(tile)).map(|tile| board.army(tile)).max();
        let toll = (situation.params().joint_toll * route.turns() as f32) as Army;
        let (ours, theirs) = (board.army(route.start()) - toll, (beside.unwrap_or(0) - toll).max(0));
        if ours > 0 && ours + theirs > target.opponent.garrison() {
            let value = situation.params().team_duty;
            proposals.add(Plan::new(NAME, route.moves(), value).with_goal(Goal::Charge).starting_by(board.turn()));
        }
    }
}
