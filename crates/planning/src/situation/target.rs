use std::cell::OnceCell;

use generals_fog::{Belief, Opponent, Stack};
use generals_game::Score;
use generals_map::{Army, Board, Costs, Distances, Path, Seat, Terrain, Tile, TileSet, growth};

use super::Briefing;
use crate::{Goal, Params};

/// The cost of a plain step on a route. The other costs are in the same hundredths of a turn.
const STEP: f32 = 100.0;
/// A neutral castle is stormed only if there is no way round, and an unseen obstacle tried only after that.
const CASTLE: u32 = 100_000;
const OBSTACLE: u32 = 200_000;
/// Each target costs searches of its own.
const MOST_TARGETS: usize = 3;
/// The bits of chance in the cost of a step: enough to break ties, and no more.
const WHIM_BITS: u32 = 2;

/// The opponent that the bot is after, and the way there.
#[derive(Debug)]
pub struct Target<'a> {
    /// What is known of it.
    pub opponent: Opponent<'a>,
    /// Where its general is, or is guessed to be.
    pub tile: Tile,
    /// The steps from there.
    pub steps: Distances,
    ground: Ground<'a>,
    /// Of the routes to it. A neighbour that is only struck at never needs them.
    costs: OnceCell<Costs>,
}

impl<'a> Target<'a> {
    /// The opponents worth going after. The first is the cheapest to reach and to beat for the most gain, with a
    /// preference for the `last` one chosen, and the others are neighbours.
    pub fn choose(
        belief: &'a Belief,
        home: Tile,
        open: &TileSet,
        last: Option<Seat>,
        team: &Briefing,
        params: &'a Params,
        seed: u64,
    ) -> Vec<Self> {
        let effort = |&(opponent, tile): &(Opponent<'_>, Tile)| {
            let (score, steps) = (opponent.score(), home.manhattan(tile));
            let stranger = if opponent.first_contact().is_none() { params.stranger_steps } else { 0.0 };
            let loyalty = if last == Some(opponent.seat()) { params.target_loyalty } else { 0.0 };
            let defence = match score.neutral_in {
                Some(turns) if turns < steps => f32::INFINITY,
                Some(_) => 0.0,
                None => params.target_army * (spare_of(score) as f32).sqrt(),
            };
            let prize = params.target_prize * production_of(opponent).sqrt();
            steps as f32 + defence - prize + stranger - loyalty
        };
        let aimed = belief.opponents_with_land().filter_map(|opponent| Some((opponent, team.aim_at(opponent)?)));
        let mut candidates: Vec<_> = aimed.collect();
        candidates.sort_by(|one, other| effort(one).total_cmp(&effort(other)));
        let board = belief.likely_board();
        let our_sight = board.land(board.viewer()).sight(board.size());
        let target = |(place, (opponent, tile)): (usize, (Opponent<'a>, Tile))| {
            let land = board.land(opponent.seat());
            (place == 0 || !land.is_disjoint(&our_sight)).then(|| {
                let ground = Ground { board, params, open: *open, watched: land.sight(board.size()), seed };
                let steps = Distances::new(board.size(), [tile], open);
                Self { opponent, tile, steps, ground, costs: OnceCell::new() }
            })
        };
        candidates.into_iter().enumerate().filter_map(target).take(MOST_TARGETS).collect()
    }

    /// The goal of taking its general.
    pub fn goal(&self) -> Goal {
        Goal::Strike(self.opponent.seat())
    }

    /// The army that it gains in a round.
    pub fn production(&self) -> f32 {
        production_of(self.opponent)
    }

    /// Whether it likely has `tile` in sight.
    pub fn watches(&self, tile: Tile) -> bool {
        self.ground.watched.contains(tile)
    }

    /// The best way for a stack from `start` to the general: short, and over our land or theirs.
    pub fn route_from(&self, start: Tile) -> Option<Path> {
        let costs = || Costs::new(self.ground.board.size(), [self.tile], |tile| self.ground.cost_to_enter(tile, 0.0));
        self.costs.get_or_init(costs).path_to(start).map(Path::reversed)
    }

    /// As [`route_from`](Self::route_from), but out of its sight for as long as can be.
    pub fn hidden_route_from(&self, start: Tile) -> Option<Path> {
        let cost = |tile| self.ground.cost_to_enter(tile, self.ground.params.flank_watched);
        Costs::path(self.ground.board.size(), [self.tile], start, cost).map(Path::reversed)
    }

    /// The army of its largest stack, in sight or likely in fog.
    pub fn largest_stack(&self) -> Army {
        self.opponent.stacks().map(Stack::army).fold(self.opponent.stack_quantile(0.5), Army::max)
    }

    /// The army of the stack that it likely has in fog, apart from its garrison.
    pub(crate) fn hidden_stack(&self) -> f32 {
        let opponent = self.opponent;
        opponent.likely_stack().min(opponent.hidden_spare() - opponent.garrison()).clamp(0, self.spare()) as f32
    }

    /// The army that it can move. A seat that has surrendered moves none.
    pub fn spare(&self) -> Army {
        if self.opponent.score().eliminated { 0 } else { spare_of(self.opponent.score()) }
    }

    /// Whether we have seen any of its land.
    pub fn is_met(&self) -> bool {
        self.opponent.first_contact().is_some()
    }
}

/// A seat's army, less the one that each tile keeps.
pub fn spare_of(score: Score) -> Army {
    (score.army - Army::from(score.land)).max(0)
}

/// The army gained in a round.
pub fn production(land: u32, structures: u32) -> f32 {
    (land + structures * growth::ROUND / growth::STRUCTURE_PERIOD) as f32
}

/// The army that `opponent` gains in a round.
pub fn production_of(opponent: Opponent<'_>) -> f32 {
    production(opponent.score().land, opponent.castles() + 1)
}

/// What the cost of a route depends on.
#[derive(Debug)]
struct Ground<'a> {
    board: &'a Board,
    params: &'a Params,
    open: TileSet,
    watched: TileSet,
    seed: u64,
}

impl Ground<'_> {
    /// A watched tile counts for `shyness` turns more.
    #[inline]
    fn cost_to_enter(&self, tile: Tile, shyness: f32) -> Option<u32> {
        let (board, params) = (self.board, self.params);
        let turns = match board[tile].terrain() {
            Terrain::Mountain => return None,
            Terrain::Obstacle => return Some(OBSTACLE),
            _ if !self.open.contains(tile) => return Some(CASTLE),
            _ if board.is_friendly(tile) => 1.0,
            _ if board.is_enemy(tile) => params.route_enemy,
            _ => params.route_neutral,
        };
        let exposure = if self.watched.contains(tile) { shyness } else { 0.0 };
        // Equal routes are told apart by the seed, anew each round, so that the enemy cannot learn ours.
        let whim = fxhash::hash64(&(self.seed, board.turn() / growth::ROUND, tile)) >> (u64::BITS - WHIM_BITS);
        Some((STEP * (turns + exposure)).max(1.0) as u32 + whim as u32)
    }
}
