//! The stages of a move, in order: forced play, the plan under way, the proposals, the judge and the guard.

use std::fmt;

use generals_eval::Regime;
use generals_game::{Action, Explanation, GameInfo};
use generals_map::{Budget, TileSet};

use crate::forced::{self, Clearance, Guard};
use crate::judge::Background;
use crate::stages::Cadence;
use crate::stopwatch::Stopwatch;
use crate::{Builder, Decision, Goal, Plan, Priority, Proposals, Situation};
use generals_planning::Habits;

/// How often in a turn the planners start again, after the army that was chosen was found to be needed at home.
const ATTEMPTS: u32 = 2;
/// The name of a plan's first move, when only half of its army may go.
const SORTIE: &str = "sortie";

type Overseer = Box<dyn FnMut(&Decision, &Situation<'_>) -> usize + Send>;

/// The parts of the bot that change while a [`Situation`] borrows the rest.
pub(crate) struct Pipeline {
    pub(crate) setup: Builder,
    pub(crate) overseer: Option<Overseer>,
    pub(crate) habits: Habits,
    guard: Guard,
    /// The turn on which the expensive planners were last asked, and that from which they are due again.
    expensive_turns: (u32, u32),
    /// The last one of this game.
    decision: Option<Decision>,
}

/// What the stages of one move share.
pub(crate) struct Work<'a, 'b> {
    pub(crate) situation: &'a Situation<'a>,
    pub(crate) regime: Regime,
    pub(crate) budget: &'a mut Budget,
    pub(crate) watch: Stopwatch<'b>,
}

impl Pipeline {
    pub(crate) fn new(setup: Builder) -> Self {
        let (habits, guard, expensive_turns) = Default::default();
        Self { setup, overseer: None, habits, guard, expensive_turns, decision: None }
    }

    /// A copy without the overseer, unless a planner is from outside.
    pub(crate) fn try_clone(&self) -> Option<Self> {
        let (habits, guard, decision) = (self.habits.clone(), self.guard.clone(), self.decision.clone());
        Some(Self { setup: self.setup.try_clone()?, overseer: None, habits, guard, decision, ..*self })
    }

    /// Forgets the last game.
    pub(crate) fn start(&mut self, game: &GameInfo) {
        (self.habits, self.guard, self.expensive_turns, self.decision) = Default::default();
        for stage in &mut self.setup.planners {
            stage.planner_mut().start(game, self.setup.seed);
        }
    }

    pub(crate) fn has_decided_on(&self, turn: u32) -> bool {
        self.decision.as_ref().is_some_and(|decision| decision.turn() == turn)
    }

    /// The action to play, and the plan that it begins, unless it is the guard's or a pass.
    pub(crate) fn run(&mut self, mut work: Work<'_, '_>) -> (Action, Option<Plan>) {
        let choice = self.choose(&mut work);
        let Work { situation, regime, budget, mut watch } = work;
        let veto = watch.time("guard", || self.guard.veto(choice.as_ref(), situation, budget));
        let followed = choice.filter(|_| veto.is_none());
        if let Some(explanation) = watch.0 {
            let name = followed.as_ref().map_or(if veto.is_some() { "guard" } else { "wait" }, |plan| plan.name);
            self.explain(name, followed.as_ref(), (situation, regime), explanation);
        }
        (veto.or(followed.as_ref().map(Plan::action)).unwrap_or_default(), followed)
    }

    /// The plan to follow, of those whose army is not needed at home.
    fn choose(&mut self, work: &mut Work<'_, '_>) -> Option<Plan> {
        let mut held = self.guard.held(work.situation.observation().turn());
        for _ in 0..=ATTEMPTS {
            let plan = self.select(&held, work)?;
            match work.watch.time("posts", || Clearance::for_plan(&plan, work.situation, work.budget)) {
                Clearance::Granted => return Some(plan),
                Clearance::Sortie(half) => return Some(Plan::new(SORTIE, [half], 0.0)),
                Clearance::Refused(post) => held.extend([post]),
            }
        }
        None
    }

    fn select(&mut self, held: &TileSet, work: &mut Work<'_, '_>) -> Option<Plan> {
        let (situation, whole) = (work.situation, work.budget.remaining());
        let mut proposals = Proposals::default();
        proposals.hold(held);
        self.ask(Cadence::EveryTurn, whole, &mut proposals, work);
        let forced = forced::choose(&proposals, situation.belief().board());
        forced.or_else(|| undisturbed(&proposals, situation)).cloned().or_else(|| {
            self.propose(whole, &mut proposals, work);
            self.judge(&proposals, work)
        })
    }

    /// Adds the plan under way, and those of the planners that are asked only for a new decision.
    fn propose(&mut self, whole: u64, proposals: &mut Proposals, work: &mut Work<'_, '_>) {
        let (situation, turn) = (work.situation, work.situation.observation().turn());
        // An interception is worth nothing once its prey has turned, so it must be found again.
        proposals
            .extend(situation.course.viable(situation).filter(|it| !matches!(it.goal, Goal::Intercept(_))).cloned());
        self.ask(Cadence::OnNews, whole, proposals, work);
        let (last, next) = self.expensive_turns;
        let is_venturing = situation.under_way().is_some_and(|plan| plan.goal.is_venture());
        if turn == last || turn >= next || is_venturing || proposals.plans().is_empty() {
            // The start of a round is the time to buy a castle.
            self.expensive_turns = (turn, turn + situation.turns_left().min(situation.params().review_turns as u32));
            self.ask(Cadence::Seldom, whole, proposals, work);
        }
    }

    /// Lends each planner of `cadence` its share of the `whole` budget.
    fn ask(&mut self, cadence: Cadence, whole: u64, proposals: &mut Proposals, work: &mut Work<'_, '_>) {
        let Work { situation, budget, watch, .. } = work;
        for stage in self.setup.planners.iter_mut().filter(|stage| stage.cadence() == cadence) {
            let planner = stage.planner_mut();
            let units = (whole as f32 * planner.share(situation.params())) as u64;
            watch.time(planner.name(), || budget.lend(units, |part| planner.propose(situation, proposals, part)));
            proposals.credit(planner.name());
        }
    }

    fn judge(&mut self, proposals: &Proposals, work: &mut Work<'_, '_>) -> Option<Plan> {
        let Work { situation, regime, budget, watch } = work;
        let background = Background { regime: *regime, habits: &self.habits, leaning: self.setup.style.leaning() };
        let mut decision = watch.time("judge", || self.setup.judge.decide(situation, proposals, background, budget))?;
        if let Some(overseer) = &mut self.overseer {
            decision.chosen = overseer(&decision, situation).min(decision.candidates().len() - 1);
        }
        Some(self.decision.insert(decision).plan().clone())
    }

    fn explain(
        &mut self,
        name: &str,
        followed: Option<&Plan>,
        (situation, regime): (&Situation<'_>, Regime),
        explanation: &mut Explanation,
    ) {
        let background = Background { regime, habits: &self.habits, leaning: self.setup.style.leaning() };
        // The judge's chance is fitted to its decisions, so it knows nothing of the opening before the first.
        let has_decided = self.decision.is_some();
        let chance = if has_decided { self.setup.judge.chance(situation, background) } else { army_share(situation) };
        explanation
            .choose(name, if followed.is_some_and(|plan| plan.priority == Priority::Kill) { 1.0 } else { chance });
        if let Some(plan) = followed {
            explanation.draw(plan.name, plan.moves());
        }
        if let Some(decision) = &self.decision {
            self.setup.judge.explain(&decision.with_chance(chance), explanation);
        }
        situation.explain(explanation);
    }
}

/// The plan under way, if its army is free and nothing has happened that calls for a new decision.
fn undisturbed<'a>(proposals: &Proposals, situation: &Situation<'a>) -> Option<&'a Plan> {
    let has_rival = proposals.plans().iter().any(|plan| plan.priority == Priority::Ordinary);
    situation
        .course
        .viable(situation)
        .filter(|plan| proposals.admits(plan) && !has_rival && !situation.course.has_news(situation))
}

/// Our side's share of all the army on the scoreboard.
fn army_share(situation: &Situation<'_>) -> f32 {
    let (board, scores) = (situation.board(), &situation.observation().scores);
    let ours = scores.entries().filter(|&(seat, _)| board.teams().together(seat, board.viewer()));
    let all: f32 = scores.entries().map(|(_, score)| score.army as f32).sum();
    ours.map(|(_, score)| score.army as f32).sum::<f32>() / all.max(1.0)
}

impl fmt::Debug for Pipeline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pipeline").field("setup", &self.setup).field("decision", &self.decision).finish_non_exhaustive()
    }
}
