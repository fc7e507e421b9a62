use generals_eval::Regime;
use generals_game::Explanation;

use super::context::Context;
use super::terms::Terms;
use crate::Plan;

/// How many of the terms that part the best two candidates are explained.
const TERMS_EXPLAINED: usize = 4;

/// One choice of the [`Judge`](crate::Judge), with its workings.
#[derive(Clone, Debug)]
pub struct Decision {
    pub(super) turn: u32,
    pub(super) regime: Regime,
    pub(super) context: [f32; Context::COUNT],
    /// Each term's weight in this situation.
    pub(super) weights: [f32; Terms::COUNT],
    /// The log odds of winning as things stand.
    pub(super) standing: f32,
    /// Best first, and never none.
    pub(super) candidates: Vec<Candidate>,
    pub(crate) chosen: usize,
}

/// A plan as the judge sees it.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub(super) plan: Plan,
    pub(super) terms: [f32; Terms::COUNT],
    pub(super) score: f32,
    pub(super) share: f32,
}

impl Decision {
    /// The turn.
    pub fn turn(&self) -> u32 {
        self.turn
    }

    /// The section of the weights that applied.
    pub fn regime(&self) -> Regime {
        self.regime
    }

    /// The terms of the situation, in the order of the weights' columns.
    pub fn context(&self) -> &[f32] {
        &self.context
    }

    /// The candidates, best first. There is at least one.
    pub fn candidates(&self) -> &[Candidate] {
        &self.candidates
    }

    /// The place of the candidate that the judge chose: 0, unless it explores.
    pub fn chosen(&self) -> usize {
        self.chosen
    }

    /// The chance of winning with `candidate`. Where places are scored, it is the league score on a scale of 0 to 1.
    pub fn chance(&self, candidate: &Candidate) -> f32 {
        // The evaluation is of games in which the best plan is chosen.
        1.0 / (1.0 + (self.candidates[0].score - candidate.score - self.standing).exp())
    }

    pub(crate) fn plan(&self) -> &Plan {
        &self.candidates[self.chosen].plan
    }

    /// Adds the best candidate of each other name, and the terms that part the best two of all.
    pub(crate) fn explain(&self, explanation: &mut Explanation) {
        let mut named = vec![explanation.plan.clone()];
        for candidate in &self.candidates {
            if !named.iter().any(|name| name == candidate.plan.name) {
                named.push(candidate.plan.name.to_owned());
                explanation.rival(candidate.plan.name, self.chance(candidate));
            }
        }
        let [best, second, ..] = &self.candidates[..] else { return };
        let gap = |term: usize| self.weights[term] * (best.terms[term] - second.terms[term]);
        let mut terms: Vec<usize> = (0..Terms::COUNT).filter(|&term| gap(term) != 0.0).collect();
        terms.sort_by(|&one, &other| gap(other).abs().total_cmp(&gap(one).abs()));
        let parts =
            terms.iter().take(TERMS_EXPLAINED).map(|&term| format!("{} {:+.2}", Terms::NAMES[term].name(), gap(term)));
        let (turn, parts) = (self.turn, parts.collect::<Vec<_>>().join(", "));
        explanation.note(format!("on turn {turn}, {} over {} in log odds: {parts}", best.plan.name, second.plan.name));
    }
}

impl Candidate {
    /// The plan.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Its terms, in the order of the weights' rows.
    pub fn terms(&self) -> &[f32] {
        &self.terms
    }

    /// The log odds of winning that it adds. Only its difference from another candidate's has a meaning.
    pub fn score(&self) -> f32 {
        self.score
    }

    /// The chance that the judge would choose it.
    pub fn share(&self) -> f32 {
        self.share
    }
}
