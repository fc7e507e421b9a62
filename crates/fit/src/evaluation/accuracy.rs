//! How well weights predict games that they were not fitted to.

use std::ops::RangeInclusive;

use generals_eval::Weights;
use generals_game::Variant;
use serde::Serialize;

use super::history::History;

const TENTHS: usize = 10;

/// The accuracy of an evaluation on the held-out games of one variant.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Accuracy {
    /// The variant.
    pub variant: Variant,
    /// The games held out.
    pub games: usize,
    /// The turns that the log losses cover.
    pub turns: RangeInclusive<u32>,
    /// The mean of −ln(the chance that it gave the winner).
    pub log_loss: f64,
    /// The same for the best fit of the army alone, or with more than two sides of army, land and castles.
    pub baseline_log_loss: f64,
    /// Its calibration over all turns, from the lowest chances to the highest.
    pub tenths: [Tenth; TENTHS],
}

/// The cases in which a side was given a chance within one tenth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Tenth {
    /// How many there were.
    pub positions: u64,
    /// The mean chance given.
    pub predicted: f64,
    /// The share that was won.
    pub won: f64,
}

impl Accuracy {
    pub(super) fn new(variant: Variant, held_out: &[History], weights: &Weights, baseline: &Weights) -> Self {
        let histories: Vec<&History> = held_out.iter().filter(|history| history.variant == variant).collect();
        let turns = if matches!(variant, Variant::Ffa(_)) { 100..=600 } else { 100..=400 };
        Self {
            variant,
            games: histories.len(),
            log_loss: log_loss(&histories, &turns, weights),
            baseline_log_loss: log_loss(&histories, &turns, baseline),
            tenths: tenths(&histories, weights),
            turns,
        }
    }
}

fn log_loss(histories: &[&History], turns: &RangeInclusive<u32>, weights: &Weights) -> f64 {
    let (mut sum, mut count) = (0.0, 0_u32);
    for history in histories {
        for sample in history.samples.iter().filter(|sample| turns.contains(&sample.turn)) {
            let losses = history.result.into_iter().zip(sample.predict(weights));
            sum -= losses.map(|(won, chance)| f64::from(won * chance.max(f32::MIN_POSITIVE).ln())).sum::<f64>();
            count += 1;
        }
    }
    sum / f64::from(count.max(1))
}

fn tenths(histories: &[&History], weights: &Weights) -> [Tenth; TENTHS] {
    let mut tenths = [Tenth::default(); TENTHS];
    for history in histories {
        for sample in &history.samples {
            let predicted = sample.predict(weights);
            for side in sample.trace.sides().iter().map(|side| side.seat().index()) {
                let tenth = &mut tenths[((predicted[side] * TENTHS as f32) as usize).min(TENTHS - 1)];
                tenth.positions += 1;
                tenth.predicted += (f64::from(predicted[side]) - tenth.predicted) / tenth.positions as f64;
                tenth.won += (f64::from(history.result[side]) - tenth.won) / tenth.positions as f64;
            }
        }
    }
    tenths
}
