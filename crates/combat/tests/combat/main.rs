//! Tests of `generals-combat`.

mod attack;
mod defence;
mod exhaustive;
mod interception;
mod limits;
mod samples;
mod scenarios;
mod skirmish;
mod threats;

use generals_combat::Combat;
use generals_game::Rules;
use generals_map::{Board, Budget};

fn combat(board: &Board) -> Combat<'_> {
    Combat::new(board, &Rules::default())
}

fn ample() -> Budget {
    Budget::new(1_000_000)
}
