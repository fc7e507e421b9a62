use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::time::Duration;

use generals_softmax::message::MAX_MESSAGE_BYTES;
use generals_softmax::{Client, ClientError};
use socket2::{Domain, SockRef, Socket, Type};
use tungstenite::Message;

use super::{RIGHT, Scene, puppet};
use crate::messages::observation;
use crate::stage::{Running, client_of, listener};

#[test]
fn waits_for_a_server_that_is_not_up_yet() {
    // A socket that is bound but not listening refuses connections, and keeps the port from other tests.
    let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
    socket.bind(&SocketAddr::from((Ipv4Addr::LOCALHOST, 0)).into()).unwrap();
    let (listener, (puppet, agent)) = (TcpListener::from(socket), puppet());
    let client = Running::start(client_of(&listener), puppet);
    client.wait_for_log("trying again", 1);
    SockRef::from(&listener).listen(1).unwrap();
    Scene::greet(listener, client, agent).begin().finish();
}

#[test]
fn tries_again_after_each_kind_of_refusal() {
    let (listener, (puppet, agent)) = (listener(), puppet());
    let client = Running::start(client_of(&listener), puppet);
    let unproven = "HTTP/1.1 101 Switching Protocols\r\nSec-WebSocket-Accept: no\r\n\r\n";
    for refusal in ["", "HTTP/1.1 503 Service Unavailable\r\n\r\n", "SSH-2.0\r\n\r\n", unproven] {
        let mut stream = listener.accept().unwrap().0;
        BufReader::new(&stream).lines().find(|line| line.as_ref().unwrap().is_empty());
        stream.write_all(refusal.as_bytes()).unwrap();
    }
    let mut scene = Scene::greet(listener, client, agent).begin();
    scene.finish();
    assert_eq!(scene.client.logged("trying again").len(), 4);
    assert_eq!(scene.client.logged("answered 503").len(), 1);
}

#[test]
fn gives_up_when_its_patience_runs_out() {
    let listener = listener();
    let client = client_of(&listener);
    assert!(format!("{client:?}").contains("patience: 180s"));
    let client = Running::start(client.with_patience(Duration::ZERO), puppet().0);
    drop(listener.accept());
    assert!(matches!(client.ending(), Err(ClientError::Unreachable { .. })));
}

#[test]
fn says_what_is_wrong_with_a_url() {
    for (url, fault) in [
        ("", "is malformed"),
        ("ws://local host", "is malformed"),
        ("localhost:8080", "does not begin with ws://"),
        ("http://localhost/player", "does not begin with ws://"),
        ("wss://localhost/player", "TLS"),
        ("ws://:8080/player", "has no host"),
        ("ws://localhost:99999/player", "has no valid port"),
    ] {
        let error = Client::new(url).unwrap_err().to_string();
        assert!(error.contains(fault), "{url}: {error}");
    }
    for url in ["ws://localhost", "WS://[::1]:8080?slot=0", " ws://127.0.0.1:8080/player\r\n"] {
        Client::new(url).unwrap();
    }
}

#[test]
fn keeps_a_port_that_ends_as_the_host_does() {
    let client = Client::new("ws://0:8080/player").unwrap();
    assert!(format!("{client:?}").contains("Endpoint(0:8080)"), "{client:?}");
}

fn ping(scene: &mut Scene) {
    scene.line.0.send(Message::Ping("there?".into())).unwrap();
    assert_eq!(scene.line.0.read().unwrap(), Message::Pong("there?".into()));
}

#[test]
fn answers_pings_while_it_waits_and_while_it_thinks() {
    let mut scene = Scene::greeted();
    ping(&mut scene);
    let mut scene = scene.begin();
    scene.line.send(&observation(1));
    scene.expect_thinking(&[1], false);
    ping(&mut scene);
    scene.answer(1);
    scene.finish();
}

#[test]
fn reconnects_with_what_it_knew_and_never_answers_a_turn_twice() {
    let mut scene = Scene::under_way().reconnect();
    scene.line.send(&observation(0));
    scene.let_the_client_read();
    scene.play(1, false);
    scene.finish();
}

#[test]
fn sends_the_action_that_it_chose_while_the_connection_was_down() {
    let mut scene = Scene::under_way();
    scene.line.send(&observation(1));
    scene.expect_thinking(&[1], false);
    let mut scene = scene.reconnect();
    scene.order(|_| RIGHT);
    scene.line.send(&observation(1));
    scene.expect_action(1, RIGHT);
    scene.play(2, false);
    scene.finish();
}

#[test]
fn hurries_over_a_turn_that_began_while_it_was_away() {
    let mut scene = Scene::under_way().reconnect();
    scene.play(1, true);
    scene.play(2, false);
    scene.finish();
}

#[test]
fn reconnects_after_a_message_past_the_limit() {
    let Scene { listener, mut line, client, agent } = Scene::under_way();
    // The client hangs up as soon as it has read the length.
    _ = line.0.send(Message::text(" ".repeat(MAX_MESSAGE_BYTES + 1)));
    let mut scene = Scene::greet(listener, client, agent);
    scene.play(1, true);
    assert_eq!(scene.client.logged("past the limit of 4 MiB").len(), 1);
    scene.finish();
}
