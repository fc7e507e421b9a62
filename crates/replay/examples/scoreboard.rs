//! Prints each seat's land and army at every land bonus of a replay of any format.
//!
//!     cargo run -p generals-replay --example scoreboard -- crates/replay/tests/fixtures/hosted/ffa-8.replay

use std::error::Error;

use generals_map::growth::ROUND;
use generals_replay::Replay;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("name a replay")?;
    for frame in Replay::load(path.as_ref())?.frames().filter(|frame| frame.board.turn().is_multiple_of(ROUND)) {
        let seats = frame.scores.entries().map(|(seat, score)| format!("  {seat} {:3}/{:<5}", score.land, score.army));
        println!("{:5}{}", frame.board.turn(), seats.collect::<String>());
    }
    Ok(())
}
