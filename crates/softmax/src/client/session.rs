//! One game, on the caller's thread.

use std::fmt;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::Instant;

use generals_game::{Action, Agent};
use generals_map::{Seat, Size};

use super::connection::Connection;
use super::endpoint::Endpoint;
use super::thinker::{self, Task};
use super::turns::Turns;
use super::{Client, ClientError};
use crate::link::{Frame, Link};
use crate::message::{ClientMessage, Final, ServerMessage};

/// A server that sends faster than the session reads is made to wait.
const QUEUED_EVENTS: usize = 4;

/// What the other threads tell the session.
pub(super) enum Event {
    Connected(Arc<Link>),
    /// Frames that were waiting together, and when they were read.
    Received(Vec<Frame>, Instant),
    /// The agent's action for a turn.
    Decided(u32, Action),
}

/// What every `hello` and observation of one game has in common.
#[derive(Clone, Copy, PartialEq)]
struct Seating {
    seat: Seat,
    seat_count: usize,
    size: Size,
}

pub(super) struct Session<'a> {
    endpoint: &'a Endpoint,
    connection: Connection<'a>,
    events: Receiver<Event>,
    tasks: SyncSender<Task>,
    seating: Option<Seating>,
    turns: Turns,
}

impl<'a> Session<'a> {
    pub(super) fn new(client: &'a Client, agent: impl Agent + Send + 'static) -> Result<Self, ClientError> {
        let (sender, events) = sync_channel(QUEUED_EVENTS);
        let tasks = thinker::spawn(agent, sender.clone()).map_err(ClientError::Thread)?;
        let connection = Connection::open(client, sender)?;
        Ok(Self { endpoint: &client.endpoint, connection, events, tasks, seating: None, turns: Turns::default() })
    }

    pub(super) fn run(mut self) -> Result<Final, ClientError> {
        loop {
            match self.next_event() {
                Some(Event::Connected(link)) => self.connection.opened(link),
                Some(Event::Received(frames, arrived)) => {
                    if let Some(ending) = self.receive(frames, arrived)? {
                        self.report(&ending);
                        return Ok(ending);
                    }
                }
                Some(Event::Decided(turn, action)) => self.turns.decide(turn, action),
                None => {}
            }
            self.turns.answer(|turn, action| self.connection.send(ClientMessage::Action { turn, action }.to_json()));
        }
    }

    /// `None` once the agent is out of time. The connection holds a sender, so the channel never closes.
    fn next_event(&self) -> Option<Event> {
        match self.turns.alarm() {
            Some(alarm) => self.events.recv_timeout(alarm.saturating_duration_since(Instant::now())).ok(),
            None => self.events.recv().ok(),
        }
    }

    fn receive(&mut self, frames: Vec<Frame>, arrived: Instant) -> Result<Option<Final>, ClientError> {
        // Each task is held until it is known whether a newer one came with it.
        let mut newest = None;
        for frame in frames {
            match self.read(frame)? {
                Some(ServerMessage::Observation(prompt)) => {
                    if let Some(older) = self.turns.open(*prompt, arrived).and_then(|task| newest.replace(task)) {
                        self.assign(Task { stop: None, ..older });
                    }
                }
                Some(ServerMessage::Error(text)) => tracing::warn!("the server says: {}", self.endpoint.loggable(text)),
                Some(ServerMessage::Unknown(kind)) => {
                    tracing::info!("ignored a message of type {}", self.endpoint.loggable(kind));
                }
                Some(ServerMessage::Final(ending)) => return Ok(Some(*ending)),
                Some(ServerMessage::Failure) => return Err(ClientError::Failure),
                Some(ServerMessage::Hello(_)) | None => {}
            }
        }
        if let Some(task) = newest {
            self.assign(task);
        }
        Ok(None)
    }

    /// The message in `frame`, if it has one that belongs to this game.
    fn read(&mut self, frame: Frame) -> Result<Option<ServerMessage>, ClientError> {
        let fault = match frame {
            Frame::End(cause) => {
                self.turns.interrupt();
                return self.connection.lost(&cause).map(|()| None);
            }
            Frame::NotText => "it is not text".to_owned(),
            Frame::Text(text) => match ServerMessage::parse(&text).map(|message| self.admit(message)) {
                Ok(Ok(message)) => return Ok(Some(message)),
                Ok(Err(seating)) => format!("it is for {seating}"),
                Err(error) => self.endpoint.loggable(error),
            },
        };
        tracing::warn!("dropped a message: {fault}");
        Ok(None)
    }

    /// The first message that names a seating fixes it. One that names another is refused, with that seating.
    fn admit(&mut self, message: ServerMessage) -> Result<ServerMessage, Seating> {
        let (seat, players, size) = match &message {
            ServerMessage::Hello(hello) => (hello.seat, &hello.players, hello.size),
            ServerMessage::Observation(prompt) => {
                (prompt.observation.seat(), &prompt.players, prompt.observation.board.size())
            }
            _ => return Ok(message),
        };
        let named = Seating { seat, seat_count: players.values().len(), size };
        let seating = self.seating.get_or_insert_with(|| {
            tracing::info!("playing {named} at {}", self.endpoint);
            named
        });
        if named != *seating {
            return Err(named);
        }
        self.connection.heard();
        Ok(message)
    }

    fn assign(&self, task: Task) {
        // The backlog is full only when the agent is stuck, and then each turn is passed and logged anyway.
        _ = self.tasks.try_send(task);
    }

    fn report(&self, ending: &Final) {
        let (Some(result), Some(seating)) = (&ending.result, self.seating) else {
            return tracing::info!("the game is over");
        };
        // Only one seat of a team is named as the winner, but all of them score.
        let has_scored = result.scores.get(seating.seat.index()).is_some_and(|&score| score > 0.0);
        let verdict = match result.winner {
            None => "drew",
            Some(winner) if winner == seating.seat || has_scored => "won",
            Some(_) => "lost",
        };
        tracing::info!("{verdict} at turn {}: {}", result.turns, self.endpoint.loggable(&result.reason));
    }
}

impl fmt::Display for Seating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "slot {} of {} on a board of {}", self.seat.index(), self.seat_count, self.size)
    }
}
