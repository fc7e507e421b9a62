//! The evaluation and its weights.

mod chances;
mod weights;
