use std::fmt;

use generals_eval::Regime;
use generals_fog::Tracker;
use generals_game::{Action, Agent, Explanation, GameInfo, Observation, Rules, Turn};
use generals_map::{Budget, TileSet};

use crate::course::{Course, Landmarks};
use crate::forced::{self, Guard, Leave};
use crate::planners::Cadence;
use crate::settings::Settings;
use crate::situation::Habits;
use crate::stopwatch::Stopwatch;
use crate::team::Liaison;
use crate::{Builder, Decision, Goal, Plan, Priority, Proposals, Situation};

/// How often in a turn the planners start again, after the army that was chosen was found to be needed at home.
const ATTEMPTS: u32 = 2;
/// The name of a plan's first move, when only half of its army may go.
const SORTIE: &str = "sortie";

type Overseer = Box<dyn FnMut(&Decision, &Situation<'_>) -> usize + Send>;

/// The bot. Its planners propose plans, the judge chooses one, and a guard vets each action.
#[derive(Debug)]
pub struct Human {
    mind: Mind,
    settings: Settings,
    rules: Rules,
    tracker: Option<Tracker>,
    course: Course,
    liaison: Option<Liaison>,
}

/// The parts that change while a [`Situation`] borrows the rest.
struct Mind {
    setup: Builder,
    overseer: Option<Overseer>,
    habits: Habits,
    guard: Guard,
    /// The turn from which the planners that are seldom asked are due again.
    next_survey: u32,
    /// The last one of this game.
    decision: Option<Decision>,
}

impl Human {
    /// Starts from the standard bot, at league effort.
    pub fn builder() -> Builder {
        Builder::default()
    }

    /// Shows `overseer` each decision of the judge, and follows the candidate whose place it returns.
    ///
    /// This is the way to record decisions, and to try another judge.
    pub fn oversee(&mut self, overseer: impl FnMut(&Decision, &Situation<'_>) -> usize + Send + 'static) {
        self.mind.overseer = Some(Box::new(overseer));
    }

    /// A copy that would play on exactly as this bot does, but without an overseer. There is none of a bot with a
    /// planner from outside.
    pub fn try_clone(&self) -> Option<Self> {
        let Mind { setup, habits, guard, decision, .. } = &self.mind;
        let (habits, guard, decision) = (habits.clone(), guard.clone(), decision.clone());
        Some(Self {
            mind: Mind { setup: setup.try_clone()?, overseer: None, habits, guard, decision, ..self.mind },
            settings: self.settings.clone(),
            rules: self.rules,
            tracker: self.tracker.clone(),
            course: self.course.clone(),
            liaison: self.liaison.clone(),
        })
    }

    pub(crate) fn new(setup: Builder) -> Self {
        let (habits, guard) = Default::default();
        Self {
            settings: Settings::new(&setup.params, setup.plays_free_for_all),
            rules: Rules::default(),
            tracker: None,
            course: Course::new(setup.seed),
            liaison: None,
            mind: Mind { setup, overseer: None, habits, guard, next_survey: 0, decision: None },
        }
    }

    fn decide(&mut self, observation: &Observation, budget: &mut Budget, mut watch: Stopwatch<'_>) -> Option<Action> {
        let regime = self.settings.regime(&self.rules, observation);
        let (params, belief, course) = (self.settings.params(regime), self.tracker.as_ref()?.belief(), &self.course);
        let confer = |liaison: &mut Liaison| {
            watch.time("team", || liaison.confer(observation, belief, params, course.under_way(), budget))
        };
        let team = self.liaison.as_mut().map(confer).unwrap_or_default();
        let situation =
            watch.time("assess", || Situation::assess(observation, belief, &self.rules, params, course, &team))?;
        let choice = self.mind.choose(&situation, regime, budget, &mut watch);
        let veto = watch.time("guard", || self.mind.guard.veto(choice.as_ref(), &situation, budget));
        let followed = choice.filter(|_| veto.is_none());
        if let Some(explanation) = watch.0 {
            self.mind.explain(explanation, followed.as_ref(), veto.is_some());
            situation.explain(explanation);
        }

        let is_new = self.mind.decision.as_ref().is_some_and(|decision| decision.turn() == observation.turn());
        let decided = is_new.then(|| (Landmarks::of(&situation), situation.target()));
        drop(situation);
        if let Some((known, target)) = decided {
            self.course.decide(observation.turn(), known, target);
        }
        let action = veto.or(followed.as_ref().map(Plan::action)).unwrap_or_default();
        self.course.follow(action, followed.as_ref().and_then(Plan::rest));
        Some(action)
    }
}

impl Mind {
    /// The plan to follow, of those whose army is not needed at home.
    fn choose(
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

    fn explain(&self, explanation: &mut Explanation, followed: Option<&Plan>, is_vetoed: bool) {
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

impl Default for Human {
    fn default() -> Self {
        Self::builder().build()
    }
}

impl Agent for Human {
    fn start(&mut self, game: &GameInfo) {
        let Mind { setup, habits, guard, next_survey, decision, .. } = &mut self.mind;
        (*habits, *guard, *next_survey, *decision) = Default::default();
        (self.rules, self.course) = (game.rules, Course::new(setup.seed));
        self.tracker = Some(Tracker::with_method(game, setup.style.method()));
        self.liaison = Liaison::new(game).filter(|_| setup.plays_as_team);
        for stage in &mut setup.planners {
            stage.planner_mut().start(game, setup.seed);
        }
    }

    fn observe(&mut self, observation: &Observation) {
        let unannounced = || Tracker::new(&GameInfo::new(self.rules, &observation.board));
        let tracker = self.tracker.get_or_insert_with(unannounced);
        tracker.observe(observation);
        self.mind.habits.watch(tracker.belief());
        self.course.watch(tracker.belief());
    }

    fn act(&mut self, turn: &mut Turn<'_>) -> Action {
        let (effort, catching_up) =
            (self.mind.setup.effort.units(), self.settings.params(Regime::Duel).catch_up_effort);
        let units = if turn.is_behind() { effort.min(catching_up as u64) } else { effort };
        let (observation, mut budget) = (turn.observation(), turn.budget().clone());
        if let Some(liaison) = &mut self.liaison {
            liaison.listen(observation.turn(), turn.inbox());
        }
        let watch = Stopwatch(turn.explanation());
        let (action, spent) = budget.lend(units, |part| (self.decide(observation, part, watch), part.spent()));
        turn.budget().spend(spent);
        if let Some(liaison) = &mut self.liaison {
            liaison.speak(turn);
        }
        action.unwrap_or_default()
    }
}
