//! The threads that feed the hub: one accepts, one keeps time, and one reads each connection.

use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{io, thread};

use tungstenite::Message;
use tungstenite::handshake::server::{ErrorResponse, Request, Response};
use tungstenite::http::StatusCode;

use super::hub::Hub;
use crate::socket::packet::{Packet, read_limits};

/// How finely the real clock and the heartbeats are timed.
const PULSE: Duration = Duration::from_millis(5);
/// The limit on a handshake, and on a write to a client that has stopped reading.
const TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Debug)]
pub(super) struct Shared {
    hub: Mutex<Hub>,
    changed: Condvar,
}

impl Shared {
    pub(super) fn start(hub: Hub, listener: TcpListener) -> io::Result<Arc<Self>> {
        let shared = Arc::new(Self { hub: Mutex::new(hub), changed: Condvar::new() });
        let (timing, accepting) = (Arc::clone(&shared), Arc::clone(&shared));
        thread::Builder::new().spawn(move || timing.keep_time())?;
        thread::Builder::new().spawn(move || accepting.accept(&listener))?;
        Ok(shared)
    }

    pub(super) fn hub(&self) -> MutexGuard<'_, Hub> {
        self.hub.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn change<T>(&self, change: impl FnOnce(&mut Hub) -> T) -> T {
        let result = change(&mut self.hub());
        self.changed.notify_all();
        result
    }

    /// Whether `holds` came true within `patience`.
    pub(super) fn wait_until(&self, patience: Duration, holds: impl Fn(&Hub) -> bool) -> bool {
        let waited = self.changed.wait_timeout_while(self.hub(), patience, |hub| !holds(hub));
        !waited.unwrap_or_else(PoisonError::into_inner).1.timed_out()
    }

    fn keep_time(&self) {
        while !self.hub().is_stopped {
            self.change(Hub::pulse);
            thread::sleep(PULSE);
        }
    }

    fn accept(self: &Arc<Self>, listener: &TcpListener) {
        for stream in listener.incoming().take_while(|_| !self.hub().is_stopped).flatten() {
            let shared = Arc::clone(self);
            // Without a thread the stream is closed, which is all that can be done for it.
            _ = thread::Builder::new().spawn(move || shared.serve(&stream));
        }
    }

    fn serve(&self, stream: &TcpStream) -> io::Result<()> {
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(TIMEOUT))?;
        stream.set_read_timeout(Some(TIMEOUT))?;
        let handshake = tungstenite::accept_hdr_with_config(stream, check_request, Some(read_limits()));
        let mut web_socket = handshake.map_err(|_| io::ErrorKind::InvalidData)?;
        stream.set_read_timeout(None)?;
        let sending_half = stream.try_clone()?;
        let id = self.change(|hub| hub.greet(sending_half));
        while let Ok(message) = web_socket.read() {
            if let Message::Text(text) = message
                && let Some(packet) = Packet::parse(&text)
            {
                self.change(|hub| hub.receive(id, packet));
            }
        }
        self.change(|hub| hub.dismiss(id));
        Ok(())
    }
}

fn check_request(request: &Request, response: Response) -> Result<Response, ErrorResponse> {
    let asks_for = |pair: &str| request.uri().query().is_some_and(|query| query.split('&').any(|own| own == pair));
    if request.uri().path() == "/socket.io/" && asks_for("EIO=4") && asks_for("transport=websocket") {
        return Ok(response);
    }
    let mut refusal = ErrorResponse::new(None);
    *refusal.status_mut() = StatusCode::BAD_REQUEST;
    Err(refusal)
}
