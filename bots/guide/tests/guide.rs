//! The guide shows these programs as they are, and they do what it says.

use std::path::Path;
use std::process::Command;

use generals::arena::{Conditions, Contest, Player, Protocol, Replay};
use generals::map::Seat;
use generals::sparring::Style;

const GUIDE: &str = include_str!("../../../docs/guide.md");
const WARY: &str = include_str!("../src/bin/wary.rs");

/// The score of `program` over a WebSocket.
fn score(program: &str, opponent: Style, games: u64) -> f64 {
    let mut conditions = Conditions::default();
    conditions.deadline = None;
    let bot = Player::outside("bot", Protocol::WebSocket, program, &[]);
    let contest = Contest::between(bot, Player::new("opponent", move |seed| opponent.agent(seed)));
    contest.under(conditions).games(games).run().unwrap().score().value
}

#[track_caller]
fn run(program: &str, arguments: &str, folder: &Path) -> String {
    let output = Command::new(program).args(arguments.split(' ')).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_guide_shows_the_bot_that_is_tested_in_under_sixty_lines_and_ten_more() {
    let shown: Vec<&str> = GUIDE.split("```rust\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert_eq!(shown, [WARY, include_str!("lost_game.rs")]);
    let (bot, main) = WARY.split_once("fn main").unwrap();
    assert!(bot.lines().count() < 60 && main.lines().count() < 10);
}

#[test]
#[ignore = "slow"]
fn the_small_bot_beats_an_expander_in_thirty_lines() {
    assert!(include_str!("../src/bin/small.rs").lines().count() <= 30);
    assert!(score(env!("CARGO_BIN_EXE_small"), Style::Expander, 20) > 0.5);
}

#[test]
#[ignore = "slow"]
fn the_wary_bot_beats_an_economist_as_a_league_player() {
    assert!(score(env!("CARGO_BIN_EXE_wary"), Style::Economist, 20) > 0.5);
}

#[test]
fn the_wary_bot_is_the_first_player_of_its_tool_and_explains_its_defence() {
    let (folder, wary) = (tempfile::tempdir().unwrap(), env!("CARGO_BIN_EXE_wary"));
    std::fs::write(folder.path().join("map.txt"), "turn: 60 \n a30 a1 aG2 a1 a1 b25 M bG1").unwrap();
    run(wary, "play --maps map.txt --max-turns 64 --replay game.json --explain", folder.path());
    let replay = Replay::load(&folder.path().join("game.json")).unwrap();
    assert_eq!(replay.players()[Seat::A], "wary");
    assert!(std::fs::read_to_string(folder.path().join("game.json")).unwrap().contains(r#""plan":"defend""#));
    run(wary, "view game.json --out page.html", folder.path());
}

#[test]
fn the_wary_bot_expands_when_it_has_no_strike() {
    let (folder, wary) = (tempfile::tempdir().unwrap(), env!("CARGO_BIN_EXE_wary"));
    // Turn 190 is in a round for strikes, and no army can reach the general in what is left of it.
    let map = format!("turn: 190 \n aG40 {} bG1", ". ".repeat(30));
    std::fs::write(folder.path().join("map.txt"), map).unwrap();
    run(wary, "play wary passive --maps map.txt --max-turns 198 --replay game.json", folder.path());
    let replay = Replay::load(&folder.path().join("game.json")).unwrap();
    assert_eq!(replay.frame_at(198).unwrap().scores[Seat::A].land, 9);
}

#[test]
fn a_parameter_reaches_the_bot_and_is_tuned() {
    let (folder, wary) = (tempfile::tempdir().unwrap(), env!("CARGO_BIN_EXE_wary"));
    let board = |peace: u32| run(wary, &format!("play wary:peace={peace} passive --max-turns 70"), folder.path());
    assert_ne!(board(1).lines().take(15).collect::<Vec<_>>(), board(9).lines().take(15).collect::<Vec<_>>());
    assert!(run(wary, "tune --steps 1 --step-maps 1 --max-turns 20 --out wary.toml", folder.path()).contains("peace"));
}

#[test]
fn a_planner_of_ones_own_is_tuned_beside_the_bots_parameters() {
    let (folder, homebody) = (tempfile::tempdir().unwrap(), env!("CARGO_BIN_EXE_homebody"));
    let tune = "tune --only home_army,review_turns --steps 1 --step-maps 1 --max-turns 5 --out table.toml";
    let table = run(homebody, tune, folder.path());
    assert!(table.contains("home_army") && table.contains("review_turns"), "{table}");
}
