//! Shortest paths from every site to a forest, each the richest of its length.

use generals_map::Army;

use crate::forest::Link;
use crate::region::{Id, Region};

/// The way from a site to the forest.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Way {
    pub(crate) turns: u16,
    pub(crate) value: Army,
    /// The site of the forest where it ends.
    pub(crate) end: Id,
    next: Id,
    /// How much longer it may become before its root's deadline rules it out.
    headroom: u16,
}

impl Way {
    const NONE: Self = Self { turns: u16::MAX, value: 0, end: 0, next: 0, headroom: 0 };

    fn staying(site: Id, headroom: u16) -> Self {
        Self { turns: 0, value: 0, end: site, next: site, headroom }
    }
}

#[derive(Debug)]
pub(crate) struct Paths<'a> {
    region: &'a Region,
    ways: Vec<Way>,
    /// The roots, the forest, and then the other sites, nearest first.
    queue: Vec<Id>,
    sources: usize,
}

impl<'a> Paths<'a> {
    pub(crate) fn new(region: &'a Region) -> Self {
        Self { region, ways: vec![Way::NONE; region.len()], queue: Vec::with_capacity(region.len()), sources: 0 }
    }

    /// Finds the ways to the roots and `forest`. Takes O(sites).
    pub(crate) fn search(&mut self, forest: &[Link]) {
        let Self { region, ways, queue, .. } = self;
        ways.fill(Way::NONE);
        queue.clear();
        for root in region.roots() {
            ways[usize::from(root)] = Way::staying(root, region.deadline(root) as u16);
            queue.push(root);
        }
        for link in forest {
            let headroom = ways[usize::from(link.parent)].headroom.saturating_sub(1);
            ways[usize::from(link.site)] = Way::staying(link.site, headroom);
            queue.push(link.site);
        }
        self.sources = queue.len();
        let mut head = 0;
        while let Some(&next) = queue.get(head) {
            head += 1;
            let rest = ways[usize::from(next)];
            let Some(headroom) = rest.headroom.checked_sub(1) else { continue };
            for &site in region[next].neighbours() {
                let (turns, value) = (rest.turns + 1, rest.value + region[site].value);
                let known = &mut ways[usize::from(site)];
                if known.turns == Way::NONE.turns {
                    queue.push(site);
                }
                if turns < known.turns || (turns == known.turns && value > known.value) {
                    *known = Way { turns, value, end: rest.end, next, headroom };
                }
            }
        }
    }

    /// The sites outside the forest that have a way to it, nearest first.
    pub(crate) fn ways(&self) -> impl Iterator<Item = (Id, &Way)> {
        self.queue[self.sources..].iter().map(|&site| (site, &self.ways[usize::from(site)]))
    }

    /// Every way at once, as links that continue the forest.
    pub(crate) fn links(&self) -> impl Iterator<Item = Link> {
        self.ways().map(|(site, way)| Link { site, parent: way.next })
    }

    /// Adds the way from `site` to the forest that was searched.
    pub(crate) fn attach(&self, mut site: Id, forest: &mut Vec<Link>) {
        let start = forest.len();
        for _ in 0..self.ways[usize::from(site)].turns {
            let parent = self.ways[usize::from(site)].next;
            forest.push(Link { site, parent });
            site = parent;
        }
        forest[start..].reverse();
    }

    /// The work of the last search.
    pub(crate) fn units(&self) -> u64 {
        2 * self.queue.len() as u64
    }
}
