//! Gather, then capture: routes that bring a tree of army to an island and go on from there.

use generals_gather::Gather;
use generals_map::{Side, Tile, TileSet};
use petgraph::graph::NodeIndex;
use rand::Rng;

use super::draft::{Draft, PathSettings};
use super::search::Search;
use crate::Islands;
use crate::field::Ground;

/// The sizes of gather that are tried from one solve.
const SIZES_TRIED: usize = 3;
const UNITS_PER_GATHER: u64 = 1000;
const ISLAND_UNITS_PER_TILE: u64 = 8;
/// How much less a pocket is worth, as a stack cannot go on from it.
const DEAD_END_SHARE: f32 = 0.5;

/// A tile from which to enter an island next to the viewer's land.
#[derive(Clone, Copy, Debug)]
pub(super) struct Landing {
    tile: Tile,
    /// The mean value of the tiles of that island and of its foreign neighbours, and the mean army to take one.
    value: f32,
    army: f32,
    /// What a gather to it may be worth, in no unit.
    appeal: f32,
}

impl Search<'_> {
    /// Whether a raid would take at most half of the budget that is left.
    pub(super) fn can_afford_a_raid(&self) -> bool {
        let survey = if self.landings.is_none() { self.survey_units() } else { 0 };
        survey + self.gather_units() < self.budget.remaining() / 2
    }

    fn survey_units(&self) -> u64 {
        self.planner.board.size().area() as u64 * ISLAND_UNITS_PER_TILE
    }

    fn gather_units(&self) -> u64 {
        self.stacks.len() as u64 * u64::from(self.stakes.turns) / 2 + UNITS_PER_GATHER
    }

    /// Gathers to one of the more appealing landings, and tries gathers of a few sizes with a path after each.
    pub(super) fn raid(&mut self) {
        if self.landings.is_none() {
            self.landings = Some(self.find_landings());
        }
        let landings = self.landings.iter().flatten();
        let by_luck = landings.map(|&landing| (landing.appeal * self.random.random::<f32>(), landing));
        let Some((_, landing)) = by_luck.max_by(|a, b| a.0.total_cmp(&b.0)) else { return };

        let (board, layout, turns) = (self.planner.board, self.field.layout, self.stakes.turns);
        let is_closed = |&tile: &Tile| self.field.ground(layout.spot(tile)) == Ground::Closed;
        let mut forbidden: TileSet = board.tiles_of(Side::Mine).iter().filter(is_closed).collect();
        let kept = self.current.pool.routes.iter().max_by_key(|route| route.steps().len());
        if let Some(route) = kept.filter(|_| self.random.random_ratio(1, 3)) {
            forbidden.extend(route.spots().filter(|&spot| !self.stakes.on[spot].shared).map(|spot| layout.tile(spot)));
        }
        let gather = Gather::to(board, landing.tile).turns(turns * 3 / 4).own_tiles_only().forbid(&forbidden);
        // The gather's first pass needs no budget, and is good enough.
        let Ok(plan) = self.budget.lend(0, |none| gather.solve_within(none)) else { return };
        self.budget.spend(self.gather_units());

        // The size of most profit, were every tile beyond the landing like those near it.
        let (at_hand, turn_price) = (board[landing.tile].spare(), self.tolls.turn_price);
        let profit = |size: u32| {
            let captures = ((at_hand + plan.army_in(size)) as f32 / landing.army).min((turns - size) as f32);
            captures * (landing.value - turn_price) - size as f32 * turn_price
        };
        let Some(likeliest) = (1..=turns * 3 / 4).rev().max_by(|&a, &b| profit(a).total_cmp(&profit(b))) else {
            return;
        };
        for attempt in 0..SIZES_TRIED {
            let size = if attempt == 0 { likeliest } else { self.nudged(likeliest) };
            let hops = plan.within(size).moves().iter().map(|&mv| layout.hop(mv)).collect();
            let mut draft = Draft { hops, start: 0, replaces: None, settings: PathSettings::random(&mut self.random) };
            self.budget.spend(10 * u64::from(size));
            if !self.budget.is_spent() && self.extend(&mut draft, layout.spot(landing.tile)) {
                self.adopt(&draft);
            }
        }
    }

    fn find_landings(&mut self) -> Vec<Landing> {
        let (board, layout) = (self.planner.board, self.field.layout);
        self.budget.spend(self.survey_units());
        let islands = Islands::new(board);
        let graph = islands.graph();
        let is_open = |tile: Tile| self.field.is_foreign(layout.spot(tile));
        let is_plain = |node: NodeIndex| !board[graph[node].tiles()[0]].terrain().is_structure();
        let mut landings = Vec::new();
        for node in graph.node_indices().filter(|&node| graph[node].side() != Side::Mine) {
            let shore = graph[node].border().iter().filter(|&&tile| is_open(tile)).flat_map(|&tile| board.exits(tile));
            let own_shore = shore.filter(|&tile| self.field.is_mine(layout.spot(tile)));
            let Some(tile) = own_shore.max_by_key(|&tile| board.army(tile)) else { continue };
            let beyond =
                graph.neighbors(node).filter(|&other| is_plain(other) && graph[other].side() == graph[node].side());
            let (mut count, mut value, mut army) = (0.0_f32, 0.0, 0.0);
            for &tile in beyond.chain([node]).flat_map(|node| graph[node].tiles()).filter(|&&tile| is_open(tile)) {
                count += 1.0;
                value += self.stakes.on[layout.spot(tile)].value;
                army += (board.army(tile) + 1) as f32;
            }
            let (value, army) = (value / count, army / count);
            let room = count.sqrt() * if graph[node].is_dead_end() { DEAD_END_SHARE } else { 1.0 };
            landings.push(Landing { tile, value, army, appeal: value.powi(3) * room / army.sqrt() });
        }
        landings
    }
}
