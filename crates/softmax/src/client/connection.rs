//! Connecting, and connecting again.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{SendError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::endpoint::Endpoint;
use super::session::Event;
use super::{Client, ClientError};
use crate::link::{Frame, Link};

/// The least time from one attempt to the next, so that a server that hangs up at once is not flooded.
const RETRY_INTERVAL: Duration = Duration::from_millis(100);

/// Whether the session was still there to be told.
type Sent = Result<(), SendError<Event>>;

/// The client's line to the server. Each attempt has a thread, which reports to the session.
pub(super) struct Connection<'a> {
    client: &'a Client,
    events: SyncSender<Event>,
    link: Option<Arc<Link>>,
    next_attempt: Instant,
    /// Since when the attempts have brought no message.
    failing_since: Option<Instant>,
    last_cause: String,
}

impl<'a> Connection<'a> {
    pub(super) fn open(client: &'a Client, events: SyncSender<Event>) -> Result<Self, ClientError> {
        let now = Instant::now();
        let mut connection =
            Self { client, events, link: None, next_attempt: now, failing_since: Some(now), last_cause: String::new() };
        connection.attempt()?;
        Ok(connection)
    }

    pub(super) fn opened(&mut self, link: Arc<Link>) {
        tracing::debug!("connected to {}", self.client.endpoint);
        self.link = Some(link);
    }

    /// The server has spoken, so the next loss starts the client's patience afresh.
    pub(super) fn heard(&mut self) {
        self.failing_since = None;
        self.last_cause.clear();
    }

    /// Tries again after an attempt failed or a connection ended.
    pub(super) fn lost(&mut self, cause: &str) -> Result<(), ClientError> {
        let Client { endpoint, patience } = self.client;
        if let Some(link) = self.link.take() {
            link.cut();
        }
        let cause = endpoint.loggable(cause);
        if self.failing_since.get_or_insert_with(Instant::now).elapsed() >= *patience {
            return Err(ClientError::Unreachable { address: endpoint.to_string(), patience: *patience, cause });
        }
        if cause != self.last_cause {
            tracing::warn!("no connection to {endpoint}, trying again: {cause}");
            self.last_cause = cause;
        }
        self.attempt()
    }

    /// Whether `text` left.
    pub(super) fn send(&self, text: String) -> bool {
        self.link.as_ref().is_some_and(|link| link.send(text))
    }

    fn attempt(&mut self) -> Result<(), ClientError> {
        let start = self.next_attempt.max(Instant::now());
        self.next_attempt = start + RETRY_INTERVAL;
        let (endpoint, events) = (self.client.endpoint.clone(), self.events.clone());
        let run = move || {
            thread::sleep(start.saturating_duration_since(Instant::now()));
            // An error means that the session is over, and then so is this thread's work.
            _ = survive(&events, || listen(&endpoint, &events));
        };
        thread::Builder::new().name("connection".to_owned()).spawn(run).map(drop).map_err(ClientError::Thread)
    }
}

impl Drop for Connection<'_> {
    fn drop(&mut self) {
        if let Some(link) = &self.link {
            link.close();
            link.cut();
        }
    }
}

/// Runs `work`, and reports a panic as the end of the connection. The session would otherwise wait for ever.
fn survive(events: &SyncSender<Event>, work: impl FnOnce() -> Sent) -> Sent {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| events.send(end("the connection's thread panicked")))
}

fn end(cause: impl Into<String>) -> Event {
    Event::Received(vec![Frame::End(cause.into())], Instant::now())
}

fn listen(endpoint: &Endpoint, events: &SyncSender<Event>) -> Sent {
    let link = match endpoint.connect() {
        Ok(link) => Arc::new(link),
        Err(error) => return events.send(end(error.to_string())),
    };
    events.send(Event::Connected(Arc::clone(&link)))?;
    loop {
        let frames = link.receive();
        let ended = matches!(frames.last(), Some(Frame::End(_)));
        events.send(Event::Received(frames, Instant::now()))?;
        if ended {
            return Ok(());
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::sync_channel;

    use super::*;

    #[test]
    fn a_panic_ends_the_connection() {
        let (events, session) = sync_channel(1);
        assert!(survive(&events, || panic!("a fault in the transport")).is_ok());
        let Ok(Event::Received(frames, _)) = session.try_recv() else { panic!("the session was not told") };
        assert!(matches!(&frames[..], [Frame::End(cause)] if cause.contains("panicked")));
    }
}
