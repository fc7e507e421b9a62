//! Dives in the order of play, which can start from any position and from any part of a line.

use generals_map::Budget;
use rand::Rng;
use smallvec::SmallVec;

use super::search::{Line, Search, UNITS_PER_SCORE};
use super::start::{NEAR, spare};
use super::waves::Access;
use crate::field::{Ground, Hop, Spot};

/// The moves that a dive may try. A line that goes wrong early is cheaper to restart than to back out of.
const MOVES_PER_DIVE: u32 = 300;
const UNITS_PER_MOVE: u64 = 15;

/// The moves worth trying at one point, each after its priority and its turn.
type Choices = SmallVec<[(i32, u32, Hop); 16]>;

impl Search<'_> {
    /// Searches in the order of play: afresh, or by changing a part of `best`.
    pub(super) fn dive_forward(&mut self, best: &Line, ambitious: bool, budget: &mut Budget) -> Option<Line> {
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
        self.furthest = (best.captures, Vec::new());
        let hops =
            if self.descend(self.loose_army()) { self.hops.clone() } else { std::mem::take(&mut self.furthest.1) };
        self.reset();
        let line = (!hops.is_empty()).then(|| self.salvage(hops.into_iter()));
        let tried = u64::from(MOVES_PER_DIVE - self.moves_left) + 1;
        let scoring = if line.is_some() { UNITS_PER_SCORE } else { 0 };
        budget.spend(self.waves.take_work() + replayed + tried * UNITS_PER_MOVE + scoring);
        line
    }

    /// Extends the line until it has made its target, or leaves it as it was. `loose` is the spare army away from the
    /// general.
    fn descend(&mut self, loose: u32) -> bool {
        if self.captures() >= self.target {
            return true;
        }
        if self.captures() > self.furthest.0 {
            self.furthest = (self.captures(), self.hops.clone());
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
}
