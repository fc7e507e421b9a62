//! Plays the first hundred turns against a passive opponent, under fog, and prints the board after each round.
//!
//!     cargo run --release -p generals-expand --example two_rounds

use generals_expand::{Opening, PlanError, RoundPlanner};
use generals_game::{Game, Release, Variant};
use generals_map::growth::ROUND;
use generals_map::{Budget, Seat};

const UNITS_PER_TURN: u64 = 20_000;

fn main() -> Result<(), PlanError> {
    let (variant, release) = (Variant::Competition, Release::V0_7);
    let mut game = Game::new(variant.rules(release), variant.generate(release, 1));

    let mut opening = Opening::new();
    for _ in 0..ROUND {
        let mv = opening.next_move(&game.observe(Seat::A).board, &mut Budget::new(UNITS_PER_TURN));
        game.step(&[mv.into()]);
    }
    println!("{}land: {}\n", game.board(), game.scores()[Seat::A].land);

    let mut previous = None;
    for _ in 0..ROUND {
        let board = game.observe(Seat::A).board;
        let plan = RoundPlanner::new(&board).after(&previous).solve(&mut Budget::new(UNITS_PER_TURN))?;
        game.step(&[plan.first_move().into()]);
        previous = Some(plan);
    }
    println!("{}land: {}", game.board(), game.scores()[Seat::A].land);
    Ok(())
}
