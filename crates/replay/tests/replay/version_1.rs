//! Version 1, as the first release wrote it. If a test here fails, mend the reader and not the fixture.

use std::time::Duration;

use generals_game::{Action, Explanation, Reason, Reply, Rules, Signal};
use generals_map::{Direction, Move, Seat, Tile};
use generals_replay::Replay;
use generals_testkit::position;

use crate::fixture;

const START: &str = "turn: 48\nteams: x x y y\naG60 a80 . cG9\nbG5 M C40 dG3";

fn full_explanation() -> Explanation {
    let mut explanation = Explanation::default();
    explanation.choose("build", 2.5);
    explanation.rival("strike", -1.0);
    explanation.layer("army", &position(START).cells().map(|cell| cell.army() as f32 / 2.0));
    explanation.draw("path", [Move::new(Tile::new(0, 0), Direction::Right)]);
    explanation.note("A castle first.");
    explanation.time("plan", Duration::from_micros(120));
    explanation.guess(Seat::new(2).unwrap(), Tile::new(0, 3), 0.75);
    explanation
}

#[test]
fn a_replay_of_version_1_opens_whole() {
    let replay = Replay::load(&fixture("v1/replay.json")).unwrap();
    let mut rules = Rules::generals_io().with_max_turns(100);
    rules.building = true;
    assert_eq!((replay.rules(), replay.start(), replay.seed()), (&rules, &position(START), Some(7)));
    assert_eq!(replay.players().values(), ["Ann", "Bo", "Cy", "Di"]);

    let [first, second, ..] = replay.steps() else { panic!("the steps are missing") };
    let half = Move { half: true, ..Move::new(Tile::new(0, 3), Direction::Left) };
    let actions = [Action::Build(Tile::new(0, 1)), Action::Pass, half.into()].map(Reply::Action);
    assert_eq!(first.replies().values(), [&actions[..], &[Reply::Missed]].concat());
    assert_eq!(second.replies().values()[3], Reply::Quit);
    assert_eq!([Seat::A, Seat::B].map(|seat| first.explanation(seat)), [Some(&full_explanation()), None]);
    let ping = Signal::Ping { from: Seat::B, tile: Tile::new(1, 2) };
    assert_eq!(first.signals(), [Signal::team_chat(Seat::B, "Go east → now"), ping]);

    let ending = replay.ending().unwrap();
    assert_eq!((ending.winner, ending.reason, ending.turns), (Some(Seat::A), Reason::GeneralCapture, 52));
    assert_eq!(replay.verify(), Ok(()));
}
