//! The ways in which the search changes a pool.

use rand::Rng;

use super::beam::Quest;
use super::pool::{Pool, Stump, mark_route};
use super::route::{Route, Timing};
use super::search::Search;
use crate::field::{Ground, Hop, Spot};

const CAREFUL_WIDTH: usize = 6;
const GAP_WIDTH: usize = 2;
/// The least price of a turn, in usual gains, so that paths do not wander when turns are plenty.
const LEAST_TURN_PRICE: f32 = 0.05;
/// The evicted routes of one change that get a new path. The rest are cut short.
const MOST_REPAIRS: usize = 3;
const UNITS_PER_CHANGE: u64 = 20;

/// A route in the making.
#[derive(Debug)]
pub(super) struct Draft {
    pub hops: Vec<Hop>,
    pub start: u32,
    /// The route of the current pool that it replaces.
    pub replaces: Option<usize>,
}

/// How a path is looked for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    width: usize,
    /// The share of the price of a turn, and of the tolls, that the path pays.
    price_share: f32,
    toll_share: f32,
    /// The most that a spot's toll is raised at random, in usual gains.
    noise: f32,
}

impl Style {
    const CAREFUL: Self = Self { width: CAREFUL_WIDTH, price_share: 0.8, toll_share: 0.8, noise: 0.0 };
}

