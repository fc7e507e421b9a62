use generals_map::{Board, Seat};
use generals_testkit::data;
use serde_json::Value;

use crate::Shell;

#[test]
fn a_shown_turn_is_a_position_that_can_be_played_on() {
    let shell = Shell::new();
    shell.succeed("play human expander --max-turns 80 --replay game.json.gz --explain");
    let text = shell.succeed("show game.json.gz --turn 60");
    assert_eq!(text.parse::<Board>().unwrap().turn(), 60);
    assert!(text.contains("#   plan "), "{text}");

    shell.write("position.txt", &text);
    shell.succeed("play hunter hunter --maps position.txt --max-turns 70 --replay sequel.json");
    assert!(shell.succeed("verify sequel.json").contains("10 turns agree"));
}

#[test]
fn a_seat_is_shown_only_what_it_saw() {
    let shell = Shell::new();
    shell.succeed("play expander expander --max-turns 10 --replay game.json");
    let seen = shell.succeed("show game.json --turn 5 --seat b");
    assert_eq!(seen, shell.succeed("show game.json --turn 5 --seat 1"));
    let board: Board = seen.parse().unwrap();
    assert_eq!((board.viewer(), board.general(Seat::A)), (Seat::B, None));
    assert!(board.general(Seat::B).is_some());

    shell.fail("show game.json --turn 11", 1, "only turns 0 to 10");
    shell.fail("show game.json --seat c", 1, "no seat c");
}

#[test]
#[ignore = "needs GENERALS_DATA"]
fn the_leagues_replays_verify_until_an_army_is_changed() {
    let shell = Shell::new();
    for name in ["castles", "competition", "ffa", "forfeit"] {
        let path = data::path(&format!("league/0.3/replays/{name}.json.gz"));
        shell.succeed(&format!("verify '{}' --league 0.3", path.display()));
        assert_eq!(shell.json(&format!("report '{}'", path.display()))["games"], 1);

        let mut replay: Value = serde_json::from_str(&data::text(&path)).unwrap();
        let armies = replay["frames"][30]["army_grid"].as_array_mut().unwrap().iter_mut();
        *armies.flat_map(|row| row.as_array_mut().unwrap()).find(|army| **army != 0).unwrap() = 999.into();
        shell.write("changed.json", &replay.to_string());
        shell.fail("verify changed.json --league 0.3", 1, "turn 30 differs");
    }
}
