//! A softmax regression over sides, by Newton's method.

use generals_eval::{Regime, Weights};

use super::history::{History, Sample, Shares};
use crate::least_squares::{Equations, spread};

const NEWTON_STEPS: usize = 6;
/// Positions of one game go together, so that about this many tell as much as one on its own.
const SAMPLES_PER_CLUE: f64 = 12.0;
/// How far a term's effect on the log odds is expected to be from nothing, and from that in the next phase.
const EFFECT: f64 = 0.5;
const EFFECT_BY_PHASE: f64 = 0.15;
/// The same from its effect in a duel, in other games of two sides.
const EFFECT_BY_REGIME: f64 = 0.2;

/// The most that one step of calibration scales the weights by. A few games can be fitted without fault, and to no end.
const MOST_SCALE: f32 = 1.1;

/// Fits the terms that `counts` of each regime that `histories` have positions of, towards [`History::targets`].
pub(super) fn refit(weights: &mut Weights, histories: &[History], patience: f32, counts: impl Fn(&str) -> bool) {
    let targets: Vec<Vec<Shares>> = histories.iter().map(|history| history.targets(weights, patience)).collect();
    let counted: Vec<bool> = weights.layout().terms().iter().map(|term| counts(term.name())).collect();
    for &regime in Regime::ALL {
        let pairs = histories.iter().zip(&targets).flat_map(|(history, targets)| history.samples.iter().zip(targets));
        let cases: Vec<(&Sample, &Shares)> = pairs.filter(|(sample, _)| sample.regime() == regime).collect();
        if cases.is_empty() {
            continue;
        }
        let variances = variances(&cases);
        weights.section_mut(regime).fill(0.0);
        for _ in 0..NEWTON_STEPS {
            let mut equations = likelihood(weights, &cases, &counted);
            add_prior(&mut equations, weights, regime, &variances);
            for (weight, step) in weights.section_mut(regime).iter_mut().zip(&equations.solve()) {
                *weight += *step as f32;
            }
        }
    }
}

/// Scales each regime's weights to fit the results best. Blended targets, like the prior, leave them too timid.
pub(super) fn calibrate(weights: &mut Weights, histories: &[History]) {
    for &regime in Regime::ALL {
        for _ in 0..NEWTON_STEPS {
            let mut equations = Equations::new(1);
            equations.add_unit(0, SAMPLES_PER_CLUE, 0.0);
            for history in histories {
                for sample in history.samples.iter().filter(|sample| sample.regime() == regime) {
                    let predicted = sample.predict(weights);
                    let log_chances = predicted.map(|chance| f64::from(chance.max(f32::MIN_POSITIVE).ln()));
                    let mean: f64 =
                        predicted.iter().zip(log_chances).map(|(&chance, log)| f64::from(chance) * log).sum();
                    for side in sample.trace.sides().iter().map(|side| side.seat().index()) {
                        let surprise = history.result[side] - predicted[side];
                        equations.add(&[log_chances[side] - mean], predicted[side].into(), surprise.into());
                    }
                }
            }
            let scale = (1.0 + equations.solve()[0] as f32).clamp(1.0 / MOST_SCALE, MOST_SCALE);
            weights.section_mut(regime).iter_mut().for_each(|weight| *weight *= scale);
        }
    }
}

fn likelihood(weights: &Weights, cases: &[(&Sample, &Shares)], counted: &[bool]) -> Equations {
    let mut equations = Equations::new(weights.layout().area());
    for &(sample, target) in cases {
        let predicted = sample.predict(weights);
        let mean = sample.mean(&predicted);
        for side in sample.trace.sides() {
            let terms = side.values().iter().zip(&mean).zip(counted);
            let row =
                spread(terms.map(|((value, mean), &counts)| (value - mean) * f32::from(counts)), sample.trace.phases());
            let (chance, wanted) = (predicted[side.seat().index()], target[side.seat().index()]);
            equations.add(&row, f64::from(chance), f64::from(wanted - chance));
        }
    }
    equations
}

/// How much each term differs between two sides of a position.
fn variances(cases: &[(&Sample, &Shares)]) -> Vec<f64> {
    let mut variances = vec![1e-4; cases[0].0.trace.weights().count()];
    for (sample, _) in cases {
        let [one, other, ..] = sample.trace.sides() else { continue };
        for ((variance, ours), theirs) in variances.iter_mut().zip(one.values()).zip(other.values()) {
            *variance += f64::from(ours - theirs).powi(2) / cases.len() as f64;
        }
    }
    variances
}

/// Draws each weight towards its neighbour in the next phase, and towards zero or the duel's.
fn add_prior(equations: &mut Equations, weights: &Weights, regime: Regime, variances: &[f64]) {
    let (section, phases) = (weights.section(regime), weights.layout().columns().len());
    let is_like_duel = matches!(regime, Regime::Castles | Regime::Teams);
    let mut draw = |parts: &[(usize, f64)], towards: f32, effect: f64| {
        let mut row = vec![0.0; section.len()];
        for &(index, sign) in parts {
            row[index] = sign;
        }
        let now: f64 = parts.iter().map(|&(index, sign)| sign * f64::from(section[index])).sum();
        let firmness = SAMPLES_PER_CLUE * variances[parts[0].0 / phases] / effect.powi(2);
        equations.add(&row, firmness, firmness * (f64::from(towards) - now));
    };
    for index in 0..section.len() {
        let spread_over_phases = (phases as f64).sqrt();
        if is_like_duel {
            draw(&[(index, 1.0)], weights.section(Regime::Duel)[index], EFFECT_BY_REGIME * spread_over_phases);
        } else {
            draw(&[(index, 1.0)], 0.0, EFFECT * spread_over_phases);
        }
        if index % phases > 0 {
            draw(&[(index, 1.0), (index - 1, -1.0)], 0.0, EFFECT_BY_PHASE);
        }
    }
}
