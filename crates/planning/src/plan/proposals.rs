use generals_expand::PlanOption;
use generals_map::TileSet;

use crate::Plan;

/// The plans proposed so far in a turn. Each planner sees those of the planners before it.
#[derive(Debug, Default)]
pub struct Proposals {
    plans: Vec<Plan>,
    held: TileSet,
    /// The captures that would fill the round, against which the judge prices a plan's turns and tiles.
    pub captures: Vec<PlanOption>,
}

impl Proposals {
    /// Adds a plan, unless it is an ordinary one that starts by moving [held](Self::held) army.
    pub fn add(&mut self, plan: Plan) {
        if self.admits(&plan) {
            self.plans.push(plan);
        }
    }

    /// The plans that stand.
    pub fn plans(&self) -> &[Plan] {
        &self.plans
    }

    /// Forbids the ordinary plans that are added later to move the army on `tiles` this turn.
    pub fn hold(&mut self, tiles: &TileSet) {
        self.held |= *tiles;
    }

    /// The tiles whose army must stay.
    pub fn held(&self) -> &TileSet {
        &self.held
    }

    /// Whether [`add`](Self::add) would take `plan`.
    pub fn admits(&self, plan: &Plan) -> bool {
        plan.priority.is_urgent() || plan.moves().next().is_none_or(|mv| !self.held.contains(mv.from))
    }

    /// Marks the plans that have just been added as those of `planner`.
    pub fn credit(&mut self, planner: &'static str) {
        self.plans.iter_mut().filter(|plan| plan.planner.is_empty()).for_each(|plan| plan.planner = planner);
    }
}

impl Extend<Plan> for Proposals {
    fn extend<I: IntoIterator<Item = Plan>>(&mut self, plans: I) {
        for plan in plans {
            self.add(plan);
        }
    }
}
