//! The order in which sites are decided, chosen to keep the frontier short.

use generals_map::{Budget, Tile};
use smallvec::SmallVec;

use super::frontier::{Slots, Step, USABLE_SLOTS, first};
use crate::GatherError;
use crate::region::{Id, Region};

/// The factor by which one more site on the frontier multiplies the states, as measured on real territories.
const STATES_PER_SLOT: f64 = 2.7;

/// A sweep with a larger forecast is declined without being tried.
const MOST_LIKELY_STATES: f64 = 2e6;

const UNITS_PER_SITE: u64 = 8;

/// Ways to cross a board: by rows and by columns, from either end.
const HEADINGS: [fn(Tile) -> i32; 4] = [by_rows, by_columns, |tile| -by_rows(tile), |tile| -by_columns(tile)];

#[derive(Debug)]
pub(in crate::algorithms) struct Sweep {
    pub(super) steps: Vec<Step>,
    likely_states: f64,
    turns: usize,
}

impl Sweep {
    /// The best of a few greedy sweeps. Takes O(sites × width).
    pub(in crate::algorithms) fn plan(region: &Region, budget: &mut Budget) -> Result<Self, GatherError> {
        let useful = useful_sites(region);
        let units = UNITS_PER_SITE * region.len() as u64;
        let mut best: Option<Self> = None;
        for heading in HEADINGS {
            budget.spend(units);
            let to_beat = best.as_ref().map_or(MOST_LIKELY_STATES, |sweep| sweep.likely_states);
            best = Self::greedy(region, &useful, heading, to_beat).or(best);
            // Another try would cost about what it could save.
            if best.as_ref().is_some_and(|sweep| sweep.likely_units() < 8 * units) {
                break;
            }
        }
        best.ok_or(GatherError::TooWide)
    }

    /// A forecast of the work of solving with this sweep.
    pub(in crate::algorithms) fn likely_units(&self) -> u64 {
        super::diagram::units(self.likely_states as usize, self.likely_states as usize * self.turns / 2)
    }

    /// Always decides the site that lengthens the frontier least, and gives up on reaching `to_beat` states.
    fn greedy(region: &Region, useful: &[bool], heading: fn(Tile) -> i32, to_beat: f64) -> Option<Self> {
        let mut sweeper = Sweeper::new(region, useful);
        let mut sweep = Self { steps: Vec::with_capacity(region.len()), likely_states: 0.0, turns: region.turns };
        while let Some(site) = sweeper.next_site(heading) {
            sweep.steps.push(sweeper.decide(site)?);
            sweep.likely_states += STATES_PER_SLOT.powi(sweeper.frontier.len() as i32);
            if sweep.likely_states >= to_beat {
                return None;
            }
        }
        Some(sweep)
    }
}

struct Sweeper<'a> {
    region: &'a Region,
    is_undecided: Vec<bool>,
    undecided_neighbours: Vec<u8>,
    /// The slot of each site on the frontier, and 0 for the others.
    slots: Vec<Slots>,
    free_slots: Slots,
    frontier: SmallVec<[Id; 16]>,
}

impl<'a> Sweeper<'a> {
    fn new(region: &'a Region, useful: &[bool]) -> Self {
        let count = |sites: &[Id]| sites.iter().filter(|&&site| useful[usize::from(site)]).count() as u8;
        Self {
            region,
            is_undecided: useful.to_vec(),
            undecided_neighbours: region.sites.iter().map(|site| count(site.neighbours())).collect(),
            slots: vec![0; region.len()],
            free_slots: USABLE_SLOTS,
            frontier: SmallVec::new(),
        }
    }

    fn next_site(&self, heading: fn(Tile) -> i32) -> Option<Id> {
        let is_undecided = |&site: &Id| self.is_undecided[usize::from(site)];
        let rank = |&site: &Id| (self.lengthening(site), heading(self.region[site].tile));
        let adjacent = self.frontier.iter().flat_map(|&site| self.region[site].neighbours()).copied();
        adjacent.filter(is_undecided).min_by_key(rank).or_else(|| {
            (0..self.region.len() as Id).filter(is_undecided).min_by_key(|&site| heading(self.region[site].tile))
        })
    }

    /// How much longer the frontier is once `site` is decided.
    fn lengthening(&self, site: Id) -> i32 {
        let waits_only_for_it = |other: usize| self.slots[other] != 0 && self.undecided_neighbours[other] == 1;
        let retired = self.region[site].neighbours().iter().filter(|&&other| waits_only_for_it(other.into())).count();
        i32::from(self.undecided_neighbours[usize::from(site)] > 0) - retired as i32
    }

    /// Moves the frontier over `site`, if a slot is free for it.
    fn decide(&mut self, site: Id) -> Option<Step> {
        let slot = Some(first(self.free_slots)).filter(|&slot| slot != 0)?;
        let mut step = Step { site, slot, neighbours: 0, touches_root: self.region[site].steps == 1, retiring: 0 };
        for &other in self.region[site].neighbours() {
            step.neighbours |= self.slots[usize::from(other)];
            self.undecided_neighbours[usize::from(other)] -= 1;
        }
        self.is_undecided[usize::from(site)] = false;
        self.slots[usize::from(site)] = slot;
        self.frontier.push(site);
        self.frontier.retain(|&mut member| {
            let stays = self.undecided_neighbours[usize::from(member)] > 0;
            if !stays {
                step.retiring |= std::mem::take(&mut self.slots[usize::from(member)]);
            }
            stays
        });
        self.free_slots = self.free_slots & !slot | step.retiring;
        Some(step)
    }
}

/// The sites that a best gather could need: those on the way from a prize to a root, within the turns.
fn useful_sites(region: &Region) -> Vec<bool> {
    let mut useful: Vec<bool> = region.sites.iter().map(|site| site.value > 0).collect();
    let mut queue: Vec<(Id, usize)> = (0..).zip(&useful).filter(|(_, prize)| **prize).map(|(id, _)| (id, 0)).collect();
    let mut head = 0;
    while let Some(&(site, from_prize)) = queue.get(head) {
        head += 1;
        for &next in region[site].neighbours() {
            let in_time = from_prize + usize::from(region[next].steps) < region.turns;
            if in_time && !region.roots().contains(&next) && !std::mem::replace(&mut useful[usize::from(next)], true) {
                queue.push((next, from_prize + 1));
            }
        }
    }
    useful
}

fn by_rows(tile: Tile) -> i32 {
    (tile.row() * generals_map::MAX_SIDE + tile.col()) as i32
}

fn by_columns(tile: Tile) -> i32 {
    by_rows(Tile::new(tile.col(), tile.row()))
}
