//! The agent's thread.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::Instant;
use std::{io, iter, thread};

use generals_game::{Agent, GameInfo, Observation, Turn};
use generals_map::Budget;

use super::session::Event;
use crate::guarded::Guarded;

/// An agent that is stuck for more turns than this misses the rest, so that memory stays bounded.
const LONGEST_BACKLOG: usize = 512;
/// What a main thread has, which is where an agent is likely to have been tested.
const STACK_BYTES: usize = 8 << 20;

/// One observation for the agent.
pub(super) struct Task {
    pub(super) game: GameInfo,
    pub(super) observation: Observation,
    /// When to stop thinking, unless the turn is already known to need no answer.
    pub(super) stop: Option<Instant>,
    pub(super) behind: bool,
}

/// Starts the thread, which ends once the returned sender is dropped.
pub(super) fn spawn(agent: impl Agent + Send + 'static, events: SyncSender<Event>) -> io::Result<SyncSender<Task>> {
    let (sender, tasks) = sync_channel(LONGEST_BACKLOG);
    thread::Builder::new()
        .name("agent".to_owned())
        .stack_size(STACK_BYTES)
        .spawn(move || think(agent, &tasks, &events))?;
    Ok(sender)
}

fn think(agent: impl Agent, tasks: &Receiver<Task>, events: &SyncSender<Event>) {
    let Ok(first) = tasks.recv() else { return };
    let mut agent = Guarded::start(agent, first.game);
    for oldest in iter::once(first).chain(tasks) {
        let waiting = iter::once(oldest).chain(tasks.try_iter());
        let newest = waiting.inspect(|task| agent.observe(&task.observation)).last();
        let Some(Task { observation, stop: Some(stop), behind, .. }) = newest else { continue };
        let action = agent.act(Turn::new(&observation).with_budget(Budget::unlimited().until(stop)).behind(behind));
        if events.send(Event::Decided(observation.turn(), action)).is_err() {
            return;
        }
    }
}
