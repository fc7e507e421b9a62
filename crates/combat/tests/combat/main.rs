//! Tests of `generals-combat`.

mod exhaustive;
mod samples;
