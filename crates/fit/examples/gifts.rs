//! Changes one seat's board on turn 150 of self-play, and compares the chance that it is given with how it then does.
//!
//!     cargo run --release -p generals-fit --example gifts -- GAMES FIRST_SEED

use generals_eval::{Evaluator, Position};
use generals_fit::Gift;
use generals_game::{Effort, Game, Release, Variant};
use generals_map::Seat;
use generals_strategy::Human;
use rayon::prelude::*;

const TURN: u32 = 150;
const CHANGES: [(&str, Gift); 4] = [
    ("None", Gift::Fine(0)),
    ("20 army taken from its richest tiles", Gift::Fine(20)),
    ("The most sheltered castle beside its land, free", Gift::FreeCastle),
    ("That castle, its price taken at once", Gift::PaidCastle),
];

/// The chance given and the score made after each change, if the game allows them all.
fn trial(seed: u64) -> Option<Vec<(f32, f32)>> {
    let (variant, seat) = (Variant::Competition, Seat::new(seed as usize % 2)?);
    let mut game = Game::new(variant.rules(Release::V0_7), variant.generate(Release::V0_7, seed));
    let [mut a, mut b] = [0, 1].map(|side| Human::builder().effort(Effort::FAST).seed(2 * seed + side).build());
    game.start(&mut [&mut a, &mut b]);
    while game.turn() < TURN && game.outcome().is_none() {
        game.play_turn(&mut [&mut a, &mut b]);
    }
    let change = |(_, gift): &(&str, Gift)| gift.given(game.board(), seat, false).filter(|_| game.outcome().is_none());
    let play_on = |board| {
        let (mut game, mut a, mut b) = (Game::new(*game.rules(), board), a.try_clone()?, b.try_clone()?);
        let chance = Evaluator::default().evaluate(&Position::of(&game)).win(seat);
        while game.outcome().is_none() {
            game.play_turn(&mut [&mut a, &mut b]);
        }
        Some((chance, game.outcome()?.winner.map_or(0.5, |winner| f32::from(winner == seat))))
    };
    CHANGES.iter().map(change).collect::<Option<Vec<_>>>()?.into_iter().map(play_on).collect()
}

fn main() -> Result<(), std::num::ParseIntError> {
    let argument = |place: usize, default: u64| std::env::args().nth(place).map_or(Ok(default), |text| text.parse());
    let (games, first) = (argument(1, 200)?, argument(2, 0)?);
    let trials: Vec<_> = (first..first + games).into_par_iter().filter_map(trial).collect();
    println!("{} games\nPredicted  Score  Change", trials.len());
    for (row, (name, _)) in CHANGES.iter().enumerate() {
        let mean =
            |part: fn((f32, f32)) -> f32| trials.iter().map(|it| part(it[row])).sum::<f32>() / trials.len() as f32;
        println!("{:8.0}% {:5.0}%  {name}", 100.0 * mean(|it| it.0), 100.0 * mean(|it| it.1));
    }
    Ok(())
}
