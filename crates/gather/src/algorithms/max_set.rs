//! Grows a connected set of rich sites past the turns, and sheds the poorest.

use generals_map::Budget;

use crate::curve::BestGathers;
use crate::forest::Grower;
use crate::paths::{Paths, Way};
use crate::region::Region;

/// The sizes at which the set is solved, in halves of the turns.
const HALVES: [usize; 3] = [2, 3, 4];

pub(super) fn search(region: &Region, found: &mut BestGathers<'_>, budget: &mut Budget) {
    let (mut paths, mut grower) = (Paths::new(region), Grower::new(region));
    let rate = |way: &Way| way.value as f64 / f64::from(way.turns);
    let mut set = Vec::new();
    for halves in HALVES {
        while set.len() < region.turns * halves / 2 {
            paths.search(&set);
            let paying = paths.ways().filter(|(_, way)| way.value > 0);
            let Some((start, _)) = paying.max_by(|(_, one), (_, other)| rate(one).total_cmp(&rate(other))) else {
                break;
            };
            paths.attach(start, &mut set);
            if !budget.spend(paths.units()) {
                break;
            }
        }
        found.consider(&set, budget);
        if budget.is_spent() {
            break;
        }
        // Spanned richest first, the poor sites that hold nothing together are leaves, which the knapsack can shed.
        found.consider(grower.grow_within(set.iter().map(|link| link.site)), budget);
    }
}
