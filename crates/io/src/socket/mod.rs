//! A blocking Socket.IO client: Engine.IO 4 on a WebSocket, the default namespace, and events without binary data.

mod endpoint;
mod error;
pub(crate) mod packet;
#[cfg(feature = "tls")]
mod tls;

use std::collections::VecDeque;
use std::fmt;
use std::io::{self, ErrorKind};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use serde_json::Value;
use tungstenite::{Error, HandshakeError, Message, WebSocket};

use self::endpoint::Stream;
pub use self::endpoint::{Endpoint, EndpointError};
pub use self::error::SocketError;
use self::error::broken;
pub use self::packet::Event;
use self::packet::{Packet, read_limits};

/// The limit on each step of connecting, and on each write.
const TIMEOUT: Duration = Duration::from_secs(10);
/// How long to wait for the server to return a goodbye.
const FAREWELL: Duration = Duration::from_millis(500);

/// A connection to a Socket.IO server. It starts no thread, so heartbeats are answered only within
/// [`receive`](Self::receive) and [`ask`](Self::ask).
pub struct Socket {
    link: WebSocket<Box<dyn Stream>>,
    tcp: TcpStream,
    longest_silence: Duration,
    last_heard: Instant,
    pongs_owed: u32,
    questions_asked: u64,
    /// Events that came while a reply was awaited.
    backlog: VecDeque<Event>,
    /// A message past the limit has come. Tungstenite may panic if it is asked to read on.
    is_blocked: bool,
}

impl Socket {
    /// Connects, and joins the default namespace.
    ///
    /// # Errors
    ///
    /// If the server cannot be reached, is of another kind, or refuses.
    pub fn connect(endpoint: &Endpoint) -> Result<Self, SocketError> {
        let (stream, tcp) = endpoint.connect(TIMEOUT)?;
        let link = match tungstenite::client::client_with_config(endpoint.url(), stream, Some(read_limits())) {
            Ok((link, _)) => link,
            Err(HandshakeError::Interrupted(_)) => return Err(io::Error::from(ErrorKind::TimedOut).into()),
            Err(HandshakeError::Failure(error)) => return Err(io::Error::other(error).into()),
        };
        let mut socket = Self {
            link,
            tcp,
            longest_silence: Duration::MAX,
            last_heard: Instant::now(),
            pongs_owed: 0,
            questions_asked: 0,
            backlog: VecDeque::new(),
            is_blocked: false,
        };
        let Some(Packet::Open(opening)) = socket.wait(Instant::now(), TIMEOUT)? else {
            return Err(SocketError::NotSocketIo);
        };
        socket.longest_silence =
            Duration::from_millis(u64::from(opening.ping_interval) + u64::from(opening.ping_timeout));
        socket.send(&Packet::Join(None))?;
        match socket.wait(Instant::now(), TIMEOUT)? {
            Some(Packet::Join(_)) => Ok(socket),
            Some(Packet::Refusal(reason)) => Err(SocketError::Refused(reason)),
            _ => Err(SocketError::NotSocketIo),
        }
    }

    /// Sends `event`.
    ///
    /// # Errors
    ///
    /// If the connection is over.
    pub fn emit(&mut self, event: Event) -> Result<(), SocketError> {
        self.send(&Packet::Event(event))
    }

    /// Sends `event`, and gives the arguments of the reply if it comes within `patience`. Other events are kept.
    ///
    /// # Errors
    ///
    /// If the connection is over.
    pub fn ask(&mut self, event: Event, patience: Duration) -> Result<Option<Vec<Value>>, SocketError> {
        let (question, since) = (self.questions_asked, Instant::now());
        self.questions_asked += 1;
        self.emit(Event { reply_id: Some(question), ..event })?;
        while let Some(packet) = self.wait(since, patience)? {
            match packet {
                Packet::Reply(id, args) if id == question => return Ok(Some(args)),
                Packet::Event(event) => self.backlog.push_back(event),
                _ => {}
            }
        }
        Ok(None)
    }

    /// Answers `event`, if it asked for a reply.
    ///
    /// # Errors
    ///
    /// If the connection is over.
    pub fn reply(&mut self, event: &Event, args: Vec<Value>) -> Result<(), SocketError> {
        event.reply_id.map_or(Ok(()), |id| self.send(&Packet::Reply(id, args)))
    }

