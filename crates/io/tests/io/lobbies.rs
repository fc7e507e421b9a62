use generals_io::server::Server;
use generals_io::socket::{Endpoint, EndpointError};
use generals_io::{Client, ClientError, Venue, Verdict};
use generals_map::Teams;
use serde_json::{Value, json};

use crate::stage::{AMPLE, Bare, Bot, CORRIDOR, client, idle, march, play_out, send, server, settings, side, user_id};

/// Reads a lobby's updates until `field` has `value`.
fn await_lobby(bare: &mut Bare, field: &str, value: &Value) -> Value {
    std::iter::repeat_with(|| bare.expect("queue_update").remove(0)).find(|lobby| lobby[field] == *value).unwrap()
}

#[test]
fn the_client_takes_its_side_and_votes_only_while_the_teams_are_even() {
    let server = server(CORRIDOR);
    let [mut first, _second, mut third] = ["x", "y", "z"].map(|name| Bare::in_lobby(&server, name, "teams"));
    Bot::join(&server, "a", side(1), idle);
    assert_eq!(await_lobby(&mut first, "teams", &json!([1, 2, 3, 1]))["numForce"], json!([]));
    third.emit("set_custom_team", json!(["teams", 2]));
    assert_eq!(await_lobby(&mut first, "numForce", &json!([3]))["teams"], json!([1, 2, 2, 1]));
    third.emit("set_custom_team", json!(["teams", 1]));
    assert_eq!(await_lobby(&mut first, "numForce", &json!([]))["teams"], json!([1, 2, 1, 1]));
}

#[test]
fn four_clients_line_up_as_they_asked() {
    let server = server(CORRIDOR);
    for (name, team) in [("a", 7), ("b", 3), ("c", 7), ("d", 3)] {
        Bot::join(&server, name, side(team), idle);
    }
    let record = server.game(0, AMPLE).unwrap();
    assert_eq!(record.names.values(), ["[Bot]b", "[Bot]d", "[Bot]a", "[Bot]c"]);
    assert_eq!(*record.game.board().teams(), Teams::labelled(&[3, 3, 7, 7]).unwrap());
}

#[test]
fn the_client_votes_against_modifiers_and_leaves_a_game_that_has_them() {
    let server = server(CORRIDOR);
    let mut others = ["x", "y", "z"].map(|name| Bare::in_lobby(&server, name, "odd"));
    let bot = Bot::join(&server, "a", Venue::lobby("odd"), idle);
    await_lobby(&mut others[0], "numForce", &json!([3]));
    others[0].emit("set_custom_options", json!(["odd", { "modifiers": [3] }]));
    await_lobby(&mut others[0], "numForce", &json!([]));
    for other in &mut others {
        other.emit("set_force_start", json!(["odd", true]));
    }
    let diary = bot.finish();
    assert_eq!(
        (diary.verdicts(), diary.games.len()),
        (vec![Verdict::Declined("the game has modifiers".to_owned())], 0)
    );
    others[1].emit("leave_game", json!([]));
    others[2].emit("leave_game", json!([]));
    let events = others[0].until("game_update").into_iter().chain(others[0].step(&server));
    let said: Vec<Value> =
        events.filter(|event| event.name == "chat_message").map(|event| event.args[1]["text"].clone()).collect();
    assert_eq!(said, ["I cannot play, as the game has modifiers."]);
    others[0].expect("game_won");
}

#[test]
fn a_game_is_declined_for_swamps_too_many_seats_or_none_for_the_client() {
    let too_many = "17 seats are outside the limits of 2 to 16";
    for (start, reason) in [
        (json!({ "playerIndex": 0, "usernames": ["a", "b"], "swamps": [3] }), "the map has swamps or lights"),
        (json!({ "playerIndex": -100, "usernames": ["a", "b"] }), "the client has no seat"),
        (json!({ "playerIndex": 0, "usernames": vec!["a"; 17] }), too_many),
        (json!({ "playerIndex": 0, "usernames": ["a", "b"], "teams": (0..17).collect::<Vec<_>>() }), too_many),
    ] {
        let server = server(CORRIDOR);
        let bot = Bot::join(&server, "a", Venue::duel_queue(), idle);
        assert!(server.wait_for_players(1, AMPLE));
        send(&server, "a", "game_start", start);
        assert_eq!(bot.finish().verdicts(), [Verdict::Declined(reason.to_owned())]);
    }
}

