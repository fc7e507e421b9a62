use generals_game::Action;

use crate::{Plan, Priority, Situation};

/// Plan selection, and the memory of the plan under way.
#[derive(Debug, Default)]
pub(crate) struct Agenda {
    under_way: Option<Plan>,
}

impl Agenda {
    /// The plan to follow now. Ties go to the earlier of `plans`.
    pub(crate) fn choose(&mut self, plans: &[Plan], situation: &Situation<'_>) -> Option<Plan> {
        let board = situation.board();
        let rank = |plan: &Plan| (plan.priority, plan.value_per_turn());
        let best = (plans.iter().filter(|plan| plan.can_start(board)))
            .reduce(|best, plan| if rank(plan) > rank(best) { plan } else { best });
        let holds_against = |kept: &Plan, rival: &Plan| {
            rival.priority == Priority::Ordinary
                && rival.value_per_turn() <= kept.value_per_turn() * situation.params().commitment
        };
        let kept = self.under_way.take().filter(|kept| kept.can_start(board));
        kept.filter(|kept| best.is_none_or(|rival| holds_against(kept, rival))).or_else(|| best.cloned())
    }

    /// Keeps the rest of `plan` for the next turn, if `played` was its first action.
    pub(crate) fn follow(&mut self, mut plan: Plan, played: Action) {
        if plan.priority == Priority::Ordinary && plan.actions.first() == Some(&played) {
            plan.value -= plan.value_per_turn();
            plan.actions.remove(0);
            self.under_way = Some(plan);
        }
    }
}
