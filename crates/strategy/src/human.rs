use std::borrow::Cow;

use generals_fog::Tracker;
use generals_game::{Action, Agent, Explanation, GameInfo, Observation, Rules, Turn};
use generals_map::{Budget, TileSet};

use crate::guard::Guard;
use crate::posts::{Leave, Posts};
use crate::settings::Settings;
use crate::situation::Intent;
use crate::standoff::Standoff;
use crate::stopwatch::Stopwatch;
use crate::team::Liaison;
use crate::{Builder, Plan, Planner, Proposals, Situation, agenda};

/// How often in a turn the planners start again, after the army that they chose was found to be needed at home.
const ATTEMPTS: u32 = 2;
/// The name of a plan's first move, when only half of its army may go.
const SORTIE: &str = "sortie";

/// The bot. Each turn its planners propose plans, one is chosen, and a guard vets its first action.
#[derive(Debug)]
pub struct Human {
    setup: Builder,
    settings: Settings,
    rules: Rules,
    tracker: Option<Tracker>,
    intent: Intent,
    posts: Posts,
    standoff: Standoff,
    guard: Guard,
    liaison: Option<Liaison>,
}

impl Human {
    /// Starts from the standard bot, at league effort.
    pub fn builder() -> Builder {
        Builder::default()
    }

    pub(crate) fn new(setup: Builder) -> Self {
        Self {
            settings: Settings::new(&setup.params, setup.plays_free_for_all),
            setup,
            rules: Rules::default(),
            tracker: None,
            intent: Intent::default(),
            posts: Posts::default(),
            standoff: Standoff::default(),
            guard: Guard::default(),
            liaison: None,
        }
    }

    fn decide(&mut self, observation: &Observation, budget: &mut Budget, mut watch: Stopwatch<'_>) -> Option<Action> {
        let params = self.settings.now(&self.rules, observation);
        let (belief, intent) = (self.tracker.as_ref()?.belief(), std::mem::take(&mut self.intent));
        let confer = |liaison: &mut Liaison| {
            watch.time("team", || liaison.confer(observation, belief, params, intent.under_way.as_ref(), budget))
        };
        let team = self.liaison.as_mut().map(confer).unwrap_or_default();
        let seed = self.setup.seed;
        let situation =
            watch.time("assess", || Situation::assess(observation, belief, &self.rules, params, intent, team, seed))?;
        self.posts.relieve(&situation, budget);
        let mut attempts = 0..ATTEMPTS;
        let (proposals, leave) = loop {
            let held = self.guard.held(observation.turn()) | self.posts.tiles();
            let proposals = propose(&mut self.setup.planners, &situation, &held, &self.standoff, budget, &mut watch);
            let review = |plan| watch.time("posts", || self.posts.review(plan, &situation, budget));
            let leave = agenda::choose(&proposals, &situation).map_or(Leave::Granted, review);
            if leave != Leave::Refused || attempts.next().is_none() {
                break (proposals, leave);
            }
        };
        let choice = agenda::choose(&proposals, &situation).and_then(|plan| match leave {
            Leave::Granted => Some(Cow::Borrowed(plan)),
            Leave::Sortie(half) => Some(Cow::Owned(Plan::new(SORTIE, [half], 0.0))),
            Leave::Refused => None,
        });
        let veto = watch.time("guard", || self.guard.veto(choice.as_deref(), &situation, budget));
        let followed = choice.as_deref().filter(|_| veto.is_none());
        if let Some(explanation) = watch.0 {
            explain(explanation, followed, veto.is_some(), &proposals);
            situation.explain(explanation);
        }
        self.intent = Intent { target: situation.target(), under_way: followed.and_then(Plan::rest) };
        let action = veto.or(followed.map(Plan::action));
        self.standoff.record(action.unwrap_or_default(), observation.turn(), params);
        action
    }
}

/// Runs each planner on its share of `budget`. None may move the army on `held`, or carry on a standoff.
fn propose(
    planners: &mut [Box<dyn Planner>],
    situation: &Situation<'_>,
    held: &TileSet,
    standoff: &Standoff,
    budget: &mut Budget,
    watch: &mut Stopwatch<'_>,
) -> Proposals {
    let (whole, mut proposals) = (budget.remaining() as f32, Proposals::default());
    proposals.hold(held);
    for planner in planners {
        let units = (whole * planner.share(situation.params())) as u64;
        watch.time(planner.name(), || budget.lend(units, |part| planner.propose(situation, &mut proposals, part)));
        proposals.retain(|_, plan| !standoff.refutes(plan, situation.board().turn()));
    }
    proposals
}

impl Default for Human {
    fn default() -> Self {
        Self::builder().build()
    }
}

impl Agent for Human {
    fn start(&mut self, game: &GameInfo) {
        (self.rules, self.tracker, self.intent) = (game.rules, Some(Tracker::new(game)), Intent::default());
        (self.posts, self.standoff, self.guard) = Default::default();
        self.liaison = Liaison::new(game).filter(|_| self.setup.plays_as_team);
        for planner in &mut self.setup.planners {
            planner.start(game, self.setup.seed);
        }
    }

    fn observe(&mut self, observation: &Observation) {
        let unannounced = || Tracker::new(&GameInfo::new(self.rules, &observation.board));
        self.tracker.get_or_insert_with(unannounced).observe(observation);
    }

    fn act(&mut self, turn: &mut Turn<'_>) -> Action {
        let effort = self.setup.effort.units();
        let units = if turn.is_behind() { effort.min(self.settings.duel.catch_up_effort as u64) } else { effort };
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

fn explain(explanation: &mut Explanation, choice: Option<&Plan>, vetoed: bool, proposals: &Proposals) {
    explanation.choose(
        choice.map_or(if vetoed { "guard" } else { "wait" }, |plan| plan.name),
        choice.map_or(0.0, |plan| plan.value),
    );
    if let Some(plan) = choice {
        explanation.draw(plan.name, plan.moves());
    }
    let mut rivals: Vec<&Plan> =
        proposals.all().filter(|plan| choice.is_none_or(|chosen| chosen.name != plan.name)).collect();
    rivals.sort_by(|one, other| one.name.cmp(other.name).then(other.value.total_cmp(&one.value)));
    rivals.dedup_by_key(|plan| plan.name);
    for rival in rivals {
        explanation.rival(rival.name, rival.value);
    }
}
