//! Moves the judge's weights towards what its choices gained.
//!
//! A choice that adds `x` to the log odds gains about `x × p × (1 − p)` at a chance of `p`. That is linear in the
//! weights, and the choices were drawn at random, so least squares finds what each term is worth.

use generals_eval::{Regime, Weights};
use generals_strategy::Judge;

use super::lesson::Choice;
use crate::least_squares::{Equations, dot, spread};

/// The variance of a choice's gain, over `p × (1 − p)`.
const LUCK: f64 = 0.12;
/// The log odds by which a term's usual contrast is expected to differ from one situation to another.
const EFFECT_BY_SITUATION: f64 = 0.005;
/// The most log odds by which a few choices should move it in one step.
const EFFECT_BY_STEP: f64 = 0.3;
/// Even a game that looks decided may turn.
const LEAST_DOUBT: f32 = 0.02;

/// Goes the share `pace` of the way to the best fit of `choices`, so that about `1 / pace` rounds count together.
pub(super) fn take(weights: &mut Weights, choices: &[Choice], pace: f64) {
    let columns = weights.layout().columns().len();
    for &regime in Regime::ALL {
        let choices: Vec<&Choice> = choices.iter().filter(|choice| choice.regime == regime).collect();
        let Some(scales) = scales(&choices) else { continue };
        let now: Vec<f64> = weights.section(regime).iter().map(|&weight| f64::from(weight)).collect();
        let mut equations = Equations::new(now.len());
        for choice in choices {
            let row = spread(choice.contrast.iter().map(|term| term * Judge::WEIGHT_UNIT), &choice.context);
            let doubt = f64::from((choice.chance * (1.0 - choice.chance)).max(LEAST_DOUBT));
            equations.add(&row, doubt, f64::from(choice.gain) - doubt * dot(&row, &now));
        }
        for (index, weight) in now.iter().enumerate() {
            let firmness = |effect: f64| LUCK * (scales[index / columns] / effect).powi(2);
            equations.add_unit(index, firmness(EFFECT_BY_STEP), 0.0);
            if index % columns > 0 {
                // Other regimes have fewer games, so they keep near the duel's sense of the situation.
                let usual = if regime == Regime::Duel { 0.0 } else { f64::from(weights.section(Regime::Duel)[index]) };
                let firmness = pace * firmness(EFFECT_BY_SITUATION);
                equations.add_unit(index, firmness, firmness * (usual - weight));
            }
        }
        for (weight, step) in weights.section_mut(regime).iter_mut().zip(equations.solve()) {
            *weight += (pace * step) as f32;
        }
    }
}

/// The log odds that a weight of 1 adds to each term's usual contrast, where it has one.
fn scales(choices: &[&Choice]) -> Option<Vec<f64>> {
    let scale = |term: usize| {
        let sum = |power: i32| choices.iter().map(|choice| f64::from(choice.contrast[term]).powi(power)).sum::<f64>();
        // A term that never differed keeps its weights, as if its contrast were 1.
        f64::from(Judge::WEIGHT_UNIT) * ((sum(4) + 1.0) / (sum(2) + 1.0)).sqrt()
    };
    Some((0..choices.first()?.contrast.len()).map(scale).collect())
}
