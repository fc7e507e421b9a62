//! The course of the search: the previous plan, the three phases, then changes for as long as the budget lasts.

use std::sync::Arc;

use generals_map::Budget;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::beam::Beam;
use super::draft::PathSettings;
use super::leaves::Leaves;
use super::pool::Pool;
use super::prospects::Prospects;
use super::raids::Landing;
use super::schedule::Schedule;
use super::stakes::Stakes;
use super::tolls::Tolls;
use super::{RoundPlan, RoundPlanner};
use crate::field::{Field, Marks, Spot};

/// The stacks that get a wide search of their own before the small tiles.
const LARGE_STACKS: usize = 3;
/// The changes in a row, for each turn planned, that may find nothing better before the search ends.
const PATIENCE_PER_TURN: u32 = 100;
/// The fruitless changes after which the search accepts a schedule that is one usual gain worse than the best.
const CHANGES_PER_SLACK: f32 = 150.0;
const MOST_SLACK: f32 = 1.5;
/// Scores closer than this are equal, whatever the order of summing.
const TOLERANCE: f32 = 1e-4;

#[derive(Debug)]
pub(super) struct Search<'a> {
    pub planner: &'a RoundPlanner<'a>,
    pub budget: &'a mut Budget,
    pub field: Field,
    pub stakes: Stakes,
    pub prospects: Prospects,
    /// The spots that have army to move, or will have, most promising first.
    pub stacks: Vec<Spot>,
    leaves: Leaves,
    /// Found when first wanted.
    pub landings: Option<Vec<Landing>>,

    /// The schedule that changes are made to, and its tolls.
    pub current: Arc<Schedule>,
    pub tolls: Tolls,
    /// The best schedule for each number of turns.
    records: Vec<Arc<Schedule>>,
    fruitless: u32,

    pub beam: Beam,
    pub marks: Marks,
    pub random: Pcg32,
}

impl<'a> Search<'a> {
    pub(super) fn new(planner: &'a RoundPlanner<'a>, budget: &'a mut Budget) -> Self {
        let (board, turns) = (planner.board, planner.turns);
        let mut field = Field::new(board);
        let stakes = Stakes::new(planner, &mut field);
        let stacks: Vec<Spot> =
            field.open_spots().filter(|&spot| field.is_mine(spot) && field.army(spot, turns) > 1).collect();
        let leaves = Leaves::new(&stacks, &field, &stakes);
        let empty = Arc::new(Schedule::new(Pool::default(), Vec::new(), turns));
        budget.spend((5 * board.size().area() + 4 * leaves.len()) as u64 + 20 * u64::from(turns));
        Self {
            prospects: Prospects::new(&field, &stakes),
            records: vec![Arc::clone(&empty); turns as usize + 1],
            current: empty,
            tolls: Tolls::new(field.layout),
            fruitless: 0,
            landings: None,
            beam: Beam::default(),
            marks: Marks::new(field.layout),
            random: Pcg32::seed_from_u64(board.turn().into()),
            planner,
            budget,
            field,
            stakes,
            stacks,
            leaves,
        }
    }

    pub(super) fn run(mut self) -> RoundPlan {
        self.consider(Pool::default());
        let under_way = self.resume();
        self.rank_stacks();
        if self.stakes.turns > 0 && !self.stacks.is_empty() {
            self.launch_large_stacks();
            self.launch_small_tiles();
            self.fruitless = 0;
            while !self.budget.is_spent() && self.fruitless < PATIENCE_PER_TURN * self.stakes.turns {
                self.fruitless += 1;
                self.try_a_change();
            }
        }
        RoundPlan::new(self.records, self.planner.board, self.field.layout, under_way)
    }

    fn rank_stacks(&mut self) {
        let (turns, turn_price) = (self.stakes.turns, 0.5 * self.prospects.usual_gain());
        let promise =
            |spot| self.prospects.gain(spot, (self.field.army(spot, turns / 2) - 1) as f32, turns as f32, turn_price);
        let mut ranked: Vec<(f32, Spot)> = self.stacks.iter().map(|&spot| (promise(spot), spot)).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        self.stacks = ranked.into_iter().map(|(_, spot)| spot).collect();
        self.budget.spend(4 * self.stacks.len() as u64);
    }

    fn launch_large_stacks(&mut self) {
        for rank in 0..self.stacks.len().min(LARGE_STACKS) {
            if !self.budget.is_spent() {
                self.launch_carefully(self.stacks[rank]);
            }
        }
    }

    /// Gives a path to each stack that has none, where that pays without harm to any route.
    fn launch_small_tiles(&mut self) {
        let mut pool = self.current.pool.clone();
        pool.mark_used(&mut self.marks, &self.stakes);
        let (turn_price, reserve) = (self.tolls.turn_price, self.budget.remaining() / 3 * 2);
        let mut room = self.stakes.turns as usize;
        for rank in 0..self.stacks.len() {
            let stack = self.stacks[rank];
            if room == 0 || self.budget.remaining() <= reserve {
                break;
            }
            if self.marks.contains(stack) {
                continue;
            }
            let Some(route) = self.fill_gap(Vec::new(), stack, 0, PathSettings::CAREFUL) else { continue };
            let (moves, last) = (route.steps().len(), route.steps()[route.steps().len() - 1]);
            let tolls: f32 = route.hops().map(|hop| self.tolls.beside_routes(hop.from)).sum();
            if moves > 1 && last.value - tolls > turn_price * moves as f32 {
                room = room.saturating_sub(moves);
                self.place(route, &mut pool);
            }
        }
        self.consider(pool);
    }

    /// Schedules `pool`, notes the records that it sets, and goes on from it unless it is too much worse.
    pub(super) fn consider(&mut self, pool: Pool) {
        let turns = self.stakes.turns;
        pool.mark_used(&mut self.marks, &self.stakes);
        let leaves = self.leaves.matching(&self.marks, turns as usize);
        let schedule = Arc::new(Schedule::new(pool, leaves, turns));
        self.budget.spend(schedule.work() + self.leaves.len() as u64 / 2);

        let best = &self.records[turns as usize];
        let best_score = best.score;
        let is_best = schedule.score > best_score + TOLERANCE && schedule.value() >= best.value();
        for (turns, (record, &value)) in self.records.iter_mut().zip(schedule.values()).enumerate() {
            if value > record.values()[turns] + TOLERANCE || is_best && value >= record.values()[turns] {
                *record = Arc::clone(&schedule);
            }
        }
        if is_best {
            self.fruitless = 0;
        }
        let slack = (self.fruitless as f32 / CHANGES_PER_SLACK).min(MOST_SLACK) * self.prospects.usual_gain();
        let floor = self.current.score.min(best_score - slack * self.random.random::<f32>());
        if schedule.score >= floor - TOLERANCE {
            self.tolls.update(&schedule, &self.field, &self.stakes);
            self.budget.spend(20 + 2 * u64::from(turns));
            self.current = schedule;
        }
    }
}
