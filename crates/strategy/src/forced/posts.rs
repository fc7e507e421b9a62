//! Keeps the army that a defence needs from walking off, only to be called back.

use generals_combat::Defence;
use generals_map::{Budget, Move, Tile};

use crate::{Plan, Situation};
use generals_planning::LEAST_STACK;

/// Whether the army that a plan moves first may go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Clearance {
    Granted,
    /// Only this half move, as the other half is needed.
    Sortie(Move),
    /// All of it is needed on this tile.
    Refused(Tile),
}

impl Clearance {
    /// Whether `plan` may start.
    pub(crate) fn for_plan(plan: &Plan, situation: &Situation<'_>, budget: &mut Budget) -> Self {
        let (danger, params) = (situation.danger(), situation.params());
        let sent = |mv: Move| mv.sends(danger.board.army(mv.from));
        let is_doubtful = |&mv: &Move| !plan.priority.is_urgent() && sent(mv) >= LEAST_STACK;
        let Some(mv) = plan.action().as_move().filter(is_doubtful) else { return Self::Granted };
        let horizon = danger.horizon_during(plan);
        let mut defence_after = |mv: Option<Move>| {
            let mut after = danger.board.clone();
            mv.and_then(|mv| after.play(after.viewer(), mv));
            danger.combat_on(&after, situation.rules()).horizon(horizon).defence(budget)
        };
        let can_wait = |defence: Defence| defence.holds() && defence.slack() as f32 >= params.post_slack;
        let is_futile = |now: Defence| danger.is_past_help(&now, params);
        if defence_after(Some(mv)).is_none_or(can_wait) || defence_after(None).is_some_and(is_futile) {
            return Self::Granted;
        }
        let half = mv.halved();
        let gets_there = danger.board.is_friendly(half.to()) || sent(half) > danger.board.army(half.to());
        if half != mv && sent(half) >= LEAST_STACK && gets_there && defence_after(Some(half)).is_none_or(can_wait) {
            Self::Sortie(half)
        } else {
            Self::Refused(mv.from)
        }
    }
}
