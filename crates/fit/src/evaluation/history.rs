//! A game as the regression sees it.

use generals_arena::Replay;
use generals_eval::{Evaluator, Regime, Trace, Weights};
use generals_game::Variant;
use generals_map::MAX_SEATS;

/// The turns between the positions that are kept. It shares no factor with a round, so every part of one is seen.
const STRIDE: usize = 7;

/// A chance for each side, by its first seat.
pub(super) type Shares = [f32; MAX_SEATS];

/// Positions of one game, and how it ended.
#[derive(Debug)]
pub(super) struct History {
    pub(super) variant: Variant,
    pub(super) samples: Vec<Sample>,
    pub(super) result: Shares,
}

/// A position with at least two sides left.
#[derive(Debug)]
pub(super) struct Sample {
    pub(super) turn: u32,
    pub(super) trace: Trace,
}

impl History {
    pub(super) fn of(replay: &Replay, variant: Variant) -> Self {
        let mut evaluator = Evaluator::default();
        let outlook = replay.outlook_every(STRIDE, &mut evaluator).filter(|(_, trace)| trace.sides().len() > 1);
        let samples: Vec<Sample> = outlook.map(|(frame, trace)| Sample { turn: frame.board.turn(), trace }).collect();
        let mut result = Shares::default();
        if let Some(winner) = replay.ending().and_then(|ending| ending.winner) {
            result[replay.start().teams().captain(winner).index()] = 1.0;
        } else if let Some(last) = samples.last() {
            for side in last.trace.sides() {
                result[side.seat().index()] = 1.0 / last.trace.sides().len() as f32;
            }
        }
        Self { variant, samples, result }
    }

    /// What each sample should predict: the result, of which `1 − patience` gives way at each step back to what
    /// `weights` make of the next sample. That takes out much of the luck of the rest of the game.
    pub(super) fn targets(&self, weights: &Weights, patience: f32) -> Vec<Shares> {
        let mut later = self.result;
        let mut targets = vec![later; self.samples.len()];
        for (sample, target) in self.samples.iter().zip(&mut targets).rev() {
            *target = later;
            for (later, predicted) in later.iter_mut().zip(sample.predict(weights)) {
                *later = patience * *later + (1.0 - patience) * predicted;
            }
        }
        targets
    }
}

impl Sample {
    pub(super) fn regime(&self) -> Regime {
        self.trace.regime()
    }

    pub(super) fn predict(&self, weights: &Weights) -> Shares {
        let mut blended = vec![0.0; weights.layout().terms().len()];
        weights.blend(self.regime(), self.trace.phases(), &mut blended);
        let mut shares = [f32::NEG_INFINITY; MAX_SEATS];
        for side in self.trace.sides() {
            shares[side.seat().index()] = side.values().iter().zip(&blended).map(|(term, weight)| term * weight).sum();
        }
        let best = shares.iter().copied().fold(f32::MIN, f32::max);
        let odds = shares.map(|strength| (strength - best).exp());
        let total: f32 = odds.iter().sum();
        odds.map(|odds| odds / total)
    }

    /// The mean of each term over the sides, each counting for its share.
    pub(super) fn mean(&self, shares: &Shares) -> Vec<f32> {
        let mut mean = vec![0.0; self.trace.weights().count()];
        for side in self.trace.sides() {
            for (sum, value) in mean.iter_mut().zip(side.values()) {
                *sum += shares[side.seat().index()] * value;
            }
        }
        mean
    }
}
