use std::any::Any;
use std::panic::{self, AssertUnwindSafe};

use generals_game::{Agent, Game, GameInfo, Reply, Turn};

use super::responder::Responder;
use crate::fault::{Cause, Fault, FaultLog};

/// An agent in this process. It has no clock, and quits the game if it panics.
pub(super) struct BuiltIn {
    agent: Box<dyn Agent>,
    /// What the agent is yet to be told before its first observation.
    introduction: Option<GameInfo>,
    faults: FaultLog,
}

impl BuiltIn {
    pub(super) fn new(agent: Box<dyn Agent>, game: GameInfo) -> Self {
        Self { agent, introduction: Some(game), faults: FaultLog::default() }
    }
}

impl Responder for BuiltIn {
    fn reply(&mut self, turn: &mut Turn<'_>) -> Reply {
        let observation = turn.observation();
        let think = || {
            if let Some(game) = self.introduction.take() {
                self.agent.start(&game);
            }
            self.agent.observe(observation);
            self.agent.act(turn)
        };
        // An agent that has panicked is never asked again, so no broken state is seen.
        match panic::catch_unwind(AssertUnwindSafe(think)) {
            Ok(action) => Reply::Action(action),
            Err(panic) => {
                self.faults.note(Cause::Crash, observation.turn(), format_args!("panicked: {}", message(&*panic)));
                Reply::Quit
            }
        }
    }

    fn faults(&self) -> &[Fault] {
        self.faults.so_far()
    }

    fn leave(self: Box<Self>, _: &Game) -> Vec<Fault> {
        self.faults.close("", None)
    }
}

fn message(panic: &dyn Any) -> &str {
    panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied()).unwrap_or("no message")
}
