//! The one place that chooses among ordinary plans.

mod context;
mod decision;
mod forecast;
mod terms;
mod yardstick;

use std::sync::{Arc, LazyLock};

use generals_eval::{Evaluator, Layout, Regime, Weights};
use generals_map::Budget;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use self::context::Context;
pub use self::decision::{Candidate, Decision};
pub(crate) use self::forecast::Forecast;
pub(crate) use self::terms::Terms;
use self::yardstick::Yardstick;
use crate::situation::Habits;
use crate::{Goal, Plan, Proposals, Situation};

/// The weights are in hundredths of log odds, so that a file shows them well.
const WEIGHT_UNIT: f32 = 0.01;
/// No more plans are looked at in one decision.
const MOST_CANDIDATES: usize = 64;
/// A plan that starts between two tiles which the last moves crossed so often has had its chance.
const MOST_CROSSINGS: usize = 4;

static LAYOUT: Layout = Layout::new("judge", Terms::NAMES, Context::NAMES);
static FITTED: LazyLock<Arc<Weights>> = LazyLock::new(|| {
    Arc::new(
        Weights::zero(&LAYOUT).with_toml(include_str!("../../judge.toml")).expect("a test opens the embedded weights"),
    )
});

/// Chooses the plan with the best chance of winning, by a fitted sum of named terms.
///
/// The terms are those of the plan and of the board that it leaves. The weight of each depends on the situation, and
/// on how the enemy has played so far.
#[derive(Clone, Debug)]
pub struct Judge {
    weights: Arc<Weights>,
    evaluator: Evaluator,
    temperature: f32,
}

/// The judge with the weights that ship with the crate.
impl Default for Judge {
    fn default() -> Self {
        Self { weights: FITTED.clone(), evaluator: Evaluator::default(), temperature: 0.0 }
    }
}

impl Judge {
    /// The log odds that a weight of 1 stands for.
    pub const WEIGHT_UNIT: f32 = WEIGHT_UNIT;

    /// The same judge with `weights`, unless they are of another [`Layout`] than its own.
    pub fn with_weights(self, weights: Weights) -> Option<Self> {
        (*weights.layout() == LAYOUT).then(|| Self { weights: Arc::new(weights), ..self })
    }

    /// The same judge with another evaluation of the boards that plans leave.
    #[must_use]
    pub fn with_evaluator(self, evaluator: Evaluator) -> Self {
        Self { evaluator, ..self }
    }

    /// The same judge, choosing at random: a plan that is `temperature` worse in log odds is 0.4 times as likely.
    #[must_use]
    pub fn exploring(self, temperature: f32) -> Self {
        Self { temperature, ..self }
    }

    /// Its weights.
    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// Its evaluation.
    pub fn evaluator(&self) -> &Evaluator {
        &self.evaluator
    }

    /// Weighs `proposals`, of which there may be none that can start. `leaning` is added to the weights.
    pub(crate) fn decide(
        &mut self,
        situation: &Situation<'_>,
        proposals: &Proposals,
        (regime, habits, leaning): (Regime, &Habits, Terms),
        budget: &mut Budget,
    ) -> Option<Decision> {
        let context = Context::of(situation, habits).to_array();
        let mut weights = [0.0; Terms::COUNT];
        self.weights.blend(regime, &context, &mut weights);
        for (weight, leaning) in weights.iter_mut().zip(leaning.to_array()) {
            *weight = WEIGHT_UNIT * (*weight + leaning);
        }
        let score =
            |terms: &Terms| terms.to_array().iter().zip(weights).map(|(term, weight)| term * weight).sum::<f32>();

        let plans = shortlist(proposals, situation);
        budget.spend((plans.len() * situation.board().size().area()) as u64 / 2);
        let mut yardstick = Yardstick::new(situation, proposals, &mut self.evaluator);
        let measured: Vec<(&Plan, Terms)> = plans.into_iter().map(|plan| (plan, yardstick.measure(plan))).collect();
        let alone: Vec<(&Plan, f32)> = measured.iter().map(|(plan, terms)| (*plan, score(terms))).collect();
        let candidate = |&(plan, terms): &(&Plan, Terms)| {
            let terms = Terms { keeps: keeps(plan, &alone, situation), ..terms };
            Candidate { plan: plan.clone(), terms: terms.to_array(), score: score(&terms), share: 0.0 }
        };
        let mut candidates: Vec<Candidate> = measured.iter().map(candidate).collect();
        candidates.sort_by(|one, other| other.score.total_cmp(&one.score));
        let (turn, standing) = (situation.board().turn(), yardstick.standing);
        let chosen = self.draw(&mut candidates, situation.course.seed ^ u64::from(turn) << 32)?;
        Some(Decision { turn, regime, context, weights, standing, candidates, chosen })
    }