#[test]
fn an_account_keeps_the_name_that_it_has() {
    let server = server(CORRIDOR);
    drop(Bare::named(&server, "a"));
    let bot = Bot::start(client(server.endpoint(), "a").with_name("[Bot]other"), Venue::duel_queue(), 1, march);
    Bot::join(&server, "b", Venue::duel_queue(), idle);
    assert_eq!(play_out(&server, 0).names.values(), ["[Bot]a", "[Bot]b"]);
    assert!(bot.finish().log.contains("already called [Bot]a"));
}

#[test]
fn a_client_that_must_wait_for_its_name_backs_off_and_asks_again() {
    let mut settings = settings(CORRIDOR);
    settings.name_delays = 2;
    let server = Server::start(settings).unwrap();
    let bot = Bot::start(client(server.endpoint(), "a").with_attempts(3), Venue::duel_queue(), 1, march);
    assert!(server.wait_for_players(1, AMPLE));
    Bot::join(&server, "b", Venue::duel_queue(), idle);
    play_out(&server, 0);
    let diary = bot.finish();
    assert_eq!((diary.verdicts(), diary.log.matches("backing off").count()), (vec![Verdict::Won], 2));
}

#[test]
fn what_keeps_a_client_from_playing_is_named() {
    let server = server(CORRIDOR);
    let error = |client: Client, venue| Bot::start(client, venue, 1, idle).finish().results.remove(0).unwrap_err();
    let (usual, queue) = (|| client(server.endpoint(), "a"), Venue::duel_queue);
    assert_eq!(error(usual(), Venue::lobby("x").with_team(17)), ClientError::NoSuchTeam(17));
    assert_eq!(error(usual(), queue().with_team(1)), ClientError::NoSuchTeam(1));
    assert!(
        matches!(error(usual().with_name("Alice"), queue()), ClientError::NameRefused(why) if why.contains("[Bot]"))
    );
    let nameless = Client::new(server.endpoint(), user_id("a").parse().unwrap()).with_attempts(1);
    assert!(error(nameless, queue()).to_string().ends_with("the server says: You must choose a username."));
    let _twin = Bare::in_lobby(&server, "a", "x");
    assert!(error(usual(), queue()).to_string().ends_with("another connection is using this user id"));
}

#[test]
fn a_client_that_is_kicked_does_not_return() {
    let server = server(CORRIDOR);
    let bot = Bot::join(&server, "a", Venue::lobby("x"), idle);
    assert!(server.wait_for_players(1, AMPLE));
    send(&server, "a", "error_kicked", json!([]));
    assert_eq!((bot.finish().results, server.connections()), (vec![Err(ClientError::Kicked)], 1));
}

#[test]
fn an_address_is_a_websocket_url() {
    let read = |url: &str| url.parse::<Endpoint>().map(|endpoint| endpoint.to_string());
    assert_eq!(read("ws://localhost").unwrap(), "localhost:80");
    assert_eq!(read("ws://[::1]:8080/socket.io/?EIO=3").unwrap(), "[::1]:8080");
    let secure = if cfg!(feature = "tls") { Ok("localhost:443".to_owned()) } else { Err(EndpointError::NoTls) };
    assert_eq!(read("wss://localhost"), secure);
    for url in ["", "localhost:80", "http://localhost", "ws://:80", "ws://localhost:99999", "ws://me:word@localhost:80"]
    {
        assert_eq!(read(url), Err(EndpointError::Malformed), "{url}");
    }
}
