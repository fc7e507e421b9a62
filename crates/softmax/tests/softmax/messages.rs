//! Reading and writing the JSON messages.

use std::time::Duration;

use generals_game::{Action, Capture, Game, Release, Rules};
use generals_map::{Direction, Move, Seat, SeatMap, Tile};
use generals_softmax::message::{ClientMessage, Final, MAX_MESSAGE_BYTES, Prompt, ServerMessage};
use generals_testkit::arbitrary::{board, seeded};
use generals_testkit::position;
use proptest::prelude::*;
use serde_json::{Value, json};

pub(crate) fn hello() -> Value {
    json!({ "type": "hello", "slot": 0, "height": 2, "width": 3, "players": ["Red", "Blue"], "ruleset": "classic" })
}

/// An observation of release 0.3 that follows a move and allows an hour.
pub(crate) fn observation(turn: u32) -> Value {
    let owners = [[1, 2, 0], [0, 0, 0]];
    let fields = json!({
        "type": "observation", "turn": turn, "max_turns": 1200, "turn_timeout_seconds": 3600,
        "last_move_executed": true, "last_build_executed": null, "eliminated": false,
        "type_grid": [[4, 1, 0], [2, 3, 5]], "owner_grid": owners, "visible_owner_grid": owners,
        "army_grid": [[9, 2, 0], [0, 40, 0]],
        "public_scores": { "army": [9, 7], "land": [1, 2], "eliminated": [false, false] },
    });
    with(hello(), fields)
}

/// `message` with some of its fields replaced.
pub(crate) fn with(mut message: Value, changes: Value) -> Value {
    let Value::Object(changes) = changes else { panic!("the changes are an object") };
    message.as_object_mut().unwrap().extend(changes);
    message
}

pub(crate) fn names(game: &Game) -> SeatMap<String> {
    let colours = ["Red", "Blue", "Green", "Purple", "Orange", "Pink", "Teal", "Maroon"];
    SeatMap::from_fn(game.board().teams(), |seat| colours[seat.index()].to_owned())
}

pub(crate) fn prompt_of(game: &Game, seat: Seat) -> Prompt {
    Prompt::new(game.observe(seat), *game.rules(), names(game), Duration::from_millis(500))
}

fn prompt(text: &str) -> Prompt {
    let ServerMessage::Observation(prompt) = ServerMessage::parse(text).unwrap() else { panic!("{text}") };
    *prompt
}

#[test]
fn works_out_the_release() {
    for (changes, release) in [
        (json!({}), Release::V0_3),
        (json!({ "max_turns": 2000 }), Release::V0_7),
        (json!({ "afk_warning": false }), Release::V0_7),
    ] {
        assert_eq!(prompt(&with(observation(0), changes).to_string()).rules.release, release);
    }
}

#[test]
fn names_what_is_wrong_with_an_observation() {
    let scores =
        |army: Value| json!({ "public_scores": { "army": army, "land": [1, 2], "eliminated": [false, false] } });
    for (changes, fault) in [
        (json!({ "height": 3 }), "a grid is 2 × 3, but the board is 3 × 3"),
        (json!({ "build_cost_grid": [[0]] }), "a grid is 1 × 1"),
        (json!({ "army_grid": [[0]] }), "the grids differ in size"),
        (json!({ "slot": 2 }), "not among the game's 2 seats"),
        (json!({ "type_grid": [[4, 1, 0], [2, 3, 6]] }), "unknown terrain 6"),
        (json!({ "army_grid": [[i64::MAX, 2, 0], [0, 40, 0]] }), "outside the limits"),
        (json!({ "turn_timeout_seconds": -1 }), "turn_timeout_seconds"),
        (json!({ "players": ["a", "b", "c"] }), "public_scores"),
        (scores(json!([i64::MAX, 1])), "public_scores"),
        (scores(json!([-1, 1])), "public_scores"),
    ] {
        let error = ServerMessage::parse(&with(observation(0), changes).to_string()).unwrap_err().to_string();
        assert!(error.contains(fault), "{error}");
    }
}

#[test]
fn a_servers_message_past_a_limit_is_refused_by_its_name() {
    let padding = json!({ "padding": " ".repeat(MAX_MESSAGE_BYTES) });
    for (message, limit) in [
        (with(hello(), padding.clone()), "limit of 4 MiB"),
        (with(hello(), json!({ "height": 65 })), "64 × 64"),
        (with(hello(), json!({ "players": vec!["x"; 17] })), "2 to 16"),
        (with(observation(0), padding), "limit of 4 MiB"),
        (with(observation(0), json!({ "width": 65 })), "64 × 64"),
        (with(observation(0), json!({ "type_grid": vec![[1]; 65] })), "64 × 64"),
        (with(observation(0), json!({ "players": vec!["x"; 17] })), "2 to 16"),
        (observation(50_003), "limit of 50002"),
    ] {
        let error = ServerMessage::parse(&message.to_string()).unwrap_err().to_string();
        assert!(error.contains(limit), "{error}");
    }
}

#[test]
fn a_message_at_the_limits_is_read() {
    let largest = with(hello(), json!({ "height": 64, "width": 64, "slot": 15, "players": vec!["x"; 16] })).to_string();
    let padding = " ".repeat(MAX_MESSAGE_BYTES - largest.len());
    assert!(matches!(ServerMessage::parse(&(largest + &padding)), Ok(ServerMessage::Hello(_))));
    assert_eq!(prompt(&observation(50_002).to_string()).observation.turn(), 50_002);
}