impl Search<'_> {
    /// Makes one change at random.
    pub(super) fn try_a_change(&mut self) {
        self.budget.spend(UNITS_PER_CHANGE);
        if !self.offers.is_empty() && self.random.random_ratio(1, 8) {
            let offer = self.random.random_range(0..self.offers.len());
            return self.admit(self.current.played(self.stakes.turns), &[offer]);
        }
        let style = self.random_style();
        let routes = self.current.pool.routes.len();
        let draft = if routes == 0 || self.random.random_ratio(2, 5) {
            self.launch(style)
        } else {
            let index = self.random_route();
            match self.random.random_range(0..12) {
                0..4 => self.reroute(index, style),
                4..7 => self.feed(index, style),
                7..9 => self.split(index, style),
                9..11 => self.follow(index, style),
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
        let mut draft = Draft { hops: Vec::new(), start, replaces: self.route_from(stack) };
        if self.extend(&mut draft, stack, Style::CAREFUL).is_some() {
            self.adopt(&draft);
        }
    }

    /// A new path for some stack.
    fn launch(&mut self, style: Style) -> Option<Draft> {
        let rank = self.random.random::<f32>().powi(3) * self.stacks.len() as f32;
        let stack = *self.stacks.get(rank as usize)?;
        let start = match (self.field.grows(stack), self.random.random_range(0..8)) {
            (true, 0..5) => self.nudged(self.ripe_turn(stack)),
            (true, 5..7) | (false, 0) => self.random.random_range(0..self.stakes.turns),
            _ => 0,
        };
        let mut draft = Draft { hops: Vec::new(), start, replaces: self.route_from(stack) };
        self.extend(&mut draft, stack, style)?;
        Some(draft)
    }

    /// Another end for a route.
    fn reroute(&mut self, index: usize, style: Style) -> Option<Draft> {
        let mut draft = self.redraft(index);
        let kept = self.random.random_range(1..=draft.hops.len());
        draft.hops.truncate(kept);
        let head = draft.hops[kept - 1].to;
        self.extend(&mut draft, head, style)?;
        Some(draft)
    }

    /// A route that a neighbour adds its army to, and that goes further with it.
    fn feed(&mut self, index: usize, style: Style) -> Option<Draft> {
        let mut draft = self.redraft(index);
        let touched = |spot| draft.hops.iter().any(|hop| hop.from == spot || hop.to == spot);
        let mut feeders = Vec::new();
        for (place, hop) in draft.hops.iter().enumerate() {
            for from in self.field.layout.neighbours(hop.from) {
                let spare = self.field.army(from, draft.start) - 1;
                if self.field.is_mine(from) && spare > 0 && !touched(from) {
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
        draft.hops.truncate(kept);
        let head = draft.hops[kept - 1].to;
        self.extend(&mut draft, head, style)?;
        Some(draft)
    }

    /// A route that sends half of its army one way, and then the rest another.
    fn split(&mut self, index: usize, style: Style) -> Option<Draft> {
        let mut draft = self.redraft(index);
        let place = self.random.random_range(0..draft.hops.len());
        let Hop { from, mut to, .. } = draft.hops[place];
        let other_way = self.field.layout.neighbours(from)[self.random.random_range(0..4)];
        if self.field.ground(other_way) != Ground::Closed {
            to = other_way;
        }
        draft.hops.truncate(place);
        draft.hops.push(Hop { from, to, half: true });
        if self.random.random_ratio(3, 4) {
            self.extend(&mut draft, to, style);
        }
        self.extend(&mut draft, from, style)?;
        Some(draft)
    }

    /// A route followed by a second stack, which can use the way that the first has opened.
    fn follow(&mut self, index: usize, style: Style) -> Option<Draft> {
        let mut draft = self.redraft(index);
        let regrown = draft.hops.iter().map(|hop| hop.from).find(|&spot| self.field.grows(spot));
        let stack = match regrown.filter(|_| self.random.random()) {
            Some(structure) => structure,
            None => *self.stacks.get((self.random.random::<f32>().powi(2) * self.stacks.len() as f32) as usize)?,
        };
        if self.random.random() {
            draft.start = self.random.random_range(0..=draft.start);
            draft.hops.truncate(self.random.random_range(1..=draft.hops.len()));
        }
        self.extend(&mut draft, stack, style)?;
        Some(draft)
    }

    /// The pool without a route and without all that is not played, which leaves their spots to the leaf moves.
    fn discard(&mut self, index: usize) {
        let first = self.current.pool.routes[index].hops().next().filter(|_| self.random.random());
        let mut pool = self.current.played(self.stakes.turns);
        pool.routes.retain(|route| route.hops().next() != first);
        self.consider(pool);
    }

    /// Puts offers of one group in `pool`.
    pub(super) fn admit(&mut self, mut pool: Pool, offers: &[usize]) {
        let stumps = pool.add_offers(offers, &mut self.marks, &self.offers);
        self.repair(pool, &stumps);
    }

    /// Puts the route of `draft` in the current pool.
    pub(super) fn adopt(&mut self, draft: &Draft) {
        let replaced = draft.replaces.map(|index| &self.current.pool.routes[index]);
        if replaced.is_some_and(|route| route.start == draft.start && route.hops().eq(draft.hops.iter().copied())) {
            return;
        }
        let Some(route) = self.trace(&draft.hops, draft.start) else { return };
        let mut pool = self.current.pool.clone();
        if let Some(index) = draft.replaces {
            pool.routes.remove(index);
        }
        let stumps = pool.add_route(route, &mut self.marks, &self.stakes, &self.offers);
        self.repair(pool, &stumps);
    }

    /// Finds new ends for evicted routes, and considers the pool with them.
    fn repair(&mut self, mut pool: Pool, stumps: &[Stump]) {
        if !stumps.is_empty() {
            pool.mark_used(&mut self.marks, &self.stakes, &self.offers);
        }
        let (repaired, cut_short) = stumps.split_at(stumps.len().min(MOST_REPAIRS));
        for route in cut_short.iter().filter_map(|stump| stump.route.cut(stump.intact)) {
            mark_route(&route, &mut self.marks, &self.stakes);
            pool.routes.push(route);
        }
        for Stump { route, intact } in repaired {
            // An earlier repair may have taken more of it.
            let is_free = |hop: &Hop| !self.marks.contains(hop.from) && !self.marks.contains(hop.to);
            let hops: Vec<Hop> = route.hops().take(*intact).take_while(is_free).collect();
            let has_army =
                |&spot: &Spot| !self.marks.contains(spot) && self.field.is_mine(spot) && !self.stakes.on[spot].shared;
            let Some(head) = hops.last().map(|hop| hop.to).or_else(|| route.spots().find(has_army)) else { continue };
            if let Some(route) = self.fill_gap(hops, head, route.start) {
                mark_route(&route, &mut self.marks, &self.stakes);
                pool.routes.push(route);
            }
        }
        self.consider(pool);
    }

    /// The route that plays `hops` and goes on from `head`, keeping off the marked spots.
    pub(super) fn fill_gap(&mut self, mut hops: Vec<Hop>, head: Spot, start: u32) -> Option<Route> {
        let played = self.field.play_all(&hops, start);
        hops.truncate(played);
        let quest =
            Quest { from: head, turn: start + played as u32, width: GAP_WIDTH, turn_price: self.turn_price(0.8) };
        let toll = |spot| if self.marks.contains(spot) { f32::INFINITY } else { self.tolls.beside_routes(spot) };
        let work = self.beam.extend(&mut hops, quest, (&self.field, &self.stakes, &self.prospects), toll);
        self.field.reset();
        self.budget.spend(work + played as u64);
        self.trace(&hops, start)
    }

    /// Adds a path from `head` to as much of `draft` as works, if there is one. It may cross other routes, for a toll.
    pub(super) fn extend(&mut self, draft: &mut Draft, head: Spot, style: Style) -> Option<()> {
        let played = self.field.play_all(&draft.hops, draft.start);
        draft.hops.truncate(played);
        let turn_price = self.turn_price(style.price_share);
        let quest = Quest { from: head, turn: draft.start + played as u32, width: style.width, turn_price };
        let (salt, noise) = (self.random.random::<u32>() | 1, style.noise * self.prospects.usual_gain());
        let toll = |spot: Spot| {
            let hash = (spot.index() as u32).pow(2).wrapping_mul(salt) >> 24;
            style.toll_share * self.tolls.on(spot, draft.replaces) + noise * (hash as f32 / 256.0 - 0.5)
        };
        let mut work = played as u64;
        if self.field.is_mine(head) {
            work += self.beam.extend(&mut draft.hops, quest, (&self.field, &self.stakes, &self.prospects), toll);
        }
        self.field.reset();
        self.budget.spend(work);
        (draft.hops.len() > played).then_some(())
    }

    fn turn_price(&self, share: f32) -> f32 {
        (share * self.tolls.turn_price).max(LEAST_TURN_PRICE * self.prospects.usual_gain())
    }

    fn redraft(&mut self, index: usize) -> Draft {
        let route = &self.current.pool.routes[index];
        let (hops, start) = (route.hops().collect(), route.start);
        let start = if route.timing() != Timing::Free && self.random.random() { self.nudged(start) } else { start };
        Draft { hops, start, replaces: Some(index) }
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

    fn nudged(&mut self, turn: u32) -> u32 {
        let reach = 1 + self.stakes.turns / 10;
        self.random.random_range(turn.saturating_sub(reach)..=turn + reach).min(self.stakes.turns - 1)
    }

    /// A route of the current pool; the longer of two.
    fn random_route(&mut self) -> usize {
        let routes = &self.current.pool.routes;
        let [one, other] = [(); 2].map(|()| self.random.random_range(0..routes.len()));
        if routes[one].steps().len() >= routes[other].steps().len() { one } else { other }
    }

    pub(super) fn random_style(&mut self) -> Style {
        Style {
            width: self.random.random_range(1..=4),
            price_share: self.random.random_range(0.4..1.0),
            toll_share: self.random.random_range(0.0..1.2),
            noise: self.random.random::<f32>().powi(2) * 0.8,
        }
    }
}
