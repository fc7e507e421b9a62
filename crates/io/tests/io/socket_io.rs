//! The transport against the `socket.io` package itself. Run `npm ci` in `tests/socketio` first.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use generals_io::socket::{Endpoint, Event, Socket, SocketError};
use generals_io::{Venue, Verdict};
use generals_testkit::position;
use serde_json::json;

use crate::stage::{AMPLE, Bare, Bot, client, march};

struct Node {
    process: Child,
    port: String,
}

impl Node {
    fn start(args: &[&str]) -> Self {
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/socketio/server.js");
        let mut command = Command::new("node");
        let mut process = command.arg(script).args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let port = BufReader::new(process.stdout.take().unwrap()).lines().next();
        Self { process, port: port.expect("the server prints its port").unwrap() }
    }

    fn endpoint(&self, scheme: &str) -> Endpoint {
        format!("{scheme}://127.0.0.1:{}", self.port).parse().unwrap()
    }
}

impl Drop for Node {
    /// Waiting closes its input, at which it exits.
    fn drop(&mut self) {
        _ = self.process.wait();
    }
}

fn exchange_events(endpoint: &Endpoint) {
    let mut bare = Bare(Socket::connect(endpoint).unwrap());
    let args = json!([1, "é \"🙂\"", null, { "list": [true] }, "long ".repeat(30_000)]);
    let reply = bare.0.ask(Event::new("echo", args.clone()), AMPLE).unwrap();
    assert_eq!((json!(reply), json!(bare.expect("echoed"))), (args.clone(), args));

    bare.emit("ask_me", json!([]));
    let question = bare.until("question").pop().unwrap();
    bare.0.reply(&question, vec![json!(42)]).unwrap();
    assert_eq!(bare.expect("answered"), [42]);

    bare.emit("count_heartbeats", json!(3));
    bare.expect("counted");
    assert!(bare.0.poll().unwrap().is_none());
    bare.emit("dismiss_me", json!([]));
    assert!(matches!(bare.0.receive(AMPLE), Err(SocketError::Closed)));
}

#[test]
#[ignore = "needs Node"]
fn events_replies_and_heartbeats_pass_both_ways() {
    let node = Node::start(&[]);
    exchange_events(&node.endpoint("ws"));
}

#[test]
#[ignore = "needs Node"]
fn a_refusal_gives_its_reason() {
    let node = Node::start(&["--refuse"]);
    assert!(matches!(Socket::connect(&node.endpoint("ws")), Err(SocketError::Refused(why)) if why == "not today"));
}

#[test]
#[ignore = "needs Node"]
fn the_client_plays_a_scripted_game() {
    let node = Node::start(&[]);
    let diary = Bot::start(client(node.endpoint("ws"), "a"), Venue::lobby("x"), 1, march).finish();
    assert_eq!(diary.verdicts(), [Verdict::Won]);
    assert_eq!(diary.seen[1].board.cells(), position("aG1 a2 . ?\n. M C42 ?").cells());
}

#[test]
#[ignore = "needs Node and OpenSSL"]
#[cfg(feature = "tls")]
fn tls_works_with_a_trusted_certificate_and_with_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let request = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -keyout key.pem -out cert.pem \
        -subj /CN=test -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE";
    let made = Command::new("openssl").args(request.split_whitespace()).current_dir(&folder).output().unwrap();
    assert!(made.status.success(), "{made:?}");
    let node = Node::start(&["--tls", folder.path().to_str().unwrap()]);

    let error = Socket::connect(&node.endpoint("wss")).unwrap_err().to_string();
    assert!(error.contains("invalid peer certificate"), "{error}");
    let certificate = std::fs::read(folder.path().join("cert.pem")).unwrap();
    exchange_events(&node.endpoint("wss").trusting(&certificate).unwrap());
}
