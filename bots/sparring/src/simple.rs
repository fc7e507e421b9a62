//! The two styles that have no plan.

use generals_game::{Action, Agent, Turn};
use generals_map::{Move, Side};
use rand::seq::IteratorRandom;
use rand_pcg::Pcg32;

pub(crate) struct Passive;

impl Agent for Passive {
    fn act(&mut self, _turn: &mut Turn<'_>) -> Action {
        Action::Pass
    }
}

pub(crate) struct Random(pub(crate) Pcg32);

impl Agent for Random {
    fn act(&mut self, turn: &mut Turn<'_>) -> Action {
        let board = &turn.observation().board;
        let land = board.tiles_of(Side::Mine);
        let sources = land.iter().filter(|&from| board[from].spare() > 0);
        let moves = sources.flat_map(|from| board.exits(from).filter_map(move |to| Move::between(from, to)));
        moves.choose(&mut self.0).into()
    }
}
