//! The server's end of the WebSocket protocol, against a plain tungstenite client.

use std::net::TcpStream;
use std::time::Duration;

use generals_game::{Action, Game, Release, Reply, Rules};
use generals_map::{Direction, Move, Seat, SeatMap, Tile};
use generals_softmax::{RemoteSeat, Server, timeout_on};
use generals_testkit::position;
use serde_json::{Value, json};
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Error, Message, WebSocket};

const AMPLE: Option<Duration> = Some(Duration::from_mins(1));
const RIGHT: Action = Action::Move(Move::new(Tile::new(0, 0), Direction::Right));

struct Player(WebSocket<MaybeTlsStream<TcpStream>>);

impl Player {
    fn join(seat: &RemoteSeat) -> Self {
        let mut player = Self(tungstenite::connect(seat.url()).unwrap().0);
        player.expect("hello");
        player
    }

    #[track_caller]
    fn expect(&mut self, kind: &str) -> Value {
        let message: Value = serde_json::from_str(self.0.read().unwrap().to_text().unwrap()).unwrap();
        assert_eq!(message["type"], kind, "{message}");
        message
    }

    fn send(&mut self, text: &str) {
        self.0.send(Message::text(text)).unwrap();
    }

    fn act(&mut self, turn: u32, action: Action) {
        self.send(&json!({ "type": "action", "turn": turn, "action": action }).to_string());
    }
}

fn open(text: &str) -> (Game, RemoteSeat) {
    let board = position(text);
    let names = SeatMap::from_fn(board.teams(), |seat| seat.to_string());
    let game = Game::new(Rules::league(Release::V0_7, board.teams().seat_count(), false), board);
    let seat = Server::loopback().unwrap().seat(game.info(Seat::A), names);
    (game, seat)
}

/// A player who has just been shown turn 0.
fn asked(text: &str, timeout: Option<Duration>) -> (Game, RemoteSeat, Player) {
    let (game, mut seat) = open(text);
    let mut player = Player::join(&seat);
    seat.ask(&game.observe(Seat::A), timeout);
    player.expect("observation");
    (game, seat, player)
}

#[test]
fn plays_a_game_to_its_final_message_and_closes() {
    let (mut game, mut seat, mut player) = asked("aG9 bG2", AMPLE);
    player.act(0, RIGHT);
    game.referee(&[seat.reply(), Reply::Missed]);
    seat.finish(&game);
    let expected = json!({
        "scores": [1, -1], "winner": 0, "reason": "general_capture", "turns": 1,
        "army": [7, 0], "land": [2, 0], "timeouts": [0, 1],
    });
    assert_eq!(player.expect("final")["result"], expected);
    assert!(matches!(player.0.read(), Ok(Message::Close(Some(frame))) if u16::from(frame.code) == 1000));
}

#[test]
fn admits_only_the_seats_own_token_and_slot() {
    let (_, seat) = open("aG9 bG2");
    let url = seat.url();
    for wrong in [format!("{url}0"), url.replace("slot=0", "slot=1"), url.replace("token", "key")] {
        assert!(matches!(tungstenite::connect(wrong), Err(Error::Http(response)) if response.status() == 403));
    }
    assert!(!seat.wait_for_player(Duration::ZERO));
    let _player = Player::join(&seat);
    assert!(seat.wait_for_player(Duration::from_mins(1)));
    assert!(!format!("{seat:?}").contains(url.rsplit('=').next().unwrap()));
}

