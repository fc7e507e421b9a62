//! The ways in which the search changes a pool.

use rand::Rng;

use super::draft::{Draft, PathSettings};
use super::route::Timing;
use super::search::Search;
use crate::field::{Ground, Hop, Spot};

const UNITS_PER_CHANGE: u64 = 30;
/// A raid costs as much as a dozen other changes, so it is rare.
const CHANGES_PER_RAID: u32 = 60;

impl Search<'_> {
    /// Makes one change at random.
    pub(super) fn try_a_change(&mut self) {
        self.budget.spend(UNITS_PER_CHANGE);
        if self.random.random_ratio(1, CHANGES_PER_RAID) && self.can_afford_a_raid() {
            return self.raid();
        }
        let draft = if self.current.pool.routes.is_empty() || self.random.random() {
            self.launch()
        } else {
            let index = self.random_route();
            match self.random.random_range(0..13) {
                0..4 => self.reroute(index),
                4..7 => self.feed(index),
                7..9 => self.split(index),
                9..11 => self.follow(index),
                _ => return self.discard(index),
            }
        };
        if let Some(draft) = draft {
            self.adopt(&draft);
        }
    }

    /// Tries the best path for `stack`, at the likeliest time.
    pub(super) fn launch_carefully(&mut self, stack: Spot) {
        let start = if self.field.grows(stack) { self.ripe_turn(stack) } else { 0 };
        let mut draft =
            Draft { hops: Vec::new(), start, replaces: self.route_from(stack), settings: PathSettings::CAREFUL };
        if self.extend(&mut draft, stack) {
            self.adopt(&draft);
        }
    }

    /// A new path for some stack, or for half of it.
    fn launch(&mut self) -> Option<Draft> {
        let rank = self.random.random::<f32>().powi(4) * self.stacks.len() as f32;
        let stack = *self.stacks.get(rank as usize)?;
        let start = match (self.field.grows(stack), self.random.random_range(0..8)) {
            (true, 0..5) => self.nudged(self.ripe_turn(stack)),
            (true, 5..7) | (false, 0) => self.random.random_range(0..self.stakes.turns),
            _ => 0,
        };
        let settings = PathSettings::random(&mut self.random);
        let mut draft = Draft { hops: Vec::new(), start, replaces: self.route_from(stack), settings };
        if self.random.random_ratio(1, 10) {
            return self.fork(draft, stack);
        }
        self.extend(&mut draft, stack).then_some(draft)
    }

    /// Another end for a route.
    fn reroute(&mut self, index: usize) -> Option<Draft> {
        let draft = self.redraft(index);
        let kept = self.random.random_range(1..=draft.hops.len());
        self.go_on_after(draft, kept)
    }

    /// A route that a neighbour adds its army to, and that goes further with it.
    fn feed(&mut self, index: usize) -> Option<Draft> {
        let mut draft = self.redraft(index);
        let is_touched = |spot| draft.hops.iter().any(|hop| hop.from == spot || hop.to == spot);
        let mut feeders = Vec::new();
        for (place, hop) in draft.hops.iter().enumerate() {
            for from in self.field.layout.neighbours(hop.from) {
                let spare = self.field.army(from, draft.start) - 1;
                if self.field.is_mine(from) && spare > 0 && !is_touched(from) {
                    let appeal = spare as f32 * self.random.random::<f32>() / (1.0 + self.tolls.on(from, None));
                    feeders.push((appeal, place, Hop::new(from, hop.from)));
                }
            }
        }
        self.budget.spend(3 * draft.hops.len() as u64);
        let (_, place, hop) = feeders.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
        draft.hops.insert(place, hop);
        draft.start = draft.start.saturating_sub(self.random.random_range(0..=2));
        let kept = draft.hops.len().min(self.random.random_range(place + 1..2 * draft.hops.len()));
        self.go_on_after(draft, kept)
    }

    /// A route that forks at some point.
    fn split(&mut self, index: usize) -> Option<Draft> {
        let mut draft = self.redraft(index);
        let place = self.random.random_range(0..draft.hops.len());
        let from = draft.hops[place].from;
        draft.hops.truncate(place);
        self.fork(draft, from)
    }

    /// Sends half of the army on `from` one way, and then the rest another way or nowhere.
    fn fork(&mut self, mut draft: Draft, from: Spot) -> Option<Draft> {
        let mut ways = self.field.layout.neighbours(from);
        ways.rotate_left(self.random.random_range(0..4));
        let to = ways.into_iter().find(|&spot| self.field.ground(spot) != Ground::Closed)?;
        draft.hops.push(Hop { from, to, half: true });
        let branches = self.random.random_range(0..6);
        if branches > 0 {
            self.extend(&mut draft, to);
        }
        if branches < 5 {
            self.extend(&mut draft, from);
        }
        Some(draft)
    }

    /// A route followed by a second wave from its castle or general, or by a stack that uses the way it has opened.
    fn follow(&mut self, index: usize) -> Option<Draft> {
        let mut draft = self.redraft(index);
        if self.random.random() {
            draft.start = self.random.random_range(0..=draft.start);
            draft.hops.truncate(self.random.random_range(1..=draft.hops.len()));
        }
        let first = draft.hops.clone();
        let is_left = |spot: Spot| first.iter().any(|hop| hop.from == spot);
        let regrown = first.iter().map(|hop| hop.from).find(|&spot| self.field.grows(spot));
        let nearby = self.field.layout.around(first[self.random.random_range(0..first.len())].from);
        let others = nearby.into_iter().filter(|&spot| self.field.is_mine(spot) && !is_left(spot));
        let largest = others.max_by_key(|&spot| self.field.army(spot, draft.start));
        let stack = if self.random.random() { regrown.or(largest) } else { largest.or(regrown) }?;
        self.extend(&mut draft, stack);
        // Stacks that have nothing to do with each other are better off as two routes.
        let mut second = draft.hops.iter().skip(first.len());
        second.any(|hop| is_left(hop.from) && !self.stakes.on[hop.from].shared).then_some(draft)
    }

    /// Leaves to the leaf moves the spots of all that is not played, and perhaps those of one route that is.
    fn discard(&mut self, index: usize) {
        let first = self.current.pool.routes[index].hops().next().filter(|_| self.random.random());
        let mut pool = self.current.played(self.stakes.turns);
        pool.routes.retain(|route| route.hops().next() != first);
        self.consider(pool);
    }

    /// The first `kept` moves of `draft`, and a new path from there.
    fn go_on_after(&mut self, mut draft: Draft, kept: usize) -> Option<Draft> {
        draft.hops.truncate(kept);
        let head = draft.hops.last()?.to;
        self.extend(&mut draft, head).then_some(draft)
    }

    fn redraft(&mut self, index: usize) -> Draft {
        let route = &self.current.pool.routes[index];
        let (hops, start) = (route.hops().collect(), route.start);
        let start = if route.timing != Timing::Free && self.random.random() { self.nudged(start) } else { start };
        Draft { hops, start, replaces: Some(index), settings: PathSettings::random(&mut self.random) }
    }

    /// The route of the current pool that begins with the army on `stack`.
    fn route_from(&self, stack: Spot) -> Option<usize> {
        self.current.pool.routes.iter().position(|route| route.steps()[0].hop.from == stack)
    }

    /// The turn on which a castle or general has just enough army to capture until the last turn.
    fn ripe_turn(&self, structure: Spot) -> u32 {
        let busy = self.field.army(structure, 0) - 1 + i64::from(self.prospects.walk(structure)) * 2;
        ((i64::from(self.stakes.turns) - busy).max(0) * 2 / 3) as u32
    }

    /// A turn of the plan near `turn`.
    pub(super) fn nudged(&mut self, turn: u32) -> u32 {
        let reach = 1 + self.stakes.turns / 10;
        self.random.random_range(turn.saturating_sub(reach)..=turn + reach).min(self.stakes.turns - 1)
    }

    /// A route of the current pool: the longer of two.
    fn random_route(&mut self) -> usize {
        let routes = &self.current.pool.routes;
        let [one, other] = [(); 2].map(|()| self.random.random_range(0..routes.len()));
        if routes[one].steps().len() >= routes[other].steps().len() { one } else { other }
    }
}
