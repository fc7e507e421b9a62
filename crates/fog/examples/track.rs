//! Watches a sparring game from one seat, and prints what the tracker believes beside the truth.

use generals_fog::Tracker;
use generals_game::{Game, Release, Rules, Variant};
use generals_map::Seat;
use generals_sparring::Style;

fn main() {
    let mut game = Game::new(Rules::default(), Variant::Competition.generate(Release::V0_7, 7));
    let (mut ours, mut theirs) = (Style::Economist.agent(1), Style::Builder.agent(2));
    game.start(&mut [&mut ours, &mut theirs]);
    let mut tracker = Tracker::new(&game.info(Seat::A));

    while game.turn() <= 150 && game.outcome().is_none() {
        tracker.observe(&game.observe(Seat::A));
        if game.turn().is_multiple_of(25)
            && let Some(enemy) = tracker.belief().opponent(Seat::B)
            && let (Some(guess), Some(truth)) = (enemy.guess(), game.board().general(Seat::B))
        {
            println!(
                "turn {:3}: the general on {truth} is guessed on {guess}, 90% within {} tiles; \
                 {} castles; hidden stack about {}, at most {}",
                game.turn(),
                enemy.posterior().region(0.9).len(),
                enemy.castles(),
                enemy.likely_stack(),
                enemy.worst_stack(),
            );
        }
        game.play_turn(&mut [&mut ours, &mut theirs]);
    }
    println!("\nThe likely board:\n{}", tracker.belief().likely_board());
}
