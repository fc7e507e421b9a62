//! Adds a planner to the standard bot, and plays the result against a sparring bot.

use generals_game::{Effort, Game, Release, Variant};
use generals_map::{Budget, Move};
use generals_sparring::Style;
use generals_strategy::{Human, Plan, Planner, Proposals, Situation};

/// Takes enemy tiles in the last turns of a round, when they cannot be won back before the bonus.
struct LastWord;

impl Planner for LastWord {
    fn name(&self) -> &'static str {
        "last word"
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, _budget: &mut Budget) {
        if situation.turns_left() > 2 {
            return;
        }
        let board = situation.board();
        for from in &board.land(board.viewer()) {
            let prey = board.exits(from).filter(|&to| board.is_enemy(to) && board[from].spare() > board.army(to));
            proposals
                .extend(prey.map(|to| Plan::new(self.name(), Move::between(from, to), 1.5 * situation.values()[to])));
        }
    }
}

fn main() {
    let mut bot = Human::builder().effort(Effort::FAST).with(LastWord).build();
    let (variant, release) = (Variant::Competition, Release::default());
    let mut game = Game::new(variant.rules(release), variant.generate(release, 1));
    let outcome = game.play_out(&mut [&mut bot, &mut Style::Hunter.agent(1)]);
    println!("{}winner: {:?}, by {}", game.board(), outcome.winner, outcome.reason);
}
