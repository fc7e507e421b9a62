use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use generals_replay::Replay;

/// The replay of a [`PendingGame`](crate::PendingGame) as it grows. Any thread can read it while the game is played.
#[derive(Clone, Debug)]
pub struct Record(Arc<RwLock<Replay>>);

impl Record {
    /// The turns played so far. It does not wait for the seats to answer the turn under way.
    pub fn so_far(&self) -> Replay {
        self.read().clone()
    }

    pub(crate) fn new(replay: Replay) -> Self {
        Self(Arc::new(RwLock::new(replay)))
    }

    pub(crate) fn read(&self) -> RwLockReadGuard<'_, Replay> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn write(&self) -> RwLockWriteGuard<'_, Replay> {
        self.0.write().unwrap_or_else(PoisonError::into_inner)
    }
}
