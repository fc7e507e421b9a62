//! Fits the evaluation to what followed each board.

use std::ops::RangeInclusive;

use generals_eval::{Evaluator, FeatureNames, Regime, Weights};
use generals_net::Input;
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

use super::returns::returns;
use crate::record::{Boards, BySide, Example, Snapshot};
use crate::solver::{self, NetworkModel, Pace, TableModel};

const HIDDEN: &[usize] = &[96, 32];
/// For each pass, the turns that its targets look ahead. A new network needs more of the result, and more passes.
const HORIZONS: &[f32] = &[40.0, 30.0];
const FIRST_HORIZONS: &[f32] = &[100.0, 60.0, 60.0, 40.0, 40.0, 30.0];
const NETWORK_PACE: Pace = Pace { passes: 1, batch: 1024, rate: 1.5e-3, decay: 0.2 };
/// The judge's table reads the evaluation's, so that changes slowly, and from one board in this many.
const TABLE_PACE: Pace = Pace { passes: 1, batch: 1024, rate: 2e-3, decay: 0.0 };
const TABLE_STRIDE: usize = 7;
/// The turns whose log loss is reported. Before them little is decided, and after them most is.
const REPORTED_TURNS: RangeInclusive<u32> = 100..=400;

/// Fits the section `regime` of `evaluation`: the table as if it stood alone, and the network to what that leaves.
pub(super) fn fit(
    evaluation: &mut Weights,
    regime: Regime,
    names: &FeatureNames,
    games: &[&Boards],
    random: &mut Pcg64Mcg,
) {
    let boards: Vec<&Snapshot> =
        games.iter().flat_map(|game| &game.boards).filter(|it| it.example.is_of(regime)).collect();
    let examples: Vec<&Example> = boards.iter().map(|board| &board.example).collect();
    if examples.is_empty() {
        return;
    }
    let horizons = if evaluation.network(regime, Evaluator::NETWORK).is_some() { HORIZONS } else { FIRST_HORIZONS };
    let mut table_outputs = Vec::new();
    for (pass, &horizon) in horizons.iter().enumerate() {
        let targets: Vec<Vec<f32>> =
            games.par_iter().flat_map_iter(|game| targets(evaluation, regime, names, game, horizon)).collect();
        if pass == 0 {
            let mut table = TableModel::new(evaluation, regime, 1.0, &examples);
            let some: Vec<&Example> = examples.iter().copied().step_by(TABLE_STRIDE).collect();
            solver::train(&mut table, &some, TABLE_PACE, random, |place, outputs| {
                solver::add(outputs, &boards[place * TABLE_STRIDE].added);
                solver::cross_entropy(outputs, &targets[place * TABLE_STRIDE]);
            });
            table.store(evaluation, regime);
            table_outputs = solver::outputs(&table, &examples);
        }
        let known = evaluation.network(regime, Evaluator::NETWORK);
        let mut network = NetworkModel::new(known, names.all(), &examples, HIDDEN, random);
        solver::train(&mut network, &examples, NETWORK_PACE, random, |place, outputs| {
            let trust = to_strengths(outputs, &table_outputs[place], boards[place], evaluation);
            solver::cross_entropy(outputs, &targets[place]);
            for slope in outputs {
                *slope *= trust;
            }
        });
        evaluation.set_network(regime, Evaluator::NETWORK, network.0);
    }
}

/// What each board of `game` that is of `regime` should be given, with a chance for each of its rows.
fn targets(evaluation: &Weights, regime: Regime, names: &FeatureNames, game: &Boards, horizon: f32) -> Vec<Vec<f32>> {
    if !game.boards.iter().any(|board| board.example.is_of(regime)) {
        return Vec::new();
    }
    let returns = returns(game, &values(evaluation, names, game), horizon);
    let own = game.boards.iter().zip(returns).filter(|(board, _)| board.example.is_of(regime));
    own.map(|(board, chances)| board.sides.iter().map(|&side| chances[usize::from(side)]).collect()).collect()
}

/// Each side's chance on each board of `game`.
pub(super) fn values(evaluation: &Weights, names: &FeatureNames, game: &Boards) -> Vec<BySide> {
    let mut values = vec![BySide::default(); game.boards.len()];
    for &regime in Regime::ALL {
        let places: Vec<usize> = (0..values.len()).filter(|&at| game.boards[at].example.is_of(regime)).collect();
        let examples: Vec<&Example> = places.iter().map(|&at| &game.boards[at].example).collect();
        if examples.is_empty() {
            continue;
        }
        let tables = solver::outputs(&TableModel::new(evaluation, regime, 1.0, &[]), &examples);
        let network =
            evaluation.network(regime, Evaluator::NETWORK).map(|it| it.with_inputs(names.all().map(Input::new)));
        let mut networks = network.map(|it| solver::outputs(&NetworkModel(it), &examples)).into_iter().flatten();
        for (&at, table) in places.iter().zip(tables) {
            let mut outputs = networks.next().unwrap_or_else(|| vec![0.0; table.len()]);
            to_strengths(&mut outputs, &table, &game.boards[at], evaluation);
            solver::softmax(&mut outputs);
            values[at] = game.boards[at].by_side(&outputs);
        }
    }
    values
}

/// Turns the network's `outputs` into each side's strength, and gives their weight in it.
///
/// That is the sum of the table's columns, which falls from 1 to 0 as a draw comes near.
fn to_strengths(outputs: &mut [f32], table: &[f32], board: &Snapshot, evaluation: &Weights) -> f32 {
    let mut columns = vec![0.0; evaluation.layout().columns().len()];
    board.example.read_shared(&mut columns);
    let trust: f32 = columns.iter().sum();
    for ((output, table), added) in outputs.iter_mut().zip(table).zip(&board.added) {
        *output = trust * *output + table + added;
    }
    trust
}

/// The mean of −ln(the chance given to the winner), over the reported turns of `games` that led to their results.
pub(super) fn log_loss(evaluation: &Weights, names: &FeatureNames, games: &[&Boards]) -> Option<f64> {
    let losses = |game: &&Boards| {
        let boards = game.boards.iter().zip(values(evaluation, names, game)).rev().take_while(|(it, _)| !it.is_cut);
        let loss = |(won, chance): (&f32, f32)| -f64::from(won * chance.max(1e-6).ln());
        let reported = boards.filter(|(board, _)| REPORTED_TURNS.contains(&board.example.turn));
        reported.map(|(_, chances)| game.result.iter().zip(chances).map(loss).sum()).collect::<Vec<f64>>()
    };
    let losses: Vec<f64> = games.par_iter().flat_map_iter(losses).collect();
    (!losses.is_empty()).then(|| losses.iter().sum::<f64>() / losses.len() as f64)
}
