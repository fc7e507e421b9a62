//! The engine and the generators, from outside.

mod agents;
mod league;
mod maps;
mod names;
mod params;
mod positions;
mod properties;
mod rules;
