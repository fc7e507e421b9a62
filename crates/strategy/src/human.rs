use generals_eval::{FeatureNames, Regime};
use generals_fog::Tracker;
use generals_game::{Action, Agent, GameInfo, Observation, Rules, Turn};
use generals_map::Budget;

use crate::pipeline::{Pipeline, Work};
use crate::settings::Settings;
use crate::stopwatch::Stopwatch;
use crate::team::AllyChannel;
use crate::{Builder, Decision, Judge, Plan, Situation};
use generals_planning::{Course, Landmarks};

/// The bot. Its planners propose plans, the judge chooses one, and a guard vets each action.
#[derive(Debug)]
pub struct Human {
    pipeline: Pipeline,
    settings: Settings,
    rules: Rules,
    tracker: Option<Tracker>,
    course: Course,
    channel: Option<AllyChannel>,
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
        self.pipeline.overseer = Some(Box::new(overseer));
    }

    /// Its judge.
    pub fn judge(&self) -> &Judge {
        &self.pipeline.setup.judge
    }

    /// The names of the features of its [decisions](Decision::features).
    pub fn feature_names(&self) -> FeatureNames {
        self.judge().feature_names()
    }

    /// A copy that would play on exactly as this bot does, but without an overseer. There is none of a bot with a
    /// planner from outside.
    pub fn try_clone(&self) -> Option<Self> {
        Some(Self {
            pipeline: self.pipeline.try_clone()?,
            settings: self.settings.clone(),
            rules: self.rules,
            tracker: self.tracker.clone(),
            course: self.course.clone(),
            channel: self.channel.clone(),
        })
    }

    pub(crate) fn new(setup: Builder) -> Self {
        Self {
            settings: Settings::new(&setup.params, setup.effort, setup.plays_free_for_all),
            rules: Rules::default(),
            tracker: None,
            course: Course::new(setup.seed),
            channel: None,
            pipeline: Pipeline::new(setup),
        }
    }

    fn decide(&mut self, observation: &Observation, budget: &mut Budget, mut watch: Stopwatch<'_>) -> Option<Action> {
        let regime = self.settings.regime(&self.rules, observation);
        let (params, belief, course) = (self.settings.params(regime), self.tracker.as_ref()?.belief(), &self.course);
        let confer = |channel: &mut AllyChannel| {
            watch.time("team", || channel.confer(observation, belief, params, course.under_way(), budget))
        };
        let team = self.channel.as_mut().map(confer).unwrap_or_default();
        let situation =
            watch.time("assess", || Situation::assess(observation, belief, &self.rules, params, course, &team))?;
        let (action, followed) = self.pipeline.run(Work { situation: &situation, regime, budget, watch });

        let is_new = self.pipeline.has_decided_on(observation.turn());
        let decided = is_new.then(|| (Landmarks::of(&situation), situation.target()));
        drop(situation);
        if let Some((known, target)) = decided {
            self.course.decide(observation.turn(), known, target);
        }
        self.course.follow(action, followed.as_ref().and_then(Plan::rest));
        Some(action)
    }
}

impl Default for Human {
    fn default() -> Self {
        Self::builder().build()
    }
}

impl Agent for Human {
    fn start(&mut self, game: &GameInfo) {
        self.pipeline.start(game);
        let setup = &self.pipeline.setup;
        (self.rules, self.course) = (game.rules, Course::new(setup.seed));
        self.tracker = Some(Tracker::with_method(game, setup.style.method()));
        self.channel = AllyChannel::new(game).filter(|_| setup.plays_as_team);
    }

    fn observe(&mut self, observation: &Observation) {
        let unannounced = || Tracker::new(&GameInfo::new(self.rules, &observation.board));
        let tracker = self.tracker.get_or_insert_with(unannounced);
        tracker.observe(observation);
        self.pipeline.habits.watch(tracker.belief(), &observation.scores);
        self.course.watch(tracker.belief());
    }

    fn act(&mut self, turn: &mut Turn<'_>) -> Action {
        let (effort, catching_up) =
            (self.pipeline.setup.effort.units(), self.settings.params(Regime::Duel).catch_up_effort);
        let units = if turn.is_behind() { effort.min(catching_up as u64) } else { effort };
        let (observation, mut budget) = (turn.observation(), turn.budget().clone());
        if let Some(channel) = &mut self.channel {
            channel.listen(observation.turn(), turn.inbox());
        }
        let watch = Stopwatch(turn.explanation());
        let (action, spent) = budget.lend(units, |part| (self.decide(observation, part, watch), part.spent()));
        turn.budget().spend(spent);
        if let Some(channel) = &mut self.channel {
            channel.speak(turn);
        }
        action.unwrap_or_default()
    }
}
