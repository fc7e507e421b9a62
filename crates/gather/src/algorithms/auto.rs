//! Spends a budget on the exact solver where that is cheap, and on regrowth elsewhere.

use generals_map::Budget;

use super::exact::{self, Sweep};
use super::regrow::Regrowth;
use crate::curve::BestGathers;
use crate::region::Region;

/// With fewer units than this for each site, it is not worth finding out what the exact solver would cost.
const LEAST_EXACT_UNITS_PER_SITE: u64 = 80;

pub(super) fn search(region: &Region, found: &mut BestGathers<'_>, budget: &mut Budget) {
    let regrowth = Regrowth::start(region, found, budget);
    if region.is_forest() {
        return;
    }
    if !region.has_deadlines()
        && budget.remaining() >= LEAST_EXACT_UNITS_PER_SITE * region.len() as u64
        && let Ok(sweep) = Sweep::plan(region, budget)
        && sweep.likely_units() <= budget.remaining()
        && exact::prove(region, &sweep, found, budget).is_ok()
    {
        return;
    }
    regrowth.improve(found, budget);
}
