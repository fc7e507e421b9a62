//! Fits the chance of winning that the bot states, to what its seat could see.

use generals_eval::{FeatureNames, Regime, Weights};
use generals_strategy::Judge;
use rand_pcg::Pcg64Mcg;

use super::{Outcome, choice, network_of};
use crate::solver::{self, NetworkModel, Pace};

const HIDDEN: &[usize] = &[16];
const PACE: Pace = Pace { passes: 1, batch: 512, rate: 3e-3, decay: 0.1 };

pub(super) fn fit(
    weights: &mut Weights,
    regimes: &[Regime],
    names: &FeatureNames,
    outcomes: &[Outcome],
    random: &mut Pcg64Mcg,
) {
    let (known, examples) = (network_of(weights, regimes, Judge::CHANCE), choice::examples(outcomes));
    let mut network = NetworkModel::new(known, names.shared.iter().map(String::as_str), &examples, HIDDEN, random);
    solver::train(&mut network, &examples, PACE, random, |place, log_odds| {
        log_odds[0] = 1.0 / (1.0 + (-log_odds[0]).exp()) - outcomes[place].chance;
    });
    weights.set_network(regimes, Judge::CHANCE, network.0);
}
