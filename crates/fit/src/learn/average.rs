use generals_eval::{Evaluator, Regime, Weights};

/// `latest`, with each network moved back towards that of `earlier` until `share` of it is its own.
///
/// Each round leaves the luck of its games in the networks, and a mean over rounds takes much of it out.
pub(crate) fn average(earlier: &Weights, latest: &Weights, share: f32) -> Weights {
    let mut mean = latest.clone();
    for &regime in Regime::ALL {
        for &name in latest.layout().networks() {
            let Some((old, new)) = earlier.network(regime, name).zip(latest.network(regime, name)) else { continue };
            let mut network = old.with_inputs(new.inputs().iter().cloned());
            for (parameter, new) in network.parameters_mut().iter_mut().zip(new.parameters()) {
                *parameter += share * (new - *parameter);
            }
            mean.set_network(&[regime], name, network);
        }
        for (weight, old) in mean.section_mut(regime).iter_mut().zip(earlier.section(regime)) {
            *weight = old + share * (*weight - old);
        }
    }
    let evaluation = earlier.evaluation().zip(latest.evaluation()).map(|(old, new)| average(old, new, share));
    evaluation.and_then(Evaluator::with_weights).iter().fold(mean, Weights::with_evaluation)
}
