//! An agent whose faults cost a turn, never the game.

use std::env;
use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

use generals_game::{Action, Agent, Explanation, GameInfo, Observation, Turn};

use crate::message::read_action;
use crate::{EXPLAIN_VARIABLE, EXPLANATION_PREFIX};

/// An agent in a game. A panic, or an action that the league would reject, becomes a pass.
pub(crate) struct Guarded<A> {
    agent: A,
    game: GameInfo,
    explains: bool,
}

impl<A: Agent> Guarded<A> {
    pub(crate) fn start(mut agent: A, game: GameInfo) -> Self {
        survive(0, || agent.start(&game));
        Self { agent, game, explains: env::var_os(EXPLAIN_VARIABLE).is_some() }
    }

    pub(crate) fn observe(&mut self, observation: &Observation) {
        survive(observation.turn(), || self.agent.observe(observation));
    }

    pub(crate) fn act(&mut self, turn: Turn<'_>) -> Action {
        let number = turn.observation().turn();
        let mut explanation = Explanation::default();
        let mut turn = if self.explains { turn.explained_in(&mut explanation) } else { turn };
        let action = survive(number, || self.agent.act(&mut turn));
        if explanation != Explanation::default() {
            // An arena that has stopped listening has no use for it.
            _ = send(&explanation);
        }
        read_action(action.encode(), &self.game).unwrap_or_else(|error| {
            tracing::warn!("turn {number}: passing, as {error}");
            Action::Pass
        })
    }
}

/// One write, so that no log line lands in the middle.
fn send(explanation: &Explanation) -> io::Result<()> {
    io::stderr().write_all(format!("{EXPLANATION_PREFIX}{}\n", serde_json::to_string(explanation)?).as_bytes())
}

/// A panic may leave the agent's state half changed, but playing on with it beats not playing.
fn survive<T: Default>(turn: u32, call: impl FnOnce() -> T) -> T {
    catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|_| {
        tracing::error!("turn {turn}: the agent panicked");
        T::default()
    })
}
