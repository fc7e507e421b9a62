//! What a way of choosing gains on a branch set.

use generals_eval::{Regime, Weights};
use serde::Serialize;

use super::record::{Branch, Fork};
use crate::least_squares::{Equations, dot};

/// The mean result of a judge's picks, less that of the bot's own, in points of the chance of winning.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Gain {
    /// For one decision.
    pub points: f64,
    /// The standard error. Decisions of one game go together, so it is taken over games.
    pub error: f64,
}

/// The gains on one branch set.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Gains {
    /// The decisions of the set.
    pub decisions: usize,
    /// Of a pick at random among the candidates that were played.
    pub random: Gain,
    /// Of the simplest fitted pick: one weight for each term, whatever the situation, fitted to the other half of the games.
    pub fitted: Gain,
    /// Of the judge that was asked about.
    pub judge: Gain,
}

/// The forks of one game.
pub(super) type Game = (Regime, Vec<Fork>);

impl Gains {
    pub(super) fn new(games: &[Game], judge: &Weights) -> Self {
        let terms = judge.layout().terms().len();
        let halves = [1, 0].map(|half| fit(games.iter().skip(half).step_by(2), terms));
        let judged = |_, regime, fork: &Fork| {
            let mut weights = vec![0.0; terms];
            judge.blend(regime, &fork.context, &mut weights);
            best(fork, &weights.into_iter().map(f64::from).collect::<Vec<_>>())
        };
        let mean =
            |fork: &Fork| fork.branches.iter().map(|branch| branch.result).sum::<f32>() / fork.branches.len() as f32;
        Self {
            decisions: games.iter().map(|(_, forks)| forks.len()).sum(),
            random: gain(games, |_, _, fork| mean(fork)),
            fitted: gain(games, |game, _, fork| best(fork, &halves[game % 2])),
            judge: gain(games, judged),
        }
    }
}

fn row(branch: &Branch) -> Vec<f64> {
    branch.terms.iter().copied().map(f64::from).collect()
}

/// The result of the first branch with the best score.
fn best(fork: &Fork, weights: &[f64]) -> f32 {
    let scored = fork.branches.iter().map(|branch| (dot(&row(branch), weights), branch.result));
    scored.reduce(|best, next| if next.0 > best.0 { next } else { best }).map_or(0.0, |(_, result)| result)
}

/// Least squares of each branch's result against the bot's own, with each weight held back by as much as 100 forks.
fn fit<'a>(games: impl Iterator<Item = &'a Game>, terms: usize) -> Vec<f64> {
    let (mut equations, mut squares, mut count) = (Equations::new(terms), vec![1.0; terms], 1.0);
    for (own, others) in games.flat_map(|(_, forks)| forks).filter_map(|fork| fork.branches.split_first()) {
        for other in others {
            let contrast: Vec<f64> = row(other).iter().zip(row(own)).map(|(other, own)| other - own).collect();
            equations.add(&contrast, 1.0, f64::from(other.result - own.result));
            for (sum, term) in squares.iter_mut().zip(contrast) {
                *sum += term * term;
            }
            count += 1.0;
        }
    }
    for (term, sum) in squares.into_iter().enumerate() {
        equations.add_unit(term, 100.0 * sum / count, 0.0);
    }
    equations.solve()
}

fn gain(games: &[Game], result: impl Fn(usize, Regime, &Fork) -> f32) -> Gain {
    let sum = |(game, (regime, forks)): (usize, &Game)| {
        let gains = forks.iter().map(|fork| 100.0 * f64::from(result(game, *regime, fork) - fork.branches[0].result));
        (gains.sum::<f64>(), forks.len() as f64)
    };
    let sums: Vec<(f64, f64)> = games.iter().enumerate().map(sum).collect();
    let decisions = sums.iter().map(|(_, count)| count).sum::<f64>().max(1.0);
    let points = sums.iter().map(|(sum, _)| sum).sum::<f64>() / decisions;
    let squares: f64 = sums.iter().map(|(sum, count)| (sum - points * count).powi(2)).sum();
    Gain { points, error: squares.sqrt() / decisions }
}
