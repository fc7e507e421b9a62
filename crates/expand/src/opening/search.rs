//! Short randomised dives for a line that takes a given number of tiles.

use generals_map::{Board, Budget, MapMatrix};
use rand::Rng;
use rand_pcg::Pcg32;

use super::backward::Backward;
use super::outlook::Outlook;
use super::start::{Start, spare};
use super::waves::{Access, WaveTable};
use crate::field::{Field, Hop, Spot};

pub(super) const UNITS_PER_SCORE: u64 = 90;
/// What a move costs in a tie, so that stacks do not wander.
const MOVE_COST: f32 = 0.02;
/// Scores are compared in steps of this, so that the order of summing decides nothing.
const SCORE_STEP: f32 = 0.001;

/// A sequence of moves, each with its turn, that ends in a capture.
#[derive(Clone, Debug, Default)]
pub(super) struct Line {
    pub hops: Vec<(u32, Hop)>,
    pub captures: u32,
    score: f32,
}

impl Line {
    pub(super) fn rank(&self) -> (u32, i64) {
        (self.captures, (self.score / SCORE_STEP).round() as i64)
    }
}

#[derive(Debug)]
pub(super) struct Search<'a> {
    pub field: Field,
    pub start: Start,
    pub outlook: Outlook,
    pub waves: &'a mut WaveTable,
    pub random: &'a mut Pcg32,

    pub hops: Vec<(u32, Hop)>,
    pub land: Vec<Spot>,
    /// The move of the best line on each turn, where the dive should try that first.
    pub hints: Vec<Option<Hop>>,
    pub target: u32,
    /// The most captures that the dive has seen, and their moves if they beat the best line.
    pub furthest: (u32, Vec<(u32, Hop)>),
    pub moves_left: u32,
    /// How often a stack has used up its army.
    pub stacks_spent: u32,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        board: &Board,
        preference: Option<&MapMatrix<f32>>,
        waves: &'a mut WaveTable,
        random: &'a mut Pcg32,
    ) -> Option<Self> {
        let mut field = Field::new(board);
        let start = Start::new(board, &mut field)?;
        Some(Self {
            outlook: Outlook::new(&field, board.size(), preference),
            waves,
            random,
            hops: Vec::new(),
            land: start.land.clone(),
            hints: vec![None; start.turns as usize],
            target: 0,
            furthest: (0, Vec::new()),
            moves_left: 0,
            stacks_spent: 0,
            field,
            start,
        })
    }

    /// The line that is left of `hops` without those that fail.
    pub(super) fn salvage(&mut self, hops: impl Iterator<Item = (u32, Hop)>) -> Line {
        let mut useful = 0;
        for (turn, hop) in hops {
            if turn < self.start.turns && self.play(turn, hop) == Some(true) {
                useful = self.hops.len();
            }
        }
        self.hops.truncate(useful);
        let line = self.line();
        self.reset();
        line
    }

    /// Looks for a line that takes as much as `best`, or more.
    pub(super) fn dive(&mut self, best: &Line, budget: &mut Budget) -> Option<Line> {
        let loose = self.loose_army();
        let ceiling = self.start.most_captures.min(self.promise(self.access(), 0, loose));
        let ambitious = ceiling > best.captures && (best.captures == 0 || self.random.random_ratio(7, 8));
        self.target = best.captures;
        if ambitious {
            let middling = self.random.random_range(best.captures + 1..=ceiling);
            self.target = [best.captures + 1, middling, ceiling - 1, ceiling][self.random.random_range(0..4)]
                .max(best.captures + 1);
        }
        // A forward dive that falls short still finds something, so the first is one.
        if loose == 0 && best.captures > 0 && self.random.random_ratio(if ambitious { 15 } else { 2 }, 16) {
            let (hops, work) = Backward::dive(&self.field, &self.start, self.random, self.target);
            budget.spend(work + if hops.is_empty() { 0 } else { UNITS_PER_SCORE });
            return (!hops.is_empty()).then(|| self.salvage(hops.into_iter()));
        }
        self.dive_forward(best, ambitious, budget)
    }

    /// The most captures from `turn` on, by the stacks under way and then by waves.
    pub(super) fn promise(&mut self, access: Access, turn: u32, loose: u32) -> u32 {
        let loose = loose.min(self.start.turns - turn);
        let army = spare(&self.field, self.start.general, turn + loose);
        loose + self.waves.captures(access, self.start.first_turn + turn + loose, army)
    }

    pub(super) fn loose_army(&self) -> u32 {
        self.land
            .iter()
            .filter(|&&spot| spot != self.start.general)
            .map(|&spot| spare(&self.field, spot, self.start.turns - 1))
            .sum()
    }

    pub(super) fn access(&self) -> Access {
        let left = self.start.nearest_first.iter().filter(|&&spot| self.field.is_foreign(spot));
        Access::new(left.map(|&spot| self.start.steps[spot]))
    }

    pub(super) fn captures(&self) -> u32 {
        (self.land.len() - self.start.land.len()) as u32
    }

    pub(super) fn play(&mut self, turn: u32, hop: Hop) -> Option<bool> {
        let captured = self.field.play(hop, turn)?;
        self.hops.push((turn, hop));
        if captured {
            self.land.push(hop.to);
        }
        Some(captured)
    }

    fn line(&mut self) -> Line {
        let score =
            self.outlook.score(&self.field, self.start.general, &self.land) - MOVE_COST * self.hops.len() as f32;
        Line { hops: self.hops.clone(), captures: self.captures(), score }
    }

    pub(super) fn reset(&mut self) {
        self.field.reset();
        self.hops.clear();
        self.land.truncate(self.start.land.len());
    }
}
