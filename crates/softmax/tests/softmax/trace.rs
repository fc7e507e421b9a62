//! The trace of an agent's decisions.

use std::time::Duration;

use generals_game::{Action, Agent, Explanation, Observation, Turn};
use generals_map::{Budget, Seat, Tile};
use generals_softmax::Traced;
use generals_testkit::position;
use serde_json::{Value, json};

struct Talker;

impl Agent for Talker {
    fn act(&mut self, turn: &mut Turn<'_>) -> Action {
        turn.budget().spend(3);
        turn.tell_team("building");
        if let Some(explanation) = turn.explanation() {
            explanation.choose("fortify", 1.5);
            explanation.guess(Seat::B, Tile::new(0, 1), 0.25);
            for (phase, micros) in [("plan", 5), ("guard", 2), ("plan", 4)] {
                explanation.time(phase, Duration::from_micros(micros));
            }
        }
        Action::Build(Tile::new(0, 0))
    }
}

#[test]
fn writes_a_line_a_turn_and_hides_nothing_from_the_host() {
    let (observation, mut explanation, mut sink) =
        (Observation::new(position("aG1 bG1")), Explanation::default(), Vec::new());
    let mut turn = Turn::new(&observation).with_budget(Budget::new(10)).behind(true).explained_in(&mut explanation);
    Traced::new(Talker, &mut sink).act(&mut turn);
    assert_eq!(turn.budget().remaining(), 7);
    assert_eq!(turn.outbox(), ["building"]);
    assert_eq!(explanation.plan, "fortify");

    let line: Value = serde_json::from_slice(sink.strip_suffix(b"\n").unwrap()).unwrap();
    let expected = json!({
        "version": 1, "turn": 0, "action": [2, 0, 0, 0, 0], "plan": "fortify", "value": 1.5, "behind": true,
        "micros": { "guard": 2, "plan": 9 }, "act_micros": line["act_micros"].as_u64().unwrap(),
        "generals": [{ "seat": 1, "tile": [0, 1], "probability": 0.25 }],
    });
    assert_eq!(line, expected);
}

#[test]
fn plays_on_when_the_trace_cannot_be_written() {
    let (observation, mut full_disk) = (Observation::new(position("aG1 bG1")), [0; 8]);
    let mut agent = Traced::new(Talker, &mut full_disk[..]);
    for _ in 0..2 {
        assert_eq!(agent.act(&mut Turn::new(&observation)), Action::Build(Tile::new(0, 0)));
    }
}
