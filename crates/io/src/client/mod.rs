//! The player's end. It needs one thread: the server waits for nobody, and to pass is to send nothing.

mod back_off;
mod ending;
mod game;
mod lobby;
mod move_queue;
mod roster;
mod setback;
mod user_id;
mod venue;
mod view;

use std::thread;
use std::time::Duration;

use generals_game::Agent;
use serde_json::json;

use self::back_off::BackOff;
pub use self::ending::{Ending, Verdict};
use self::game::Playing;
use self::roster::Roster;
use self::setback::Setback;
pub use self::user_id::{USER_ID_VARIABLE, UserId, UserIdError};
pub use self::venue::Venue;
use crate::socket::{Endpoint, Event, Socket};
use crate::wire::Start;

/// Plays on generals.io with any [`Agent`], one game for each call of [`play`](Self::play).
///
/// The agent observes every turn while its seat is in the game, and acts on the newest. Its budget stops at 40% of a
/// tick. It is told that it is [behind](generals_game::Turn::is_behind) when it skipped a turn or its last move came
/// late. A panic is a pass. Observations carry no receipts, as the server does not say whether a move worked.
///
/// It logs through [`tracing`]. The user id appears in no log line, error or debug output.
#[derive(Debug)]
pub struct Client {
    endpoint: Endpoint,
    user: UserId,
    name: Option<String>,
    attempts: u32,
    back_off: BackOff,
    /// The connection is kept from a finished game to the next.
    socket: Option<Socket>,
}

/// Why no game was started.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ClientError {
    /// The venue has no such team.
    #[error("there is no team {0} to join: a custom lobby has teams 1 to 16, and a queue has none")]
    NoSuchTeam(u8),
    /// The server would not give the account its name, for this reason.
    #[error("the server refused the name: {0}")]
    NameRefused(String),
    /// The lobby's host removed the client, which does not force its way back.
    #[error("the host removed this client from the lobby")]
    Kicked,
    /// Every attempt failed.
    #[error("could not get into a game at {address}; attempt {attempts}, the last, failed: {cause}")]
    #[non_exhaustive]
    GaveUp {
        /// The server's host and port.
        address: String,
        /// How many attempts were made.
        attempts: u32,
        /// Why the last one failed.
        cause: String,
    },
}

impl Client {
    /// A client for the account `user` on the server at `endpoint`. It does not connect yet.
    pub fn new(endpoint: Endpoint, user: UserId) -> Self {
        let back_off = BackOff::new(Duration::from_secs(1), Duration::from_mins(1));
        Self { endpoint, user, name: None, attempts: 20, back_off, socket: None }
    }

    /// Names the account if it has no name yet, which it needs to play. On the bot server it must begin with `[Bot]`.
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Sets how often [`play`](Self::play) tries to get into a game. The default is 20, and the least is 1.
    #[must_use]
    pub fn with_attempts(self, attempts: u32) -> Self {
        Self { attempts, ..self }
    }

    /// Sets the pause after a failure, which doubles from `first` to `longest` until a game is played out. The
    /// defaults are a second and a minute. After a ban it is at least a minute.
    #[must_use]
    pub fn with_back_off(self, first: Duration, longest: Duration) -> Self {
        Self { back_off: BackOff::new(first, longest), ..self }
    }

    /// Waits at `venue` for a game, for as long as it takes, then plays it and leaves. Call it again for the next.
    ///
    /// # Errors
    ///
    /// If no game starts. Whatever goes wrong after the start is in the [`Verdict`].
    pub fn play(&mut self, venue: &Venue, agent: &mut impl Agent) -> Result<Ending, ClientError> {
        if let Some(team) = venue.impossible_team() {
            return Err(ClientError::NoSuchTeam(team));
        }
        let (mut socket, announcement) = self.find_game(venue)?;
        let start = announcement.arg::<Start>(0);
        let (replay_id, chat_room) =
            start.as_ref().map(|start| (start.replay_id.clone(), start.chat_room.clone())).unwrap_or_default();
        let roster = start.map_err(|error| Setback::other(format!("a bad start: {error}"))).and_then(Roster::new);
        let mut turn = 0;
        let result = roster.and_then(|roster| {
            self.introduce(&roster);
            let mut game = Playing::new(&mut socket, agent, &self.user, roster);
            let result = game.run();
            turn = game.turn();
            result
        });

        // A connection that is already lost has left the game by that.
        if let Err(Setback::Unsupported(reason)) = &result {
            _ = socket.emit(Event::new("chat_message", json!([chat_room, format!("I cannot play, as {reason}."), ""])));
        }
        _ = socket.emit(Event::bare("leave_game"));
        let verdict = self.settle(result, socket);
        Ok(Ending { verdict, turn, replay_id: replay_id.map(|id| self.user.scrub(id)) })
    }

    fn introduce(&self, roster: &Roster) {
        let opponents: Vec<String> = roster.opponents().map(|name| self.user.scrub(name)).collect();
        let (seat, seat_count) = (roster.seat, roster.teams.seat_count());
        tracing::info!("playing in seat {seat} of {seat_count}, against {}", opponents.join(", "));
        if let Some(id) = &roster.start.replay_id {
            tracing::info!("the replay will be at {}", self.endpoint.replay_address(&self.user.scrub(id)));
        }
    }

    fn find_game(&mut self, venue: &Venue) -> Result<(Socket, Event), ClientError> {
        let mut attempts = 0;
        loop {
            thread::sleep(self.back_off.pause());
            // A connection that was kept may have died since, which says nothing about the server.
            attempts += u32::from(self.socket.is_none());
            let setback = match self.attempt(venue) {
                Ok(found) => return Ok(found),
                Err(Setback::Kicked) => return Err(ClientError::Kicked),
                Err(Setback::NameRefused(reason)) => return Err(ClientError::NameRefused(self.user.scrub(reason))),
                Err(setback) => setback,
            };
            self.back_off.fail(matches!(setback, Setback::Banned(_)));
            let cause = self.user.scrub(setback);
            if attempts >= self.attempts.max(1) {
                return Err(ClientError::GaveUp { address: self.endpoint.to_string(), attempts, cause });
            }
            tracing::warn!("backing off: {cause}");
        }
    }

    fn attempt(&mut self, venue: &Venue) -> Result<(Socket, Event), Setback> {
        let mut socket = self.socket.take().map_or_else(|| self.connect(), Ok)?;
        tracing::info!("waiting in {}", self.user.scrub(venue));
        let announcement = lobby::await_game(&mut socket, &self.user, venue)?;
        Ok((socket, announcement))
    }

    fn connect(&self) -> Result<Socket, Setback> {
        let mut socket = Socket::connect(&self.endpoint)?;
        if let Some(name) = &self.name {
            lobby::claim_name(&mut socket, &self.user, name)?;
        }
        Ok(socket)
    }

    /// Keeps the connection after a game that was played out, and otherwise earns a pause.
    fn settle(&mut self, result: Result<Verdict, Setback>, socket: Socket) -> Verdict {
        match result {
            Ok(verdict) => {
                self.back_off.succeed();
                self.socket = Some(socket);
                verdict
            }
            Err(setback) => {
                self.back_off.fail(matches!(setback, Setback::Banned(_)));
                match setback {
                    Setback::Unsupported(reason) => Verdict::Declined(reason),
                    other => Verdict::Aborted(self.user.scrub(other)),
                }
            }
        }
    }
}
