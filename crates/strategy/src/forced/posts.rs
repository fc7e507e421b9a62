//! Keeps the army that a defence needs from walking off, only to be called back.

use generals_combat::Defence;
use generals_map::{Budget, Move, Tile, TileSet};

use crate::situation::LEAST_STACK;
use crate::{Plan, Priority, Situation};

/// Whether the army that a plan moves first may go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Leave {
    Granted,
    /// Only this half move, as the other half is needed.
    Sortie(Move),
    /// All of it is needed, and is now posted.
    Refused,
}

/// The tiles whose army was found to be needed, each with the turn on which it may ask again.
#[derive(Clone, Debug, Default)]
pub(crate) struct Posts(Vec<(Tile, u32)>);

impl Posts {
    /// Relieves the posts that are due or no longer needed.
    pub(crate) fn relieve(&mut self, situation: &Situation<'_>, budget: &mut Budget) {
        self.0.retain(|&(post, until)| situation.board().turn() < until && is_needed(post, situation, budget));
    }

    pub(crate) fn tiles(&self) -> TileSet {
        self.0.iter().map(|&(post, _)| post).collect()
    }

    /// Whether `plan` may start. Army that must stay is posted.
    pub(crate) fn review(&mut self, plan: &Plan, situation: &Situation<'_>, budget: &mut Budget) -> Leave {
        let (danger, params) = (&situation.danger, situation.params());
        let relief = danger.board.turn() + params.post_turns as u32;
        if plan.priority == Priority::Defence && !plan.goes_for_general {
            self.0.extend(plan.moves().last().map(|mv| (mv.to(), relief)));
        }
        let sent = |mv: Move| mv.sends(danger.board.army(mv.from));
        let is_doubtful = |&mv: &Move| plan.priority == Priority::Ordinary && sent(mv) >= LEAST_STACK;
        let Some(mv) = plan.action().as_move().filter(is_doubtful) else { return Leave::Granted };
        let horizon = danger.horizon_during(plan);
        let mut defence_after = |mv: Option<Move>| {
            let mut after = danger.board.clone();
            mv.and_then(|mv| after.play(after.viewer(), mv));
            danger.combat_on(&after, situation.rules()).horizon(horizon).defence(budget)
        };
        let can_wait = |defence: Defence| defence.holds() && defence.slack() as f32 >= params.post_slack;
        let is_futile = |now: Defence| danger.is_past_help(&now, params);
        if defence_after(Some(mv)).is_none_or(can_wait) || defence_after(None).is_some_and(is_futile) {
            return Leave::Granted;
        }
        self.0.push((mv.from, relief));
        let half = mv.halved();
        if sent(half) as f32 >= params.sortie_army && half != mv && defence_after(Some(half)).is_none_or(can_wait) {
            Leave::Sortie(half)
        } else {
            Leave::Refused
        }
    }
}

/// Whether the general would be threatened without the army on `post`.
fn is_needed(post: Tile, situation: &Situation<'_>, budget: &mut Budget) -> bool {
    let mut deserted = situation.danger.board.clone();
    deserted[post] = deserted[post].with_army(1);
    deserted.is_mine(post) && !situation.danger.combat_on(&deserted, situation.rules()).kill_threats(budget).is_empty()
}
