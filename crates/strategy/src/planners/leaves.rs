use generals_map::{Army, Budget, Move, growth::ROUND};

use super::{expand, gather};
use crate::{Plan, Planner, Proposals, Situation};

const NAME: &str = "leaves";
/// Until then greed puts land first anyway.
const FIRST_TURN: u32 = 2 * ROUND;
/// A capture that leaves more army on its tile carries that army away from the gather.
const MOST_LEFT: Army = 2;

/// In the first turns of a round, makes the one-move captures that the land bonus has just paid for.
///
/// A gather would empty those tiles for one army each, and land pays again in every round.
pub(super) struct Leaves;

impl Planner for Leaves {
    fn name(&self) -> &'static str {
        NAME
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, _budget: &mut Budget) {
        let (board, params) = (situation.board(), situation.params());
        let is_time = board.turn() >= FIRST_TURN && ((board.turn() % ROUND) as f32) < params.leaf_turns;
        let can_wait = |plan: &Plan| [gather::NAME, expand::NAME].contains(&plan.name);
        if !is_time || !proposals.plans().iter().all(can_wait) {
            return;
        }
        let is_cheap = |mv: &Move| board[mv.from].spare() - board.army(mv.to()) <= MOST_LEFT;
        let value = |mv: &Move| situation.values()[mv.to()] - params.leaf_army * board[mv.from].spare() as f32;
        let free = situation.land - *proposals.held();
        let captures = situation.captures_from(&free).filter(is_cheap);
        let best = captures.max_by(|one, other| value(one).total_cmp(&value(other)));
        if let Some(best) = best.filter(|mv| value(mv) > params.leaf_worth) {
            proposals.retain(|_, _| false);
            proposals.add(Plan::new(NAME, [best], value(&best)));
        }
    }
}