    /// The next event, if one comes within `patience`. Malformed packets are dropped.
    ///
    /// # Errors
    ///
    /// If the connection is over, or the server has been silent for longer than its heartbeat allows.
    pub fn receive(&mut self, patience: Duration) -> Result<Option<Event>, SocketError> {
        let since = Instant::now();
        self.next_event(|socket| socket.wait(since, patience))
    }

    /// The next event, if it has already arrived. A heartbeat is left for the next [`receive`](Self::receive) to
    /// answer, so the answer follows whatever is sent in response to the events before it.
    ///
    /// # Errors
    ///
    /// If the connection is over.
    pub fn poll(&mut self) -> Result<Option<Event>, SocketError> {
        self.tcp.set_nonblocking(true)?;
        let event = self.next_event(Self::read);
        self.tcp.set_nonblocking(false)?;
        event
    }

    fn next_event(
        &mut self,
        mut next_packet: impl FnMut(&mut Self) -> Result<Option<Packet>, SocketError>,
    ) -> Result<Option<Event>, SocketError> {
        if let Some(event) = self.backlog.pop_front() {
            return Ok(Some(event));
        }
        while let Some(packet) = next_packet(self)? {
            if let Packet::Event(event) = packet {
                return Ok(Some(event));
            }
        }
        Ok(None)
    }

    /// The next packet other than a heartbeat, unless `patience` has gone by `since` then.
    fn wait(&mut self, since: Instant, patience: Duration) -> Result<Option<Packet>, SocketError> {
        loop {
            for _ in 0..std::mem::take(&mut self.pongs_owed) {
                self.send(&Packet::Pong)?;
            }
            let until_dead = self.longest_silence.saturating_sub(self.last_heard.elapsed());
            let left = patience.saturating_sub(since.elapsed()).min(until_dead);
            // Even with no time left, what has arrived is read: the caller may have been away.
            self.tcp.set_read_timeout(Some(left.clamp(Duration::from_millis(1), TIMEOUT)))?;
            match self.read()? {
                None if self.last_heard.elapsed() >= self.longest_silence => {
                    return Err(SocketError::Silent(self.longest_silence));
                }
                None if since.elapsed() >= patience => return Ok(None),
                None | Some(Packet::Ping) => {}
                packet => return Ok(packet),
            }
        }
    }

    /// The next well-formed packet, unless the stream has no more for now.
    fn read(&mut self) -> Result<Option<Packet>, SocketError> {
        while !self.is_blocked {
            let message = match self.link.read() {
                Ok(Message::Close(_)) => return Err(SocketError::Closed),
                Ok(message) => message,
                Err(Error::Io(error)) if is_lull(&error) => return Ok(None),
                Err(Error::Capacity(_)) => {
                    self.is_blocked = true;
                    break;
                }
                Err(error) => return Err(broken(error)),
            };
            self.last_heard = Instant::now();
            let Message::Text(text) = message else { continue };
            match Packet::parse(&text) {
                None => tracing::debug!("dropped an unreadable packet of {} bytes", text.len()),
                Some(Packet::Close | Packet::Leave) => return Err(SocketError::Closed),
                Some(packet) => {
                    self.pongs_owed = self.pongs_owed.saturating_add((packet == Packet::Ping).into());
                    return Ok(Some(packet));
                }
            }
        }
        Err(SocketError::TooLong)
    }

    fn send(&mut self, packet: &Packet) -> Result<(), SocketError> {
        // Tungstenite may hold part of an answer to a WebSocket ping, which must not be split.
        self.link.flush().map_err(broken)?;
        let stream = self.link.get_mut();
        stream.write_all(&packet.frame(Some(rand::random())))?;
        Ok(stream.flush()?)
    }
}

impl Drop for Socket {
    /// Closing with input unread would reset the connection, and could lose what was sent last.
    fn drop(&mut self) {
        if self.tcp.set_read_timeout(Some(FAREWELL)).is_ok() && self.send(&Packet::Leave).is_ok() {
            let since = Instant::now();
            _ = self.link.close(None);
            while !self.is_blocked && since.elapsed() < FAREWELL && self.link.read().is_ok() {}
        }
    }
}

impl fmt::Debug for Socket {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Socket").field("tcp", &self.tcp).finish_non_exhaustive()
    }
}

fn is_lull(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted)
}
