use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, PoisonError};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

/// Runs `work` with the interpreter's lock released. A panic is an ordinary exception, which `except Exception` takes.
pub(crate) fn detached<T: Send>(py: Python<'_>, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    py.detach(|| catch_unwind(AssertUnwindSafe(work)))
        .map_err(|_| PyRuntimeError::new_err("a fault in generals_rs, which is described on standard error"))
}

/// State that Python's threads take turns with. They wait for it without the interpreter's lock, so none can deadlock.
pub(crate) struct Shared<S>(Mutex<S>);

impl<S: Send> Shared<S> {
    pub(crate) fn new(state: S) -> Self {
        Self(Mutex::new(state))
    }

    pub(crate) fn with<T: Send>(&self, py: Python<'_>, work: impl FnOnce(&mut S) -> T + Send) -> PyResult<T> {
        detached(py, || work(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner)))
    }
}
