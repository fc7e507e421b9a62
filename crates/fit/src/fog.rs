//! Fits the weights with which `generals-fog` looks for a general: maximum likelihood, by Newton's method.

use generals_fog::{Model, Opponent, Tracker};
use generals_map::{Board, Seat};
use generals_replay::Replay;
use serde::Serialize;

use crate::least_squares::{Equations, dot};

/// These features are log probabilities or near certainties already, so their weights stay as they are.
const PINNED: [&str; 3] = ["spawn", "castle_sites", "build_misfits"];
/// Tiles that the pinned features put this far behind the best tile are left out, for speed.
const HOPELESS: f64 = 6.0;
/// The pull of each weight towards zero.
const RIDGE: f64 = 20.0;
const ITERATIONS: usize = 8;
/// A belief is sampled just before the first land bonus if nobody has been met, and this many turns after contact.
const TURN_BEFORE_CONTACT: u32 = 49;
const TURNS_AFTER_CONTACT: [u32; 5] = [0, 25, 50, 75, 100];

/// Beliefs about unseen generals, each with the truth.
#[derive(Debug, Default)]
pub struct FogSamples(Vec<Sample>);

/// The weights of a [`Model`] that fit some games best.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FogFit {
    /// Each feature's name and weight.
    pub weights: Vec<(&'static str, f32)>,
    /// The beliefs that they were fitted to.
    pub samples: usize,
    /// The mean of −ln(the chance given to the true tile) over those same beliefs.
    pub log_loss: f64,
}

/// One belief about one general.
#[derive(Debug)]
struct Sample {
    /// For each tile, the pinned features' part of its score, and its features with zeros for those.
    tiles: Vec<(f64, Vec<f64>)>,
    truth: usize,
}

impl FogSamples {
    /// Adds the beliefs of the first two seats of `replay`.
    pub fn add(&mut self, replay: &Replay) {
        for seat in [Seat::A, Seat::B] {
            let (mut playback, mut tracker) = (replay.playback(), None);
            while let Some((game, _)) = playback.next_turn().filter(|(game, _)| game.is_alive(seat)) {
                let tracker = tracker.get_or_insert_with(|| Tracker::new(&game.info(seat)));
                tracker.observe(&game.observe(seat));
                let mut unseen = tracker.belief().opponents().filter(|opponent| opponent.general().is_none());
                let is_due = |opponent: &Opponent<'_>| match opponent.first_contact() {
                    Some(contact) => TURNS_AFTER_CONTACT.contains(&(game.turn() - contact)),
                    None => game.turn() == TURN_BEFORE_CONTACT,
                };
                self.0.extend(unseen.clone().filter(is_due).filter_map(|opponent| Sample::new(opponent, game.board())));
                if unseen.next().is_none() {
                    break;
                }
            }
        }
    }

    /// The best weights, unless there is no sample.
    pub fn fit(&self) -> Option<FogFit> {
        let defaults = Model::default().weights();
        let mut weights = vec![0.0; defaults.clone().count()];
        let penalised = |weights: &[f64]| self.surprise(weights) + RIDGE * dot(weights, weights) / 2.0;
        for _ in 0..ITERATIONS {
            let (step, before) = (self.newton_step(&weights), penalised(&weights));
            // A full step can overshoot while the weights are still far off.
            let along =
                |length: f64| weights.iter().zip(&step).map(|(at, step)| at + length * step).collect::<Vec<_>>();
            weights = [1.0, 0.5, 0.25, 0.1].map(along).into_iter().find(|it| penalised(it) < before).unwrap_or(weights);
        }
        let log_loss = self.surprise(&weights) / self.0.len() as f64;
        let named = |((name, default), fitted)| (name, if PINNED.contains(&name) { default } else { fitted as f32 });
        (!self.0.is_empty()).then(|| FogFit {
            weights: defaults.zip(weights).map(named).collect(),
            samples: self.0.len(),
            log_loss,
        })
    }

    fn surprise(&self, weights: &[f64]) -> f64 {
        self.0.iter().map(|sample| -sample.chances(weights)[sample.truth].ln()).sum()
    }

    fn newton_step(&self, weights: &[f64]) -> Vec<f64> {
        let mut equations = Equations::new(weights.len());
        for (index, weight) in weights.iter().enumerate() {
            equations.add_unit(index, RIDGE, -RIDGE * weight);
        }
        for sample in &self.0 {
            let chances = sample.chances(weights);
            let mean = |at: usize| sample.tiles.iter().zip(&chances).map(|((_, row), chance)| chance * row[at]).sum();
            let means: Vec<f64> = (0..weights.len()).map(mean).collect();
            for (place, ((_, row), &chance)) in sample.tiles.iter().zip(&chances).enumerate() {
                let centred: Vec<f64> = row.iter().zip(&means).map(|(feature, mean)| feature - mean).collect();
                equations.add(&centred, chance, f64::from(place == sample.truth));
            }
        }
        equations.solve()
    }
}

impl Sample {
    fn new(opponent: Opponent<'_>, board: &Board) -> Option<Self> {
        let general = board.general(opponent.seat())?;
        let mut rows = Vec::new();
        for (tile, mut features) in opponent.features() {
            let pinned = Model::default().weights().zip(&mut features).filter(|((name, _), _)| PINNED.contains(name));
            let offset: f32 = pinned.map(|((_, weight), feature)| weight * std::mem::take(feature)).sum();
            rows.push((tile, (f64::from(offset), features.into_iter().map(f64::from).collect())));
        }
        let best = rows.iter().map(|&(_, (offset, _))| offset).fold(f64::MIN, f64::max);
        rows.retain(|&(_, (offset, _))| offset > best - HOPELESS);
        let truth = rows.iter().position(|&(tile, _)| tile == general)?;
        Some(Self { tiles: rows.into_iter().map(|(_, row)| row).collect(), truth })
    }

    fn chances(&self, weights: &[f64]) -> Vec<f64> {
        let scores: Vec<f64> = self.tiles.iter().map(|(offset, row)| offset + dot(row, weights)).collect();
        let best = scores.iter().copied().fold(f64::MIN, f64::max);
        let total: f64 = scores.iter().map(|score| (score - best).exp()).sum();
        scores.iter().map(|score| (score - best).exp() / total).collect()
    }
}
