//! Where a lost game turned.

use generals_game::{Action, Game, Reply, Rules};
use generals_map::{Direction, Move, Tile};
use generals_replay::Replay;
use generals_review::{Downfall, Report, Setback};
use generals_testkit::position;

/// The downfall of seat `a`, which passes. Seat `b` walks `steps` left from column `from` of the top row on turn 220,
/// and much later takes the general with the army in the bottom row.
fn downfall(top: &str, from: usize, steps: usize) -> Downfall {
    let columns = top.split_whitespace().count();
    let (ours, theirs) = ("a9 ".repeat(columns / 2), "b9 ".repeat(columns / 2));
    let road = ". ".repeat(columns - 3);
    let text = format!("turn: 201 \n {top} \n {ours} {theirs} \n {ours} {theirs} \n aG1 {road} . bG60");
    let mut game = Game::new(Rules::default(), position(&text));
    let mut replay = Replay::begin(&game, |seat| seat.to_string(), None);
    let walk = |row, from: usize, steps| {
        (0..steps).map(move |step| Move::new(Tile::new(row, from - step), Direction::Left).into())
    };
    let wait = |turns| std::iter::repeat_n(Action::Pass, turns);
    for action in wait(19).chain(walk(0, from, steps)).chain(wait(40)).chain(walk(3, columns - 1, columns - 1)) {
        if game.outcome().is_none() {
            replay.referee(&mut game, &[Reply::Action(Action::Pass), Reply::Action(action)], Vec::new());
        }
    }
    let folder = tempfile::tempdir().unwrap();
    replay.save(&folder.path().join("game.json")).unwrap();
    Report::read(&[folder.path()]).unwrap().profiles()["a"].losses[0].downfall.clone().unwrap()
}

#[test]
fn a_leader_that_is_killed_did_not_meet_the_strike() {
    let downfall = downfall("a1 a1 a1 a1 a1 a1 a1 a1 a1 a1 a1 a300 M M M M", 0, 0);
    assert_eq!((downfall.cause, downfall.percent[1]), (Setback::StrikeNotMet, 0), "{downfall}");
    assert!(downfall.percent[0] > 50, "{downfall}");
}

#[test]
fn a_game_that_turned_long_before_its_end_is_put_down_to_what_happened_then() {
    let ours = "a1 ".repeat(14);
    let downfall = downfall(&format!("{ours} a1 a70 M M M M M M M M M M M M C1 C1 C1 b12"), 31, 3);
    assert_eq!(downfall.cause, Setback::Castle, "{downfall}");
    // The three castles fall on turns 221 to 223.
    assert!(downfall.turns[0] < 223 && downfall.turns[1] >= 221, "{downfall}");
}
