//! What the server puts on the wire, read without the client's decoder.

use std::time::Duration;

use generals_io::Venue;
use generals_io::server::Server;
use generals_io::socket::{Event, Socket, SocketError};
use generals_map::Seat;
use generals_testkit::position;
use serde_json::{Value, json};

use crate::stage::{AMPLE, Bare, Bot, CORRIDOR, Script, idle, march, server, settings, user_id};

/// Seats a bare client as `a` opposite `b`, and gives the events up to its first update.
fn seat(server: &Server, script: impl Script) -> (Bare, Vec<Event>) {
    let mut bare = Bare::named(server, "a");
    bare.emit("join_1v1", json!([user_id("a"), null]));
    bare.expect("queue_update");
    Bot::join(server, "b", Venue::duel_queue(), script);
    bare.until("pre_game_start");
    let events = bare.until("game_update");
    (bare, events)
}

fn update(events: &[Event]) -> &Value {
    &events.last().unwrap().args[0]
}

#[test]
fn a_game_begins_as_on_the_site() {
    let server = server("aG3 . . bG9\n. M C42 .");
    let (_bare, events) = seat(&server, idle);
    let start = json!({
        "playerIndex": 0, "usernames": ["[Bot]a", "[Bot]b"], "playerColors": [1, 0], "teams": null, "replay_id": "local0",
        "chat_room": "game_0", "game_type": "1v1", "swamps": [], "lights": [],
        "options": { "game_speed": 1.0, "modifiers": [] },
    });
    let [armies, codes, tunnels] = [[3, 0, 0, 0, 0, 0, 0, 0], [0, -1, -3, -3, -1, -2, -4, -3], [0; 8]];
    let first = json!({
        "turn": 1, "map_diff": ([&[0, 26, 4, 2][..], &armies, &codes, &tunnels].concat()),
        "cities_diff": [0], "deserts_diff": [0], "generals": [0, -1], "attackIndex": 0,
        "scores": [
            { "i": 1, "total": 9, "tiles": 1, "dead": false, "color": 0 },
            { "i": 0, "total": 3, "tiles": 1, "dead": false, "color": 1 },
        ],
    });
    assert_eq!(
        events,
        [Event::new("game_start", json!([start, null])), Event::new("game_update", json!([first, null]))]
    );
}

#[test]
fn the_queue_drops_unplayable_moves_and_plays_one_a_tick() {
    let server = server("aG21 . . . bG1");
    let (mut bare, _) = seat(&server, idle);
    for attack in
        [json!([1, 2, false, 1]), json!([0, 2, false, 2]), json!([0, 1, 1, 3]), json!([1, 2, false, 4]), json!([2, 3])]
    {
        bare.emit("attack", attack);
    }
    bare.emit("undo_move", json!([]));
    assert_eq!([(); 3].map(|()| update(&bare.step(&server))["attackIndex"].clone()), [3, 4, 4]);
    bare.emit("attack", json!([2, 3, false, 5]));
    bare.emit("clear_moves", json!([]));
    bare.step(&server);
    assert_eq!(server.game(0, AMPLE).unwrap().game.board().cells(), position("aG13 a1 a9 . bG3").cells());
}

#[test]
fn the_list_of_cities_shrinks_when_sight_is_lost_and_unknown_events_come() {
    let server = server("bG9 a1 C40 . aG1");
    let (mut bare, events) = seat(&server, march);
    assert_eq!(update(&events)["cities_diff"], json!([0, 1, 2]));
    assert_eq!(update(&bare.step(&server))["cities_diff"], json!([0, 0]));
    assert!((0..7).flat_map(|_| bare.step(&server)).any(|event| event.name == "weather"));
}

#[test]
fn chat_is_echoed_cut_and_limited() {
    let server = server(CORRIDOR);
    let (mut bare, _) = seat(&server, idle);
    for text in ["x".repeat(251), "second".to_owned(), "third".to_owned()] {
        bare.emit("chat_message", json!(["game_0", text, ""]));
    }
    let events = bare.step(&server);
    let line = |index: usize| (events[index].args[1]["username"].clone(), events[index].args[1]["text"].clone());
    assert_eq!(line(0), (json!("[Bot]a"), json!("x".repeat(250))));
    assert_eq!(line(2), (Value::Null, json!("You are sending messages too quickly.")));
    assert_eq!(server.game(0, AMPLE).unwrap().signals.len(), 2);
}

#[test]
fn a_surrender_loses_at_once() {
    let server = server(CORRIDOR);
    let (mut bare, _) = seat(&server, idle);
    bare.emit("surrender", json!([]));
    assert_eq!(bare.expect("game_lost"), [json!({ "surrender": true })]);
    bare.step(&server);
    assert_eq!(bare.until("game_over").len(), 1);
}

#[test]
fn a_leavers_countdown_is_sent_as_a_share_and_lasts_25_seconds_at_any_speed() {
    let server = server("aG1 . bG1 . cG1");
    let mut host = Bare::in_lobby(&server, "a", "fast");
    host.emit("set_custom_options", json!(["fast", { "game_speed": 2 }]));
    host.emit("set_force_start", json!(["fast", true]));
    let bots = ["b", "c"].map(|name| Bot::join(&server, name, Venue::lobby("fast").with_players(3), idle));
    host.until("game_update");
    host.emit("surrender", json!([]));
    let events = std::iter::repeat_with(|| host.step(&server)).nth(24).unwrap();
    assert_eq!(update(&events)["scores"][2]["neutralize_in"], 0.25);

    drop(server);
    let [diary, _] = bots.map(Bot::finish);
    assert_eq!(diary.seen[25].scores[Seat::A].neutral_in, Some(75));
}

#[test]
fn a_client_that_misses_a_heartbeat_is_dropped() {
    let mut settings = settings(CORRIDOR);
    (settings.ping_interval, settings.ping_timeout) = (Duration::from_secs(1), Duration::from_millis(50));
    let server = Server::start(settings).unwrap();
    let mut socket = Socket::connect(&server.endpoint()).unwrap();
    // Polling answers no heartbeat.
    let pause = |_: &_| std::thread::sleep(Duration::from_millis(20));
    let error = std::iter::repeat_with(|| socket.poll()).inspect(pause).take(3000).find_map(Result::err);
    assert!(matches!(error, Some(SocketError::Closed)), "{error:?}");
}

#[test]
fn a_client_that_sends_more_than_4_mib_is_dropped() {
    let server = server(CORRIDOR);
    let mut socket = Socket::connect(&server.endpoint()).unwrap();
    // The server hangs up as soon as it has read the length, so the write itself may fail.
    let answer = socket.ask(Event::new("get_username", json!("x".repeat(4 << 20))), AMPLE);
    assert!(matches!(answer, Err(SocketError::Closed | SocketError::Io(_))), "{answer:?}");
}

#[test]
fn a_ninth_player_is_told_that_the_lobby_is_full() {
    let server = server(CORRIDOR);
    let _seated: Vec<Bare> = (1..=8).map(|number| Bare::in_lobby(&server, &number.to_string(), "x")).collect();
    let mut ninth = Bare::named(&server, "9");
    ninth.emit("join_private", json!(["x", user_id("9")]));
    assert_eq!(ninth.0.receive(AMPLE).unwrap(), Some(Event::bare("error_queue_full")));
}
