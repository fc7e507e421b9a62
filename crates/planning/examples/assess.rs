//! Prints what the bot makes of one position.

use std::error::Error;

use generals_fog::Tracker;
use generals_planning::game::{Game, Rules};
use generals_planning::map::Seat;
use generals_planning::{Briefing, Course, Params, Situation};

fn main() -> Result<(), Box<dyn Error>> {
    let game = Game::new(Rules::default(), "turn: 120 \n a20 a1 aG3 a1 a1 b25 b1 bG9".parse()?);
    let (observation, mut tracker) = (game.observe(Seat::A), Tracker::new(&game.info(Seat::A)));
    tracker.observe(&observation);
    let (params, course, team) = (Params::default(), Course::default(), Briefing::default());
    let situation = Situation::assess(&observation, tracker.belief(), game.rules(), &params, &course, &team);
    let cover = situation.as_ref().ok_or("the seat has no general")?.cover();
    println!("The worst attack takes our general {:.0}% of the time.", 100.0 * cover.risk());
    if let Some(steps) = cover.leash() {
        println!("A stack must stay within {steps} steps of it to get home first.");
    }
    Ok(())
}
