//! What a way of choosing gains on a branch set.

use generals_eval::{FeatureNames, Regime, Weights};
use generals_net::Input;
use generals_strategy::Judge;
use serde::Serialize;

use super::record::{Branch, Fork};
use crate::least_squares::{Equations, dot};

/// The mean result of a judge's picks, less that of the bot's own, in points of the chance of winning.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Gain {
    /// For one decision.
    pub points: f64,
    /// The standard error. Decisions of one game go together, so it is taken over games, and one game has none.
    pub error: Option<f64>,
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
pub(super) struct Game {
    pub(super) regime: Regime,
    /// None if it has only the table's.
    pub(super) features: Option<FeatureNames>,
    pub(super) forks: Vec<Fork>,
}

impl Gains {
    pub(super) fn new(games: &[Game], judge: &Weights) -> Self {
        let terms = judge.layout().terms().len();
        let halves = [1, 0].map(|half| fit(games.iter().skip(half).step_by(2), terms));
        let mean =
            |fork: &Fork| fork.branches.iter().map(|branch| branch.result).sum::<f32>() / fork.branches.len() as f32;
        Self {
            decisions: games.iter().map(|game| game.forks.len()).sum(),
            random: gain(games, |_, game| game.forks.iter().map(mean).collect()),
            fitted: gain(games, |number, game| {
                let scores =
                    |fork: &Fork| fork.branches.iter().map(|it| dot(&row(it, terms), &halves[number % 2])).collect();
                game.forks.iter().map(|fork| best(fork, scores(fork))).collect()
            }),
            judge: gain(games, |_, game| picks(game, judge)),
        }
    }
}

fn row(branch: &Branch, terms: usize) -> Vec<f64> {
    branch.terms[..terms].iter().copied().map(f64::from).collect()
}

/// The result of the first branch with the best of `scores`.
fn best(fork: &Fork, scores: Vec<f64>) -> f32 {
    let scored = scores.into_iter().zip(fork.branches.iter().map(|branch| branch.result));
    scored.reduce(|best, next| if next.0 > best.0 { next } else { best }).map_or(0.0, |(_, result)| result)
}

/// The result of the branch that a judge with `weights` picks at each fork of `game`.
fn picks(game: &Game, weights: &Weights) -> Vec<f32> {
    let network = game.features.as_ref().zip(weights.network(game.regime, Judge::CHOICE));
    let network = network.map(|(names, network)| network.with_inputs(names.all().map(Input::new)));
    let column = game.features.as_ref().and_then(|names| names.row.iter().position(|name| name == Judge::PRIOR));
    let pick = |fork: &Fork| {
        let mut blended = vec![0.0; weights.layout().terms().len()];
        weights.blend(game.regime, &fork.context, &mut blended);
        let score = |row: &Vec<f32>| Judge::WEIGHT_UNIT * row.iter().zip(&blended).map(|(a, b)| a * b).sum::<f32>();
        let top = fork.rows().map(score).fold(f32::MIN, f32::max);
        let preference = |branch: &Branch| {
            let (mut row, prior) = (branch.terms.clone(), Judge::prior(top - score(&branch.terms)).0);
            if let Some(feature) = column.and_then(|column| row.get_mut(column)) {
                *feature = prior;
            }
            f64::from(prior + network.as_ref().map_or(0.0, |it| it.pass().read(&fork.context).read(&row).output()))
        };
        best(fork, fork.branches.iter().map(preference).collect())
    };
    game.forks.iter().map(pick).collect()
}

/// Least squares of each branch's result against the bot's own, with each weight held back by as much as 100 forks.
fn fit<'a>(games: impl Iterator<Item = &'a Game>, terms: usize) -> Vec<f64> {
    let (mut equations, mut squares, mut count) = (Equations::new(terms), vec![1.0; terms], 1.0);
    for (own, others) in games.flat_map(|game| &game.forks).filter_map(|fork| fork.branches.split_first()) {
        for other in others {
            let contrast: Vec<f64> =
                row(other, terms).iter().zip(row(own, terms)).map(|(other, own)| other - own).collect();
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

/// `results` gives that of the pick at each fork of a game, which has a number.
fn gain(games: &[Game], results: impl Fn(usize, &Game) -> Vec<f32>) -> Gain {
    let sum = |(number, game): (usize, &Game)| {
        let gains =
            results(number, game).into_iter().zip(&game.forks).map(|(pick, fork)| pick - fork.branches[0].result);
        (100.0 * gains.map(f64::from).sum::<f64>(), game.forks.len() as f64)
    };
    let sums: Vec<(f64, f64)> = games.iter().enumerate().map(sum).collect();
    let decisions = sums.iter().map(|(_, count)| count).sum::<f64>().max(1.0);
    let points = sums.iter().map(|(sum, _)| sum).sum::<f64>() / decisions;
    let squares: f64 = sums.iter().map(|(sum, count)| (sum - points * count).powi(2)).sum();
    let count = sums.iter().filter(|&&(_, forks)| forks > 0.0).count() as f64;
    Gain { points, error: (count > 1.0).then(|| (squares * count / (count - 1.0)).sqrt() / decisions) }
}
