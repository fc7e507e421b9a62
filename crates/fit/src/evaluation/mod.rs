//! Fits the evaluation to the games of an exploration.

mod accuracy;
mod history;
mod regression;

use generals_arena::Replay;
use generals_eval::{Evaluator, Weights};
use generals_game::Variant;
use rayon::prelude::*;

pub use self::accuracy::{Accuracy, Tenth};
use self::history::History;
use crate::games::{Fixture, HELD_OUT_EVERY};
use crate::{Exploration, FitError};

/// The first pass fits the results, and each later one what the last made of the positions that followed.
const PATIENCE_BY_PASS: [f32; 3] = [1.0, 0.93, 0.93];

/// Fitted weights, and how well they do.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EvaluationFit {
    /// The weights. A regime that no game reached keeps those that ship.
    pub weights: Weights,
    /// For each variant.
    pub accuracy: Vec<Accuracy>,
}

/// Fits the evaluation to two thirds of the games of `exploration`, and tries it on the rest.
///
/// # Errors
///
/// If the replay of a game is missing or unreadable.
pub fn fit_evaluation(exploration: &Exploration) -> Result<EvaluationFit, FitError> {
    let (held_out, fitted): (Vec<Fixture>, Vec<Fixture>) =
        exploration.schedule.fixtures().partition(|fixture| (fixture.number + 1).is_multiple_of(HELD_OUT_EVERY));
    let (held_out, fitted) = (histories(&held_out)?, histories(&fitted)?);
    let mut weights = Evaluator::default().weights().clone();
    for patience in PATIENCE_BY_PASS {
        regression::refit(&mut weights, &fitted, patience, |_| true);
    }
    regression::calibrate(&mut weights, &fitted);
    let baselines = [&["army"][..], &["army", "land", "castles"]].map(|terms| {
        let mut baseline = Weights::zero(weights.layout());
        regression::refit(&mut baseline, &fitted, 1.0, |term| terms.contains(&term));
        baseline
    });
    let mut variants: Vec<Variant> = held_out.iter().map(|history| history.variant).collect();
    variants.dedup();
    let baseline = |variant| &baselines[usize::from(matches!(variant, Variant::Ffa(_)))];
    let accuracy = variants.into_iter().map(|it| Accuracy::new(it, &held_out, &weights, baseline(it))).collect();
    Ok(EvaluationFit { weights, accuracy })
}

fn histories(fixtures: &[Fixture]) -> Result<Vec<History>, FitError> {
    fixtures.par_iter().map(|fixture| Ok(History::of(&Replay::load(&fixture.path)?, fixture.variant))).collect()
}
