//! The local league server: its port, its pages, and who may sit down.

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use generals_arena::{ArenaError, Conditions, Player};
use generals_map::SeatMap;
use generals_softmax::Server;

use crate::page::verbatim;
use crate::{ChatReader, Coach, Page, PendingGame, coach};

/// The least time that a turn takes in the league when a person plays.
pub const PERSON_PACE: Duration = Duration::from_millis(500);

/// The link that takes each seat of a game. A player that the host runs has none.
pub type Links = SeatMap<Option<String>>;

/// Who takes a seat.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Guest {
    /// A player that the host runs.
    Player(Player),
    /// A bot of this name, which connects with the league's protocol.
    Remote(String),
    /// A person of this name, in a browser.
    Person(String),
}

/// A server of games and of their pages, on one port. The pages can be read for as long as it is kept.
#[derive(Clone, Debug)]
pub struct Host {
    pub(crate) server: Server,
    pub(crate) pace: Duration,
    pub(crate) chat_reader: ChatReader,
}

impl Guest {
    /// Its name in the replay.
    pub fn name(&self) -> &str {
        match self {
            Self::Player(player) => player.name(),
            Self::Remote(name) | Self::Person(name) => name,
        }
    }
}

impl Host {
    /// Listens on a free port of the loopback interface.
    ///
    /// # Errors
    ///
    /// If the system refuses a socket or a thread.
    pub fn loopback() -> io::Result<Self> {
        Server::loopback().map(Self::of)
    }

    /// Accepts connections from a blocking `listener`.
    ///
    /// # Errors
    ///
    /// If the system refuses a thread.
    pub fn on(listener: TcpListener) -> io::Result<Self> {
        Server::on(listener).map(Self::of)
    }

    /// Sets the least time that a turn takes while a person plays or watches. A person has this and the deadline to reply.
    #[must_use]
    pub fn with_pace(self, pace: Duration) -> Self {
        Self { pace, ..self }
    }

    /// Sets how its replays' pages read chat, as [`Page::reading_chat_with`](crate::Page::reading_chat_with) does.
    #[must_use]
    pub fn reading_chat_with(self, chat_reader: ChatReader) -> Self {
        Self { chat_reader, ..self }
    }

    /// Sets up a game for `guests`, one for each seat in order.
    ///
    /// # Errors
    ///
    /// If the conditions do not hold together or ask for another number of guests, or a bot's program cannot be run.
    pub fn table(&self, guests: &[Guest], conditions: &Conditions) -> Result<PendingGame, ArenaError> {
        PendingGame::new(self.clone(), guests, conditions)
    }

    /// Serves `page`, whose questions go to `coach`, and returns its link.
    pub fn show(&self, page: &Page<'_>, coach: Arc<dyn Coach>) -> String {
        let target = secret_target("replay");
        self.publish(&target, page, Some(coach));
        self.link(&target)
    }

    pub(crate) fn publish(&self, target: &str, page: &Page<'_>, coach: Option<Arc<dyn Coach>>) {
        let questions = coach.map(|coach| {
            let (questions, replay) = (secret_target("coach"), page.replay.clone());
            self.server.answer(&questions, move |question| coach::consult(&*coach, &replay, question));
            questions
        });
        self.server.publish(target, &page.asking(questions.as_deref()));
    }

    fn of(server: Server) -> Self {
        Self { server, pace: PERSON_PACE, chat_reader: verbatim }
    }

    /// The address of the page at `target`.
    pub(crate) fn link(&self, target: &str) -> String {
        format!("http://{}{target}", self.server.address())
    }
}

pub(crate) fn secret_target(path: &str) -> String {
    format!("/{path}?token={:032x}", rand::random::<u128>())
}
