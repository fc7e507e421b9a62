//! Solves one spanning forest after another, each grown around a gather that has done well.
//!
//! The knapsack is exact for a forest, so all that can be wrong is the forest. One that keeps a good gather's sites but
//! joins them differently lets the knapsack drop a site that used to hold a branch, or reach a cluster another way.

use generals_map::Budget;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::curve::BestGathers;
use crate::forest::{Grower, Link, STEP};
use crate::paths::Paths;
use crate::region::Region;

/// The search ends after this many forests in a row that improve nothing.
const PATIENCE: u32 = 200;

/// The most that is added at random to a site's cost.
const NOISE: u32 = STEP / 4;

pub(super) fn search(region: &Region, found: &mut BestGathers<'_>, budget: &mut Budget) {
    let regrowth = Regrowth::start(region, found, budget);
    if !region.is_forest() {
        regrowth.improve(found, budget);
    }
}

pub(super) struct Regrowth<'a> {
    region: &'a Region,
    grower: Grower<'a>,
    paths: Paths<'a>,
    /// The sites that the next forest is grown around.
    core: Vec<Link>,
    rng: Pcg32,
}

impl<'a> Regrowth<'a> {
    /// Makes the first pass, whatever the budget.
    pub(super) fn start(region: &'a Region, found: &mut BestGathers<'_>, budget: &mut Budget) -> Self {
        let (mut grower, mut paths) = (Grower::new(region), Paths::new(region));
        found.consider(grower.grow_balanced(), budget);
        if region.has_deadlines() {
            found.consider(grower.grow(STEP, |_, cost, parent_key| Some(parent_key + cost)), budget);
        }
        // The balanced forest makes detours, which can put a large stack just out of reach. This one makes none.
        paths.search(&[]);
        let core: Vec<Link> = paths.links().collect();
        found.consider(&core, budget);
        Self { region, grower, paths, core, rng: Pcg32::seed_from_u64(0) }
    }

    pub(super) fn improve(mut self, found: &mut BestGathers<'_>, budget: &mut Budget) {
        let mut in_core = vec![false; self.region.len()];
        let mut idle = 0;
        while idle < PATIENCE && !budget.is_spent() {
            // A core of any size will do: a small one frees the outer branches, and every size needs improving.
            self.core.clear();
            self.core.extend(found.best(self.rng.random_range(0..=self.region.turns as u32) as usize));
            if self.rng.random() {
                self.add_rich_outsider(budget);
            }
            in_core.fill(false);
            for link in &self.core {
                in_core[usize::from(link.site)] = true;
            }
            idle = if found.consider(self.grow_around(&in_core), budget) { 0 } else { idle + 1 };
        }
    }

    /// Adds a shortest path to a random rich site, which no small change to the core would reach.
    fn add_rich_outsider(&mut self, budget: &mut Budget) {
        self.paths.search(&self.core);
        budget.spend(self.paths.units());
        let outsiders = self.paths.ways().map(|(site, _)| site);
        let lot = |&site: &_| self.region[site].value.max(0) * i64::from(self.rng.random::<u8>());
        if let Some(site) = outsiders.max_by_key(lot) {
            self.paths.attach(site, &mut self.core);
        }
    }

    /// A forest in which the core is cheap, drawn at random from between Prim's and Dijkstra's.
    fn grow_around(&mut self, in_core: &[bool]) -> &[Link] {
        let [outer_memory, core_memory, core_weight, handicap] = self.rng.random::<u32>().to_le_bytes();
        let scaled = |amount: u32, share: u8| ((u64::from(amount) * u64::from(share)) >> u8::BITS) as u32;
        self.grower.grow(scaled(scaled(STEP, handicap), handicap), |site, cost, parent_key| {
            let cost = cost + self.rng.random::<u32>() % NOISE;
            Some(if in_core[usize::from(site)] {
                scaled(parent_key, core_memory) + scaled(cost, core_weight / 2)
            } else {
                scaled(parent_key, outer_memory) + cost
            })
        })
    }
}
