//! A blocking WebSocket on which one thread waits for messages while others send.

use std::io::{self, ErrorKind};
use std::net::{Shutdown, TcpStream};
use std::sync::Mutex;
use std::time::Duration;

use tungstenite::error::CapacityError;
use tungstenite::protocol::frame::coding::CloseCode;
use tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tungstenite::{Error, Message, Utf8Bytes, WebSocket};

use crate::lock;
use crate::message::{MAX_MESSAGE_BYTES, MessageError};

/// The league gives up on a connection when a send stalls for this long.
const SEND_TIMEOUT: Duration = Duration::from_secs(2);
/// Tungstenite clears its whole buffer for every read, so the buffer is sized for one observation.
const READ_BUFFER_BYTES: usize = 16 << 10;
/// Senders get their turn after this many frames, however fast more arrive.
const LONGEST_BATCH: usize = 64;

/// A message, or what came in place of one.
pub(crate) enum Frame {
    Text(Utf8Bytes),
    NotText,
    /// The connection has ended, for this reason. Nothing follows.
    End(String),
}

#[derive(Debug)]
pub(crate) struct Link {
    socket: Mutex<WebSocket<TcpStream>>,
    /// The same stream, to wait on and to shut down without the lock.
    stream: TcpStream,
}

impl Link {
    /// Takes over a stream whose handshake is done. A message over `limit` bytes ends the connection.
    pub(crate) fn new(stream: TcpStream, role: Role, limit: usize) -> io::Result<Self> {
        stream.set_nodelay(true)?;
        stream.set_read_timeout(None)?;
        stream.set_write_timeout(Some(SEND_TIMEOUT))?;
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER_BYTES)
            .max_message_size(Some(limit))
            .max_frame_size(Some(limit));
        Ok(Self { socket: Mutex::new(WebSocket::from_raw_socket(stream.try_clone()?, role, Some(config))), stream })
    }

    /// Sends `text` and tells whether it left. A failure ends the connection, which the receiving thread then reports.
    pub(crate) fn send(&self, text: impl Into<Utf8Bytes>) -> bool {
        let sent = lock(&self.socket).send(Message::text(text)).is_ok();
        if !sent {
            self.cut();
        }
        sent
    }

    /// Waits for a message, answering pings meanwhile, and returns it with any that are queued behind it.
    pub(crate) fn receive(&self) -> Vec<Frame> {
        let mut frames = Vec::new();
        loop {
            if let Err(error) = self.read_queued(&mut frames) {
                frames.push(Frame::End(describe(&error)));
            }
            if !frames.is_empty() {
                return frames;
            }
        }
    }

    /// Reads what has arrived. If that is nothing, waits until there is more.
    fn read_queued(&self, frames: &mut Vec<Frame>) -> Result<(), Error> {
        let mut socket = lock(&self.socket);
        // Senders need the lock, so they never meet the stream in this mode.
        self.stream.set_nonblocking(true)?;
        let stopped = (0..LONGEST_BATCH).try_for_each(|_| read_frame(&mut socket).map(|frame| frames.extend(frame)));
        self.stream.set_nonblocking(false)?;
        drop(socket);
        match stopped {
            Err(Error::Io(error)) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {
                match frames.is_empty().then(|| self.stream.peek(&mut [0])) {
                    Some(Err(error)) if error.kind() != ErrorKind::Interrupted => Err(error.into()),
                    _ => Ok(()),
                }
            }
            other => other,
        }
    }

    /// Begins a normal close.
    pub(crate) fn close(&self) {
        // A peer that has already gone needs no goodbye.
        _ = lock(&self.socket).close(Some(CloseFrame { code: CloseCode::Normal, reason: Utf8Bytes::default() }));
    }

    /// Ends the connection at once, and wakes the receiving thread.
    pub(crate) fn cut(&self) {
        _ = self.stream.shutdown(Shutdown::Both);
    }
}

fn describe(error: &Error) -> String {
    match *error {
        Error::Capacity(CapacityError::MessageTooLong { max_size: MAX_MESSAGE_BYTES, .. }) => {
            MessageError::TooLong.to_string()
        }
        _ => error.to_string(),
    }
}

fn read_frame(socket: &mut WebSocket<TcpStream>) -> Result<Option<Frame>, Error> {
    match socket.read() {
        Ok(Message::Text(text)) => Ok(Some(Frame::Text(text))),
        Ok(Message::Binary(_)) | Err(Error::Utf8(_)) => Ok(Some(Frame::NotText)),
        Ok(Message::Close(_)) => socket.flush().and(Err(Error::ConnectionClosed)),
        // Tungstenite has queued a pong, and only a later call sends it.
        Ok(Message::Ping(_)) => socket.flush().map(|()| None),
        Ok(Message::Pong(_) | Message::Frame(_)) => Ok(None),
        Err(error) => Err(error),
    }
}
