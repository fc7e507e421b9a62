use data_encoding::BASE64;
use flate2::read::GzDecoder;
use generals_arena::eval::Evaluator;
use generals_arena::{Player, Protocol, evaluated_frames, play};
use generals_game::{Action, Agent, Game, Reply, Rules, Turn, Variant};
use generals_map::{Direction, Move, Seat, Tile};
use generals_replay::Replay;
use generals_sparring::Style;
use generals_testkit::position;
use generals_viewer::Page;
use serde_json::{Value, json};

use crate::{conditions, sparring};

const MARKUP: &str = "</script><img src=x>";

/// Never moves, and reports what it sees.
struct Witness;

impl Agent for Witness {
    fn act(&mut self, turn: &mut Turn<'_>) -> Action {
        let board = &turn.observation().board;
        if let Some(explanation) = turn.explanation() {
            explanation.choose(MARKUP, 1.0);
            explanation.note(board.to_string());
            explanation.layer("thirds", &board.cells().map(|_| 1.0 / 3.0));
        }
        Action::Pass
    }
}

fn witness() -> Player {
    Player::new(MARKUP, |_| Witness)
}

fn data_in(page: &Page<'_>) -> Value {
    let html = page.to_html();
    let packed = html.split_once("id=\"data\">").unwrap().1.split_once('<').unwrap().0;
    serde_json::from_reader(GzDecoder::new(&BASE64.decode(packed.as_bytes()).unwrap()[..])).unwrap()
}

fn scripted(rules: Rules, start: &str, actions: &[Action]) -> Replay {
    let mut game = Game::new(rules, position(start));
    let mut replay = Replay::begin(&game, |seat| seat.to_string(), None);
    for &action in actions {
        replay.referee(&mut game, &[Reply::Action(action), Reply::Action(Action::Pass)], Vec::new());
    }
    replay
}

#[test]
fn builds_captures_and_eliminations_are_marked_but_not_inherited_castles() {
    let right = |col| Move::new(Tile::new(0, col), Direction::Right).into();
    let mut rules = Rules::default();
    rules.building = true;
    let replay = scripted(rules, "a90 aG50 C9 bG1 bC1", &[Action::Build(Tile::new(0, 0)), right(1), right(2)]);
    let data = data_in(&Page::new(&replay));
    let expected = json!([
        { "frame": 1, "kind": "build", "by": 0, "from": null },
        { "frame": 2, "kind": "capture", "by": 0, "from": null },
        { "frame": 3, "kind": "elimination", "by": 0, "from": 1 },
    ]);
    assert_eq!(data["events"], expected);
    assert_eq!(data["totals"][0]["castles"], json!([0, 1, 1, 2]));
}

#[test]
fn the_win_chance_of_each_frame_is_the_evaluations() {
    let replay =
        play(&[Style::Hunter, Style::Passive].map(sparring), &conditions(Variant::Competition, 80)).unwrap().replay;
    let data = data_in(&Page::new(&replay));
    let mut thousandths = 0.0;
    for (frame, (_, trace)) in evaluated_frames(&replay, 1, &mut Evaluator::default()).enumerate() {
        thousandths += data["totals"][1]["win"][frame].as_f64().unwrap();
        assert!((thousandths / 1000.0 - f64::from(trace.chances().win(Seat::B))).abs() < 0.001);
    }
}

#[test]
fn growth_takes_no_room() {
    let data = data_in(&Page::new(&scripted(Rules::default(), "aG1 a1 bG1", &[Action::Pass; 100])));
    let changes = data["changes"].as_array().unwrap();
    assert_eq!(changes.len(), 101);
    assert!(changes[1..].iter().all(|frame| *frame == json!([])));
}

#[test]
#[ignore = "slow"]
fn two_thousand_turns_of_eight_seats_take_under_a_megabyte() {
    let players = vec![sparring(Style::Random); 8];
    let conditions = conditions(Variant::ffa(8).unwrap(), 2000);
    let replay = play(&players, &conditions).unwrap().replay;
    assert_eq!(replay.steps().len(), 2000);
    assert!(Page::new(&replay).to_html().len() < 1_000_000);
}

#[test]
fn a_strangers_text_is_never_part_of_the_markup() {
    let mut conditions = conditions(Variant::Competition, 3);
    conditions.explain = true;
    let replay = play(&[witness(), witness()], &conditions).unwrap().replay;
    let page = Page::new(&replay);
    assert!(!page.to_html().contains("<img"));
    let data = data_in(&page);
    assert_eq!([&data["players"][0], &data["minds"][1]["thoughts"][2]["plan"]], [MARKUP; 2]);
}

#[test]
fn a_player_that_is_asked_afterwards_sees_what_the_seat_saw() {
    let players = [Style::Hunter, Style::Expander].map(sparring);
    let replay = play(&players, &conditions(Variant::Competition, 60)).unwrap().replay;
    assert_eq!(data_in(&Page::new(&replay))["minds"], json!([]));

    let data = data_in(&Page::new(&replay).explained_by(Seat::B, &witness()).unwrap());
    let thoughts = data["minds"][0]["thoughts"].as_array().unwrap();
    assert_eq!(thoughts.len(), 60);
    for (thought, frame) in thoughts.iter().zip(replay.frames()) {
        assert_eq!(thought["notes"], json!([frame.seen_by(Seat::B).to_string(), "It would pass."]));
    }
    let [grid] = &data["grids"].as_array().unwrap()[..] else { panic!("a layer that never changes is stored once") };
    assert!(grid.as_str().unwrap().starts_with("3.33e-1 3.33e-1 "));
}

#[test]
fn only_a_built_in_player_in_a_seat_of_the_game_can_be_asked() {
    let replay = scripted(Rules::default(), "aG1 bG1", &[]);
    let refusal = |seat, player| Page::new(&replay).explained_by(seat, &player).unwrap_err().to_string();
    assert_eq!(refusal(Seat::new(2).unwrap(), witness()), "the game has 2 seats, so no seat c");
    assert!(refusal(Seat::A, Player::outside("bot", Protocol::Stdio, "bot", &[])).contains("cannot explain itself"));
}
