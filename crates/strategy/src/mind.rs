//! The way from a situation to a plan: which planners are asked, and whether the judge is.

use std::fmt;

use generals_eval::Regime;
use generals_game::{Explanation, GameInfo};
use generals_map::{Budget, TileSet};

use crate::forced::{self, Guard, Leave};
use crate::planners::Cadence;
use crate::situation::Habits;
use crate::stopwatch::Stopwatch;
use crate::{Builder, Decision, Goal, Plan, Priority, Proposals, Situation};

/// How often in a turn the planners start again, after the army that was chosen was found to be needed at home.
const ATTEMPTS: u32 = 2;
/// The name of a plan's first move, when only half of its army may go.
const SORTIE: &str = "sortie";

type Overseer = Box<dyn FnMut(&Decision, &Situation<'_>) -> usize + Send>;

/// The parts of the bot that change while a [`Situation`] borrows the rest.
pub(crate) struct Mind {
    pub(crate) setup: Builder,
    pub(crate) overseer: Option<Overseer>,
    pub(crate) habits: Habits,
    pub(crate) guard: Guard,
    /// The turn from which the planners that are seldom asked are due again.
    next_survey: u32,
    /// The last one of this game.
    decision: Option<Decision>,
}

impl Mind {
    pub(crate) fn new(setup: Builder) -> Self {
        let (habits, guard) = Default::default();
        Self { setup, overseer: None, habits, guard, next_survey: 0, decision: None }
    }

    /// A copy without the overseer, unless a planner is from outside.
    pub(crate) fn try_clone(&self) -> Option<Self> {
        let (habits, guard, decision) = (self.habits.clone(), self.guard.clone(), self.decision.clone());
        Some(Self { setup: self.setup.try_clone()?, overseer: None, habits, guard, decision, ..*self })
    }

    /// Forgets the last game.
    pub(crate) fn start(&mut self, game: &GameInfo) {
        (self.habits, self.guard, self.next_survey, self.decision) = Default::default();
        for stage in &mut self.setup.planners {
            stage.planner_mut().start(game, self.setup.seed);
        }
    }

    pub(crate) fn has_decided_on(&self, turn: u32) -> bool {
        self.decision.as_ref().is_some_and(|decision| decision.turn() == turn)
    }

    /// The plan to follow, of those whose army is not needed at home.
    pub(crate) fn choose(
        &mut self,
        situation: &Situation<'_>,
        regime: Regime,
        budget: &mut Budget,
        watch: &mut Stopwatch<'_>,
    ) -> Option<Plan> {
        let mut held = self.guard.held(situation.observation().turn());
        for _ in 0..=ATTEMPTS {
            let plan = self.select(situation, regime, &held, budget, watch)?;
            match watch.time("posts", || Leave::for_plan(&plan, situation, budget)) {
                Leave::Granted => return Some(plan),
                Leave::Sortie(half) => return Some(Plan::new(SORTIE, [half], 0.0)),
                Leave::Refused(post) => held.extend([post]),
            }
        }
        None
    }

    /// A forced plan, or the one under way if there is no news, or else the judge's choice.
    fn select(
        &mut self,
        situation: &Situation<'_>,
        regime: Regime,
        held: &TileSet,
        budget: &mut Budget,
        watch: &mut Stopwatch<'_>,
    ) -> Option<Plan> {
        let (board, whole) = (situation.belief().board(), budget.remaining() as f32);
        let mut proposals = Proposals::default();
        proposals.hold(held);
        let mut ask = |cadence: Cadence, proposals: &mut Proposals| {
            for stage in self.setup.planners.iter_mut().filter(|stage| stage.cadence() == cadence) {
                let planner = stage.planner_mut();
                let units = (whole * planner.share(situation.params())) as u64;
                watch.time(planner.name(), || budget.lend(units, |part| planner.propose(situation, proposals, part)));
            }
        };
        ask(Cadence::EveryTurn, &mut proposals);
        let is_doomed = proposals.doom.is_some();
        if let Some(plan) =
            forced::choose(&proposals, board).filter(|plan| !is_doomed || plan.priority == Priority::Kill)
        {
            return Some(plan.clone());
        }
        let has_news = is_doomed || proposals.plans().iter().any(|plan| plan.priority == Priority::Ordinary);
        let earlier = proposals.plans().len();
        proposals.extend(situation.course.viable(situation).cloned());
        if let Some(plan) =
            proposals.plans().get(earlier).filter(|_| !has_news && !situation.course.has_news(situation))
        {
            return Some(plan.clone());
        }
        // An interception is worth nothing once its prey has turned, so it must be found again.
        proposals.retain(|place, plan| place < earlier || !matches!(plan.goal, Goal::Intercept(_)));
        ask(Cadence::OnNews, &mut proposals);
        let was_grand = |plan: &Plan| matches!(plan.goal, Goal::Strike(_) | Goal::Castle(_) | Goal::Contest(_));
        if board.turn() >= self.next_survey || situation.under_way().is_some_and(was_grand) {
            // The start of a round is the time to buy a castle.
            self.next_survey = board.turn() + situation.turns_left().min(situation.params().review_turns as u32);
            ask(Cadence::Seldom, &mut proposals);
        }
        if let Some(plan) = forced::choose(&proposals, board) {
            return Some(plan.clone());
        }
        let (judge, outlook) = (&mut self.setup.judge, (regime, &self.habits, self.setup.style.leaning()));
        let mut decision = watch.time("judge", || judge.decide(situation, &proposals, outlook, budget))?;
        if let Some(overseer) = &mut self.overseer {
            decision.chosen = overseer(&decision, situation).min(decision.candidates().len() - 1);
        }
        Some(self.decision.insert(decision).plan().clone())
    }

    pub(crate) fn explain(&self, explanation: &mut Explanation, followed: Option<&Plan>, is_vetoed: bool) {
        let chance = self.decision.as_ref().map_or(0.0, |it| it.chance(&it.candidates()[it.chosen()]));
        let name = followed.map_or(if is_vetoed { "guard" } else { "wait" }, |plan| plan.name);
        explanation
            .choose(name, if followed.is_some_and(|plan| plan.priority == Priority::Kill) { 1.0 } else { chance });
        if let Some(plan) = followed {
            explanation.draw(plan.name, plan.moves());
        }
        if let Some(decision) = &self.decision {
            decision.explain(explanation);
        }
    }
}

impl fmt::Debug for Mind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mind").field("setup", &self.setup).field("decision", &self.decision).finish_non_exhaustive()
    }
}
