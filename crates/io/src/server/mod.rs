//! A stand-in for generals.io on the loopback address, which plays games on the engine and can misbehave on request.

mod hosted_game;
mod hub;
mod lobby;
mod orders;
mod peer;
mod screen;
mod settings;
mod threads;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::time::Duration;

use generals_game::{Game, Signal};
use generals_map::SeatMap;

use self::hub::Hub;
use self::peer::Peer;
#[cfg(test)]
pub(crate) use self::screen::Screen;
pub use self::settings::{Clock, Settings};
use self::threads::Shared;
use crate::socket::{Endpoint, Event};

/// A local server with accounts, lobbies, queues and games of 2 to 8 players. It stops when it is dropped.
#[derive(Debug)]
pub struct Server {
    address: SocketAddr,
    endpoint: Endpoint,
    shared: Arc<Shared>,
}

/// What the server knows of one game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// The players. They are seated by team, and then by name.
    pub names: SeatMap<String>,
    /// The game as it stands, or as it ended.
    pub game: Game,
    /// The chat and the pings that were passed on, oldest first.
    pub signals: Vec<Signal>,
}

/// A mishap for one client.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// Its next move comes too late for the next tick, and stays on its queue.
    LateMove,
    /// The events of this many ticks are held back, and then arrive together.
    Burst(u32),
    /// It is sent nothing more, not even heartbeats, and its connection stays open.
    Silence,
    /// It is sent this event, such as a bad update, a ban or a forged line of chat.
    Event(Event),
}

impl Server {
    /// Starts to listen.
    ///
    /// # Errors
    ///
    /// If the system refuses the port or a thread.
    pub fn start(settings: Settings) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, settings.port))?;
        let address = listener.local_addr()?;
        let endpoint = format!("ws://{address}").parse().map_err(io::Error::other)?;
        Ok(Self { address, endpoint, shared: Shared::start(Hub::new(settings), listener)? })
    }

    /// Its address, for a client in this program.
    pub fn endpoint(&self) -> Endpoint {
        self.endpoint.clone()
    }

    /// Its address, for another program.
    pub fn url(&self) -> String {
        format!("ws://{}", self.address)
    }

    /// How many connections it has accepted.
    pub fn connections(&self) -> usize {
        self.shared.hub().connections
    }

    /// Whether `count` clients were waiting in lobbies and queues at once within `patience`.
    pub fn wait_for_players(&self, count: usize, patience: Duration) -> bool {
        self.shared.wait_until(patience, |hub| hub.lobbies.iter().flat_map(|lobby| &lobby.members).count() >= count)
    }

    /// The game numbered `number`, from 0, if it has begun within `patience`.
    pub fn game(&self, number: usize, patience: Duration) -> Option<Record> {
        self.shared.wait_until(patience, |hub| number < hub.hosted_games.len());
        self.shared.hub().hosted_games.get(number).map(|hosted_game| hosted_game.record.clone())
    }

    /// Waits until every player has answered a heartbeat, then plays one tick of every game. Tells whether any game
    /// is still under way.
    ///
    /// A [`Client`](crate::Client) answers a heartbeat only after it has answered the updates before it, so it is
    /// never late, however slow the machine.
    pub fn step(&self) -> bool {
        self.shared.change(|hub| {
            for id in hub.players().collect::<Vec<_>>() {
                hub.peers.0.entry(id).and_modify(Peer::ping);
            }
        });
        // A player that does not answer is dropped, which ends the wait.
        let is_awaited = |hub: &Hub, id| hub.peers.0.get(&id).is_some_and(Peer::owes_pong);
        self.shared.wait_until(Duration::MAX, |hub| !hub.players().any(|id| is_awaited(hub, id)));
        self.shared.change(|hub| {
            hub.hosted_games
                .iter_mut()
                .filter(|hosted_game| !hosted_game.is_over)
                .for_each(|hosted_game| hosted_game.tick(&mut hub.peers));
            hub.hosted_games.iter().any(|hosted_game| !hosted_game.is_over)
        })
    }

    /// Waits for the game numbered `number` as [`game`](Self::game) does, and [steps](Self::step) it to its end.
    pub fn play_out(&self, number: usize, patience: Duration) -> Option<Record> {
        self.game(number, patience)?;
        while !self.shared.hub().hosted_games[number].is_over {
            self.step();
        }
        self.game(number, Duration::ZERO)
    }

    /// Makes `fault` happen to the player called `name`. Tells whether it is in a lobby or a game where that can.
    #[must_use]
    pub fn inject(&self, name: &str, fault: Fault) -> bool {
        self.shared.change(|hub| hub.inject(name, fault)).is_some()
    }

    /// Sends `server_restart`, drops every client and abandons every lobby and game. Accounts are kept.
    pub fn restart(&self) {
        self.shared.change(|hub| hub.clear(&Event::bare("server_restart")));
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.shared.change(|hub| {
            hub.is_stopped = true;
            hub.clear(&Event::bare("server_down"));
        });
        // Only a connection wakes the accepting thread.
        _ = TcpStream::connect(self.address);
    }
}
