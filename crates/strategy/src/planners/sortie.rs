use generals_map::{Army, Budget, Move};

use crate::{Plan, Planner, Priority, Proposals, Situation};

const NAME: &str = "sortie";
/// Less is not worth the turn that it takes to free it.
const LEAST_FREED: Army = 8;

/// Frees half of a stack that is held for the defence, when the other half is enough.
pub(super) struct Sortie;

impl Planner for Sortie {
    fn name(&self) -> &'static str {
        NAME
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, budget: &mut Budget) {
        let (board, danger) = (situation.board(), &situation.danger);
        let held = *proposals.held() & situation.land;
        let Some(post) = held.iter().max_by_key(|&tile| board.army(tile)) else { return };
        let Some(target) = situation.target.as_ref().filter(|_| board.army(post) / 2 >= LEAST_FREED) else { return };
        let ways_out = situation.open - held;
        let way_out = ways_out.neighbours(post).min_by_key(|&tile| target.steps.to(tile).unwrap_or(u32::MAX));
        let Some(mv) = way_out.and_then(|to| Move::between(post, to)).map(Move::halved) else { return };
        let mut after = danger.board.clone();
        after[post] = after[post].with_army(board.army(post) - mv.sends(board.army(post)));
        let combat = |board| danger.combat(board, situation.rules());
        if combat(&after).kill_threats(budget).is_empty() && combat(&danger.board).guard(mv.into(), budget).is_none() {
            proposals.add(Plan::new(NAME, [mv], 0.0).with_priority(Priority::Defence));
        }
    }
}
