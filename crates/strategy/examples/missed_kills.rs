//! Counts the forced kills that the bot lets slip, by exhaustive search on the true board.
//!
//! Usage: `missed_kills GAMES FIRST_SEED`

use std::error::Error;

use generals_game::{Agent, Effort, Game, Release, Variant};
use generals_map::{Distances, Seat};
use generals_sparring::Style;
use generals_strategy::Human;
use generals_testkit::exhaustive::{Goal, Search};

const KILL_TURNS: u32 = 3;
const TURNS_ALLOWED: u32 = 5;
const OPPONENTS: [Style; 5] = [Style::Hunter, Style::Rusher, Style::Raider, Style::Economist, Style::Expander];

fn main() -> Result<(), Box<dyn Error>> {
    let numbers: Vec<u64> = std::env::args().skip(1).map(|word| word.parse()).collect::<Result<_, _>>()?;
    let [games, first_seed] = numbers[..] else { return Err("usage: missed_kills GAMES FIRST_SEED".into()) };
    let (mut chances, mut taken) = (0, 0);
    for (seed, style) in (first_seed..first_seed + games).zip(OPPONENTS.into_iter().cycle()) {
        let (turns, won_on) = forced_kills(seed, style);
        for turn in turns {
            chances += 1;
            if won_on.is_some_and(|end| end <= turn + TURNS_ALLOWED) {
                taken += 1;
            } else {
                println!("missed: seed {seed} against {}, turn {turn}", style.name());
            }
        }
    }
    println!("{taken} of {chances} forced kills ended the game within {TURNS_ALLOWED} turns");
    Ok(())
}

/// The turns of one game on which the bot had a forced kill of a general in sight, and the turn on which it won.
fn forced_kills(seed: u64, style: Style) -> (Vec<u32>, Option<u32>) {
    let (variant, release) = (Variant::Competition, Release::default());
    let mut game = Game::new(variant.rules(release), variant.generate(release, seed));
    let (mut human, mut opponent) = (Human::builder().effort(Effort::FAST).seed(seed).build(), style.agent(seed));
    let agents: &mut [&mut dyn Agent] = &mut [&mut human, &mut opponent];
    game.start(agents);
    let mut turns = Vec::new();
    while game.outcome().is_none() {
        if could_kill(&game) && Search::new(Seat::A, Goal::Kill).is_forced(&game, KILL_TURNS) {
            turns.push(game.turn());
        }
        game.play_turn(agents);
    }
    (turns, game.outcome().filter(|outcome| outcome.winner == Some(Seat::A)).map(|outcome| outcome.turns))
}

/// Whether the general is in sight with more army in reach than it holds. Without that the search can find nothing.
fn could_kill(game: &Game) -> bool {
    let board = game.board();
    game.observe(Seat::A).board.general(Seat::B).is_some_and(|general| {
        let near = Distances::within(board.size(), [general], &board.passable(), KILL_TURNS);
        let ours = near.reached().iter().filter(|&&tile| board[tile].owner() == Some(Seat::A));
        ours.map(|&tile| board.army_in(tile, KILL_TURNS) - 1).sum::<i64>() > board.army(general)
    })
}
