//! The planner's answer.

use std::sync::Arc;

use generals_map::{Board, Move, Tile, TileSet};

use super::resume::{Progress, Seed};
use super::route::Timing;
use super::schedule::{Part, Schedule};
use crate::field::{Hop, Layout};

/// One thing that a plan does: a path, a gather and its captures, or a leaf move.
///
/// It needs nothing from the plan's other options, so it can be played alone.
#[derive(Clone, Debug, PartialEq)]
pub struct PlanOption {
    moves: Vec<Move>,
    captures: Vec<Tile>,
    tiles: Vec<Tile>,
    value: f32,
    start: u32,
    earliest: u32,
}

impl PlanOption {
    /// The moves, one a turn.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The tiles that the moves take, in order.
    pub fn captures(&self) -> &[Tile] {
        &self.captures
    }

    /// The tiles that it uses up: those that it takes and those whose army it moves. No other option has any of them.
    pub fn tiles(&self) -> TileSet {
        self.tiles.iter().copied().collect()
    }

    /// What it gains, less its costs.
    pub fn value(&self) -> f32 {
        self.value
    }

    /// The turns that it takes.
    pub fn turns(&self) -> u32 {
        self.moves.len() as u32
    }

    /// The turns that pass before the plan begins it.
    pub fn start(&self) -> u32 {
        self.start
    }

    /// The turns that must pass before it can begin, while a castle or general grows. It is 0 for most.
    pub fn earliest(&self) -> u32 {
        self.earliest
    }
}

/// The best options found for the turns asked for, and for every smaller number.
#[derive(Clone, Debug)]
pub struct RoundPlan {
    options: Vec<PlanOption>,
    values: Vec<f32>,
    /// The best schedule for each number of turns.
    schedules: Vec<Arc<Schedule>>,
    board: Board,
    layout: Layout,
    /// The next move of the option under way.
    under_way: Option<Hop>,
}

impl RoundPlan {
    pub(super) fn new(
        mut schedules: Vec<Arc<Schedule>>,
        board: &Board,
        layout: Layout,
        under_way: Option<Hop>,
    ) -> Self {
        // A record is not replaced for a rounding error, so one for fewer turns can be that much better.
        for turns in 1..schedules.len() {
            if schedules[turns - 1].values()[turns - 1] > schedules[turns].values()[turns] {
                schedules[turns] = Arc::clone(&schedules[turns - 1]);
            }
        }
        let values = schedules.iter().enumerate().map(|(turns, schedule)| schedule.values()[turns]).collect();
        let mut plan = Self { options: Vec::new(), values, schedules, board: board.clone(), layout, under_way };
        plan.options = plan.options_in(plan.turns());
        plan
    }

    /// The turns that were planned for. The options may need fewer.
    pub fn turns(&self) -> u32 {
        self.values.len() as u32 - 1
    }

    /// What the options gain in all.
    pub fn value(&self) -> f32 {
        self.value_in(self.turns())
    }

    /// The most that was found to be gained in the next `turns`.
    pub fn value_in(&self, turns: u32) -> f32 {
        self.values[turns.min(self.turns()) as usize]
    }

    /// [`value_in`](Self::value_in) for every number of turns from 0. It never falls.
    pub fn values(&self) -> &[f32] {
        &self.values
    }

    /// The options in order of play: any that a growing defender would spoil, the one under way, the rest by value per
    /// turn, and last those that wait for growth.
    pub fn options(&self) -> &[PlanOption] {
        &self.options
    }

