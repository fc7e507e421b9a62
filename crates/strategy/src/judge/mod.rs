//! The one place that chooses among ordinary plans.

mod circumstances;
mod contact;
mod context;
mod corrector;
mod decision;
mod details;
mod lookahead;
mod measure;
mod preference;
mod reasons;
mod seats;
mod shortlist;
mod standing;
mod terms;

use std::sync::{Arc, LazyLock};

use generals_eval::{Evaluator, FeatureNames, Layout, Name, Regime, Weights};
use generals_map::Budget;
use generals_net::Network;

use self::circumstances::Circumstances;
use self::contact::{Standoff, Tactics};
use self::context::Context;
use self::corrector::Corrector;
pub use self::decision::{Candidate, Decision};
use self::details::PlanDetails;
use self::lookahead::Lookahead;
use self::measure::{Measured, Measurer, keeps};
use self::seats::Seats;
use self::shortlist::shortlist;
use self::standing::{Rater, Standing};
pub(crate) use self::terms::PlanTerms;
use crate::{Plan, Proposals, Situation};
use generals_planning::Habits;

/// The standard features of a situation, and those of a plan.
const SHARED_NAMES: [&[Name]; 4] = [Context::NAMES, Circumstances::NAMES, Seats::NAMES, Standoff::NAMES];
const ROW_NAMES: [&[Name]; 4] = [PlanTerms::NAMES, PlanDetails::NAMES, Tactics::NAMES, Lookahead::NAMES];
const FIRST_LOOKAHEAD: usize = PlanTerms::COUNT + PlanDetails::COUNT + Tactics::COUNT;

/// The most plans that are played on, and how far their preference may be below the best.
const MOST_PLAYED_ON: usize = 6;
const WIDEST_GAP: f32 = 6.0;

static LAYOUT: Layout =
    Layout::new("judge", PlanTerms::NAMES, Context::NAMES).with_networks(&[Judge::CHOICE, Judge::CHANCE]);
static FITTED: LazyLock<Judge> = LazyLock::new(|| {
    let weights = Weights::zero(&LAYOUT).with_toml(include_str!("../../judge.toml"));
    let weights = weights.expect("a test opens the embedded weights");
    let evaluator = evaluator_of(&weights).unwrap_or_default();
    let (added, planners, networks) = Default::default();
    Judge {
        weights: Arc::new(weights.with_evaluation(&evaluator)),
        evaluator,
        added,
        planners,
        networks,
        temperature: 0.0,
    }
});

/// Chooses the plan with the best chance of winning, by a table of named weights and a small network.
///
/// Both read named features of the situation, of the plan and of the board that it leaves.
#[derive(Clone, Debug)]
pub struct Judge {
    weights: Arc<Weights>,
    evaluator: Evaluator,
    added: Vec<(&'static str, AddedFeature)>,
    temperature: f32,
    /// Those of the bot that it serves. Each has a feature, which says that a plan is its own.
    planners: Vec<&'static str>,
    networks: Arc<Networks>,
}

type AddedFeature = fn(&Plan, &Situation<'_>) -> f32;

/// By regime, with their inputs in the order of the judge's features.
#[derive(Debug, Default)]
struct Networks {
    choice: Vec<Option<Network>>,
    chance: Vec<Option<Network>>,
}

/// What the judge is told besides the situation.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Background<'a> {
    pub(crate) regime: Regime,
    pub(crate) habits: &'a Habits,
    /// What the bot's style adds to the table's weights.
    pub(crate) leaning: PlanTerms,
}

/// The judge with the weights that ship with the crate.
impl Default for Judge {
    fn default() -> Self {
        FITTED.clone()
    }
}

impl Judge {
    /// The log odds that a weight of 1 in the table stands for.
    pub const WEIGHT_UNIT: f32 = 0.01;
    /// The temperature of [exploring](Self::exploring) at which a plan's odds are the exponential of its preference.
    pub const LEARNING_TEMPERATURE: f32 = preference::UNIT;
    /// The name of the network that adds to the table's preference for a plan.
    pub const CHOICE: &str = "choice";
    /// The name of the network that gives the log odds of winning, from the features of the situation.
    pub const CHANCE: &str = "chance";
    /// The name of the feature that holds the table's [preference](Self::prior).
    pub const PRIOR: &str = "prior";

