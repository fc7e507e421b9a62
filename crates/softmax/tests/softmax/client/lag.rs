use std::sync::mpsc::channel;

use generals_game::Action;
use generals_map::{Direction, Move, Tile};
use serde_json::json;
use tungstenite::Message;

use super::{RIGHT, Scene};
use crate::messages::{observation, with};
use crate::stage::FOREVER;

#[test]
fn observes_every_waiting_turn_and_answers_only_the_newest() {
    let mut scene = Scene::under_way();
    for turn in 1..=3 {
        scene.line.0.write(Message::text(observation(turn).to_string())).unwrap();
    }
    scene.line.0.flush().unwrap();
    scene.expect_thinking(&[1, 2, 3], true);
    scene.answer(3);
    scene.play(4, false);
    scene.finish();
}

#[test]
fn is_behind_after_skipped_turns_and_ignores_an_old_one() {
    let mut scene = Scene::under_way();
    scene.play(5, true);
    scene.line.send(&observation(3));
    scene.play(6, false);
    scene.finish();
}

#[test]
fn is_behind_when_its_move_came_too_late_for_a_receipt() {
    let mut scene = Scene::under_way();
    scene.line.send(&with(observation(1), json!({ "last_move_executed": null })));
    scene.expect_thinking(&[1], true);
    scene.answer(1);
    scene.play(2, false);
    scene.finish();
}

#[test]
fn passes_for_an_agent_that_overruns_and_then_catches_up() {
    let mut scene = Scene::under_way();
    for turn in 1..=3 {
        scene.line.send(&with(observation(turn), json!({ "turn_timeout_seconds": 0.02 })));
        scene.expect_action(turn, Action::Pass);
        if turn == 1 {
            scene.expect_thinking(&[1], false);
        }
    }
    scene.line.send(&observation(4));
    scene.let_the_client_read();
    scene.order(|_| RIGHT);
    scene.expect_thinking(&[2, 3, 4], true);
    scene.answer(4);
    scene.play(5, false);
    scene.finish();
}

#[test]
fn the_agents_budget_ends_by_the_clock() {
    let mut scene = Scene::under_way();
    let (sender, stopped) = channel();
    scene.line.send(&with(observation(1), json!({ "turn_timeout_seconds": 0.02 })));
    scene.order(move |turn| {
        let units = turn.budget().remaining();
        while turn.budget().spend(1) {}
        sender.send(units).map_or(RIGHT, |()| Action::Pass)
    });
    assert_eq!(stopped.recv_timeout(FOREVER), Ok(u64::MAX));
    scene.expect_action(1, Action::Pass);
    scene.finish();
}

#[test]
fn passes_for_an_agent_that_panics_or_breaks_the_protocol() {
    let mut scene = Scene::under_way();
    scene.order(|_| panic!("the agent has a bug"));
    scene.order(|_| Move::new(Tile::new(40, 40), Direction::Up).into());
    scene.order(|_| Action::Build(Tile::new(0, 0)));
    for turn in 1..=3 {
        scene.line.send(&observation(turn));
        scene.expect_thinking(&[turn], false);
        scene.expect_action(turn, Action::Pass);
    }
    scene.play(4, false);
    scene.finish();
}
