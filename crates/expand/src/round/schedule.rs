//! A pool and its leaf moves in the knapsack.

use super::leaves::Leaf;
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
    pub(super) fn new(mut pool: Pool, leaves: Vec<Leaf>, turns: u32) -> Self {
        pool.routes.sort_by_key(|route| route.timing);
        let urgent = pool.routes.iter().take_while(|route| route.timing == Timing::Urgent).count();
        let group_count = pool.routes.len() + 1;
        let (mut groups, mut knapsack) = (Vec::with_capacity(group_count), Knapsack::new(turns));
        let moves: usize = pool.routes.iter().map(|route| route.steps().len()).sum();
        knapsack.reserve(group_count, moves + leaves.len());

        groups.extend((0..urgent).map(Group::Route));
        groups.push(Group::Leaves);
        groups.extend((urgent..pool.routes.len()).map(Group::Route));
        for &group in &groups {
            match group {
                Group::Route(index) => knapsack.add_group(pool.routes[index].items()),
                Group::Leaves => knapsack.add_group(leaves.iter().zip(1..).scan(0.0, |sum, (leaf, turns)| {
                    *sum += leaf.value;
                    Some(Item::new(turns, *sum))
                })),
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
        let items = moves + self.leaves.len() + self.groups.len();
        (60 + items * (60 + self.values().len()) / 40) as u64
    }

    /// What to play in `turns`, in an order that works.
    pub(super) fn parts(&self, turns: u32) -> Vec<Part> {
        let mut parts = Vec::with_capacity(turns as usize);
        for pick in self.knapsack.picks(turns) {
            match self.groups[pick.group] {
                Group::Route(index) => parts.push(Part::Route { index, moves: pick.item + 1 }),
                Group::Leaves => parts.extend(self.leaves[..=pick.item].iter().copied().map(Part::Leaf)),
            }
        }
        parts
    }

    /// The pool without all that is not played in `turns`.
    pub(super) fn played(&self, turns: u32) -> Pool {
        let played = |part| match part {
            Part::Route { index, moves } => self.pool.routes[index].cut(moves),
            Part::Leaf(_) => None,
        };
        Pool { routes: self.parts(turns).into_iter().filter_map(played).collect() }
    }
}
