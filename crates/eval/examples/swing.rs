//! Follows the chance of winning through a game between two sparring bots, and prints the terms of one turn.

use generals_eval::game::{Game, Release, Variant};
use generals_eval::map::Seat;
use generals_eval::{Evaluator, Position, Sightings};
use generals_sparring::Style;

fn main() {
    let variant = Variant::Competition;
    let mut game = Game::new(variant.rules(Release::V0_7), variant.generate(Release::V0_7, 3));
    let (mut hunter, mut raider) = (Style::Hunter.agent(0), Style::Raider.agent(0));
    let (mut evaluator, mut sightings) = (Evaluator::default(), Sightings::default());
    game.start(&mut [&mut hunter, &mut raider]);
    while game.outcome().is_none() {
        game.play_turn(&mut [&mut hunter, &mut raider]);
        sightings.watch(game.board());
        let trace = evaluator.trace(&Position::of(&game).with_sightings(sightings));
        if game.turn() == 150 {
            println!("\n{trace}\n");
        }
        if game.turn().is_multiple_of(25) || game.outcome().is_some() {
            println!("turn {:>4}: hunter wins {:.0}%", game.turn(), 100.0 * trace.chances().win(Seat::A));
        }
    }
}
