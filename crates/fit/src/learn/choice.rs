//! Fits the judge's network to what each choice gained.

use generals_eval::{Regime, Weights};
use generals_strategy::Judge;
use rand_pcg::Pcg64Mcg;

use super::{Outcome, TrainingSet, network_of, shorten};
use crate::record::Example;
use crate::solver::{self, NetworkModel, Pace, TableModel};

const HIDDEN: &[usize] = &[64, 32];
const PACE: Pace = Pace { passes: 2, batch: 2048, rate: 1.5e-3, decay: 0.05 };
const IMITATION_PACE: Pace = Pace { passes: 3, batch: 512, rate: 3e-3, decay: 0.01 };
/// The share of its old preferences that the judge keeps. The rest fades, so that it goes on exploring.
const PERSISTENCE: f32 = 0.93;
/// No choice counts for more than this many times its gain, however unlikely it was.
const LARGEST_RATIO: f32 = 30.0;

/// Fits one network for the sections of `training_set`, from at least one outcome. The `outcomes` of a section lie together.
pub(super) fn fit(
    weights: &mut Weights,
    training_set: &TrainingSet<'_>,
    outcomes: &mut [Outcome],
    random: &mut Pcg64Mcg,
) {
    let (names, mut priors) = (&training_set.names.choices, Vec::new());
    for own in outcomes.chunk_by(|one, other| one.regime() == other.regime()) {
        if training_set.shortens_table {
            shorten::fit_table(weights, own[0].regime(), own, random);
        }
        priors.extend(table_preferences(weights, own[0].regime(), &examples(own)));
    }
    // The table may have changed since the games, and the network reads its preference.
    if let Some(column) = names.row.iter().position(|name| name == Judge::PRIOR) {
        outcomes.iter_mut().zip(&priors).for_each(|(it, priors)| it.choice.example.set_column(column, priors));
    }
    let examples = examples(outcomes);
    let mut network = NetworkModel::new(
        network_of(weights, &training_set.regimes, Judge::CHOICE),
        names.all(),
        &examples,
        HIDDEN,
        random,
    );
    if training_set.shortens_table {
        // The network first makes up for all that the table has changed, so that nothing learnt is lost.
        solver::train(&mut network, &examples, IMITATION_PACE, random, |place, outputs| {
            solver::add(outputs, &priors[place]);
            solver::cross_entropy(outputs, &shorten::policy(&outcomes[place]));
        });
    }
    solver::train(&mut network, &examples, PACE, random, |place, outputs| {
        solver::add(outputs, &priors[place]);
        to_slopes(outputs, &outcomes[place], training_set.step);
    });
    weights.set_network(&training_set.regimes, Judge::CHOICE, network.0);
}

pub(super) fn examples(outcomes: &[Outcome]) -> Vec<&Example> {
    outcomes.iter().map(|outcome| &outcome.choice.example).collect()
}

/// The table's preference for each candidate of each of `examples`.
fn table_preferences(weights: &Weights, regime: Regime, examples: &[&Example]) -> Vec<Vec<f32>> {
    let mut all = solver::outputs(&TableModel::new(weights, regime, Judge::WEIGHT_UNIT, &[]), examples);
    for scores in &mut all {
        let best = scores.iter().copied().fold(f32::MIN, f32::max);
        for score in scores {
            *score = Judge::prior(best - *score).0;
        }
    }
    all
}

/// Turns `preferences` into the slopes of the loss by them.
///
/// The loss is the divergence from the policy that played, less `step` times the gain that the new policy can expect.
/// That is the gain of the choice, times its new chance over its old.
fn to_slopes(preferences: &mut [f32], Outcome { choice, gain, .. }: &Outcome, step: f32) {
    solver::softmax(preferences);
    let (chances, chosen) = (preferences, usize::from(choice.chosen));
    let surprise = |(chance, old): (&f32, &f32)| chance.max(1e-30).ln() - PERSISTENCE * old.max(1e-6).ln();
    let surprises: Vec<f32> = chances.iter().zip(&choice.shares).map(surprise).collect();
    let divergence: f32 = chances.iter().zip(&surprises).map(|(chance, surprise)| chance * surprise).sum();
    let ratio = chances[chosen] / choice.shares[chosen];
    let pull = if ratio < LARGEST_RATIO { step * gain * ratio } else { 0.0 };
    for (chance, surprise) in chances.iter_mut().zip(surprises) {
        *chance *= surprise - divergence + pull;
    }
    chances[chosen] -= pull;
}
