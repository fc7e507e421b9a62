//! The best part of a forest for every number of turns at once.
//!
//! With the sites in depth-first order, a gather either takes a site and goes on to the next, or skips the site's whole
//! branch. That makes it a knapsack with one row per site.

use generals_map::Army;

use crate::forest::Link;
use crate::region::{Id, Region};

/// A site at its place in depth-first order.
#[derive(Clone, Copy, Debug, Default)]
struct Item {
    link: Link,
    /// The first place after the site's branch.
    end: u16,
    /// The most turns that can be left on coming here, as the site's ancestors have had theirs.
    most_turns: u16,
}

/// What is known of the branch below a site while the forest is laid out.
#[derive(Clone, Copy, Debug, Default)]
struct Branch {
    /// The most that the children could add with any number of turns.
    promise: Army,
    descendants: u16,
    /// Where the next child goes.
    next_place: u16,
    /// The `most_turns` of the children.
    child_turns: u16,
}

#[derive(Debug)]
pub(crate) struct Knapsack<'a> {
    region: &'a Region,
    branches: Vec<Branch>,
    items: Vec<Item>,
    /// For each place and number of turns, the best value from that place on.
    table: Vec<Army>,
}

impl<'a> Knapsack<'a> {
    pub(crate) fn new(region: &'a Region) -> Self {
        let branches = vec![Branch::default(); region.len()];
        Self { region, branches, items: Vec::with_capacity(region.len()), table: Vec::new() }
    }

    /// Solves `forest`, and returns the number of table cells filled. Takes O(sites × turns).
    pub(crate) fn solve(&mut self, forest: &[Link]) -> usize {
        self.lay_out(forest);
        let width = self.width();
        let last_row = self.items.len() * width;
        self.table.resize(self.table.len().max(last_row + width), 0);
        self.table[last_row..][..width].fill(0);
        for (place, item) in self.items.iter().enumerate().rev() {
            let (row, later) = self.table[place * width..].split_at_mut(width);
            let most_turns = usize::from(item.most_turns);
            if self.region.roots().contains(&item.link.site) {
                // The roots that follow are due no later, so this deadline bounds their turns too.
                row[..=most_turns].copy_from_slice(&later[..=most_turns]);
                row[most_turns..].fill(later[most_turns]);
            } else {
                let value = self.region[item.link.site].value;
                let skipped = &later[(usize::from(item.end) - place - 1) * width..][1..=most_turns];
                row[0] = 0;
                for ((best, &skip), &rest) in row[1..].iter_mut().zip(skipped).zip(&*later) {
                    *best = skip.max(value + rest);
                }
            }
        }
        last_row
    }

    /// The best value for each number of turns, from 0.
    pub(crate) fn values(&self) -> &[Army] {
        &self.table[..self.width()]
    }

    /// Appends the best forest of at most `turns` moves to `chosen`. Takes O(turns + roots).
    ///
    /// A tie is settled by skipping, so every branch that is taken has a positive value.
    pub(crate) fn choose(&self, mut turns: usize, chosen: &mut Vec<Link>) {
        let best_from = |place: usize, turns: usize| self.table[place * self.width() + turns];
        let mut place = 0;
        while turns > 0
            && let Some(item) = self.items.get(place)
        {
            if self.region.roots().contains(&item.link.site) {
                turns = turns.min(usize::from(item.most_turns));
                place += 1;
            } else if best_from(place, turns) > best_from(usize::from(item.end), turns) {
                chosen.push(item.link);
                turns -= 1;
                place += 1;
            } else {
                place = usize::from(item.end);
            }
        }
    }

    fn width(&self) -> usize {
        self.region.turns + 1
    }

    /// Puts the forest in depth-first order, without the branches that can never pay.
    fn lay_out(&mut self, forest: &[Link]) {
        let Self { region, branches, items, .. } = self;
        branches.fill(Branch::default());
        for link in forest.iter().rev() {
            let branch = branches[usize::from(link.site)];
            let promise = branch.promise + region[link.site].value;
            let parent = &mut branches[usize::from(link.parent)];
            parent.promise += promise.max(0);
            parent.descendants += if promise > 0 { branch.descendants + 1 } else { 0 };
        }
        items.clear();
        for root in region.roots() {
            let branch = &mut branches[usize::from(root)];
            (branch.next_place, branch.child_turns) = (items.len() as u16 + 1, region.deadline(root) as u16);
            let end = branch.next_place + branch.descendants;
            items.resize(usize::from(end), Item::root(root, end, branch.child_turns));
        }
        for &link in forest {
            let (branch, parent) = (branches[usize::from(link.site)], branches[usize::from(link.parent)]);
            let parent_is_placed = parent.next_place > 0;
            if parent_is_placed && branch.promise + region[link.site].value > 0 {
                let (place, most_turns) = (parent.next_place, parent.child_turns);
                let end = place + 1 + branch.descendants;
                items[usize::from(place)] = Item { link, end, most_turns };
                branches[usize::from(link.parent)].next_place = end;
                branches[usize::from(link.site)] =
                    Branch { next_place: place + 1, child_turns: most_turns.saturating_sub(1), ..branch };
            }
        }
    }
}

impl Item {
    fn root(site: Id, end: u16, deadline: u16) -> Self {
        Self { link: Link { site, parent: site }, end, most_turns: deadline }
    }
}
