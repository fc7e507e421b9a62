use generals_game::{Release, Rules};
use serde_json::json;
use tungstenite::Message;
use tungstenite::protocol::frame::Frame;
use tungstenite::protocol::frame::coding::{Data, OpCode};

use super::{Call, Scene};
use crate::messages::{hello, observation, with};

#[test]
fn tells_the_agent_the_rules_that_the_observation_implies() {
    let mut scene = Scene::greeted();
    scene.line.send(&with(observation(0), json!({ "ruleset": "build_castles", "max_turns": 900 })));
    let Call::Start(game) = scene.call() else { panic!("the agent is started first") };
    assert_eq!(game.rules, Rules::league(Release::V0_3, 2, true).with_max_turns(900));
    scene.finish();
}

#[test]
fn plays_on_through_what_it_does_not_know() {
    let mut scene = Scene::under_way();
    scene.line.send(&json!({ "type": "weather", "turn": "rain" }));
    scene.line.send(&json!({ "type": "error", "message": "invalid JSON" }));
    scene.line.send(&with(observation(1), json!({ "moon": { "phase": [1, 2] }, "events": [{ "kind": "eclipse" }] })));
    scene.expect_thinking(&[1], false);
    scene.answer(1);
    let result = json!({ "scores": [-0.25, 1], "winner": 1, "reason": "meteor", "medals": [] });
    scene.line.send(&json!({ "type": "final", "result": result }));
    let result = scene.client.ending().unwrap().result.unwrap();
    assert_eq!((result.scores, result.reason.as_str()), (vec![-0.25, 1.0], "meteor"));
}

#[test]
fn drops_each_bad_message_with_one_log_line_and_no_other_trace() {
    // These name a turn far ahead: if one left a trace, the real turns would count as old.
    let altered = |changes| Message::text(with(observation(99), changes).to_string());
    let row = json!([[1, 1, 1]]);
    let bad = [
        Message::text("{not json\nat all"),
        Message::text(""),
        Message::binary(observation(99).to_string()),
        Message::Frame(Frame::message(vec![0xff, 0xfe], OpCode::Data(Data::Text), true)),
        Message::text("[".repeat(100_000)),
        Message::text(r#"{"a":"#.repeat(100_000)),
        Message::text(format!(r#"{{"type":"observation","type_grid":{}{}}}"#, "[".repeat(9999), "]".repeat(9999))),
        altered(json!({ "army_grid": [[9, 0, 0], [0, 0]] })),
        altered(json!({ "owner_grid": [[1, 0, 0], [0]] })),
        altered(json!({ "turn": "line\nbreak" })),
        altered(json!({ "slot": 1 })),
        altered(
            json!({ "height": 1, "type_grid": row, "owner_grid": row, "visible_owner_grid": row, "army_grid": row }),
        ),
        Message::text(with(hello(), json!({ "width": 30 })).to_string()),
    ];
    let mut scene = Scene::under_way();
    let lines_before = scene.client.logged("").len();
    for (turn, message) in (1..).zip(bad) {
        scene.line.0.send(message).unwrap();
        scene.play(turn, false);
        assert_eq!(scene.client.logged("dropped a message").len(), turn as usize);
        assert_eq!(scene.client.logged("").len(), lines_before + turn as usize);
    }
    scene.finish();
}