    /// Gives each of `candidates`, which are best first, its share, and draws one.
    fn draw(&self, candidates: &mut [Candidate], seed: u64) -> Option<usize> {
        let best = candidates.first()?.score;
        if self.temperature > 0.0 {
            // Its tail is longer than an exponential's, so that a plan which is wrongly thought bad is still tried.
            let odds = |candidate: &Candidate| (1.0 + (best - candidate.score) / (4.0 * self.temperature)).powi(-4);
            let total: f32 = candidates.iter().map(odds).sum();
            for candidate in candidates.iter_mut() {
                candidate.share = odds(candidate) / total;
            }
        } else {
            candidates[0].share = 1.0;
        }
        let mut left = Pcg32::seed_from_u64(seed).random::<f32>();
        let is_drawn = |candidate: &Candidate| {
            left -= candidate.share;
            left < 0.0
        };
        Some(candidates.iter().position(is_drawn).unwrap_or(0))
    }
}

/// The plans that can start and do not pace up and down, each once, the most valuable first.
fn shortlist<'a>(proposals: &'a Proposals, situation: &Situation<'_>) -> Vec<&'a Plan> {
    let is_fresh =
        |plan: &Plan| plan.action().as_move().is_none_or(|mv| situation.course.crossings(mv) < MOST_CROSSINGS);
    let is_sound = |plan: &&Plan| plan.value.is_finite() && plan.can_start(situation.board()) && is_fresh(plan);
    let mut plans: Vec<&Plan> = proposals.plans().iter().filter(is_sound).collect();
    plans.sort_by(|one, other| other.value.total_cmp(&one.value));
    let mut distinct: Vec<&Plan> = Vec::new();
    for plan in plans.into_iter().take(MOST_CANDIDATES) {
        if !distinct.iter().any(|other| other.goal == plan.goal && other.actions == plan.actions) {
            distinct.push(plan);
        }
    }
    distinct
}

/// What the best of the plans that can wait gains over the round's captures, as far as `plan` leaves it army and time.
///
/// Captures that come first do not give that plan up, and without this term they would seem to.
fn keeps(plan: &Plan, scored: &[(&Plan, f32)], situation: &Situation<'_>) -> f32 {
    let is_capture = |plan: &Plan| matches!(plan.goal, Goal::Expand | Goal::Raid);
    let usual = scored.iter().filter(|(plan, _)| is_capture(plan)).map(|&(_, score)| score).reduce(f32::max);
    let Some(usual) = usual.filter(|_| is_capture(plan)) else { return 0.0 };
    let army = |plan: &Plan, among: &Plan| {
        let sources =
            plan.moves().map(|mv| mv.from).filter(|&tile| situation.land.contains(tile) && among.uses.contains(tile));
        sources.map(|tile| situation.board()[tile].spare() as f32).sum::<f32>()
    };
    let kept = |&(other, score): &(&Plan, f32)| {
        let time = situation.turns_left().saturating_sub(plan.turns()) as f32
            / (other.turns() + other.sequel).min(situation.turns_left()) as f32;
        (score - usual) * time.min(1.0) * (1.0 - army(other, plan) / army(other, other).max(1.0))
    };
    scored.iter().filter(|(other, _)| matches!(other.goal, Goal::Gather(_))).map(kept).fold(0.0, f32::max)
}
