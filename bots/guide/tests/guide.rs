//! The guide shows these programs as they are, and they do what it says.

use std::process::Command;

use generals_arena::{Conditions, Contest, Player, Protocol};
use generals_sparring::Style;

const GUIDE: &str = include_str!("../../../docs/guide.md");
const SMALL: &str = include_str!("../src/bin/small.rs");

#[test]
fn every_program_in_the_guide_is_one_that_is_tested() {
    let shown: Vec<&str> = GUIDE.split("```rust\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    let gather = include_str!("../src/bin/gather.rs");
    assert_eq!(shown, [SMALL, gather, include_str!("../src/bin/planned.rs"), include_str!("../src/bin/prove.rs")]);
}

/// The score of `program` in twenty games over a WebSocket.
fn score(program: &str, opponent: Style) -> f64 {
    let mut conditions = Conditions::default();
    conditions.deadline = None;
    let bot = Player::outside("bot", Protocol::WebSocket, program, &[]);
    let contest = Contest::between(bot, Player::new("opponent", move |seed| opponent.agent(seed)));
    contest.under(conditions).games(20).run().unwrap().score().value
}

#[test]
fn the_small_bot_beats_an_expander_in_thirty_lines() {
    assert!(SMALL.lines().count() <= 30);
    assert!(score(env!("CARGO_BIN_EXE_small"), Style::Expander) > 0.5);
}

#[test]
fn the_planned_bot_beats_an_economist() {
    assert!(score(env!("CARGO_BIN_EXE_planned"), Style::Economist) > 0.5);
}

#[test]
fn the_gather_takes_the_two_large_stacks() {
    let output = Command::new(env!("CARGO_BIN_EXE_gather")).output().unwrap();
    assert_eq!(String::from_utf8(output.stdout).unwrap(), "14 army in 4 moves\n");
}

#[test]
fn the_proof_plays_its_games_and_gives_a_verdict() {
    let folder = tempfile::tempdir().unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_prove")).arg("2").current_dir(&folder).output().unwrap();
    assert!(String::from_utf8(output.stdout).unwrap().contains("after 2 games"));
    assert!(folder.path().join("losses").is_dir());
}
