//! Monte Carlo tree search of a skirmish, in which each seat picks its choice by its own statistics.

use generals_map::Budget;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;

use super::matrix::PATIENCE;
use super::{Advice, Choices, Skirmish, Stacks, UNITS_PER_STEP};

/// The most playouts of one search, which bounds its memory and ends it under an unlimited budget.
const MAX_PLAYOUTS: usize = 20_000;
/// The weight of exploration, in tiles.
const EXPLORATION: f64 = 4.0;

/// What one seat has seen of one of its choices.
#[derive(Clone, Copy, Debug, Default)]
struct Arm {
    visits: f64,
    total: f64,
}

#[derive(Debug)]
struct Node {
    choices: [Choices; 2],
    arms: [Vec<Arm>; 2],
    visits: f64,
    children: Vec<([usize; 2], usize)>,
}

impl Node {
    fn new(choices: [Choices; 2]) -> Self {
        let arms = [0, 1].map(|side| vec![Arm::default(); choices[side].len()]);
        Self { choices, arms, visits: 0.0, children: Vec::new() }
    }

    /// An untried choice, or else the one with the highest upper confidence bound.
    fn pick(&self, side: usize, exploration: f64, rng: &mut Pcg32) -> usize {
        let arms = &self.arms[side];
        // Trying in a fixed order would pair each of one seat's choices with the same one of the other's.
        let untried: smallvec::SmallVec<[usize; 16]> = (0..arms.len()).filter(|&arm| arms[arm].visits == 0.0).collect();
        let optimism = exploration * self.visits.ln().sqrt();
        let bound = |arm: usize| arms[arm].total / arms[arm].visits + optimism / arms[arm].visits.sqrt();
        let best = || (0..arms.len()).max_by(|&one, &other| bound(one).total_cmp(&bound(other)));
        untried.choose(rng).copied().or_else(best).unwrap_or(0)
    }
}

#[derive(Debug)]
struct Tree<'a> {
    skirmish: &'a mut Skirmish,
    nodes: Vec<Node>,
    rng: Pcg32,
}

impl Skirmish {
    /// Searches by seeded random playouts to the horizon, for as long as the budget lasts, or 20,000 of them.
    ///
    /// It sees farther than [`solve`](Self::solve) for the same work, and proves nothing. A playout takes O(horizon).
    pub fn sample(&mut self, seed: u64, budget: &mut Budget) -> Advice {
        let (stacks, turns) = (self.stacks.clone(), self.turns);
        let nodes = vec![Node::new(self.choices(&stacks))];
        let mut tree = Tree { skirmish: self, nodes, rng: Pcg32::seed_from_u64(seed) };
        for _ in 0..MAX_PLAYOUTS {
            let mark = tree.skirmish.fight.mark();
            tree.descend(0, &stacks, turns);
            tree.skirmish.fight.undo(mark);
            if !budget.spend(u64::from(turns) * 3 * UNITS_PER_STEP) {
                break;
            }
        }
        let Node { choices: [ours, _], arms: [arms, _], .. } = &tree.nodes[0];
        let favourite = arms.iter().max_by(|one, other| one.visits.total_cmp(&other.visits));
        let visits: Vec<f64> = arms.iter().map(|arm| arm.visits).collect();
        Advice::new(ours, &visits, favourite.map_or(0.0, |arm| arm.total / arm.visits), turns)
    }
}

impl Tree<'_> {
    /// Plays from `node` to the horizon, adds one node on the way, and returns what the viewer gained.
    fn descend(&mut self, node: usize, stacks: &Stacks, turns: u32) -> f64 {
        let exploration = EXPLORATION * self.skirmish.rates.tile;
        let picks = [0, 1].map(|side| self.nodes[node].pick(side, exploration, &mut self.rng));
        let (mut gained, next) =
            self.skirmish.step(stacks, [0, 1].map(|side| self.nodes[node].choices[side][picks[side]]));
        if let Some(next) = next.filter(|_| turns > 1) {
            let later = if let Some(&(_, child)) = self.nodes[node].children.iter().find(|(key, _)| *key == picks) {
                self.descend(child, &next, turns - 1)
            } else {
                let child = self.nodes.len();
                self.nodes.push(Node::new(self.skirmish.choices(&next)));
                self.nodes[node].children.push((picks, child));
                self.roll_out(&next, turns - 1)
            };
            gained += PATIENCE * later;
        }
        let node = &mut self.nodes[node];
        node.visits += 1.0;
        for ((arms, pick), sign) in node.arms.iter_mut().zip(picks).zip([1.0, -1.0]) {
            arms[pick].visits += 1.0;
            arms[pick].total += sign * gained;
        }
        gained
    }

    fn roll_out(&mut self, stacks: &Stacks, turns: u32) -> f64 {
        let choices = self.skirmish.choices(stacks).map(|choices| choices.choose(&mut self.rng).copied().flatten());
        let (gained, next) = self.skirmish.step(stacks, choices);
        gained + next.filter(|_| turns > 1).map_or(0.0, |next| PATIENCE * self.roll_out(&next, turns - 1))
    }
}
