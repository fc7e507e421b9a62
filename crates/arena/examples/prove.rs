//! Tests whether a bot of a few lines is stronger than `random`.

use generals_arena::stats::Sprt;
use generals_arena::{Conditions, Contest, Player};
use generals_game::{Action, Agent, Turn};
use generals_map::{Move, Side};
use generals_sparring::Style;

/// Makes the capture that leaves it the most army, and otherwise wanders.
struct Grabber(Box<dyn Agent + Send>);

impl Agent for Grabber {
    fn act(&mut self, turn: &mut Turn<'_>) -> Action {
        let board = &turn.observation().board;
        let land = board.tiles_of(Side::Mine);
        let steps = land.iter().flat_map(|from| board.exits(from).map(move |to| (from, to)));
        let captures = steps.filter(|&(from, to)| !board.is_friendly(to) && board[from].spare() > board.army(to));
        let best = captures.max_by_key(|&(from, to)| board.army(from) - board.army(to));
        best.map_or_else(|| self.0.act(turn), |(from, to)| Move::between(from, to).into())
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let grabber = Player::new("grabber", |seed| Grabber(Style::Random.agent(seed)));
    let random = Player::new("random", |seed| Style::Random.agent(seed));
    let mut conditions = Conditions::default();
    conditions.seed = 1;

    let sprt = Sprt::new(0.0, 30.0)?;
    let standings = Contest::between(grabber, random).under(conditions).until(sprt).games(2000).run()?;
    let elo = standings.score().to_elo();
    let decision = sprt.decide(&standings.set_scores());
    println!("{decision:?} after {} games: {:+.0} ± {:.0} Elo", standings.games(), elo.value, elo.margin());
    Ok(())
}
