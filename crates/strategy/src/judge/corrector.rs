//! Adds the network's opinion of each plan to the table's.

use generals_net::{Network, Pass};

use super::{Candidate, PlanTerms};

/// The judge's network in one situation.
pub(super) struct Corrector<'a> {
    network: &'a Network,
    /// It has read the features of the situation.
    pass: Pass<'a>,
    /// Their features are the network's last inputs.
    planners: &'a [&'static str],
}

impl<'a> Corrector<'a> {
    pub(super) fn new(network: &'a Network, shared: &[f32], planners: &'a [&'static str]) -> Self {
        Self { network, pass: network.pass().read(shared), planners }
    }

    /// Runs the network on the first `changed` of `candidates`, and then sorts all of them, best first.
    ///
    /// The network knows nothing of a planner that it was not fitted with. Such a plan is only lifted as far as the best
    /// of the others was, so that it wins if the table puts it above them all.
    pub(super) fn rank(&self, candidates: &mut [Candidate], changed: usize) {
        for candidate in candidates.iter_mut().take(changed).filter(|candidate| self.knows(candidate)) {
            candidate.correction = Some(self.pass.clone().read(&candidate.features).output());
        }
        let prior = |candidate: &Candidate| candidate.features[PlanTerms::COUNT];
        let known = candidates.iter().filter_map(|candidate| Some((prior(candidate), candidate.correction?)));
        let before = known.clone().map(|(prior, _)| prior).fold(f32::MIN, f32::max);
        let after = known.map(|(prior, correction)| prior + correction).fold(f32::MIN, f32::max);
        for candidate in candidates.iter_mut() {
            candidate.preference = prior(candidate) + candidate.correction.unwrap_or(after - before);
        }
        candidates.sort_by(|one, other| other.preference.total_cmp(&one.preference));
    }

    fn knows(&self, candidate: &Candidate) -> bool {
        let place = self.planners.iter().position(|&name| name == candidate.plan.planner);
        place.is_some_and(|place| self.network.reads(self.network.inputs().len() - self.planners.len() + place))
    }
}
