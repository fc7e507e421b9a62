//! The bot, played in the engine.

mod attacks;
mod candidates;
mod castles;
mod finishing;
mod games;
mod pipeline;
mod planners;
mod signature;
mod team;
mod values;

use generals_game::{Action, Agent, Effort, Explanation, Game, Observation, Turn};
use generals_strategy::{Builder, Human, Judge};

/// An agent that is a function.
struct Script<F>(F);

impl<F: FnMut(&mut Turn<'_>) -> Action> Agent for Script<F> {
    fn act(&mut self, turn: &mut Turn<'_>) -> Action {
        self.0(turn)
    }
}

fn fast() -> Builder {
    Human::builder().effort(Effort::FAST)
}

/// For corridors and other made-up boards, which are like none that the network has learnt from.
fn by_table() -> Builder {
    fast().without("network").unwrap()
}

/// The second release's table. No later fit changes it.
fn fixed_judge() -> Judge {
    let weights = Judge::default().weights().clone().with_toml(include_str!("../fixtures/judge-v1.toml"));
    Judge::default().with_weights(weights.unwrap()).unwrap()
}

fn explained(agent: &mut Human, observation: &Observation) -> (Action, Explanation) {
    let mut explanation = Explanation::default();
    agent.observe(observation);
    let action = agent.act(&mut Turn::new(observation).explained_in(&mut explanation));
    (action, explanation)
}

/// Plays on for `turns`, or to the end.
fn play(game: &mut Game, agents: &mut [&mut dyn Agent], turns: u32) {
    game.start(agents);
    for _ in 0..turns {
        if game.outcome().is_none() {
            game.play_turn(agents);
        }
    }
}
