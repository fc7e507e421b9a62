//! Plan selection.

use crate::{Plan, Priority, Proposals, Situation};

/// The plan to follow now: a forced kill, a defence that cannot wait, an ordinary plan that cannot wait, or the one
/// that gains most per turn. Ties go to the earlier planner.
pub(crate) fn choose<'a>(proposals: &'a Proposals, situation: &Situation<'_>) -> Option<&'a Plan> {
    let board = situation.board();
    let rank = |plan: &Plan| {
        let due = plan.deadline.map_or(plan.priority > Priority::Ordinary, |deadline| deadline <= board.turn());
        (due.then_some(plan.priority), situation.committed_value(plan) / plan.turns() as f32)
    };
    (proposals.plans().iter())
        .filter(|plan| plan.can_start(board))
        .reduce(|best, plan| if rank(plan) > rank(best) { plan } else { best })
}
