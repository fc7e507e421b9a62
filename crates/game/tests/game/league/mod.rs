//! Checks against data recorded from the league's own engine.

mod maps;
mod records;
mod steps;
mod traces;
