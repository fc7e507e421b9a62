use generals_eval::{Features, Regime};

use super::PlanTerms;
use crate::Plan;

/// One choice of the [`Judge`](crate::Judge), with its workings.
#[derive(Clone, Debug)]
pub struct Decision {
    pub(super) turn: u32,
    pub(super) regime: Regime,
    /// The features of the situation.
    pub(super) shared: Vec<f32>,
    /// Each term's weight in this situation.
    pub(super) weights: [f32; PlanTerms::COUNT],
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
    /// The standard ones, an author's features, and one for each planner.
    pub(super) features: Vec<f32>,
    /// What the network adds to the table's preference, if it knows the plan's planner.
    pub(super) correction: Option<f32>,
    pub(super) preference: f32,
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

    /// All that the judge read, with a row for each candidate. [`Human::feature_names`](crate::Human::feature_names)
    /// names them.
    pub fn features(&self) -> Features {
        Features::new(self.shared.clone(), self.candidates.iter().map(|it| it.features.clone()).collect())
    }

    /// The candidates, best first. There is at least one.
    pub fn candidates(&self) -> &[Candidate] {
        &self.candidates
    }

    /// The place of the candidate that the judge chose: 0, unless it explores.
    pub fn chosen(&self) -> usize {
        self.chosen
    }

    /// The chance of winning with `candidate`, from what the seat can see.
    pub fn chance(&self, candidate: &Candidate) -> f32 {
        // The evaluation is of games in which the best plan is chosen.
        1.0 / (1.0 + (self.candidates[0].score - candidate.score - self.standing).exp())
    }

    pub(crate) fn plan(&self) -> &Plan {
        &self.candidates[self.chosen].plan
    }

    /// The same decision, with the `chance` that the best candidate has by now.
    pub(crate) fn with_chance(&self, chance: f32) -> Self {
        Self { standing: (chance / (1.0 - chance)).ln(), ..self.clone() }
    }
}

impl Candidate {
    /// The plan.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Its terms, in the order of the weights' rows.
    pub fn terms(&self) -> &[f32] {
        &self.features[..PlanTerms::COUNT]
    }

    /// About the log odds of winning that it adds. Only its difference from another candidate's has a meaning.
    pub fn score(&self) -> f32 {
        self.score
    }

    /// How the judge ranks it: 0 for the best, and less for the others. Its odds of being tried in learning go with the
    /// exponential of this.
    pub fn preference(&self) -> f32 {
        self.preference
    }

    /// The chance that the judge would choose it.
    pub fn share(&self) -> f32 {
        self.share
    }
}
