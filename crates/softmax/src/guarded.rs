//! An agent whose faults cost a turn, never the game.

use std::env;
use std::fmt::Display;
use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

use generals_game::{Action, Agent, Explanation, GameInfo, Observation, Turn, text};

use crate::message::read_action;
use crate::{ERROR_PREFIX, EXPLAIN_VARIABLE, EXPLANATION_PREFIX};

/// An agent in a game. A panic, or an action that the league would reject, becomes a pass and is reported.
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
            report_error(number, error);
            Action::Pass
        })
    }
}

/// Tells a local arena, through standard error, that the agent failed on `turn` and that play goes on.
///
/// The clients do so for a panic or an action that the league would reject. An agent that catches its own errors, such as
/// one in another language, calls this so that they are counted too.
pub fn report_error(turn: u32, error: impl Display) {
    _ = io::stderr().write_all(format!("{ERROR_PREFIX}{turn} {}\n", text::printable(error)).as_bytes());
}

/// One write, so that no log line lands in the middle.
fn send(explanation: &Explanation) -> io::Result<()> {
    io::stderr().write_all(format!("{EXPLANATION_PREFIX}{}\n", serde_json::to_string(explanation)?).as_bytes())
}

/// A panic may leave the agent's state half changed, but playing on with it beats not playing.
fn survive<T: Default>(turn: u32, call: impl FnOnce() -> T) -> T {
    catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|panic| {
        tracing::error!("turn {turn}: the agent panicked");
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        report_error(turn, format_args!("panicked: {}", message.unwrap_or("no message")));
        T::default()
    })
}