    /// The same judge with `weights`, unless they are of another [`Layout`] than its own.
    pub fn with_weights(self, weights: Weights) -> Option<Self> {
        let evaluator = evaluator_of(&weights).map_or(self.evaluator.clone(), |it| it.with_terms_of(&self.evaluator));
        (*weights.layout() == LAYOUT).then(|| Self { weights: Arc::new(weights), ..self }.with_evaluator(evaluator))
    }

    /// The same judge with another evaluation of the boards that plans leave.
    #[must_use]
    pub fn with_evaluator(self, evaluator: Evaluator) -> Self {
        Self { weights: Arc::new(Arc::unwrap_or_clone(self.weights).with_evaluation(&evaluator)), evaluator, ..self }
    }

    /// The same judge with one more feature of a plan. It counts for nothing until the network is fitted to it.
    #[must_use]
    pub fn with_feature(mut self, name: &'static str, measure: fn(&Plan, &Situation<'_>) -> f32) -> Self {
        self.added.retain(|&(known, _)| known != name);
        self.added.push((name, measure));
        self
    }

    /// The same judge, choosing at random: a plan that is `temperature` worse in log odds is 0.4 times as likely.
    #[must_use]
    pub fn exploring(self, temperature: f32) -> Self {
        Self { temperature, ..self }
    }

    /// Its weights, which carry those of its evaluation.
    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// Its evaluation.
    pub fn evaluator(&self) -> &Evaluator {
        &self.evaluator
    }

    /// The table's preference for a plan that it scores `gap` below the best, and the slope of that against the score.
    pub fn prior(gap: f32) -> (f32, f32) {
        preference::of_gap(gap)
    }

    /// The same judge, ready to serve a bot with these `planners`.
    pub(crate) fn serving(mut self, planners: Vec<&'static str>, uses_networks: bool) -> Self {
        if !uses_networks {
            let tables = self.weights().clone().without_networks();
            self = self.clone().with_weights(tables).unwrap_or(self);
        }
        self.planners = planners;
        let names = self.feature_names();
        let choice = self.weights.networks_reading(Self::CHOICE, &names.all());
        let chance = self.weights.networks_reading(Self::CHANCE, &names.shared.iter().map(String::as_str));
        Self { networks: Arc::new(Networks { choice, chance }), ..self }
    }

    pub(crate) fn feature_names(&self) -> FeatureNames {
        let name = |name: &Name| name.name().to_owned();
        let added = self.added.iter().map(|(name, _)| format!("added.{name}"));
        let planners = self.planners.iter().map(|name| format!("planner.{name}"));
        FeatureNames::new(
            SHARED_NAMES.into_iter().flatten().map(name).collect(),
            ROW_NAMES.into_iter().flatten().map(name).chain(added).chain(planners).collect(),
        )
    }

    /// Weighs `proposals`, of which there may be none that can start.
    pub(crate) fn decide(
        &mut self,
        situation: &Situation<'_>,
        proposals: &Proposals,
        background: Background<'_>,
        budget: &mut Budget,
    ) -> Option<Decision> {
        let plans = shortlist(proposals, situation);
        budget.spend((plans.len() * situation.board().size().area()) as u64 / 2);
        let mut measurer = Measurer::new(situation, proposals, Rater::new(situation, &mut self.evaluator));
        let mut measured: Vec<Measured<'_>> = plans.into_iter().map(|plan| measurer.measure(plan)).collect();
        let now = measurer.standing;
        let shared = shared_features(situation, background.habits, now);
        let weights = self.table_weights(&shared, background);
        add_priors(&mut measured, &weights, situation);
        let mut candidates: Vec<Candidate> =
            measured.iter().map(|it| self.candidate(it, situation, background.habits)).collect();
        let network = self.networks.choice[background.regime as usize].as_ref();
        if let Some(network) = network {
            let corrector = Corrector::new(network, &shared, &self.planners);
            corrector.rank(&mut candidates, usize::MAX);
            let played_on =
                look_ahead(&mut candidates, situation, &mut Rater::new(situation, &mut self.evaluator), budget);
            corrector.rank(&mut candidates, played_on);
        } else {
            candidates.sort_by(|one, other| other.preference.total_cmp(&one.preference));
        }
        let first = candidates.first()?.preference;
        for candidate in &mut candidates {
            candidate.preference -= first;
            candidate.score = -preference::to_gap(candidate.preference, network.is_some());
        }

        let (turn, standing) = (situation.board().turn(), self.log_odds(&shared, now, background.regime));
        let chosen = preference::draw(&mut candidates, self.temperature, seed_of_turn(situation))?;
        Some(Decision { turn, regime: background.regime, shared, weights, standing, candidates, chosen })
    }

