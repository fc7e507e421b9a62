//! Fits the evaluation to what followed each board.

use generals_eval::{Evaluator, FeatureNames, Regime, Weights};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

use super::network_of;
use super::returns::returns;
use super::valuation::{Valuation, to_strengths};
use crate::record::{Boards, Example, Snapshot};
use crate::solver::{self, NetworkModel, Pace, TableModel};

const HIDDEN: &[usize] = &[96, 32];
/// For each pass, the turns that its targets look ahead. A new network needs more of the result, and more passes.
const HORIZONS: &[f32] = &[40.0];
const FIRST_HORIZONS: &[f32] = &[100.0, 60.0, 60.0, 40.0, 40.0, 30.0];
const NETWORK_PACE: Pace = Pace { passes: 1, batch: 512, rate: 1.2e-3, decay: 0.2 };
/// The judge's table reads the evaluation's, so that changes slowly, and from one board in this many.
const TABLE_PACE: Pace = Pace { passes: 1, batch: 1024, rate: 2e-3, decay: 0.0 };
const TABLE_STRIDE: usize = 7;

/// A board, and the chance that each of its rows should be given.
type Target<'a> = (&'a Snapshot, Vec<f32>);

/// Fits the sections `regimes` of `evaluation`: each table as if it stood alone, and one network to what they leave.
pub(super) fn fit(
    evaluation: &mut Weights,
    regimes: &[Regime],
    names: &FeatureNames,
    games: &[&Boards],
    random: &mut Pcg64Mcg,
) {
    let is_new = network_of(evaluation, regimes, Evaluator::NETWORK).is_none();
    let (columns, mut table_outputs) = (evaluation.layout().columns().len(), Vec::new());
    for (pass, &horizon) in if is_new { FIRST_HORIZONS } else { HORIZONS }.iter().enumerate() {
        let targets = targets(&Valuation::new(evaluation, names), regimes, games, horizon);
        if targets.is_empty() {
            return;
        }
        if pass == 0 {
            let sections = targets.chunk_by(|(one, _), (other, _)| one.example.regime() == other.example.regime());
            table_outputs = sections.flat_map(|targets| fit_table(evaluation, targets, random)).collect();
        }
        let (known, examples) = (network_of(evaluation, regimes, Evaluator::NETWORK), examples(&targets));
        let mut network = NetworkModel::new(known, names.all(), &examples, HIDDEN, random);
        solver::train(&mut network, &examples, NETWORK_PACE, random, |place, outputs| {
            let (board, wanted) = &targets[place];
            let trust = to_strengths(outputs, &table_outputs[place], board, columns);
            solver::cross_entropy(outputs, wanted);
            for slope in outputs {
                *slope *= trust;
            }
        });
        evaluation.set_network(regimes, Evaluator::NETWORK, network.0);
    }
}

/// Fits the section that all of `targets` are of, and gives its outputs for them.
fn fit_table(evaluation: &mut Weights, targets: &[Target<'_>], random: &mut Pcg64Mcg) -> Vec<Vec<f32>> {
    let examples = examples(targets);
    let regime = examples[0].regime();
    let mut table = TableModel::new(evaluation, regime, 1.0, &examples);
    let some: Vec<&Example> = examples.iter().copied().step_by(TABLE_STRIDE).collect();
    solver::train(&mut table, &some, TABLE_PACE, random, |place, outputs| {
        let (board, wanted) = &targets[place * TABLE_STRIDE];
        solver::add(outputs, &board.added);
        solver::cross_entropy(outputs, wanted);
    });
    table.store(evaluation, regime);
    solver::outputs(&table, &examples)
}

fn examples<'a>(targets: &[Target<'a>]) -> Vec<&'a Example> {
    targets.iter().map(|(board, _)| &board.example).collect()
}

/// The boards of `games` that are of `regimes`, section by section.
fn targets<'a>(valuation: &Valuation, regimes: &[Regime], games: &[&'a Boards], horizon: f32) -> Vec<Target<'a>> {
    let of_game = |&game: &&'a Boards| {
        let returns = returns(game, &valuation.chances(game), game.result, horizon);
        let own = game.snapshots.iter().zip(returns).filter(|(board, _)| regimes.contains(&board.example.regime()));
        own.map(|(board, chances)| (board, board.sides.iter().map(|&side| chances[usize::from(side)]).collect()))
    };
    let mut targets: Vec<Target<'a>> = games.par_iter().flat_map_iter(of_game).collect();
    targets.sort_by_key(|(board, _)| board.example.regime());
    targets
}
