//! Extends the forest by paths that a multiple-choice knapsack picks, and prunes it, in turn.

use std::cmp::Reverse;

use generals_map::{Army, Budget};

use crate::curve::BestGathers;
use crate::forest::Grower;
use crate::paths::Paths;
use crate::region::{Id, Region};

/// The quarters of the turns that the forest is pruned to before each extension.
const QUARTERS_KEPT: [usize; 7] = [0, 1, 2, 3, 4, 4, 4];

/// A path that could be added.
#[derive(Clone, Copy)]
struct Offer {
    start: Id,
    end: Id,
    turns: usize,
    value: Army,
}

pub(super) fn search(region: &Region, found: &mut BestGathers<'_>, budget: &mut Budget) {
    let (mut paths, mut grower) = (Paths::new(region), Grower::new(region));
    for quarters in QUARTERS_KEPT {
        let mut forest = found.best(region.turns * quarters / 4).to_vec();
        paths.search(&forest);
        let offers = offers(&paths);
        budget.spend(2 * paths.units() + (offers.len() * region.turns / 8) as u64);
        for offer in pack(&offers, region.turns) {
            paths.attach(offer.start, &mut forest);
        }
        found.consider(&forest, budget);
        if budget.is_spent() {
            break;
        }
        found.consider(grower.grow_within(forest.iter().map(|link| link.site)), budget);
    }
}

/// The best path of each length to each site of the forest, grouped by that site. Different groups share no site.
fn offers(paths: &Paths<'_>) -> Vec<Offer> {
    let mut offers: Vec<Offer> = paths
        .ways()
        .filter(|(_, way)| way.value > 0)
        .map(|(start, way)| Offer { start, end: way.end, turns: usize::from(way.turns), value: way.value })
        .collect();
    offers.sort_unstable_by_key(|offer| (offer.end, offer.turns, Reverse(offer.value)));
    offers.dedup_by(|longer, shorter| longer.end == shorter.end && longer.value <= shorter.value);
    offers
}

/// The best offers that fit in `turns`, at most one from a group. Takes O(offers × turns).
fn pack(offers: &[Offer], mut turns: usize) -> Vec<Offer> {
    let groups: Vec<&[Offer]> = offers.chunk_by(|one, other| one.end == other.end).collect();
    let width = turns + 1;
    let mut table = vec![0; (groups.len() + 1) * width];
    for (index, group) in groups.iter().enumerate() {
        let (without, with) = table[index * width..][..2 * width].split_at_mut(width);
        with.copy_from_slice(without);
        for offer in *group {
            for (best, &rest) in with.iter_mut().skip(offer.turns).zip(&*without) {
                *best = (rest + offer.value).max(*best);
            }
        }
    }
    let mut packed = Vec::new();
    for (index, group) in groups.iter().enumerate().rev() {
        let (without, best) = (&table[index * width..], table[(index + 1) * width + turns]);
        let explains = |offer: &&Offer| offer.turns <= turns && without[turns - offer.turns] + offer.value == best;
        if let Some(&offer) = group.iter().find(explains) {
            turns -= offer.turns;
            packed.push(offer);
        }
    }
    packed
}
