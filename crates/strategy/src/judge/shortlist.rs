use crate::{Plan, Proposals, Situation};

/// No more plans are looked at in one decision.
const MOST_CANDIDATES: usize = 64;
/// A plan that starts between two tiles which the last moves crossed so often has had its chance.
const MOST_CROSSINGS: usize = 4;

/// The plans that can start and do not pace up and down, each once, the most valuable first.
pub(super) fn shortlist<'a>(proposals: &'a Proposals, situation: &Situation<'_>) -> Vec<&'a Plan> {
    let is_fresh =
        |plan: &Plan| plan.action().as_move().is_none_or(|mv| situation.course.crossings(mv) < MOST_CROSSINGS);
    let is_sound = |plan: &&Plan| plan.value.is_finite() && plan.can_start(situation.board()) && is_fresh(plan);
    let mut plans: Vec<&Plan> = proposals.plans().iter().filter(is_sound).collect();
    plans.sort_by(|one, other| other.value.total_cmp(&one.value));
    let mut distinct: Vec<&Plan> = Vec::new();
    for plan in plans.into_iter().take(MOST_CANDIDATES) {
        if !distinct.iter().any(|other| other.goal == plan.goal && other.actions == plan.actions) {
            distinct.push(plan);
        }
    }
    distinct
}
