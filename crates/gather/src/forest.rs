//! Spanning forests of a region, with a tree for each root.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::region::{Id, Region};

/// A site and the neighbour that it moves to. A forest is a list of links in which parents come first.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Link {
    pub(crate) site: Id,
    pub(crate) parent: Id,
}

/// What a step onto a site that is worth nothing costs.
pub(crate) const STEP: u32 = 1 << 10;

/// The most steps that a hostile site can cost, which keeps the cost of any path within a `u32`.
const MOST_STEPS: f32 = 64.0;

const UNSEEN: u16 = u16::MAX;

/// Grows forests outwards from the roots, reusing its memory.
#[derive(Debug)]
pub(crate) struct Grower<'a> {
    region: &'a Region,
    costs: Vec<u32>,
    queue: BinaryHeap<Reverse<u64>>,
    /// How much deeper the tree may go below each site.
    headroom: Vec<u16>,
    links: Vec<Link>,
}

impl<'a> Grower<'a> {
    pub(crate) fn new(region: &'a Region) -> Self {
        let typical = region.typical_prize() as f32;
        let steps = |prizes: f32| if prizes >= 0.0 { 1.0 / (1.0 + prizes) } else { (1.0 - prizes).min(MOST_STEPS) };
        Self {
            region,
            costs: region.sites.iter().map(|site| (steps(site.value as f32 / typical) * STEP as f32) as u32).collect(),
            queue: BinaryHeap::with_capacity(region.len()),
            headroom: vec![0; region.len()],
            links: Vec::with_capacity(region.len()),
        }
    }

    /// A forest that follows rich sites and yet makes few detours. Takes O(sites × log sites).
    pub(crate) fn grow_balanced(&mut self) -> &[Link] {
        self.grow(0, |_, cost, parent_key| Some(parent_key * 3 / 4 + cost))
    }

    /// A forest of `sites` alone, richest first, so that the poorest are leaves wherever they can be.
    pub(crate) fn grow_within(&mut self, sites: impl IntoIterator<Item = Id>) -> &[Link] {
        let mut is_open = vec![false; self.region.len()];
        for site in sites {
            is_open[usize::from(site)] = true;
        }
        self.grow(0, |site, cost, _| is_open[usize::from(site)].then_some(cost))
    }

    /// Lets the site with the lowest key adopt its free neighbours, until every prize is in the forest.
    ///
    /// `key_of` gets a site, its cost (low if it is rich, high if it is hostile) and its parent's key, and may close
    /// the site with `None`. The sum of the two gives Dijkstra's tree, and the cost alone gives Prim's.
    ///
    /// A root's key is `handicap` for each turn that it is due early. Without one, an early root can adopt a site that
    /// it has no time to go beyond, and so bar the way of a later root.
    pub(crate) fn grow(&mut self, handicap: u32, mut key_of: impl FnMut(Id, u32, u32) -> Option<u32>) -> &[Link] {
        let region = self.region;
        self.links.clear();
        self.queue.clear();
        self.headroom.fill(UNSEEN);
        for root in region.roots() {
            self.headroom[usize::from(root)] = region.deadline(root) as u16;
            self.queue.push(entry((region.turns - region.deadline(root)) as u32 * handicap, root));
        }
        let mut prizes_left = region.prize_count;
        while prizes_left > 0
            && let Some(Reverse(lowest)) = self.queue.pop()
        {
            let (parent_key, parent) = ((lowest >> Id::BITS) as u32, lowest as Id);
            let Some(headroom) = self.headroom[usize::from(parent)].checked_sub(1) else { continue };
            for &site in region[parent].neighbours() {
                if self.headroom[usize::from(site)] == UNSEEN
                    && let Some(key) = key_of(site, self.costs[usize::from(site)], parent_key)
                {
                    self.headroom[usize::from(site)] = headroom;
                    self.links.push(Link { site, parent });
                    self.queue.push(entry(key, site));
                    prizes_left -= usize::from(region[site].value > 0);
                }
            }
        }
        &self.links
    }
}

/// A key above a site's number, in one word so that the heap compares quickly.
fn entry(key: u32, site: Id) -> Reverse<u64> {
    Reverse(u64::from(key) << Id::BITS | u64::from(site))
}
