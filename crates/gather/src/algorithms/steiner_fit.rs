//! Prize-collecting Steiner trees, with a search for the cost of a move at which the tree fits the turns.

use generals_map::Budget;

use crate::curve::BestGathers;
use crate::forest::Grower;
use crate::region::{Id, Region};
use crate::steiner::{Edge, Instance};

const BISECTIONS: usize = 10;

/// At this cost a move is as good as free, as no prize is under 1.
const LEAST_MOVE_COST: f64 = 1.0 / 64.0;

const UNITS_PER_SITE: u64 = 30;

pub(super) fn search(region: &Region, found: &mut BestGathers<'_>, budget: &mut Budget) {
    let mut grower = Grower::new(region);
    let richest = region.sites.iter().map(|site| site.value).fold(1, i64::max);
    let (mut cheap, mut dear) = (LEAST_MOVE_COST, richest as f64);
    let mut move_cost = cheap;
    for _ in 0..=BISECTIONS {
        let tree = instance(region, move_cost).solve();
        budget.spend(UNITS_PER_SITE * region.len() as u64);
        found.consider(grower.grow_within(tree.nodes.iter().map(|&node| node as Id)), budget);
        if tree.edges.len() == region.turns || budget.is_spent() {
            break;
        }
        *(if tree.edges.len() > region.turns { &mut cheap } else { &mut dear }) = move_cost;
        move_cost = (cheap * dear).sqrt();
    }
}

/// The region with all roots merged into the first.
///
/// A site that loses has no prize, and half of its loss is added to each of its edges. That is exact for a path through
/// it and too dear for a fork on it; the knapsack then counts the true values.
fn instance(region: &Region, move_cost: f64) -> Instance {
    let node = |site: Id| if region.roots().contains(&site) { 0 } else { u32::from(site) };
    let half_loss = |site: Id| (-region[site].value).max(0) as f64 / 2.0;
    let mut edges = Vec::with_capacity(2 * region.len());
    for site in region.roots().end..region.len() as Id {
        edges.extend(region[site].neighbours().iter().filter(|&&other| other < site).map(|&other| Edge {
            ends: [node(site), node(other)],
            cost: move_cost + half_loss(site) + half_loss(other),
        }));
    }
    Instance { prizes: region.sites.iter().map(|site| site.value.max(0) as f64).collect(), edges, root: Some(0) }
}
