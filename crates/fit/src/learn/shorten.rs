//! Fits a short table to the choices of the whole judge, so that it can play without the network.

use generals_eval::{Regime, Weights};
use generals_strategy::Judge;
use rand_pcg::Pcg64Mcg;

use super::Outcome;
use crate::record::Example;
use crate::solver::{self, Pace, TableModel};

/// The weights that are left after each stage. Between two, the others make up for those that were dropped.
const STAGES: [usize; 6] = [usize::MAX, 600, 400, 300, 240, 200];
const PACE: Pace = Pace { passes: 1, batch: 256, rate: 5e-4, decay: 0.0 };
const MOST_EXAMPLES: usize = 200_000;

pub(super) fn fit_table(weights: &mut Weights, regime: Regime, outcomes: &[Outcome], random: &mut Pcg64Mcg) {
    let some = outcomes.iter().step_by(outcomes.len() / MOST_EXAMPLES + 1);
    let (examples, policies): (Vec<&Example>, Vec<Vec<f32>>) = some.map(|it| (&it.choice.example, policy(it))).unzip();
    let mut table = TableModel::new(weights, regime, Judge::WEIGHT_UNIT, &examples);
    for kept in STAGES {
        table.prune(kept, &examples, &policies);
        solver::train(&mut table, &examples, PACE, random, |place, scores| to_slopes(scores, &policies[place]));
    }
    table.store(weights, regime);
}

/// The chance of each candidate by the judge's preferences alone.
pub(super) fn policy(outcome: &Outcome) -> Vec<f32> {
    let mut chances = outcome.choice.preferences.clone();
    solver::softmax(&mut chances);
    chances
}

/// Turns the table's `scores` into the slopes of the cross-entropy of its preferences with `policy`.
fn to_slopes(scores: &mut [f32], policy: &[f32]) {
    let best = (0..scores.len()).max_by(|&one, &other| scores[one].total_cmp(&scores[other])).unwrap_or(0);
    let (mut slopes, steepness): (Vec<f32>, Vec<f32>) = scores.iter().map(|it| Judge::prior(scores[best] - it)).unzip();
    solver::cross_entropy(&mut slopes, policy);
    for ((score, slope), steepness) in scores.iter_mut().zip(slopes).zip(steepness) {
        *score = slope * steepness;
    }
    // Every gap is measured from the best score.
    scores[best] -= scores.iter().sum::<f32>();
}
