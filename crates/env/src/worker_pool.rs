//! Threads that each keep the same games. An agent need not be `Send`, so it must stay where it was made.

use std::cell::RefCell;
use std::sync::Mutex;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::EnvError;
use crate::episode::Players;

/// What a main thread has, which is where an agent is likely to have been tested.
const STACK_BYTES: usize = 8 << 20;

thread_local! {
    /// The built-in players of each of this thread's games. They go when the pool does.
    static PLAYERS: RefCell<Vec<Players>> = RefCell::default();
}

#[derive(Debug)]
pub(crate) struct WorkerPool(ThreadPool);

impl WorkerPool {
    pub(crate) fn new(threads: usize) -> Result<Self, EnvError> {
        let pool = ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build();
        pool.map(Self).map_err(|error| EnvError::Setup(format!("could not start {threads} threads: {error}")))
    }

    /// Gives each thread the share at its index, and the players that it keeps.
    pub(crate) fn run<S: Send>(
        &self,
        shares: impl Iterator<Item = S>,
        work: impl Fn(S, &mut Vec<Players>) -> Result<(), EnvError> + Sync,
    ) -> Result<(), EnvError> {
        let shares: Vec<_> = shares.map(|share| Mutex::new(Some(share))).collect();
        let results = self.0.broadcast(|thread| {
            let share = shares.get(thread.index()).and_then(|share| share.lock().ok()?.take());
            share.map_or(Ok(()), |share| PLAYERS.with_borrow_mut(|players| work(share, players)))
        });
        results.into_iter().collect()
    }
}
