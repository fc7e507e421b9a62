//! Says in words why one plan came before another.

use generals_eval::Name;
use generals_game::{Action, Explanation};

use super::{Candidate, Decision, Judge, PlanTerms, ROW_NAMES};
use crate::Plan;

/// How many of the features that part the best two candidates are named.
const REASONS: usize = 2;

impl Judge {
    /// Adds the best candidate of each other name, and the features that part the best two of all.
    pub(crate) fn explain(&self, decision: &Decision, explanation: &mut Explanation) {
        let mut named = vec![explanation.plan.clone()];
        for candidate in &decision.candidates {
            if !named.iter().any(|name| name == candidate.plan.name) {
                named.push(candidate.plan.name.to_owned());
                explanation.rival(candidate.plan.name, decision.chance(candidate));
            }
        }
        let [best, second, ..] = &decision.candidates[..] else { return };
        let mut parts: Vec<(usize, f32)> = self.parts(decision, best, second).into_iter().enumerate().collect();
        parts.sort_by(|one, other| other.1.total_cmp(&one.1));
        let reason = |&(place, _): &(usize, f32)| {
            let (meaning, is_higher) = (self.meaning(place), best.features[place] > second.features[place]);
            let [lower, higher] = if meaning.starts_with("whether") { ["no", "yes"] } else { ["less", "more"] };
            format!("{meaning} ({})", if is_higher { higher } else { lower })
        };
        let reasons: Vec<String> = parts.iter().take(REASONS).filter(|(_, part)| *part > 0.0).map(reason).collect();
        let reasons = if reasons.is_empty() {
            "Nothing parts them".to_owned()
        } else {
            format!("What counted most: {}", reasons.join("; "))
        };
        let [first, next] = [(best, second), (second, best)]
            .map(|(it, other)| format!("{} ({:.1}%)", name_beside(&it.plan, &other.plan), 100.0 * decision.chance(it)));
        explanation.note(format!("On turn {} it chose {first} over {next}. {reasons}.", decision.turn));
    }

    /// What each feature of a plan adds to the preference for `best` over `second`.
    fn parts(&self, decision: &Decision, best: &Candidate, second: &Candidate) -> Vec<f32> {
        let mut parts = vec![0.0; best.features.len()];
        if let Some(network) = &self.networks.choice[decision.regime as usize] {
            let [ours, theirs] = [best, second].map(|it| [&decision.shared[..], &it.features].concat());
            parts = network.shares(&ours, &theirs).split_off(decision.shared.len());
        }
        // The prior is no reason of its own. It is shared among the terms that it comes from.
        let prior = std::mem::take(&mut parts[PlanTerms::COUNT]) + best.features[PlanTerms::COUNT]
            - second.features[PlanTerms::COUNT];
        let gap = |term: usize| decision.weights[term] * (best.features[term] - second.features[term]);
        let slope = prior / (0..PlanTerms::COUNT).map(gap).sum::<f32>();
        for (term, part) in parts.iter_mut().enumerate().take(PlanTerms::COUNT).filter(|_| slope.is_finite()) {
            *part += slope * gap(term);
        }
        parts
    }

    /// The meaning of the feature at `place` of a plan's row, as part of a sentence.
    fn meaning(&self, place: usize) -> String {
        let phrase = |name: &Name| {
            let (first, rest) = name.meaning().trim_end_matches('.').split_at(1);
            first.to_lowercase() + rest
        };
        let added = self.added.iter().map(|(name, _)| (*name).to_owned());
        let planners = self.planners.iter().map(|name| format!("whether it comes from the planner {name}"));
        ROW_NAMES.into_iter().flatten().map(phrase).chain(added).chain(planners).nth(place).unwrap_or_default()
    }
}

/// The name of `plan`, with enough of its course to tell it from an `other` of the same name.
fn name_beside(plan: &Plan, other: &Plan) -> String {
    let name = plan.name;
    let parting = plan.actions.iter().zip(&other.actions).position(|(ours, theirs)| ours != theirs);
    match parting.map(|place| (place, plan.actions[place])) {
        _ if name != other.name => name.to_owned(),
        Some((0, Action::Move(mv))) => format!("{name} starting {mv}"),
        Some((_, Action::Move(mv))) => format!("{name} going on {mv}"),
        Some((_, Action::Build(tile))) => format!("{name} at {tile}"),
        _ => format!("a {}-turn {name}", plan.turns()),
    }
}
