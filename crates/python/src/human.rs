use generals_game::{Action, Agent, Effort, Turn};
use pyo3::prelude::*;

use crate::action::{ActionTuple, action_tuple};
use crate::arguments::Arg;
use crate::explanation::Explanation;
use crate::observation::{Observation, Seen};
use crate::work::Shared;

/// The league bot, as an agent or an adviser. It remembers one game, and an earlier turn begins a new one.
#[pyclass(frozen, module = "generals_rs")]
pub(crate) struct Human(Shared<Mind>);

struct Mind {
    agent: generals_strategy::Human,
    last: Option<Observation>,
}

impl Mind {
    fn observe(&mut self, now: &Observation) {
        let last = self.last.as_ref().filter(|last| last.info() == now.info());
        if last.is_some_and(|last| last.seen == now.seen) {
            return;
        }
        if last.is_none_or(|last| last.seen.turn() >= now.seen.turn()) {
            self.agent.start(&now.info());
        }
        self.agent.observe(&now.seen);
        self.last = Some(Observation::new(now.seen.clone(), now.rules));
    }

    fn act(&mut self, now: &Observation, explanation: Option<&mut generals_game::Explanation>) -> Action {
        self.observe(now);
        let turn = Turn::new(&now.seen).with_budget(now.budget.clone()).behind(now.is_behind);
        self.agent.act(&mut explanation.into_iter().fold(turn, Turn::explained_in))
    }
}

#[pymethods]
impl Human {
    #[new]
    #[pyo3(signature = (effort=Arg(Effort::FAST), seed=Arg(0)))]
    #[pyo3(text_signature = "(effort='fast', seed=0)")]
    fn new(effort: Arg<Effort>, seed: Arg<u64>) -> Self {
        let agent = generals_strategy::Human::builder().effort(*effort).seed(*seed).build();
        Self(Shared::new(Mind { agent, last: None }))
    }

    /// Shows it a turn on which it is not asked to act.
    fn observe(&self, py: Python<'_>, observation: Seen) -> PyResult<()> {
        self.0.with(py, |mind| mind.observe(observation.get()))
    }

    /// Its action. It fills in the observation's explanation, if that has one.
    fn act(&self, py: Python<'_>, observation: Seen) -> PyResult<ActionTuple> {
        let observation = observation.get();
        let mut wanted = observation.explanation.as_ref().map(|it| it.try_borrow_mut(py)).transpose()?;
        let said = wanted.as_mut().map(|wanted| &mut wanted.said);
        self.0.with(py, |mind| action_tuple(mind.act(observation, said)))
    }

    /// Its action, and why.
    fn advise(&self, py: Python<'_>, observation: Seen) -> PyResult<(ActionTuple, Explanation)> {
        let (observation, mut said) = (observation.get(), generals_game::Explanation::default());
        let action = self.0.with(py, |mind| mind.act(observation, Some(&mut said)))?;
        Ok((action_tuple(action), Explanation::new(said, observation.seen.board.size())))
    }
}
