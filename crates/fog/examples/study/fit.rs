//! Maximum likelihood for the posterior's weights, by Newton's method.

use anyhow::{Result, ensure};
use generals_fog::{Method, Model, Opponent};
use generals_map::Board;
use ndarray::{Array1, Array2, Axis};

use crate::record::Record;

/// These features are log probabilities or near certainties already, so their weights stay as they are.
const PINNED: [&str; 3] = ["spawn", "castle_sites", "build_misfits"];
/// Tiles that the pinned features put this far behind the best tile are left out, for speed.
const HOPELESS: f32 = 6.0;
/// The pull of each weight towards zero.
const RIDGE: f32 = 20.0;
const ITERATIONS: usize = 8;

/// One belief about one general.
struct Sample {
    /// A row for each tile, with zeros for the pinned features.
    features: Array2<f32>,
    /// The pinned features' part of each tile's score.
    offsets: Array1<f32>,
    truth: usize,
}

impl Sample {
    fn new(opponent: Opponent<'_>, board: &Board) -> Option<Self> {
        let general = board.general(opponent.seat())?;
        let mut rows = Vec::new();
        for (tile, mut features) in opponent.features() {
            let weights = Model::default().weights();
            let pinned = weights.zip(&mut features).filter(|((name, _), _)| PINNED.contains(name));
            let offset: f32 = pinned.map(|((_, weight), feature)| weight * std::mem::take(feature)).sum();
            rows.push((tile, offset, features));
        }
        let best = rows.iter().map(|row| row.1).fold(f32::MIN, f32::max);
        rows.retain(|row| row.1 > best - HOPELESS);
        let truth = rows.iter().position(|row| row.0 == general)?;
        let features = Array2::from_shape_fn((rows.len(), rows[0].2.len()), |(row, col)| rows[row].2[col]);
        Some(Self { features, offsets: rows.iter().map(|row| row.1).collect(), truth })
    }

    fn probabilities(&self, weights: &Array1<f32>) -> Array1<f32> {
        let scores = self.features.dot(weights) + &self.offsets;
        let highest = scores.fold(f32::MIN, |highest, &score| highest.max(score));
        let odds = scores.mapv(|score| (score - highest).exp());
        &odds / odds.sum()
    }
}

pub(crate) fn run(records: &[Record]) -> Result<()> {
    let samples = collect(records);
    ensure!(!samples.is_empty(), "no seat in these games has an unseen general to guess");
    let mut weights = Array1::zeros(Model::default().weights().count());
    for _ in 0..ITERATIONS {
        let step = newton_step(&samples, &weights);
        // A full step can overshoot while the weights are still far off.
        let tries = [1.0, 0.5, 0.25, 0.1].map(|length| &weights + &(&step * length));
        let before = loss(&samples, &weights);
        weights = tries.into_iter().find(|tried| loss(&samples, tried) < before).unwrap_or(weights);
    }
    eprintln!("{} samples, with a mean log loss of {:.4}", samples.len(), loss(&samples, &weights));
    for ((name, default), fitted) in Model::default().weights().zip(weights) {
        println!("{name} = {:.2}", if PINNED.contains(&name) { default } else { fitted });
    }
    Ok(())
}

/// A sample shortly before the first land bonus, and one every 25 turns from first contact on.
fn collect(records: &[Record]) -> Vec<Sample> {
    let mut samples = Vec::new();
    for record in records {
        record.replay(Method::default(), |game, belief| {
            let mut unseen = belief.opponents().filter(|opponent| opponent.general().is_none());
            let is_due = |opponent: &Opponent<'_>| match opponent.first_contact() {
                Some(contact) => matches!(game.turn() - contact, 0 | 25 | 50 | 75 | 100),
                None => game.turn() == 49,
            };
            samples.extend(unseen.clone().filter(is_due).filter_map(|opponent| Sample::new(opponent, game.board())));
            unseen.next().is_some()
        });
    }
    samples
}

fn loss(samples: &[Sample], weights: &Array1<f32>) -> f64 {
    let surprise = samples.iter().map(|sample| -f64::from(sample.probabilities(weights)[sample.truth]).ln());
    (surprise.sum::<f64>() + f64::from(RIDGE * weights.dot(weights) / 2.0)) / samples.len() as f64
}

fn newton_step(samples: &[Sample], weights: &Array1<f32>) -> Array1<f32> {
    let mut gradient = weights * -RIDGE;
    let mut curvature = Array2::eye(weights.len()) * RIDGE;
    for sample in samples {
        let probabilities = sample.probabilities(weights);
        let centred = &sample.features - &probabilities.dot(&sample.features);
        gradient += &centred.row(sample.truth);
        curvature += &centred.t().dot(&(&centred * &probabilities.insert_axis(Axis(1))));
    }
    solve(curvature, gradient)
}

/// Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting.
fn solve(mut matrix: Array2<f32>, mut values: Array1<f32>) -> Array1<f32> {
    for pivot in 0..values.len() {
        let pivot_row = matrix.row(pivot).to_owned();
        for row in (0..values.len()).filter(|&row| row != pivot) {
            let factor = matrix[(row, pivot)] / pivot_row[pivot];
            matrix.row_mut(row).scaled_add(-factor, &pivot_row);
            values[row] -= factor * values[pivot];
        }
    }
    values / matrix.diag()
}
