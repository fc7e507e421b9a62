//! The tracker, watched from one seat of games whose truth the tests know.

mod armies;
mod games;
mod generals;
mod human_exe;
mod interruptions;
mod map_kinds;
mod memory;
mod nonsense;
mod scoreboard;
mod table;
