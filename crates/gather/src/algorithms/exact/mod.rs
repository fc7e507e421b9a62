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
use crate::curve::BestGathers;
use crate::forest::Grower;
use crate::region::Region;

pub(super) fn search(region: &Region, found: &mut BestGathers<'_>, budget: &mut Budget) -> Result<(), GatherError> {
    found.consider(Grower::new(region).grow_balanced(), budget);
    if region.is_forest() && !region.has_rewards {
        return Ok(());
    }
    prove(region, &Sweep::plan(region, budget)?, found, budget)
}

/// Raises every gather in `found` to the optimum.
///
/// The diagram asks only that a set be connected, so its values are upper bounds. They are met unless a deadline or a
/// branch without army is in the way.
pub(super) fn prove(
    region: &Region,
    sweep: &Sweep,
    found: &mut BestGathers<'_>,
    budget: &mut Budget,
) -> Result<(), GatherError> {
    let diagram = Diagram::solve(region, sweep, budget)?;
    let falls_short = |found: &BestGathers<'_>, turns| found.curve.at(turns).value < diagram.best_value(turns);
    let mut grower = Grower::new(region);
    for turns in (1..=region.turns).rev() {
        if falls_short(found, turns) {
            found.consider(grower.grow_within(diagram.best_set(turns)), budget);
        }
    }
    if (1..=region.turns).any(|turns| falls_short(found, turns)) { Err(GatherError::Unproven) } else { Ok(()) }
}
