use std::io::{BufRead, BufReader, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use generals_softmax::{Client, redact};
use serde_json::json;

use super::{Scene, puppet};
use crate::messages::{observation, with};
use crate::stage::{Running, TOKEN, client_of, listener};

#[test]
fn the_token_is_not_logged_even_when_the_server_repeats_it() {
    let mut scene = Scene::under_way();
    scene.line.send(&json!({ "type": "error", "message": format!("bad token {TOKEN}") }));
    scene.line.send(&json!({ "type": TOKEN }));
    scene.line.send(&with(observation(1), json!({ "turn": TOKEN })));
    scene.line.send(&json!({ "type": "final", "result": { "reason": TOKEN } }));
    scene.client.ending().unwrap();
    assert_eq!(scene.client.logged("***").len(), 4);
    assert_eq!(scene.client.logged(TOKEN), [""; 0]);
}

#[test]
fn the_token_reaches_the_server_and_no_error() {
    let listener = listener();
    let client = client_of(&listener).with_patience(Duration::ZERO);
    let running = Running::start(client.clone(), puppet().0);
    let mut stream = listener.accept().unwrap().0;
    let head: Vec<_> =
        BufReader::new(&stream).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
    assert_eq!(head[0], format!("GET /player?slot=0&token={TOKEN} HTTP/1.1"));
    write!(stream, "HTTP/1.1 302 Found\r\nLocation: /?token={TOKEN}\r\n\r\n").unwrap();

    let errors = [running.ending().unwrap_err(), Client::new(&format!("http://localhost/?token={TOKEN}")).unwrap_err()];
    let shown = format!("{client:?} {errors:?} {} {} {:?}", errors[0], errors[1], running.logged(""));
    assert!(shown.contains("answered 302") && !shown.contains(TOKEN), "{shown}");
}

/// Tungstenite logs through `log`, which a bot's author may have turned on.
#[test]
fn the_token_is_not_in_tungstenites_own_log() {
    static RECORDS: AtomicUsize = AtomicUsize::new(0);
    static LEAKS: AtomicUsize = AtomicUsize::new(0);
    struct Inspector;
    impl log::Log for Inspector {
        fn enabled(&self, _: &log::Metadata<'_>) -> bool {
            true
        }

        fn log(&self, record: &log::Record<'_>) {
            RECORDS.fetch_add(1, Ordering::Relaxed);
            LEAKS.fetch_add(record.args().to_string().matches("token=unlogged").count(), Ordering::Relaxed);
        }

        fn flush(&self) {}
    }

    log::set_logger(&Inspector).unwrap();
    log::set_max_level(log::LevelFilter::Trace);
    let (listener, (puppet, agent)) = (listener(), puppet());
    let client = Client::new(&format!("ws://{}/?token=unlogged", listener.local_addr().unwrap())).unwrap();
    Scene::greet(listener, Running::start(client, puppet), agent).begin().finish();
    log::set_max_level(log::LevelFilter::Off);
    assert!(RECORDS.load(Ordering::Relaxed) > 0);
    assert_eq!(LEAKS.load(Ordering::Relaxed), 0);
}

#[test]
fn redaction_masks_every_token_and_nothing_else() {
    assert_eq!(redact("a?token=x&slot=1 \"b?token=y\" token=z"), "a?token=***&slot=1 \"b?token=***\" token=***");
}
