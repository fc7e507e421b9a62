//! An agent whose faults cost a turn, never the game.

use std::panic::{AssertUnwindSafe, catch_unwind};

use generals_game::{Action, Agent, GameInfo, Observation, Turn};

use crate::message::read_action;

/// An agent in a game. A panic, or an action that the league would reject, becomes a pass.
pub(crate) struct Guarded<A> {
    agent: A,
    game: GameInfo,
}

impl<A: Agent> Guarded<A> {
    pub(crate) fn start(mut agent: A, game: GameInfo) -> Self {
        survive(0, || agent.start(&game));
        Self { agent, game }
    }

    pub(crate) fn observe(&mut self, observation: &Observation) {
        survive(observation.turn(), || self.agent.observe(observation));
    }

    pub(crate) fn act(&mut self, mut turn: Turn<'_>) -> Action {
        let number = turn.observation().turn();
        let action = survive(number, || self.agent.act(&mut turn));
        read_action(action.encode(), &self.game).unwrap_or_else(|error| {
            tracing::warn!("turn {number}: passing, as {error}");
            Action::Pass
        })
    }
}

/// A panic may leave the agent's state half changed, but playing on with it beats not playing.
fn survive<T: Default>(turn: u32, call: impl FnOnce() -> T) -> T {
    catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|_| {
        tracing::error!("turn {turn}: the agent panicked");
        T::default()
    })
}
