//! The evaluation of recorded boards, many at a time.

use std::ops::RangeInclusive;

use generals_eval::{Evaluator, FeatureNames, Regime, Weights};
use rayon::prelude::*;

use crate::record::{Boards, BySide, Example, Snapshot};
use crate::solver::{self, NetworkModel, TableModel};

/// The turns whose log loss is reported. Before them little is decided, and after them most is.
const REPORTED_TURNS: RangeInclusive<u32> = 100..=400;

/// The weights of an evaluation, ready to read recorded features.
pub(super) struct Valuation {
    /// By regime.
    models: Vec<(TableModel, Option<NetworkModel>)>,
    columns: usize,
}

impl Valuation {
    pub(super) fn new(evaluation: &Weights, names: &FeatureNames) -> Self {
        let tables = Regime::ALL.iter().map(|&regime| TableModel::new(evaluation, regime, 1.0, &[]));
        let networks = evaluation.networks_reading(Evaluator::NETWORK, &names.all());
        let models = tables.zip(networks.into_iter().map(|network| network.map(NetworkModel))).collect();
        Self { models, columns: evaluation.layout().columns().len() }
    }

    /// Each side's chance on each board of `game`.
    pub(super) fn chances(&self, game: &Boards) -> Vec<BySide> {
        let mut chances = Vec::with_capacity(game.snapshots.len());
        for boards in game.snapshots.chunk_by(|one, other| one.example.regime() == other.example.regime()) {
            let examples: Vec<&Example> = boards.iter().map(|board| &board.example).collect();
            let (table, network) = &self.models[examples[0].regime() as usize];
            let mut networks = network.iter().flat_map(|network| solver::outputs(network, &examples));
            for (board, table) in boards.iter().zip(solver::outputs(table, &examples)) {
                let mut outputs = networks.next().unwrap_or_else(|| vec![0.0; table.len()]);
                to_strengths(&mut outputs, &table, board, self.columns);
                solver::softmax(&mut outputs);
                chances.push(board.by_side(&outputs));
            }
        }
        chances
    }

    /// The mean of −ln(the chance given to the winner), over the reported turns of `games` that led to their results.
    pub(super) fn log_loss(&self, games: &[&Boards]) -> Option<f64> {
        let losses = |game: &&Boards| {
            let boards = game.snapshots.iter().zip(self.chances(game)).rev().take_while(|(it, _)| !it.is_cut);
            let loss = |(won, chance): (&f32, f32)| -f64::from(won * chance.max(1e-6).ln());
            let reported = boards.filter(|(board, _)| REPORTED_TURNS.contains(&board.example.turn));
            reported.map(|(_, chances)| game.result.iter().zip(chances).map(loss).sum()).collect::<Vec<f64>>()
        };
        // Of the games that might have been stopped, only the short ones have a result.
        let losses: Vec<f64> = games.par_iter().filter(|game| !game.may_stop).flat_map_iter(losses).collect();
        (!losses.is_empty()).then(|| losses.iter().sum::<f64>() / losses.len() as f64)
    }
}

/// Turns the network's `outputs` into each side's strength, and gives their weight in it.
///
/// That is the sum of the table's `columns`, which falls from 1 to 0 as a draw comes near.
pub(super) fn to_strengths(outputs: &mut [f32], table: &[f32], board: &Snapshot, columns: usize) -> f32 {
    let mut columns = vec![0.0; columns];
    board.example.read_shared(&mut columns);
    let trust: f32 = columns.iter().sum();
    for ((output, table), added) in outputs.iter_mut().zip(table).zip(&board.added) {
        *output = trust * *output + table + added;
    }
    trust
}
