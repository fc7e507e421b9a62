//! Making a route, and making room for it in the pool.

use rand::Rng;

use super::beam::PathQuery;
use super::pool::{EvictedRoute, Pool, mark_route};
use super::route::Route;
use super::search::Search;
use crate::field::{Hop, Spot};

/// The evicted routes of one change that get a new path. The rest are cut short.
const MOST_REPAIRS: usize = 3;
const GAP_WIDTH: usize = 2;

/// A route in the making.
#[derive(Debug)]
pub(super) struct Draft {
    pub hops: Vec<Hop>,
    pub start: u32,
    /// The route of the current pool that it replaces.
    pub replaces: Option<usize>,
    pub settings: PathSettings,
}

/// How a path is looked for.
#[derive(Clone, Copy, Debug)]
pub(super) struct PathSettings {
    width: usize,
    /// The share of the price of a turn, and of the tolls, that the path pays.
    price_share: f32,
    toll_share: f32,
    /// The least price of a turn, in usual gains. A young schedule has turns to spare, but a path that takes them as
    /// free wanders, and leaves none for the routes that come after it.
    least_price: f32,
    /// The range over which each toll is changed at random, in usual gains.
    noise: f32,
}

impl PathSettings {
    pub(super) const CAREFUL: Self = Self { width: 8, price_share: 0.8, toll_share: 0.8, least_price: 0.8, noise: 0.0 };

    pub(super) fn random(random: &mut impl Rng) -> Self {
        Self {
            width: random.random_range(1..=4),
            price_share: random.random_range(0.4..1.0),
            toll_share: random.random_range(0.4..1.2),
            least_price: 0.05 + 0.9 * random.random::<f32>().sqrt(),
            noise: 0.4 * random.random::<f32>().powi(2),
        }
    }
}

impl Search<'_> {
    /// Adds a path from `head` to as much of `draft` as works, if there is one. It may cross other routes, for a toll.
    pub(super) fn extend(&mut self, draft: &mut Draft, head: Spot) -> bool {
        let (settings, played) = (draft.settings, self.field.play_all(&draft.hops, draft.start));
        draft.hops.truncate(played);
        let query = self.query(head, draft.start + played as u32, settings);
        let (salt, noise) = (self.random.random::<u32>() | 1, settings.noise * self.prospects.usual_gain());
        let toll = |spot: Spot| {
            let hash = (spot.index() as u32).pow(2).wrapping_mul(salt) >> 24;
            settings.toll_share * self.tolls.on(spot, draft.replaces) + noise * (hash as f32 / 256.0 - 0.5)
        };
        let work = self.beam.extend(&mut draft.hops, query, (&self.field, &self.stakes, &self.prospects), toll);
        self.field.reset();
        self.budget.spend(work + played as u64);
        draft.hops.len() > played
    }

    /// The route that plays `hops` and goes on from `head`, keeping off the marked spots.
    pub(super) fn fill_gap(
        &mut self,
        mut hops: Vec<Hop>,
        head: Spot,
        start: u32,
        settings: PathSettings,
    ) -> Option<Route> {
        let played = self.field.play_all(&hops, start);
        hops.truncate(played);
        let query = PathQuery { width: GAP_WIDTH, ..self.query(head, start + played as u32, settings) };
        let toll = |spot| if self.marks.contains(spot) { f32::INFINITY } else { self.tolls.beside_routes(spot) };
        let work = self.beam.extend(&mut hops, query, (&self.field, &self.stakes, &self.prospects), toll);
        self.field.reset();
        self.budget.spend(work + played as u64);
        self.trace(&hops, start)
    }

    fn query(&self, from: Spot, turn: u32, settings: PathSettings) -> PathQuery {
        let least_price = settings.least_price * self.prospects.usual_gain();
        PathQuery {
            from,
            turn,
            width: settings.width,
            turn_price: least_price.max(settings.price_share * self.tolls.turn_price),
        }
    }

    pub(super) fn trace(&mut self, hops: &[Hop], start: u32) -> Option<Route> {
        Route::trace(hops, start, &mut self.field, &self.stakes, self.budget)
    }

    /// Considers the current pool with the route of `draft` in it.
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
        let evicted = pool.add_route(route, &mut self.marks, &self.stakes);
        self.repair(pool, &evicted, draft.settings);
    }

    /// Finds new ends for evicted routes, and considers the pool with them.
    fn repair(&mut self, mut pool: Pool, evicted: &[EvictedRoute], settings: PathSettings) {
        if !evicted.is_empty() {
            pool.mark_used(&mut self.marks, &self.stakes);
        }
        let repairs = if self.budget.is_spent() { 0 } else { evicted.len().min(MOST_REPAIRS) };
        for route in evicted[repairs..].iter().filter_map(|evicted| evicted.route.cut(evicted.intact)) {
            self.place(route, &mut pool);
        }
        for EvictedRoute { route, intact } in &evicted[..repairs] {
            // An earlier repair may have taken more of it.
            let hops: Vec<Hop> = route.hops().take(route.moves_before(&self.marks).min(*intact)).collect();
            let has_army =
                |&spot: &Spot| !self.marks.contains(spot) && self.field.is_mine(spot) && !self.stakes.on[spot].shared;
            let Some(head) = hops.last().map(|hop| hop.to).or_else(|| route.spots().find(has_army)) else { continue };
            if let Some(route) = self.fill_gap(hops, head, route.start, settings) {
                self.place(route, &mut pool);
            }
        }
        self.consider(pool);
    }

    /// Adds to `pool` a route that keeps off the marked spots, and marks its own.
    pub(super) fn place(&mut self, route: Route, pool: &mut Pool) {
        mark_route(&route, &mut self.marks, &self.stakes);
        pool.routes.push(route);
    }
}
