use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use crate::Cause;

/// What a player and its clones have done in all of their games.
#[derive(Debug, Default)]
pub(crate) struct History {
    has_replied: AtomicBool,
    causes: Mutex<BTreeSet<Cause>>,
}

impl History {
    pub(crate) fn note_reply(&self) {
        // Every turn of every job comes here, and only a write makes them contend.
        if !self.has_replied() {
            self.has_replied.store(true, Ordering::Relaxed);
        }
    }

    /// Whether it has ever given an action in time.
    pub(crate) fn has_replied(&self) -> bool {
        self.has_replied.load(Ordering::Relaxed)
    }

    /// Notes a fault, and tells whether it is the first of its cause.
    pub(crate) fn note_fault(&self, cause: Cause) -> bool {
        self.causes.lock().unwrap_or_else(PoisonError::into_inner).insert(cause)
    }
}
