//! The engine and the generators, from outside.

mod league;
