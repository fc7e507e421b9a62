//! Taking over the plan of an earlier turn.

use generals_map::Army;

use super::pool::Pool;
use super::route::{Route, Timing};
use super::search::Search;
use crate::field::{Hop, Spot};

/// The moves that are left of an earlier plan's route or leaf.
#[derive(Debug)]
pub(super) struct Seed {
    pub hops: Vec<Hop>,
    pub start: u32,
    pub progress: Progress,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Progress {
    /// A move of it was played since the plan was made.
    Moving,
    /// It was under way when the plan was made.
    Paused,
    Unplayed,
}

impl Search<'_> {
    /// Considers what is left of the previous plan, and returns the next move of its option under way.
    pub(super) fn resume(&mut self) -> Option<Hop> {
        let mut seeds = self.planner.previous?.seeds(self.planner.board);
        seeds.sort_by_key(|seed| seed.progress);
        let (mut pool, mut under_way) = (Pool::default(), None);
        self.marks.clear();
        for seed in seeds {
            let Some(route) = self.revive(&seed, under_way.as_ref()) else { continue };
            if under_way.is_none() && seed.progress != Progress::Unplayed {
                under_way = Some(route.clone());
            }
            self.place(route, &mut pool);
        }

        self.consider(pool.clone());
        // As leaves, single moves can give way to one another.
        pool.routes.retain(|route| route.steps().len() > 1);
        self.consider(pool);
        under_way?.hops().next()
    }

    /// As much of `seed` as works and keeps off the marked spots.
    ///
    /// The stack under way may have stopped on a spot that the two shared. As it is played first, the seed may still
    /// cross there, without counting on its army.
    fn revive(&mut self, seed: &Seed, under_way: Option<&Route>) -> Option<Route> {
        let is_crossed = |&spot: &Spot| {
            self.field.is_mine(spot) && !self.field.grows(spot) && seed.hops.iter().any(|hop| hop.to == spot)
        };
        let leader = under_way.filter(|route| route.timing <= Timing::Free);
        let vacated = leader.into_iter().flat_map(Route::hops).map(|hop| hop.from).filter(is_crossed);
        let vacated: Vec<(Spot, Army)> = vacated.map(|spot| (spot, self.field.army(spot, 0))).collect();
        for &(spot, army) in &vacated {
            self.field.set_army(spot, army.min(1));
        }
        let route = self.trace(&seed.hops, seed.start);
        for &(spot, army) in &vacated {
            self.field.set_army(spot, army);
        }

        let route = route?;
        let may_cross = |spot| !route.has_deadline() && vacated.iter().any(|&(other, _)| other == spot);
        let is_free = |spot| !self.marks.contains(spot) || may_cross(spot);
        route.cut(route.hops().take_while(|hop| is_free(hop.from) && is_free(hop.to)).count())
    }
}
