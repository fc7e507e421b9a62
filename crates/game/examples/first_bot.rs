//! A whole bot with a tunable parameter, playing one set of values against the defaults.
//!
//!     cargo run -p generals-game --example first_bot -- [PARAMETER_FILE]

use std::error::Error;
use std::process::ExitCode;

use generals_game::{Action, Agent, Game, Release, Turn, Variant};
use generals_map::{Distances, Move, Side};

generals_game::parameters! {
    /// How the bot plays.
    struct Params {
        /// The turn until which the general saves up.
        first_move = 2.0, 0.0..=49.0;
    }
}

/// Walks its largest stack to the nearest tile that it can take.
struct Walker(Params);

impl Agent for Walker {
    fn act(&mut self, turn: &mut Turn<'_>) -> Action {
        let board = &turn.observation().board;
        if (board.turn() as f32) < self.0.first_move {
            return Action::Pass;
        }
        let land = board.tiles_of(Side::Mine);
        let Some(stack) = land.iter().max_by_key(|&tile| board.army(tile)) else { return Action::Pass };
        let weak = board.tiles_where(|cell| cell.terrain().is_passable() && cell.army() < board[stack].spare());
        let steps = Distances::new(board.size(), &(weak - land), &land);
        steps.nearer(stack).next().and_then(|next| Move::between(stack, next)).into()
    }
}

fn main() -> ExitCode {
    if let Err(error) = play() {
        eprintln!("{error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn play() -> Result<(), Box<dyn Error>> {
    let file = std::env::args().nth(1).map(std::fs::read_to_string).transpose()?;
    let table = Params::table().with_toml(file.as_deref().unwrap_or("first_move = 24"))?;
    println!("Seat a plays with\n\n{}", table.to_toml());

    let (variant, release) = (Variant::Competition, Release::V0_7);
    let mut game = Game::new(variant.rules(release).with_max_turns(50), variant.generate(release, 7));
    game.play_out(&mut [&mut Walker(Params::from(&table)), &mut Walker(Params::default())]);

    println!("{}", game.board());
    for (seat, score) in game.scores().entries() {
        println!("Seat {seat} has {} tiles and {} army.", score.land, score.army);
    }
    Ok(())
}
