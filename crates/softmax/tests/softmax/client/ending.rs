use generals_softmax::ClientError;
use serde_json::json;

use super::{RIGHT, Scene};
use crate::messages::{observation, with};

#[test]
fn sends_nothing_once_it_is_eliminated() {
    let mut scene = Scene::under_way();
    scene.line.send(&observation(1));
    scene.expect_thinking(&[1], false);
    for turn in 2..=3 {
        scene.line.send(&with(observation(turn), json!({ "eliminated": true, "turn_timeout_seconds": 0 })));
    }
    scene.let_the_client_read();
    scene.order(|_| RIGHT);
    scene.let_the_client_read();
    scene.finish();
    assert_eq!(scene.agent.calls.iter().collect::<Vec<_>>(), []);
}

#[test]
fn ends_at_final_although_the_server_stays_and_the_agent_is_stuck() {
    let mut scene = Scene::under_way();
    scene.line.send(&observation(1));
    scene.expect_thinking(&[1], false);
    scene.finish();
    assert_eq!(scene.client.logged("won at turn").len(), 1);
}

#[test]
fn ends_at_a_final_that_cannot_be_read_although_the_server_has_gone() {
    let Scene { mut line, client, listener: _listener, .. } = Scene::under_way();
    line.send(&json!({ "type": "final", "result": { "scores": "none" } }));
    drop(line);
    assert_eq!(client.ending().unwrap().result, None);
}

#[test]
fn an_allys_win_is_logged_as_its_own() {
    for (scores, verdict) in [([1, 1], "won at turn"), ([-1, 1], "lost at turn")] {
        let mut scene = Scene::greeted();
        scene.line.send(&json!({ "type": "final", "result": { "winner": 1, "scores": scores } }));
        scene.client.ending().unwrap();
        assert_eq!(scene.client.logged(verdict).len(), 1);
    }
}

#[test]
fn a_failure_is_an_error() {
    let mut scene = Scene::greeted();
    scene.line.send(&json!({ "type": "failure", "result": null }));
    assert!(matches!(scene.client.ending(), Err(ClientError::Failure)));
}
