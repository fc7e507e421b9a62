//! One spanning forest, pruned from a heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use generals_map::{Army, Budget};

use crate::curve::BestGathers;
use crate::forest::{Grower, Link};
use crate::region::{Id, Region};

/// A site with all that is left below it.
#[derive(Clone, Copy, Default)]
struct Branch {
    value: Army,
    turns: u16,
    parent: Id,
    is_cut: bool,
}

pub(super) fn search(region: &Region, found: &mut BestGathers<'_>, budget: &mut Budget) {
    let mut grower = Grower::new(region);
    let forest = grower.grow_balanced();
    budget.spend(6 * forest.len() as u64);
    found.consider(&pruned(region, forest), budget);
}

/// Cuts the poorest branches while enough is left to fill the turns. The cut that would go too far is left to the knapsack.
fn pruned(region: &Region, forest: &[Link]) -> Vec<Link> {
    let mut branches = vec![Branch::default(); region.len()];
    for link in forest.iter().rev() {
        let branch = &mut branches[usize::from(link.site)];
        branch.value += region[link.site].value;
        branch.turns += 1;
        branch.parent = link.parent;
        let Branch { value, turns, .. } = *branch;
        branches[usize::from(link.parent)].value += value;
        branches[usize::from(link.parent)].turns += turns;
    }
    let mut poorest: BinaryHeap<_> =
        forest.iter().map(|link| Reverse(rank(link.site, branches[usize::from(link.site)]))).collect();
    let mut excess = forest.len().saturating_sub(region.turns);
    while excess > 0
        && let Some(Reverse(queued)) = poorest.pop()
    {
        let site = queued as Id;
        let branch = branches[usize::from(site)];
        // Losing its poorest part only raises a branch's rank, so it is enough to mend the rank when it comes up.
        if queued < rank(site, branch) {
            poorest.push(Reverse(rank(site, branch)));
        } else if !is_below_cut(region, &branches, site) {
            let Some(left) = excess.checked_sub(usize::from(branch.turns)) else { break };
            excess = left;
            cut(region, &mut branches, site);
        }
    }
    let mut kept = Vec::with_capacity(forest.len());
    for &link in forest {
        branches[usize::from(link.site)].is_cut |= branches[usize::from(link.parent)].is_cut;
        if !branches[usize::from(link.site)].is_cut {
            kept.push(link);
        }
    }
    kept
}

/// A word that sorts by value per turn, then by size, and ends in the site's number.
fn rank(site: Id, branch: Branch) -> u64 {
    let rate = branch.value as f32 / f32::from(branch.turns);
    let bits = if rate < 0.0 { !rate.to_bits() } else { rate.to_bits() | 1 << 31 };
    u64::from(bits) << 32 | u64::from(branch.turns) << Id::BITS | u64::from(site)
}

fn is_below_cut(region: &Region, branches: &[Branch], mut site: Id) -> bool {
    while !region.roots().contains(&site) && !branches[usize::from(site)].is_cut {
        site = branches[usize::from(site)].parent;
    }
    branches[usize::from(site)].is_cut
}

fn cut(region: &Region, branches: &mut [Branch], site: Id) {
    branches[usize::from(site)].is_cut = true;
    let Branch { value, turns, mut parent, .. } = branches[usize::from(site)];
    while !region.roots().contains(&parent) {
        let above = &mut branches[usize::from(parent)];
        above.value -= value;
        above.turns -= turns;
        parent = above.parent;
    }
}
