//! Our guess against Human.exe's, on its own observations. Nothing is fitted to these games.

use generals_fog::Tracker;
use generals_game::{Action, Game, Rules};
use generals_map::{Grids, Seat, Teams, Tile};
use generals_testkit::data;
use serde::Deserialize;

#[derive(Deserialize)]
struct Record {
    start: Grids,
    actions: Vec<[Action; 2]>,
    seat: Seat,
    guesses: Vec<Option<Tile>>,
}

/// Our error and Human.exe's at 0, 50 and 100 turns after first contact, while the general is unseen.
fn errors(record: &Record) -> Vec<[u32; 2]> {
    let mut game = Game::new(Rules::default(), record.start.to_board(Teams::DUEL, record.seat).unwrap());
    let mut tracker = Tracker::new(&game.info(record.seat));
    let mut errors = Vec::new();
    for (actions, &theirs) in record.actions.iter().zip(&record.guesses) {
        tracker.observe(&game.observe(record.seat));
        let enemy = tracker.belief().opponents().next().unwrap();
        let since_contact = enemy.first_contact().map(|turn| game.turn() - turn);
        if matches!(since_contact, Some(0 | 50 | 100)) && enemy.general().is_none() {
            let walks = game.board().distances_from(game.board().general(enemy.seat()));
            let longest = walks.reached().last().and_then(|&tile| walks.to(tile)).unwrap();
            errors.push([enemy.guess(), theirs].map(|guess| guess.and_then(|tile| walks.to(tile)).unwrap_or(longest)));
        }
        game.step(actions);
    }
    errors
}

#[test]
#[ignore = "needs GENERALS_DATA"]
fn our_guess_has_at_most_half_the_error_of_human_exes() {
    let errors: Vec<[u32; 2]> = data::records("peers/games/humanexe.jsonl.gz").iter().flat_map(errors).collect();
    let [ours, theirs] =
        [0, 1].map(|side| errors.iter().map(|pair| f64::from(pair[side])).sum::<f64>() / errors.len() as f64);
    println!("{} samples: our mean error is {ours:.2}, and Human.exe's {theirs:.2}", errors.len());
    assert!(ours <= theirs / 2.0);
}
