//! A pool and its leaf moves in the knapsack.

use super::leaves::Leaf;
use super::outside::Offer;
use super::pool::Pool;
use super::route::{Route, Timing};
use crate::{Item, Knapsack};

/// The weight of the mean value over all numbers of turns. It breaks ties in favour of plans that pay sooner.
const HASTE: f32 = 0.01;

/// What a half move costs in a tie, so that a stack is split only where that pays.
const FUSS: f32 = 0.005;

/// A group of the knapsack.
#[derive(Clone, Copy, Debug)]
enum Group {
    Route(usize),
    Leaves,
    /// The offers from this place in the pool's list that share a group.
    Offers(usize),
}

/// Something that a schedule plays.
#[derive(Clone, Copy, Debug)]
pub(super) enum Part {
    /// The first `moves` of the route at `index` in the pool.
    Route {
        index: usize,
        moves: usize,
    },
    Leaf(Leaf),
    /// A place in the list of offers.
    Offer(usize),
}

#[derive(Debug)]
pub(super) struct Schedule {
    pub pool: Pool,
    leaves: Vec<Leaf>,
    groups: Vec<Group>,
    knapsack: Knapsack,
    pub score: f32,
}

impl Schedule {
    pub(super) fn new(mut pool: Pool, leaves: Vec<Leaf>, offers: &[Offer], turns: u32) -> Self {
        pool.routes.sort_by_key(|route| route.timing);
        pool.offers.sort_unstable_by_key(|&offer| (offers[offer].group, offer));
        let urgent = pool.routes.iter().take_while(|route| route.timing == Timing::Urgent).count();
        let group_count = pool.routes.len() + pool.offers.len() + 1;
        let (mut groups, mut knapsack) = (Vec::with_capacity(group_count), Knapsack::new(turns));
        let moves: usize = pool.routes.iter().map(|route| route.steps().len()).sum();
        knapsack.reserve(group_count, moves + leaves.len() + pool.offers.len());

        groups.extend((0..urgent).map(Group::Route));
        groups.push(Group::Leaves);
        let group_at = |place: usize| offers[pool.offers[place]].group;
        let firsts = (0..pool.offers.len()).filter(|&place| place == 0 || group_at(place - 1) != group_at(place));
        groups.extend(firsts.map(Group::Offers));
        groups.extend((urgent..pool.routes.len()).map(Group::Route));
        for &group in &groups {
            match group {
                Group::Route(index) => knapsack.add_group(pool.routes[index].items()),
                Group::Leaves => knapsack.add_group(leaves.iter().zip(1..).scan(0.0, |sum, (leaf, turns)| {
                    *sum += leaf.value;
                    Some(Item::new(turns, *sum))
                })),
                Group::Offers(first) => {
                    let members = pool.offers[first..].iter().map(|&offer| &offers[offer]);
                    let members = members.take_while(|offer| offer.group == group_at(first));
                    knapsack.add_group(members.map(|offer| Item::new(offer.option.turns, offer.option.value)));
                }
            }
        }
        let values = knapsack.values();
        let halves = pool.routes.iter().flat_map(Route::hops).filter(|hop| hop.half).count();
        let score =
            values[turns as usize] - FUSS * halves as f32 + HASTE * values.iter().sum::<f32>() / values.len() as f32;
        Self { pool, leaves, groups, knapsack, score }
    }

    pub(super) fn values(&self) -> &[f32] {
        self.knapsack.values()
    }

    /// The value with every turn.
    pub(super) fn value(&self) -> f32 {
        self.values().last().copied().unwrap_or(0.0)
    }

    /// The units of work that the schedule took to make.
    pub(super) fn work(&self) -> u64 {
        let moves: usize = self.pool.routes.iter().map(|route| route.steps().len()).sum();
        let items = moves + self.leaves.len() + self.pool.offers.len() + self.groups.len();
        (60 + items * (60 + self.values().len()) / 40) as u64
    }

    /// What to play in `turns`, in an order that works.
    pub(super) fn parts(&self, turns: u32) -> Vec<Part> {
        let mut parts = Vec::with_capacity(turns as usize);
        for pick in self.knapsack.picks(turns) {
            match self.groups[pick.group] {
                Group::Route(index) => parts.push(Part::Route { index, moves: pick.item + 1 }),
                Group::Leaves => parts.extend(self.leaves[..=pick.item].iter().copied().map(Part::Leaf)),
                Group::Offers(first) => parts.push(Part::Offer(self.pool.offers[first + pick.item])),
            }
        }
        parts
    }

    /// The pool without all that is not played in `turns`.
    pub(super) fn played(&self, turns: u32) -> Pool {
        let mut pool = Pool::default();
        for part in self.parts(turns) {
            match part {
                Part::Route { index, moves } => pool.routes.extend(self.pool.routes[index].cut(moves)),
                Part::Offer(offer) => pool.offers.push(offer),
                Part::Leaf(_) => {}
            }
        }
        pool
    }
}
