use generals_game::{Action, Agent, Explanation, GameInfo, Observation, Turn};
use generals_map::Budget;

use crate::agenda::Agenda;
use crate::memory::Memory;
use crate::stopwatch::Stopwatch;
use crate::{Builder, Plan, Situation, guard};

/// The bot. Each turn its planners propose plans, one is chosen, and a guard vets its first action.
#[derive(Debug)]
pub struct Human {
    setup: Builder,
    memory: Option<Memory>,
    agenda: Agenda,
}

impl Human {
    /// Starts from the standard bot, at league effort.
    pub fn builder() -> Builder {
        Builder::default()
    }

    pub(crate) fn new(setup: Builder) -> Self {
        Self { setup, memory: None, agenda: Agenda::default() }
    }

    fn decide(&mut self, observation: &Observation, budget: &mut Budget, mut watch: Stopwatch<'_>) -> Option<Action> {
        let Builder { params, planners, .. } = &mut self.setup;
        let memory = self.memory.as_ref()?;
        let situation = watch.time("assess", || Situation::assess(observation, memory, params))?;
        let whole = budget.remaining() as f32;
        let mut plans = Vec::new();
        for planner in planners {
            let units = (whole * planner.share(params)) as u64;
            plans.extend(watch.time(planner.name(), || budget.lend(units, |part| planner.propose(&situation, part))));
        }
        let choice = watch.time("select", || self.agenda.choose(&plans, &situation));
        let wanted = choice.as_ref().map_or(Action::Pass, |plan| plan.actions[0]);
        let action = watch.time("guard", || guard::vet(wanted, &situation));
        if let Some(explanation) = watch.0 {
            explain(explanation, choice.as_ref(), &plans);
            situation.explain(explanation);
        }
        self.agenda.follow(choice?, action);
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
        (self.memory, self.agenda) = (None, Agenda::default());
        for planner in &mut self.setup.planners {
            planner.start(game);
        }
    }

    fn observe(&mut self, observation: &Observation) {
        self.memory.get_or_insert_with(|| Memory::new(&observation.board)).update(&observation.board);
    }

    fn act(&mut self, turn: &mut Turn<'_>) -> Action {
        let effort = self.setup.effort.units();
        let units = if turn.is_behind() { effort.min(self.setup.params.catch_up_effort as u64) } else { effort };
        let (observation, mut budget) = (turn.observation(), turn.budget().clone());
        let watch = Stopwatch(turn.explanation());
        budget.lend(units, |budget| self.decide(observation, budget, watch)).unwrap_or_default()
    }
}

fn explain(explanation: &mut Explanation, choice: Option<&Plan>, plans: &[Plan]) {
    explanation.choose(choice.map_or("wait", |plan| plan.name), choice.map_or(0.0, |plan| plan.value));
    if let Some(plan) = choice {
        explanation.draw(plan.name, plan.moves());
    }
    for rival in plans.iter().filter(|&plan| Some(plan) != choice) {
        explanation.rival(rival.name, rival.value);
    }
}