    /// The options that gain [`value_in`](Self::value_in) the next `turns`, in order of play.
    pub fn options_in(&self, turns: u32) -> Vec<PlanOption> {
        let turns = turns.min(self.turns());
        let schedule = &self.schedules[turns as usize];
        let mut options: Vec<_> = schedule.parts(turns).into_iter().map(|part| self.option(schedule, part)).collect();
        let next_move = self.under_way.map(|hop| self.layout.to_move(hop));
        let priority = |option: &PlanOption| {
            let is_under_way = next_move.is_some() && option.moves.first() == next_move.as_ref();
            if is_under_way { f32::INFINITY } else { option.value / option.turns() as f32 }
        };
        for run in options.chunk_by_mut(|(a, _), (b, _)| [*a, *b] == [Timing::Free; 2]) {
            run.sort_by(|(_, a), (_, b)| priority(b).total_cmp(&priority(a)));
        }
        let (mut clock, mut used) = (0, TileSet::new());
        let timed = options.into_iter().map(|(_, mut option)| {
            option.start = option.earliest.max(clock);
            clock = option.start + option.turns();
            // An option may cross a tile that the one under way is about to leave.
            option.tiles.retain(|&tile| used.insert(tile));
            option
        });
        timed.collect()
    }

    /// The move to play now, unless the plan is empty or waits for growth.
    ///
    /// A turn on which it waits is free for a move that leaves the plan's [tiles](PlanOption::tiles) alone.
    pub fn first_move(&self) -> Option<Move> {
        self.options.first().filter(|option| option.start == 0)?.moves.first().copied()
    }

    fn option(&self, schedule: &Schedule, part: Part) -> (Timing, PlanOption) {
        match part {
            Part::Route { index, moves } => {
                let route = &schedule.pool.routes[index];
                let (steps, last) = (&route.steps()[..moves], route.steps()[moves - 1]);
                let option = self.walk(steps.iter().map(|step| (step.hop, step.captures)), last.value);
                (route.timing, PlanOption { earliest: last.earliest, ..option })
            }
            Part::Leaf(leaf) => (Timing::Free, self.walk([(leaf.hop, true)].into_iter(), leaf.value)),
        }
    }

    fn walk(&self, hops: impl Iterator<Item = (Hop, bool)> + Clone, value: f32) -> PlanOption {
        let moves: Vec<Move> = hops.clone().map(|(hop, _)| self.layout.to_move(hop)).collect();
        let captures: Vec<Tile> =
            hops.filter(|&(_, captures)| captures).map(|(hop, _)| self.layout.tile(hop.to)).collect();
        let gives_army = |&tile: &Tile| self.board.army(tile) != 1 || self.board[tile].terrain().is_structure();
        let tiles = moves.iter().map(|mv| mv.from).filter(gives_army).chain(captures.iter().copied()).collect();
        PlanOption { moves, captures, tiles, value, start: 0, earliest: 0 }
    }

    /// The plan's routes and leaf moves as they stand on `board`, a later position of the same game.
    pub(super) fn seeds(&self, board: &Board) -> Vec<Seed> {
        let Some(elapsed) = board.turn().checked_sub(self.board.turn()).filter(|_| board.size() == self.board.size())
        else {
            return Vec::new();
        };
        let was_played = |hop: &Hop| {
            let from = self.layout.tile(hop.from);
            let untouched = self.board.army_in(from, elapsed);
            let was_crossed = !self.board[from].terrain().is_structure() && board.army(from) == 1;
            was_crossed || self.board.is_mine(from) && board.army(from) < untouched
        };
        let seed = |mut hops: Vec<Hop>, start: u32| {
            let played = hops.iter().take(elapsed as usize).take_while(|hop| was_played(hop)).count();
            hops.drain(..played);
            let progress = if played > 0 {
                Progress::Moving
            } else if self.under_way.is_some() && hops.first() == self.under_way.as_ref() {
                Progress::Paused
            } else {
                Progress::Unplayed
            };
            Seed { hops, start: if played > 0 { 0 } else { start.saturating_sub(elapsed) }, progress }
        };
        let schedule = &self.schedules[self.turns() as usize];
        let routes = schedule.pool.routes.iter().map(|route| seed(route.hops().collect(), route.start));
        let leaves = schedule.parts(self.turns()).into_iter().filter_map(|part| match part {
            Part::Leaf(leaf) => Some(seed(vec![leaf.hop], 0)),
            Part::Route { .. } => None,
        });
        routes.chain(leaves).collect()
    }
}
