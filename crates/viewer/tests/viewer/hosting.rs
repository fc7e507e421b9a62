use std::io::{Read, Write};
use std::net::TcpStream;
use std::thread;
use std::time::Duration;

use generals_arena::play;
use generals_game::{Action, Observation, Reason, Reply, Variant};
use generals_map::Seat;
use generals_softmax::Client;
use generals_softmax::message::{ClientMessage, ServerMessage};
use generals_sparring::Style;
use generals_viewer::{Guest, Host, Page, PendingGame};
use tungstenite::client::IntoClientRequest;
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Error, Message, WebSocket};

use crate::{conditions, sparring};

type Socket = WebSocket<MaybeTlsStream<TcpStream>>;

fn remote() -> Guest {
    Guest::Remote("bot".to_owned())
}

/// A short game of `guest` in seat a against a sparring bot.
fn table_for(guest: Guest, host: &Host, turns: u32) -> PendingGame {
    host.table(&[guest, Guest::Player(sparring(Style::Expander))], &conditions(Variant::Competition, turns)).unwrap()
}

fn host_and_target(link: &str) -> (&str, &str) {
    link.split_once("://").unwrap().1.split_once('/').unwrap()
}

/// The whole response to a browser's request for `link`.
fn get(link: &str) -> String {
    let (host, target) = host_and_target(link);
    let mut stream = TcpStream::connect(host).unwrap();
    write!(stream, "GET /{target} HTTP/1.1\r\nHost: {host}\r\n\r\n").unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    response
}

/// The socket, or the status with which it was refused.
fn connect(link: &str, origin: Option<&str>) -> Result<Socket, u16> {
    let mut request = link.into_client_request().unwrap();
    request.headers_mut().extend(origin.map(|origin| (tungstenite::http::header::ORIGIN, origin.parse().unwrap())));
    match tungstenite::connect(request) {
        Ok((socket, _)) => Ok(socket),
        Err(Error::Http(response)) => Err(response.status().as_u16()),
        Err(error) => panic!("{error}"),
    }
}

/// The next observation, or `None` when the connection ends.
fn observe(socket: &mut Socket) -> Option<Observation> {
    loop {
        let Message::Text(text) = socket.read().ok()? else { continue };
        if let ServerMessage::Observation(prompt) = ServerMessage::parse(&text).unwrap() {
            return Some(prompt.observation);
        }
    }
}

fn pass(socket: &mut Socket, turn: u32) {
    socket.send(Message::text(ClientMessage::Action { turn, action: Action::Pass }.to_json())).unwrap();
}

fn with_wrong_token(link: &str) -> String {
    format!("{}token={:032}", link.split_once("token=").unwrap().0, 0)
}

#[test]
fn players_that_the_host_runs_play_the_same_game_as_in_the_arena() {
    let (players, conditions) = ([Style::Hunter, Style::Raider].map(sparring), conditions(Variant::Castles, 120));
    let table = Host::loopback().unwrap().table(&players.clone().map(Guest::Player), &conditions).unwrap();
    assert_eq!(table.link(Seat::A), None);
    assert_eq!(table.play(), play(&players, &conditions).unwrap().replay);
}

#[test]
fn a_league_bot_connects_and_plays() {
    let table = table_for(remote(), &Host::loopback().unwrap(), 60);
    let client = Client::new(table.link(Seat::A).unwrap()).unwrap();
    let bot = thread::spawn(move || client.play(Style::Expander.agent(0)));
    let replay = table.play();
    assert!(replay.frames().last().unwrap().scores[Seat::A].land > 1);
    assert_eq!(bot.join().unwrap().unwrap().result.unwrap().turns, 60);
}

#[test]
fn a_wrong_token_opens_no_seat_and_no_page() {
    let host = Host::loopback().unwrap();
    let guests = [remote(), Guest::Person("you".to_owned())];
    let table = host.table(&guests, &conditions(Variant::Competition, 1)).unwrap();
    let seat = table.link(Seat::A).unwrap();
    assert!(seat.starts_with("ws://127.0.0.1:"));
    assert_eq!(connect(&with_wrong_token(seat), None).err(), Some(403));
    assert_eq!(connect(&seat.replace("slot=0", "slot=1"), None).err(), Some(403));
    for page in [table.link(Seat::B).unwrap(), &table.replay_link()] {
        assert!(get(page).starts_with("HTTP/1.1 200"));
        assert!(get(&with_wrong_token(page)).starts_with("HTTP/1.1 403"));
    }
}

#[test]
fn a_page_of_another_origin_is_refused_even_with_the_token() {
    let table = table_for(remote(), &Host::loopback().unwrap(), 1);
    let link = table.link(Seat::A).unwrap();
    for origin in ["http://example.com", "http://127.0.0.1", "null"] {
        assert_eq!(connect(link, Some(origin)).err(), Some(403), "{origin}");
    }
    assert!(connect(link, Some(&format!("http://{}", host_and_target(link).0))).is_ok());
}

#[test]
fn an_oversized_message_ends_the_connection() {
    let table = table_for(remote(), &Host::loopback().unwrap(), 1);
    let mut socket = connect(table.link(Seat::A).unwrap(), None).unwrap();
    socket.read().expect("a greeting");
    socket.send(Message::text(" ".repeat(3000))).unwrap();
    assert!(socket.read().is_err());
}

#[test]
fn a_seat_gets_only_its_own_view_and_the_replay_only_at_the_end() {
    let host = Host::loopback().unwrap();
    let table = table_for(remote(), &host, 30);
    let (mut socket, replay_link) = (connect(table.link(Seat::A).unwrap(), None).unwrap(), table.replay_link());
    let spectator = replay_link.clone();
    let player = thread::spawn(move || {
        let mut seen = Vec::new();
        while let Some(observation) = observe(&mut socket) {
            let page = get(&spectator);
            pass(&mut socket, observation.turn());
            seen.push((observation.board, page));
        }
        seen
    });
    let replay = table.play();

    let seen = player.join().unwrap();
    assert_eq!(seen.len(), 30);
    for ((board, page), frame) in seen.iter().zip(replay.frames()) {
        assert_eq!((board, board.general(Seat::B)), (&frame.seen_by(Seat::A), None));
        assert!(page.contains("not over yet") && !page.contains("<script"));
    }
    assert!(get(&replay_link).ends_with(&Page::new(&replay).to_html()));
}

#[test]
fn the_game_goes_on_without_clients_that_stall() {
    let mut conditions = conditions(Variant::Competition, 100);
    conditions.deadline = Some(Duration::from_millis(5));
    let guests = [remote(), Guest::Player(sparring(Style::Expander))];
    let table = Host::loopback().unwrap().table(&guests, &conditions).unwrap();
    let link = table.link(Seat::A).unwrap();
    let mut half_a_request = TcpStream::connect(host_and_target(link).0).unwrap();
    half_a_request.write_all(b"GET /").unwrap();
    let _silent = connect(link, None).unwrap();

    let replay = table.play();
    assert!(replay.steps().iter().all(|step| step.replies()[Seat::A] == Reply::Missed));
    let ending = replay.ending().unwrap();
    assert_eq!((ending.winner, ending.reason, replay.steps().len()), (Some(Seat::B), Reason::Forfeit, 20));
}

#[test]
fn a_game_needs_a_guest_for_each_seat() {
    let refusal = Host::loopback().unwrap().table(&[remote()], &conditions(Variant::Castles, 1)).unwrap_err();
    assert_eq!(refusal.to_string(), "castles takes 2 players, not 1");
}
