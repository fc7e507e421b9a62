//! The skirmish as a tree of matrix games.

use generals_map::Budget;

use super::{Advice, Skirmish, Stacks, UNITS_PER_STEP};

const REGRET_ROUNDS: usize = 128;
/// What a gain is still worth a turn later, so that the search takes it now and does not put it off for ever.
pub(super) const PATIENCE: f64 = 0.98;

impl Skirmish {
    /// Solves the game of each turn's choices, one turn deeper at a time, and returns the deepest that it finished.
    ///
    /// A turn with a saddle point is solved exactly, and any other by regret matching. With `c` choices a side, `n`
    /// turns take O(c²ⁿ), so give it a limited budget or a short horizon. The first turn is always searched.
    pub fn solve(&mut self, budget: &mut Budget) -> Advice {
        let stacks = self.stacks.clone();
        let [ours, _] = self.choices(&stacks);
        let mut advice = Advice::new(&[None], &[1.0], 0.0, 0);
        let mut last_cost = 1;
        for turns in 1..=self.turns {
            let mut trial = if turns == 1 { Budget::unlimited() } else { budget.clone() };
            let start = trial.spent();
            let solution = self.solution(&stacks, turns, &mut trial);
            let cost = trial.spent() - start;
            budget.spend(cost);
            let Some((value, weights)) = solution else { break };
            advice = Advice::new(&ours, &weights, value, turns);
            // A turn more multiplies the work about as the last did, and a search cut short is worth nothing.
            if turns > 1 && cost.saturating_mul(cost / last_cost) > budget.remaining() {
                break;
            }
            last_cost = cost.max(1);
        }
        advice
    }

    /// The value for `turns` turns, and the weights of the viewer's choices. It is `None` if the budget runs out.
    fn solution(&mut self, stacks: &Stacks, turns: u32, budget: &mut Budget) -> Option<(f64, Vec<f64>)> {
        let [ours, theirs] = self.choices(stacks);
        let pairs = ours.len() * theirs.len();
        if !budget.spend(pairs as u64 * UNITS_PER_STEP) {
            return None;
        }
        let mut payoffs = Vec::with_capacity(pairs);
        for &our in &ours {
            for &their in &theirs {
                let mark = self.fight.mark();
                let (gained, next) = self.step(stacks, [our, their]);
                let later = match next.filter(|_| turns > 1) {
                    Some(next) => self.solution(&next, turns - 1, budget).map(|(value, _)| value),
                    None => Some(0.0),
                };
                self.fight.undo(mark);
                payoffs.push(gained + PATIENCE * later?);
            }
        }
        Some(saddle_point(&payoffs, theirs.len()).unwrap_or_else(|| {
            budget.spend((REGRET_ROUNDS * payoffs.len() / 2) as u64);
            mixed_solution(&payoffs, theirs.len())
        }))
    }
}

/// The value and the row to play, if one row is as good as any mix.
fn saddle_point(payoffs: &[f64], columns: usize) -> Option<(f64, Vec<f64>)> {
    let floors = payoffs.chunks_exact(columns).map(|row| row.iter().copied().fold(f64::INFINITY, f64::min));
    let (best_row, floor) = floors.enumerate().rev().max_by(|one, other| one.1.total_cmp(&other.1))?;
    let is_capped = |column: usize| payoffs[column..].iter().step_by(columns).all(|&payoff| payoff <= floor + 1e-9);
    let weights = || (0..payoffs.len() / columns).map(|row| f64::from(row == best_row)).collect();
    (0..columns).any(is_capped).then(|| (floor, weights()))
}

/// The value and the weights of the rows, by regret matching with alternating updates and linear averaging.
fn mixed_solution(payoffs: &[f64], columns: usize) -> (f64, Vec<f64>) {
    let rows = payoffs.len() / columns;
    let (mut ours, mut theirs) = (Learner::new(rows), Learner::new(columns));
    for round in 1..=REGRET_ROUNDS {
        ours.learn(round, &theirs.mix, |row, column| payoffs[row * columns + column]);
        theirs.learn(round, &ours.mix, |column, row| -payoffs[row * columns + column]);
    }
    let total = (REGRET_ROUNDS * (REGRET_ROUNDS + 1) / 2) as f64;
    let by_row = payoffs.chunks_exact(columns).map(|row| dot(row.iter().copied(), &theirs.average));
    (dot(by_row, &ours.average) / (total * total), ours.average)
}

/// One seat's side of regret matching.
#[derive(Debug)]
struct Learner {
    regrets: Vec<f64>,
    mix: Vec<f64>,
    average: Vec<f64>,
    returns: Vec<f64>,
}

impl Learner {
    fn new(choices: usize) -> Self {
        let zeros = vec![0.0; choices];
        Self {
            mix: vec![1.0 / choices as f64; choices],
            regrets: zeros.clone(),
            average: zeros.clone(),
            returns: zeros,
        }
    }

    fn learn(&mut self, round: usize, other: &[f64], payoff: impl Fn(usize, usize) -> f64) {
        for (own, result) in self.returns.iter_mut().enumerate() {
            *result = dot((0..other.len()).map(|theirs| payoff(own, theirs)), other);
        }
        let expected = dot(self.returns.iter().copied(), &self.mix);
        for (regret, result) in self.regrets.iter_mut().zip(&self.returns) {
            *regret = (*regret + result - expected).max(0.0);
        }
        let total: f64 = self.regrets.iter().sum();
        for ((share, average), regret) in self.mix.iter_mut().zip(&mut self.average).zip(&self.regrets) {
            *share = if total > 0.0 { regret / total } else { *share };
            *average += round as f64 * *share;
        }
    }
}

fn dot(values: impl Iterator<Item = f64>, weights: &[f64]) -> f64 {
    values.zip(weights).map(|(value, weight)| value * weight).sum()
}