#[test]
fn rejects_what_the_league_rejects_and_keeps_the_turn_open() {
    let (_, mut seat, mut player) = asked("aG9 bG2", AMPLE);
    let rejected = [
        "{not json",
        r#"["action",0,[1,0,0,0,0]]"#,
        r#"{"type":"action","turn":1,"action":[1,0,0,0,0]}"#,
        r#"{"type":"action","turn":0,"action":[1,0,0,0,0],"note":"x"}"#,
        r#"{"type":"action","turn":0,"action":[2,0,0,0,0]}"#,
        r#"{"type":"action","turn":0,"action":[1,1,0,0,0]}"#,
        r#"{"type":"action","turn":0,"action":[0,0,0,4,0]}"#,
        r#"{"type":"action","turn":0,"action":[0,0,0,0]}"#,
        r#"{"type":"action","turn":0,"action":[0,0,0,0,true]}"#,
        r#"{"type":"action","turn":0,"action":[0,0,0,0,1.0]}"#,
        r#"{"type":"action","turn":0}"#,
        r#"{"type":"surrender"}"#,
    ];
    for text in rejected {
        player.send(text);
        player.expect("error");
    }
    player.send(r#"{"type":"chat","target":-2,"text":"good luck"}"#);
    player.act(0, RIGHT);
    player.act(0, Action::Pass);
    assert_eq!(player.expect("error")["message"], "turn 0 already has an action");
    assert_eq!((seat.reply(), seat.rejections() as usize), (Reply::Action(RIGHT), rejected.len() + 1));
}

#[test]
fn an_action_after_the_deadline_is_missed() {
    let (_, mut seat, mut player) = asked("aG9 bG2", Some(Duration::ZERO));
    player.act(0, RIGHT);
    player.expect("error");
    assert_eq!(seat.reply(), Reply::Missed);
}

#[test]
fn a_player_that_reconnects_is_shown_the_open_turn() {
    let (_, mut seat, player) = asked("aG9 bG2", AMPLE);
    drop(player);
    let mut player = Player::join(&seat);
    player.expect("observation");
    player.act(0, RIGHT);
    assert_eq!(seat.reply(), Reply::Action(RIGHT));
}

#[test]
fn without_a_deadline_a_player_that_has_gone_misses_its_turn() {
    let (_, mut seat, player) = asked("aG9 bG2", None);
    drop(player);
    assert_eq!(seat.reply(), Reply::Missed);
}

#[test]
fn every_way_of_leaving_a_free_for_all_is_a_surrender() {
    let leaving =
        [Message::text(r#"{"type":"surrender"}"#), Message::text(" ".repeat(2049)), Message::binary([0].to_vec())];
    for message in leaving.into_iter().chain([Message::Close(None)]) {
        let (_, mut seat, mut player) = asked("aG9 bG2 cG2", AMPLE);
        player.0.send(message).unwrap();
        assert_eq!(seat.reply(), Reply::Quit);
    }
}

#[test]
fn a_seat_may_not_act_before_the_start_or_once_it_is_out() {
    let (mut game, mut seat) = open("aG9 bG2 cG2");
    let mut player = Player::join(&seat);
    player.act(0, RIGHT);
    assert_eq!(player.expect("error")["message"], "the game has not started");
    game.surrender(Seat::A);
    seat.ask(&game.observe(Seat::A), AMPLE);
    player.expect("observation");
    player.act(0, RIGHT);
    assert_eq!(player.expect("error")["message"], "the seat is out of the game");
}

#[test]
fn an_abandoned_seat_is_told_of_the_failure() {
    let (_, seat, mut player) = asked("aG9 bG2", AMPLE);
    drop(seat);
    player.expect("failure");
}

#[test]
fn only_turn_0_of_a_current_free_for_all_has_longer() {
    let allowed = |turn: u32, release: Release, seat_count: usize| {
        timeout_on(turn, &Rules::league(release, seat_count, false), Duration::from_millis(500)).as_millis()
    };
    assert_eq!(allowed(0, Release::V0_7, 8), 1500);
    assert_eq!([allowed(1, Release::V0_7, 8), allowed(0, Release::V0_7, 2), allowed(0, Release::V0_3, 4)], [500; 3]);

    let (game, mut seat) = open("aG9 bG2 cG2");
    let mut player = Player::join(&seat);
    seat.ask(&game.observe(Seat::A), None);
    assert_eq!(player.expect("observation")["turn_timeout_seconds"], 1.5);
}
