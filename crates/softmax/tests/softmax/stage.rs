//! A scripted loopback server on plain tungstenite, with the client under test connected to it.

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use generals_game::Agent;
use generals_softmax::message::Final;
use generals_softmax::{Client, ClientError};
use serde_json::Value;
use tungstenite::{Message, WebSocket};

pub(crate) const TOKEN: &str = "hunter2secret";
/// Only a test that has already failed waits this long.
pub(crate) const FOREVER: Duration = Duration::from_mins(1);

pub(crate) fn listener() -> TcpListener {
    TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap()
}

pub(crate) fn client_of(listener: &TcpListener) -> Client {
    Client::new(&format!("ws://{}/player?slot=0&token={TOKEN}", listener.local_addr().unwrap())).unwrap()
}

/// The server's end of one connection.
pub(crate) struct Line(pub(crate) WebSocket<TcpStream>);

impl Line {
    pub(crate) fn accept(listener: &TcpListener) -> Self {
        let stream = listener.accept().unwrap().0;
        stream.set_read_timeout(Some(FOREVER)).unwrap();
        stream.set_nodelay(true).unwrap();
        Self(tungstenite::accept(stream).unwrap())
    }

    pub(crate) fn send(&mut self, message: &(impl ToString + ?Sized)) {
        self.0.send(Message::text(message.to_string())).unwrap();
    }

    /// The client's next message, or `None` once it has closed.
    pub(crate) fn receive(&mut self) -> Option<Value> {
        match self.0.read().unwrap() {
            Message::Close(_) => None,
            message => Some(serde_json::from_str(message.to_text().unwrap()).unwrap()),
        }
    }
}

/// A client at play on a thread of its own.
pub(crate) struct Running {
    ending: Receiver<Result<Final, ClientError>>,
    log: Log,
}

impl Running {
    pub(crate) fn start(client: Client, agent: impl Agent + Send + 'static) -> Self {
        let (sender, ending) = channel();
        let log = Log::default();
        let writer = log.clone();
        let subscriber =
            tracing_subscriber::fmt().with_max_level(tracing::Level::TRACE).with_writer(move || writer.clone());
        thread::spawn(move || {
            tracing::subscriber::with_default(subscriber.finish(), || _ = sender.send(client.play(agent)));
        });
        Self { ending, log }
    }

    pub(crate) fn ending(&self) -> Result<Final, ClientError> {
        self.ending.recv_timeout(FOREVER).unwrap()
    }

    pub(crate) fn wait_for_log(&self, words: &str, count: usize) {
        let began = Instant::now();
        while self.logged(words).len() < count {
            assert!(began.elapsed() < FOREVER, "the client never logged {words:?}");
            thread::sleep(Duration::from_millis(2));
        }
    }

    /// The lines logged so far that hold `words`.
    pub(crate) fn logged(&self, words: &str) -> Vec<String> {
        self.log.0.lock().unwrap().lines().filter(|line| line.contains(words)).map(str::to_owned).collect()
    }
}

#[derive(Clone, Default)]
struct Log(Arc<Mutex<String>>);

impl Write for Log {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().push_str(&String::from_utf8_lossy(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
