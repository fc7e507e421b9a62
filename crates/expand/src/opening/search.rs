//! Short randomised dives for a line that takes a given number of tiles.

use generals_map::{Army, Board, Budget, Distances, MapMatrix, Side, growth};
use rand::Rng;
use rand_pcg::Pcg32;
use smallvec::SmallVec;

use super::outlook::Outlook;
use super::waves::{Access, WaveTable};
use crate::field::{Field, Ground, Hop, Layout, Spot};

/// The moves that a dive may try. A line that goes wrong early is cheaper to restart than to back out of.
const MOVES_PER_DIVE: u32 = 120;
const UNITS_PER_MOVE: u64 = 7;
const UNITS_PER_SCORE: u64 = 60;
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
type Choices = SmallVec<[(f32, u32, Hop); 16]>;

#[derive(Debug)]
pub(super) struct Search<'a> {
    field: Field,
    general: Spot,
    /// The turn of the round that is turn 0 of the field, and the turns from then to the bonus.
    first_turn: u32,
    turns: u32,
    steps_from_general: Vec<u32>,
    nearest_first: Vec<Spot>,
    most_captures: u32,
    outlook: Outlook,
    waves: &'a mut WaveTable,
    random: &'a mut Pcg32,

    hops: Vec<(u32, Hop)>,
    land: Vec<Spot>,
    held: usize,
    /// The move of the best line on each turn, where the dive should try that first.
    hints: Vec<Option<Hop>>,
    target: u32,
    moves_left: u32,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        board: &Board,
        preference: Option<&MapMatrix<f32>>,
        waves: &'a mut WaveTable,
        random: &'a mut Pcg32,
    ) -> Option<Self> {
        let home = board.general(board.viewer())?;
        let field = Field::new(board);
        let (layout, turns) = (field.layout, growth::turns_to_bonus(board.turn()));
        let open = board.passable() - board.tiles_of(Side::Ally);
        let distances = Distances::new(board.size(), [home], &open);
        let nearest_first: Vec<Spot> = distances.reached().iter().map(|&tile| layout.spot(tile)).collect();
        let mut steps_from_general = layout.filled(0);
        for (&spot, &tile) in nearest_first.iter().zip(distances.reached()) {
            steps_from_general[spot] = distances.to(tile).unwrap_or(0);
        }

        let mine = board.tiles_of(Side::Mine);
        let land: Vec<Spot> = mine.iter().map(|tile| layout.spot(tile)).collect();
        let army: Army = land.iter().map(|&spot| (field.army(spot, turns - 1) - 1).max(0)).sum();
        let affordable = open & board.tiles_where(|cell| cell.army() < army) | mine;
        let within_reach = Distances::new(board.size(), &mine, &affordable).reached().len() - land.len();
        Some(Self {
            general: layout.spot(home),
            first_turn: growth::ROUND - turns,
            turns,
            steps_from_general,
            nearest_first,
            most_captures: army.min(within_reach as Army).min(turns.into()) as u32,
            outlook: Outlook::new(&field, board.size(), preference),
            waves,
            random,
            hops: Vec::new(),
            held: land.len(),
            land,
            hints: vec![None; turns as usize],
            target: 0,
            moves_left: 0,
            field,
        })
    }

    pub(super) fn layout(&self) -> Layout {
        self.field.layout
    }

    /// A bound on the captures of any play.
    pub(super) fn most_captures(&self) -> u32 {
        self.most_captures
    }

    /// The line that is left of `hops` without those that fail.
    pub(super) fn salvage(&mut self, hops: impl Iterator<Item = (u32, Hop)>) -> Line {
        let mut useful = 0;
        for (turn, hop) in hops {
            if turn < self.turns && self.play(turn, hop) == Some(true) {
                useful = self.hops.len();
            }
        }
        self.hops.truncate(useful);
        let line = self.line();
        self.reset();
        line
    }

    /// Looks for a line that takes as much as `best`, or more: afresh, or by changing a part of it.
    pub(super) fn dive(&mut self, best: &Line, budget: &mut Budget) -> Option<Line> {
        let may_gain = self.promise(0) > best.captures && best.captures < self.most_captures;
        let ambitious = may_gain && (best.captures == 0 || self.random.random_ratio(3, 4));
        self.target = best.captures + u32::from(ambitious);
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
        let line = self.descend().then(|| self.line());
        let tried = u64::from(MOVES_PER_DIVE - self.moves_left) + 1;
        budget.spend(replayed + tried * UNITS_PER_MOVE + if line.is_some() { UNITS_PER_SCORE } else { 0 });
        self.reset();
        line
    }

    /// Extends the line until it has made its target, or leaves it as it was.
    fn descend(&mut self) -> bool {
        if self.captures() >= self.target {
            return true;
        }
        let turn = self.hops.last().map_or(0, |&(turn, _)| turn + 1);
        if turn >= self.turns || self.captures() + self.promise(turn) < self.target {
            return false;
        }
        let head = self.hops.last().map(|&(_, hop)| hop.to).filter(|&head| self.field.army(head, turn) > 1);
        let mut choices = Choices::new();
        if let Some(head) = head {
            self.add_steps(head, turn, 0.0, &mut choices);
            if self.try_each(&mut choices) {
                return true;
            }
        }
        if self.moves_left == 0 {
            return false;
        }
        self.add_launches(turn, head, &mut choices);
        self.try_each(&mut choices)
    }

    fn try_each(&mut self, choices: &mut Choices) -> bool {
        while self.moves_left > 0
            && let Some(first) = (0..choices.len()).max_by(|&a, &b| choices[a].0.total_cmp(&choices[b].0))
        {
            let (_, turn, hop) = choices.swap_remove(first);
            self.moves_left -= 1;
            let Some(captured) = self.play(turn, hop) else { continue };
            if self.descend() {
                return true;
            }
            self.field.undo();
            self.hops.pop();
            self.land.truncate(self.land.len() - usize::from(captured));
        }
        false
    }

    /// Adds the first moves of the stacks that stand about, and of waves on each turn that leaves the target in reach.
    fn add_launches(&mut self, turn: u32, head: Option<Spot>, choices: &mut Choices) {
        for index in 1.. {
            let Some(&spot) = self.land.get(index - 1) else { break };
            if spot != self.general && Some(spot) != head && self.field.army(spot, turn) > 1 {
                self.add_steps(spot, turn, 2.0, choices);
            }
        }
        let (access, needed) = (self.access(), self.target.saturating_sub(self.captures() + self.loose_army(turn)));
        for launch in turn..self.turns {
            let spare = self.spare(self.general, launch);
            // A turn later the general would have no more to send.
            let just_grew = launch == turn || spare > self.spare(self.general, launch - 1);
            if spare > 0
                && just_grew
                && self.waves.captures_by_launch(access, self.first_turn + launch, spare) >= needed
            {
                let priority = self.random.random::<f32>() * 3.0;
                self.add_steps(self.general, launch, priority, choices);
            }
        }
    }

    /// Adds the moves from `from`. Captures come first, and those that lead away leave near tiles to later waves.
    fn add_steps(&mut self, from: Spot, turn: u32, priority: f32, choices: &mut Choices) {
        for to in self.field.layout.neighbours(from) {
            if self.field.ground(to) == Ground::Closed || to == self.general {
                continue;
            }
            let hop = Hop::new(from, to);
            let hinted = self.hints[turn as usize] == Some(hop);
            let captures = from != self.general && self.field.is_foreign(to);
            let outward = self.steps_from_general[to] > self.steps_from_general[from];
            let pull = (self.outlook.preference(to) - self.outlook.preference(from)).clamp(-0.2, 0.2);
            let lead = 10.0 * f32::from(hinted) + 0.9 * f32::from(captures) + 0.6 * f32::from(outward) + pull;
            choices.push((priority + lead + self.random.random::<f32>(), turn, hop));
        }
    }

    /// The most captures from `turn` on, by the stacks under way and then by waves.
    fn promise(&mut self, turn: u32) -> u32 {
        let loose = self.loose_army(turn).min(self.turns - turn);
        let spare = self.spare(self.general, turn + loose);
        loose + self.waves.captures(self.access(), self.first_turn + turn + loose, spare)
    }

    /// The spare army away from the general.
    fn loose_army(&self, turn: u32) -> u32 {
        self.land.iter().map(|&spot| self.spare(spot, turn)).sum::<u32>() - self.spare(self.general, turn)
    }

    fn spare(&self, spot: Spot, turn: u32) -> u32 {
        (self.field.army(spot, turn) - 1).clamp(0, growth::ROUND.into()) as u32
    }

    fn access(&self) -> Access {
        let mut access = Access { doors: 0, walk: growth::ROUND };
        for &spot in self.nearest_first.iter().filter(|&&spot| !self.field.is_mine(spot)) {
            match self.steps_from_general[spot] {
                1 => access.doors += 1,
                steps => return Access { walk: steps - 1, ..access },
            }
        }
        access
    }

    fn captures(&self) -> u32 {
        (self.land.len() - self.held) as u32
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
        let score = self.outlook.score(&self.field, self.general, &self.land) - MOVE_COST * self.hops.len() as f32;
        Line { hops: self.hops.clone(), captures: self.captures(), score }
    }

    fn reset(&mut self) {
        self.field.reset();
        self.hops.clear();
        self.land.truncate(self.held);
    }
}
