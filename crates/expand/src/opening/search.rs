//! Short randomised dives for a line that takes a given number of tiles.

use generals_map::{Board, Budget, MapMatrix};
use rand::Rng;
use rand_pcg::Pcg32;
use smallvec::SmallVec;

use super::backward::Backward;
use super::outlook::Outlook;
use super::start::{NEAR, Start, spare};
use super::waves::{Access, WaveTable};
use crate::field::{Field, Ground, Hop, Layout, Spot};

/// The moves that a dive may try. A line that goes wrong early is cheaper to restart than to back out of.
const MOVES_PER_DIVE: u32 = 300;
const UNITS_PER_MOVE: u64 = 15;
const UNITS_PER_SCORE: u64 = 90;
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

/// The moves worth trying at one point, each with its turn and a priority.
type Choices = SmallVec<[(i32, u32, Hop); 16]>;

#[derive(Debug)]
pub(super) struct Search<'a> {
    field: Field,
    start: Start,
    outlook: Outlook,
    waves: &'a mut WaveTable,
    random: &'a mut Pcg32,

    hops: Vec<(u32, Hop)>,
    land: Vec<Spot>,
    /// The move of the best line on each turn, where the dive should try that first.
    hints: Vec<Option<Hop>>,
    target: u32,
    /// The moves with the most captures that the dive has seen, if they beat the best line.
    furthest: Line,
    moves_left: u32,
    /// How often a stack has used up its army.
    stacks_spent: u32,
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
            furthest: Line::default(),
            moves_left: 0,
            stacks_spent: 0,
            field,
            start,
        })
    }

    pub(super) fn layout(&self) -> Layout {
        self.field.layout
    }

    /// Keeps new lines on the general for `turns`.
    pub(super) fn launch_from(&mut self, turns: u32) {
        self.start.first_launch = turns;
    }

    /// A bound on the captures of any play.
    pub(super) fn most_captures(&self) -> u32 {
        self.start.most_captures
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

    /// Searches in the order of play: afresh, or by changing a part of `best`.
    fn dive_forward(&mut self, best: &Line, ambitious: bool, budget: &mut Budget) -> Option<Line> {
        self.hints.fill(None);
        if !best.hops.is_empty() && self.random.random_ratio(if ambitious { 1 } else { 3 }, 4) {
            let changed = self.random.random_range(0..best.hops.len());
            let resumed = changed + self.random.random_range(1..=8);
            for &(turn, hop) in &best.hops[..changed] {
                self.play(turn, hop);
            }
            for &(turn, hop) in best.hops.iter().skip(resumed) {
                self.hints[turn as usize] = Some(hop);
            }
        }
        self.moves_left = MOVES_PER_DIVE;
        let replayed = self.hops.len() as u64;
        self.furthest = Line { captures: best.captures, ..Line::default() };
        let hops =
            if self.descend(self.loose_army()) { self.hops.clone() } else { std::mem::take(&mut self.furthest.hops) };
        self.reset();
        let line = (!hops.is_empty()).then(|| self.salvage(hops.into_iter()));
        let tried = u64::from(MOVES_PER_DIVE - self.moves_left) + 1;
        budget.spend(
            self.waves.take_work()
                + replayed
                + tried * UNITS_PER_MOVE
                + if line.is_some() { UNITS_PER_SCORE } else { 0 },
        );
        line
    }

    /// Extends the line until it has made its target, or leaves it as it was. `loose` is the spare army away from the
    /// general.
    fn descend(&mut self, loose: u32) -> bool {
        if self.captures() >= self.target {
            return true;
        }
        if self.captures() > self.furthest.captures {
            self.furthest.captures = self.captures();
            self.furthest.hops.clone_from(&self.hops);
        }
        let turn = self.hops.last().map_or(0, |&(turn, _)| turn + 1);
        let head = self.hops.last().map(|&(_, hop)| hop.to).filter(|&head| self.field.army(head, turn) > 1);
        self.stacks_spent += u32::from(head.is_none());
        let access = self.access();
        if turn >= self.start.turns || self.captures() + self.promise(access, turn, loose) < self.target {
            return false;
        }
        let mut choices = Choices::new();
        if let Some(head) = head {
            let spent_before = self.stacks_spent;
            self.add_steps(head, turn, 0.0, &mut choices);
            while let Some((turn, hop)) = self.next_choice(&mut choices) {
                if self.try_move(turn, hop, loose) {
                    return true;
                }
                if self.stacks_spent > spent_before && self.start.steps[head] > NEAR {
                    return false;
                }
            }
            if self.stacks_spent > spent_before || self.moves_left == 0 {
                return false;
            }
        }
        if loose > 0 {
            self.add_loose_stacks(turn, head, &mut choices);
        }
        self.add_waves(access, turn, loose, &mut choices);
        while let Some((turn, hop)) = self.next_choice(&mut choices) {
            if self.try_move(turn, hop, loose) {
                return true;
            }
        }
        false
    }

    fn next_choice(&mut self, choices: &mut Choices) -> Option<(u32, Hop)> {
        let first = (0..choices.len()).max_by_key(|&index| choices[index].0)?;
        self.moves_left = self.moves_left.checked_sub(1)?;
        let (_, turn, hop) = choices.swap_remove(first);
        Some((turn, hop))
    }

    fn try_move(&mut self, turn: u32, hop: Hop, loose: u32) -> bool {
        let launched = if hop.from == self.start.general { spare(&self.field, hop.from, turn) } else { 0 };
        let defenders = self.field.army(hop.to, turn) as u32;
        let Some(captured) = self.play(turn, hop) else { return false };
        if self.descend((loose + launched).saturating_sub(if captured { defenders + 1 } else { 0 })) {
            return true;
        }
        self.field.undo();
        self.hops.pop();
        self.land.truncate(self.land.len() - usize::from(captured));
        false
    }

    /// Adds the first moves of the stacks that stand about.
    fn add_loose_stacks(&mut self, turn: u32, head: Option<Spot>, choices: &mut Choices) {
        for index in 0..self.land.len() {
            let spot = self.land[index];
            if spot != self.start.general && Some(spot) != head && self.field.army(spot, turn) > 1 {
                self.add_steps(spot, turn, 2.0, choices);
            }
        }
    }

    /// Adds the first moves of a wave on each turn that leaves the target in reach.
    fn add_waves(&mut self, access: Access, turn: u32, loose: u32, choices: &mut Choices) {
        let needed = self.target.saturating_sub(self.captures() + loose);
        let turn = turn.max(self.start.first_launch);
        for launch in turn..self.start.turns {
            let (army, round_turn) = (spare(&self.field, self.start.general, launch), self.start.first_turn + launch);
            if self.waves.captures(access, round_turn, army) < needed {
                break;
            }
            // To wait a turn that brings no army is to lose it.
            let just_grew = launch == turn || army > spare(&self.field, self.start.general, launch - 1);
            if army > 0 && just_grew && self.waves.captures_by_launch(access, round_turn, army) >= needed {
                let priority = self.random.random::<f32>() * 3.0;
                self.add_steps(self.start.general, launch, priority, choices);
            }
        }
    }

    /// Adds the moves from `from`. Captures come first, and those that lead away leave near tiles to later waves.
    fn add_steps(&mut self, from: Spot, turn: u32, priority: f32, choices: &mut Choices) {
        for to in self.field.layout.neighbours(from) {
            if self.field.ground(to) == Ground::Closed || to == self.start.general {
                continue;
            }
            let hop = Hop::new(from, to);
            let hinted = self.hints[turn as usize] == Some(hop);
            let captures = from != self.start.general && self.field.is_foreign(to);
            let outward = self.start.steps[to] > self.start.steps[from];
            let pull = (self.outlook.preference(to) - self.outlook.preference(from)).clamp(-0.2, 0.2);
            let lead = 10.0 * f32::from(hinted) + 0.9 * f32::from(captures) + 0.6 * f32::from(outward) + pull;
            choices.push((((priority + lead + self.random.random::<f32>()) * 1000.0) as i32, turn, hop));
        }
    }

    /// The most captures from `turn` on, by the stacks under way and then by waves.
    fn promise(&mut self, access: Access, turn: u32, loose: u32) -> u32 {
        let loose = loose.min(self.start.turns - turn);
        let army = spare(&self.field, self.start.general, turn + loose);
        loose + self.waves.captures(access, self.start.first_turn + turn + loose, army)
    }

    fn loose_army(&self) -> u32 {
        self.land
            .iter()
            .filter(|&&spot| spot != self.start.general)
            .map(|&spot| spare(&self.field, spot, self.start.turns - 1))
            .sum()
    }

    fn access(&self) -> Access {
        let left = self.start.nearest_first.iter().filter(|&&spot| self.field.is_foreign(spot));
        Access::new(left.map(|&spot| self.start.steps[spot]))
    }

    fn captures(&self) -> u32 {
        (self.land.len() - self.start.land.len()) as u32
    }

    fn play(&mut self, turn: u32, hop: Hop) -> Option<bool> {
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

    fn reset(&mut self) {
        self.field.reset();
        self.hops.clear();
        self.land.truncate(self.start.land.len());
    }
}