    /// The chance of winning as things stand, from what the seat can see.
    pub(crate) fn chance(&mut self, situation: &Situation<'_>, background: Background<'_>) -> f32 {
        let now = Rater::new(situation, &mut self.evaluator).rate(situation.board());
        let shared = shared_features(situation, background.habits, now);
        1.0 / (1.0 + (-self.log_odds(&shared, now, background.regime)).exp())
    }

    fn log_odds(&self, shared: &[f32], now: Standing, regime: Regime) -> f32 {
        let network = self.networks.chance[regime as usize].as_ref();
        network.map_or_else(|| (now.win / (1.0 - now.win)).ln(), |network| network.run(shared))
    }

    /// Each term's weight in this situation, in log odds.
    fn table_weights(&self, shared: &[f32], background: Background<'_>) -> [f32; PlanTerms::COUNT] {
        let (mut weights, leaning) = ([0.0; PlanTerms::COUNT], background.leaning.to_array());
        self.weights.blend(background.regime, shared, &mut weights);
        std::array::from_fn(|term| Self::WEIGHT_UNIT * (weights[term] + leaning[term]))
    }

    /// A candidate with the table's preference.
    fn candidate(
        &self,
        &Measured { plan, terms, mut details }: &Measured<'_>,
        situation: &Situation<'_>,
        habits: &Habits,
    ) -> Candidate {
        details.add_victim(plan, situation, habits);
        let standard = [
            &terms.to_array()[..],
            &details.to_array(),
            &Tactics::of(plan, situation).to_array(),
            &[0.0; Lookahead::COUNT],
        ]
        .concat();
        let added = self.added.iter().map(|(_, measure)| measure(plan, situation));
        let planners = self.planners.iter().map(|&name| f32::from(name == plan.planner));
        let features = standard.into_iter().chain(added).chain(planners).collect();
        Candidate { plan: plan.clone(), features, correction: None, preference: details.prior, score: 0.0, share: 0.0 }
    }
}

/// Fills in the [`Lookahead`] of the first few of `candidates`, which are best first, and gives their number.
fn look_ahead(
    candidates: &mut [Candidate],
    situation: &Situation<'_>,
    rater: &mut Rater<'_>,
    budget: &mut Budget,
) -> usize {
    let least = candidates.first().map_or(0.0, |best| best.preference - WIDEST_GAP);
    let leading = candidates.iter().take(MOST_PLAYED_ON).take_while(|candidate| candidate.preference > least);
    let plans: Vec<&Plan> = leading.map(Candidate::plan).collect();
    let all = if plans.len() > 1 { Lookahead::of(&plans, situation, rater, budget) } else { Vec::new() };
    for (candidate, lookahead) in candidates.iter_mut().zip(&all) {
        candidate.features[FIRST_LOOKAHEAD..][..Lookahead::COUNT].copy_from_slice(&lookahead.to_array());
    }
    all.len()
}

/// Fills in the features that compare the plans by the table's `weights`.
fn add_priors(measured: &mut [Measured<'_>], weights: &[f32], situation: &Situation<'_>) {
    let score = |it: &Measured<'_>| it.terms.to_array().iter().zip(weights).map(|(term, weight)| term * weight).sum();
    let alone: Vec<(&Plan, f32)> = measured.iter().map(|it| (it.plan, score(it))).collect();
    for it in measured.iter_mut() {
        it.terms.keeps = keeps(it.plan, &alone, situation);
    }
    let best = measured.iter().map(score).fold(f32::MIN, f32::max);
    for it in measured {
        it.details.prior = Judge::prior(best - score(it)).0;
    }
}

fn shared_features(situation: &Situation<'_>, habits: &Habits, now: Standing) -> Vec<f32> {
    let circumstances =
        Circumstances { standing: now.whole, table_standing: now.table, ..Circumstances::of(situation) };
    let (context, seats) = (Context::of(situation, habits), Seats::of(situation, habits));
    [&context.to_array()[..], &circumstances.to_array(), &seats.to_array(), &Standoff::of(situation).to_array()]
        .concat()
}

fn seed_of_turn(situation: &Situation<'_>) -> u64 {
    situation.course.seed ^ u64::from(situation.board().turn()) << 32
}

fn evaluator_of(weights: &Weights) -> Option<Evaluator> {
    Evaluator::with_weights(weights.evaluation()?.clone())
}