#[test]
fn a_players_message_past_the_limit_is_refused_by_its_name() {
    let game = Game::new(Rules::default(), position("aG1 bG1")).info(Seat::A);
    let chat = ClientMessage::Chat { target: -2, text: "x".repeat(MAX_MESSAGE_BYTES) };
    let error = ClientMessage::parse(&chat.to_json(), &game).unwrap_err().to_string();
    assert!(error.contains("limit of 4 MiB"), "{error}");
}

#[test]
fn an_opponents_text_cannot_spoil_an_observation() {
    let changes = json!({
        "players": ["Red", "BROKEN"],
        "chats": [{ "tick": 1, "player": 1, "text": "BROKEN" }, { "tick": 2, "player": 1, "text": "sorry" }],
        "mailbox": { "last_id": -3, "messages": [{ "id": 1, "text": "BROKEN" }] },
        "events": [
            { "tick": 3, "kind": "capture", "player": 0, "target": 1, "text": "BROKEN" },
            { "tick": 4, "kind": "capture", "player": 9, "target": 1, "text": "" },
        ],
    });
    let prompt = prompt(&with(observation(5), changes).to_string().replace("BROKEN", r"\ud83d"));
    assert_eq!(prompt.players.values(), ["Red", ""]);
    assert_eq!(prompt.chats.iter().map(|chat| &chat.text).collect::<Vec<_>>(), ["sorry"]);
    assert_eq!(prompt.observation.captures, [Capture { turn: 3, captor: Seat::A, victim: Seat::B }]);
}

#[test]
fn the_final_of_a_free_for_all_places_every_seat() {
    let mut game = Game::new(Rules::league(Release::V0_7, 3, false), position("aG30 bG1 cG1"));
    for col in 0..2 {
        game.step(&[Move::new(Tile::new(0, col), Direction::Right).into()]);
    }
    let message = ServerMessage::Final(Box::new(Final::new(&game, &names(&game))));
    let text = message.to_json(Release::V0_7);
    let written: Value = serde_json::from_str(&text).unwrap();
    let placing = json!({
        "scores": [1, -1, -0.5], "placements": [1, 3, 2], "kills": [2, 0, 0],
        "captured_by": [-1, 0, 0], "elimination_order": [1, 2],
    });
    assert_eq!(written["result"], with(written["result"].clone(), placing));
    assert_eq!(written["events"][1]["text"], "[Game] Red captured Green. (tick 2)");
    assert_eq!(written["events"][2]["kind"], "victory");
    assert_eq!(ServerMessage::parse(&text).unwrap(), message);
}

#[test]
fn a_players_messages_are_written_as_the_league_reads_them() {
    let game = Game::new(Rules::default(), position("aG1 bG1")).info(Seat::A);
    for (message, text) in [
        (ClientMessage::Action { turn: 3, action: Action::Pass }, r#"{"type":"action","turn":3,"action":[1,0,0,0,0]}"#),
        (ClientMessage::Surrender, r#"{"type":"surrender"}"#),
        (ClientMessage::Chat { target: -2, text: "hi".to_owned() }, r#"{"type":"chat","target":-2,"text":"hi"}"#),
        (ClientMessage::Mailbox { count: 1 }, r#"{"type":"mailbox","count":1}"#),
    ] {
        assert_eq!(message.to_json(), text);
        assert_eq!(ClientMessage::parse(text, &game).unwrap(), message);
    }
}

#[test]
fn allies_are_named_only_in_a_game_that_has_them() {
    for (teams, named) in [("x x y", true), ("x y z", false)] {
        let board = format!("teams: {teams}\naG1 bG1 cG1").parse().unwrap();
        let prompt = prompt_of(&Game::new(Rules::league(Release::V0_7, 3, false), board), Seat::A);
        let message = ServerMessage::Observation(Box::new(prompt));
        let json = message.to_json(Release::V0_7);
        assert_eq!((json.contains("allies"), ServerMessage::parse(&json).unwrap()), (named, message));
    }
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn an_observation_survives_a_round_trip(
        board in board(3..=8, 2..=8, 50),
        release in prop_oneof![Just(Release::V0_3), Just(Release::V0_7)],
        building: bool,
    ) {
        let mut game = Game::new(Rules::league(release, board.teams().seat_count(), building), board);
        game.surrender(Seat::B);
        game.step(&[Move::new(Tile::new(1, 1), Direction::Up).into()]);
        for seat in game.board().teams().seats() {
            let message = ServerMessage::Observation(Box::new(prompt_of(&game, seat)));
            prop_assert_eq!(ServerMessage::parse(&message.to_json(release)).unwrap(), message);
        }
    }

    #[test]
    fn a_changed_number_is_refused_or_read_but_never_a_panic(
        place: prop::sample::Index,
        number in prop::sample::select(vec!["-1", "0", "17", "255", "4294967295", "9223372036854775807", "1e300", "0.5"]),
    ) {
        let mut text = observation(7).to_string();
        let digits: Vec<usize> = text.match_indices(|letter: char| letter.is_ascii_digit()).map(|(at, _)| at).collect();
        let at = *place.get(&digits);
        text.replace_range(at..=at, number);
        if let Ok(message) = ServerMessage::parse(&text) {
            prop_assert!(ServerMessage::parse(&message.to_json(Release::V0_7)).is_ok());
        }
    }
}
