//! The optimum, by dynamic programming over a frontier that sweeps the region.
//!
//! Sites are decided one at a time. All that matters about the past is which sites on the frontier were taken, and
//! which of those are joined to each other or to a root.

mod diagram;
mod frontier;
mod sweep;

use generals_map::Budget;

use self::diagram::Diagram;
pub(super) use self::sweep::Sweep;
use crate::GatherError;
use crate::curve::Judge;
use crate::forest::Grower;
use crate::region::Region;

pub(super) fn search(region: &Region, judge: &mut Judge<'_>, budget: &mut Budget) -> Result<(), GatherError> {
    judge.consider(Grower::new(region).grow_balanced(), budget);
    if region.is_forest() && !region.has_rewards() {
        return Ok(());
    }
    prove(region, &Sweep::plan(region, budget)?, judge, budget)
}

/// Raises every gather of `judge` to the optimum.
///
/// The diagram asks only that a set be connected, so its scores are upper bounds. They are met unless a deadline or a
/// branch without army is in the way.
pub(super) fn prove(
    region: &Region,
    sweep: &Sweep,
    judge: &mut Judge<'_>,
    budget: &mut Budget,
) -> Result<(), GatherError> {
    let diagram = Diagram::solve(region, sweep, budget)?;
    let falls_short = |judge: &Judge<'_>, turns| judge.curve().at(turns).score < diagram.best_score(turns);
    let mut grower = Grower::new(region);
    for turns in (1..=region.turns()).rev() {
        if falls_short(judge, turns) {
            judge.consider(grower.grow_within(diagram.best_set(turns)), budget);
        }
    }
    if (1..=region.turns()).any(|turns| falls_short(judge, turns)) { Err(GatherError::Unproven) } else { Ok(()) }
}
